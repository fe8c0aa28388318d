package core

import (
	"context"
	"errors"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// A RouteRequest is one router with the task counts at its two ends.
type RouteRequest struct {
	Router       dag.Router `json:"router"`
	Sources      int        `json:"sources"`
	Destinations int        `json:"destinations"`
}

// Routes are everything that one router answers.
type Routes struct {
	// Outputs and Consumers are by source task, and Inputs by destination task.
	Outputs   []int `json:"outputs"`
	Inputs    []int `json:"inputs"`
	Consumers []int `json:"consumers"`
	// Links are sorted.
	Links []route.Link `json:"links"`
	// Blame[d][i] is the source that is blamed when input i of task d is unreadable.
	Blame [][]int `json:"blame"`
}

// Route calls each method of one router for every task, and lists the answers.
func (e *Engine) Route(_ context.Context, r RouteRequest) (*Routes, error) {
	if r.Router = r.Router.Typed(); r.Router.Type == "" {
		return nil, diag.Refuse(diag.CodeBadRequest, `Give a "router" with a "type".`)
	}
	tooMany := diag.Refuse(diag.CodeLimit, "The route operation lists at most %s, and as many tasks a side. "+
		"For a larger edge, use plan, task and links.", humanize.Count(e.limits.Links, "link"))
	if max(r.Sources, r.Destinations) > e.limits.Links {
		return nil, tooMany
	}
	router, err := e.newRouter(r.Router, r.Sources, r.Destinations)
	if err != nil {
		return nil, err
	}
	if router.Totals().Connections > int64(e.limits.Links) {
		return nil, tooMany
	}
	routes := &Routes{
		Outputs: make([]int, r.Sources), Consumers: make([]int, r.Sources),
		Inputs: make([]int, r.Destinations), Blame: make([][]int, r.Destinations),
	}
	for s := range r.Sources {
		routes.Outputs[s], routes.Consumers[s] = router.Outputs(s), router.Consumers(s)
	}
	for d := range r.Destinations {
		routes.Inputs[d] = router.Inputs(d)
		routes.Blame[d] = make([]int, routes.Inputs[d])
		for i := range routes.Blame[d] {
			routes.Blame[d][i] = router.RouteInputError(d, i)
		}
	}
	routes.Links, err = plan.NewBudget(e.limits.Links).List(router, route.Range{Count: r.Sources}, route.Range{Count: r.Destinations})
	if err != nil {
		return nil, err
	}
	return routes, nil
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
