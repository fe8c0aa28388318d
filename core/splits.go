package core

import (
	"context"
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// A splitsRequest names some of the groups of a vertex's input.
type splitsRequest struct {
	Document
	Vertex string `json:"vertex"`
	// Groups is clipped to the groups that exist. The default is all, or none if Trace is set.
	Groups *route.Range `json:"groups,omitempty"`
	// Each is the maximum number of raw splits to list for one group. The default is all.
	Each *int `json:"each,omitempty"`
	// Trace asks how the groups were made.
	Trace *estimate.GroupingWindow `json:"trace,omitempty"`
}

// A splitsResult holds the groups that were asked for, in the order of their tasks.
type splitsResult struct {
	Groups []plan.GroupedSplit     `json:"groups"`
	Trace  *estimate.GroupingTrace `json:"trace,omitempty"`
}

// splits lists grouped splits, each with its raw splits and its location hint, or traces their grouping.
func (e *Engine) splits(_ context.Context, r splitsRequest) (*splitsResult, error) {
	each := math.MaxInt
	if r.Each != nil {
		each = *r.Each
	}
	if each < 0 || r.Groups != nil && (r.Groups.First < 0 || r.Groups.Count < 0) {
		return nil, diag.Refuse(diag.CodeBadRequest, `Neither "each" nor a number in "groups" can be negative.`)
	}
	p, hidden, err := e.planMasked(r.Document)
	if err != nil {
		return nil, err
	}
	if err := refuseHidden(hidden, r.Vertex); err != nil {
		return nil, err
	}
	if r.Trace != nil && r.Groups == nil {
		r.Groups = &route.Range{}
	}
	groups, err := p.plan.Splits(r.Vertex, r.Groups, each, e.limits.Links)
	if err != nil {
		return nil, err
	}
	if r.Trace == nil {
		return &splitsResult{Groups: groups}, nil
	}
	vertex, _ := p.plan.Graph.Lookup(r.Vertex)
	trace, err := p.plan.Vertices[vertex].Input.Mappers.Trace(*r.Trace, e.limits.Links)
	if err != nil {
		return nil, err
	}
	return &splitsResult{Groups: groups, Trace: trace}, nil
}
