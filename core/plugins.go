package core

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// A RouterCheck is what a script or plugin did as a router over a range of task counts.
type RouterCheck = plan.RouterCheck

// A CheckRequest names the edge whose router is to be checked.
type CheckRequest struct {
	Document
	// Edge is the edge's index in the plan.
	Edge int `json:"edge,omitempty"`
	// Tasks is the most tasks to try on each side. 8 if left out.
	Tasks int `json:"tasks,omitempty"`
}

// mostCheckedTasks is the largest scatter-gather that fits the calls of one small case.
const mostCheckedTasks = 24

// Check tries the script or plugin of an edge with each pair of small task counts, whatever counts
// the file gives. A router with flaws or errors is a result, not an error.
func (e *Engine) Check(ctx context.Context, r CheckRequest) (*RouterCheck, error) {
	source, bound, err := e.open(r.Document)
	if err := cmp.Or(err, within("tasks", r.Tasks, mostCheckedTasks)); err != nil {
		return nil, err
	}
	v, err := e.verify(source, bound)
	if err != nil {
		return nil, err
	}
	if r.Edge < 0 || r.Edge >= len(v.graph.Arcs) {
		return nil, diag.Refuse("unknown-edge", "The DAG has no edge %d. Its edges are numbered from 0.", r.Edge)
	}
	arc, tasks := v.graph.Arcs[r.Edge], cmp.Or(r.Tasks, plan.SmallTasks)
	edge := route.Edge{From: v.graph.Nodes[arc.Source].Name, To: v.graph.Nodes[arc.Destination].Name, Sources: tasks, Destinations: tasks}
	if r.Mask.HidesEdge(edge.From, edge.To) {
		return nil, diag.Refuse("masked", "What this router does is hidden until you answer.")
	}
	if arc.Router == nil || !plan.IsCustom(arc.Router.Typed()) {
		return nil, diag.Refuse("built-in-router", "The edge from %s to %s has no script or plugin to check.", edge.From, edge.To)
	}
	router, err := e.plugins.Open(arc.Router.Typed(), arc.Path.At("router"))
	if err != nil {
		return &RouterCheck{Flaws: []route.Flaw{}, Diagnostics: v.file.Place(diag.From(err, "", ""))}, nil
	}
	check, err := router.Check(ctx, edge)
	if err != nil {
		return nil, asError(err)
	}
	check.Diagnostics = v.file.Place(check.Diagnostics)
	return check, nil
}

// newRouter makes a router that belongs to no DAG, between vertices called A and B.
func (e *Engine) newRouter(d dag.Router, sources, destinations int) (route.Router, error) {
	if !plan.IsCustom(d) {
		return route.New(d, sources, destinations)
	}
	path := diag.At("router")
	custom, err := e.plugins.Open(d, path)
	if err != nil {
		return nil, err
	}
	table, err := custom.Enumerate(route.Edge{From: "A", To: "B", Sources: sources, Destinations: destinations})
	if flaw, ok := errors.AsType[*route.Flaw](err); ok {
		return nil, diag.Refuse(flaw.Code, "%s", flaw.Message)
	} else if err != nil {
		return nil, diag.From(err, "bad-router", path).Err()
	}
	return table, nil
}

// HoldsScript reports whether a DAG file or a pipeline has Starlark that an operation would run. The engine
// counts a script's steps and sizes, but has no clock and cannot survive the end of memory, so a
// host that must do so runs such a file in a process of its own.
func (e *Engine) HoldsScript(d Document) bool {
	source, err := d.source()
	if err != nil || !maySpell(source, "script", "operators") {
		return false
	}
	if e.pipelineHoldsScript(source) {
		return true
	}
	file, err := e.read(source)
	return err == nil && (slices.ContainsFunc(file.DAG.Vertices, vertexHasScript) || slices.ContainsFunc(file.DAG.Edges, edgeHasScript))
}

func vertexHasScript(v dag.Vertex) bool {
	return v.Manager != nil && v.Manager.Script != "" ||
		slices.ContainsFunc(v.Operators, func(o dag.Operator) bool { return cmp.Or(o.Filter, o.Map, o.FlatMap) != "" })
}

func edgeHasScript(e dag.Edge) bool {
	return e.Router != nil && e.Router.Script != "" || e.Partition != nil && e.Partition.Script != ""
}

// MayRunScript is HoldsScript for a request to Call.
func (e *Engine) MayRunScript(request []byte) bool {
	var r struct {
		Op    string `json:"op"`
		Input struct {
			Text   *string         `json:"text"`
			YAML   *string         `json:"yaml"`
			DAG    json.RawMessage `json:"dag"`
			Router dag.Plugin      `json:"router"`
		} `json:"input"`
	}
	_ = json.Unmarshal(request, &r) // a request that cannot be read runs nothing
	if r.Op == "load" {
		return false // its text is data, whatever it looks like
	}
	return slices.Contains(courseOperations, r.Op) || r.Input.Router.Script != "" || e.HoldsScript(Document{Text: cmp.Or(r.Input.Text, r.Input.YAML), DAG: r.Input.DAG})
}

// maySpell spares most files a second reading. A key may be in any letter case, with any separators,
// in UTF-16 or behind escapes.
func maySpell(source string, keys ...string) bool {
	letters := strings.Map(func(r rune) rune {
		if r = unicode.ToLower(r); 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, source)
	return strings.Contains(source, `\`) || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(letters, key) })
}
