package core

import (
	"cmp"
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// A CheckRequest names the edge whose router is to be checked.
type CheckRequest struct {
	Document
	// Edge is the edge's index in the plan.
	Edge int `json:"edge,omitempty"`
	// Tasks is the largest task count to try on each side. 8 if left out.
	Tasks int `json:"tasks,omitempty"`
}

// maxCheckedTasks is the largest scatter-gather edge that stays within the calls allowed for one case.
const maxCheckedTasks = 24

// Check tries the script or plugin of an edge with each pair of small task counts, whatever counts
// the file gives. A router with flaws or errors is a result, not an error.
func (e *Engine) Check(ctx context.Context, r CheckRequest) (*RouterCheck, error) {
	if err := checkRange("tasks", r.Tasks, maxCheckedTasks); err != nil {
		return nil, err
	}
	v, err := e.verify(r.Document)
	if err != nil {
		return nil, err
	}
	if r.Edge < 0 || r.Edge >= len(v.graph.Arcs) {
		return nil, diag.Refuse("unknown-edge", "The DAG has no edge %d. Its edges are numbered from 0.", r.Edge)
	}
	arc, tasks := v.graph.Arcs[r.Edge], cmp.Or(r.Tasks, plan.SmallTasks)
	edge := route.Edge{From: v.graph.Nodes[arc.Source].Name, To: v.graph.Nodes[arc.Destination].Name, Sources: tasks, Destinations: tasks}
	if r.Mask.HidesEdge(edge.From, edge.To) {
		return nil, diag.Refuse(codeMasked, "What this router does is hidden until you answer.")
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
