// Package advice finds what an operator would want to change in a job that is valid as it stands.
//
// It holds no rule of Tez's or Hive's. It reads the plan's steps, or asks the engine again with one
// thing changed. The planner's own warnings of this kind are taken over, and not found twice.
package advice

import (
	"context"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/internal/tez/processor"
	"github.com/biplane-dag/biplane/core/why"
)

// For returns the advice on a plan, the gravest first, and the plan's warnings that are not advice.
// Records is a finished run of the job's records, or nil.
func For(ctx context.Context, p *plan.Plan, records *processor.Execution) (advice, others diag.List) {
	a := &adviser{Plan: p, ctx: ctx, found: diag.List{}, subjects: map[string]int{}}
	a.bucketJoins()
	a.units()
	a.statistics()
	a.emptyFiles()
	a.hotKeys(records)
	a.broadcasts()
	a.autoReduce()
	a.idleSettings()
	a.headroom()
	others = diag.List{}
	for _, d := range p.Diagnostics {
		if d.Code != codeEmptyFiles && !a.covers(d.Path) {
			others = append(others, d)
		}
	}
	return a.found, others
}

type adviser struct {
	*plan.Plan
	ctx   context.Context
	found diag.List
	// subjects counts, by code, the vertices or edges that have been advised on.
	subjects map[string]int
	// settings are the paths of those that have been advised on.
	settings []diag.Path
}

// The advice of one code is spelt out for the first few subjects, and the last of those lists some more.
const (
	mostSpelt  = 3
	mostListed = 20
)

// give adds advice about a vertex, an edge or an input.
func (a *adviser) give(subject string, d diag.Diagnostic) {
	a.subjects[d.Code]++
	if n := a.subjects[d.Code]; n <= mostSpelt {
		a.found = append(a.found, d)
	} else if n <= mostSpelt+mostListed {
		for i, last := range slices.Backward(a.found) {
			if last.Code == d.Code {
				a.found[i] = last.WithNote(d.Path, "The same goes for %s.", subject)
				break
			}
		}
	}
}

// giveOnSetting adds advice about a setting, unless that has had some.
func (a *adviser) giveOnSetting(d diag.Diagnostic) {
	if !a.covers(d.Path) {
		a.found, a.settings = append(a.found, d), append(a.settings, d.Path)
	}
}

func (a *adviser) covers(path diag.Path) bool { return slices.Contains(a.settings, path) }

// withSetting offers to set a key where it will reach a vertex: on the vertex if that sets it, and
// otherwise for the whole job, as a set line would.
func (a *adviser) withSetting(d diag.Diagnostic, vertex int, key settings.Key, value string) diag.Diagnostic {
	path, _ := a.SettingPath(vertex, key.Name)
	if path == "" {
		path = diag.At("settings", key.Name)
	}
	return d.WithFix("Set "+key.Name+" to "+value, path, value)
}

// last returns the last step of one of some rules, or an empty one.
func last(steps why.Steps, rules ...string) why.Step {
	for _, step := range slices.Backward(steps) {
		if slices.Contains(rules, step.Rule) {
			return step
		}
	}
	return why.Step{}
}

// tasksOf returns the count that a vertex is expected to end with, or -1.
func tasksOf(v *plan.Vertex) int {
	if v.Forecast != nil {
		return v.Forecast.Parallelism
	}
	return v.Parallelism
}

func edgeName(e plan.Edge) string {
	if e.Group != "" {
		return "the edge from " + e.Group + " to " + e.To
	}
	return "the edge from " + e.From + " to " + e.To
}

func percent(part, whole int) string { return humanize.Number(int64(part)*100/int64(whole)) + "%" }
