// Package crosscheck explains the decisions in an application master's log, and makes a DAG of them.
//
// It holds no rule of Tez's or Hive's. It gives the engine the figures that the log starts from,
// and compares what comes out with the figures that the log goes on with.
package crosscheck

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

const unknown = amlog.Unknown

// A Decision is one thing that the application master settled, or that went wrong.
type Decision struct {
	// DAG is the job's ID, or its place in the log if that has several without IDs.
	DAG string `json:"dag,omitempty"`
	// Vertex is empty if the log does not name it.
	Vertex string       `json:"vertex,omitempty"`
	Kind   DecisionKind `json:"kind"`
	// Line is where the decision starts in the log.
	Line int `json:"line"`
	// Summary is the outcome in one sentence, and Why the way there.
	Summary string    `json:"summary"`
	Why     why.Steps `json:"why"`
	// Tasks is the count that came of it, if the log has that.
	Tasks *int `json:"tasks,omitempty"`
	// Checks are the logged figures that the engine can work out too. Agrees is left out if there are none.
	Checks []Check `json:"checks,omitempty"`
	Agrees *bool   `json:"agrees,omitempty"`
	// Verdict words Agrees.
	Verdict string `json:"verdict,omitempty"`
}

// A DecisionKind says who decided.
type DecisionKind string

// The kinds of decision.
const (
	Grouping        DecisionKind = "grouping"
	AutoParallelism DecisionKind = "auto-parallelism"
	Failure         DecisionKind = "failure"
)

// Choices lists the values that a DecisionKind may have.
func (DecisionKind) Choices() []string {
	return []string{string(Grouping), string(AutoParallelism), string(Failure)}
}

// A Check is one figure by the log and by the engine.
type Check struct {
	What     string `json:"what"`
	Logged   int64  `json:"logged"`
	Computed int64  `json:"computed"`
}

// Decisions retells all DAGs of a log. Those of one DAG are in the order of their lines.
func Decisions(dags []*amlog.DAG) []Decision {
	var all []Decision
	sim := newSimulator()
	for i, d := range dags {
		first := len(all)
		for _, v := range d.Vertices {
			for _, s := range v.Scans {
				if len(s.Calls) > 0 || s.Slots != unknown || s.Groups != unknown {
					all = append(all, retellScan(v.Name, s, sim))
				}
			}
			if v.Resize != nil {
				all = append(all, retellResize(v))
			}
		}
		for _, f := range d.Failures {
			all = append(all, retellFailure(f))
		}
		slices.SortStableFunc(all[first:], func(a, b Decision) int { return a.Line - b.Line })
		for n := range all[first:] {
			if all[first+n].DAG = d.ID; d.ID == "" && len(dags) > 1 {
				all[first+n].DAG = "DAG " + humanize.Number(i+1)
			}
		}
	}
	return all
}

// A teller builds one Decision.
type teller struct {
	Decision
	// mute drops steps, but never a disagreement.
	mute   bool
	faults int
}

// tell adds a step, and returns it for its setting or its upstream class to be named.
func (t *teller) tell(rule, format string, args ...any) *why.Step {
	step := why.Step{Rule: rule, Text: fmt.Sprintf(format, args...)}
	if t.mute {
		return &step
	}
	t.Why = append(t.Why, step)
	return &t.Why[len(t.Why)-1]
}

// adopt adds the engine's own steps.
func (t *teller) adopt(steps ...why.Step) {
	if !t.mute {
		t.Why = append(t.Why, steps...)
	}
}

// mostFaults is how many disagreements one decision spells out.
const mostFaults = 5

func (t *teller) disagree(format string, args ...any) {
	if t.faults++; t.faults <= mostFaults {
		t.Why = append(t.Why, why.Step{Rule: "disagreement", Text: fmt.Sprintf(format, args...)})
	}
}

func (t *teller) check(what string, logged, computed int64) {
	if !t.mute || logged != computed && t.faults < mostFaults {
		t.Checks = append(t.Checks, Check{what, logged, computed})
	}
	if logged != computed {
		t.disagree("Biplane disagrees: for %s the log has %s, but the rules give %s.", what, humanize.Number(logged), humanize.Number(computed))
	}
}

func (t *teller) finish(tasks int, format string, args ...any) Decision {
	t.Summary = fmt.Sprintf(format, args...)
	if tasks != unknown {
		t.Tasks = &tasks
	}
	switch {
	case t.faults > 0:
		t.Agrees = new(false)
		t.Verdict = "Biplane disagrees with the log. Lines may have been changed or mixed up, or this Tez has rules of its own."
	case len(t.Checks) > 0:
		t.Agrees = new(true)
		t.Verdict = "Biplane agrees with the log on " + humanize.Count(len(t.Checks), "figure") + ": all that it can work out."
	default:
		t.Verdict = "The log has too little here for Biplane to check."
	}
	return t.Decision
}
