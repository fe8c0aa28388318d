package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/course/mask"
	"github.com/biplane-dag/biplane/core/route"
)

// A Verdict says whether Tez would accept a DAG.
type Verdict struct {
	Valid       bool      `json:"valid"`
	Diagnostics diag.List `json:"diagnostics"`
}

// Verify checks a DAG as Tez does before it submits one. An invalid DAG is a result, not an error.
func (e *Engine) Verify(_ context.Context, d Document) (*Verdict, error) {
	v, err := e.verify(d)
	if problems, ok := invalid(err); ok {
		return &Verdict{Diagnostics: problems}, nil
	}
	if err != nil {
		return nil, err
	}
	return &Verdict{Valid: true, Diagnostics: append(diag.List{}, v.warnings...)}, nil
}

// Plan returns the physical plan of a DAG, in time that does not grow with its task counts.
func (e *Engine) Plan(ctx context.Context, d Document) (*Plan, error) {
	p, hidden, err := e.planAt(ctx, d)
	if err != nil {
		return nil, err
	}
	return mask.Plan(hidden, p).Result(), nil
}

// A TaskRequest names one task of a DAG.
type TaskRequest struct {
	Document
	Vertex string `json:"vertex"`
	Task   int    `json:"task"`
}

// Task returns the TaskSpec of one task, with its routes as ranges.
func (e *Engine) Task(ctx context.Context, r TaskRequest) (*TaskSpec, error) {
	p, hidden, err := e.planAt(ctx, r.Document)
	if err != nil {
		return nil, err
	}
	if err := refuseHidden(hidden, r.Vertex); err != nil {
		return nil, err
	}
	spec, err := p.Task(r.Vertex, r.Task)
	if err != nil {
		return nil, err
	}
	return mask.Task(hidden, spec), nil
}

// A LinksRequest names parts of a DAG's edges.
type LinksRequest struct {
	Document
	// Windows, if nil, are all the edges of the plan, each of them whole.
	Windows []EdgeWindow `json:"windows"`
}

// Links holds one sorted list of connections for each window that was asked for.
type Links struct {
	Links [][]route.Link `json:"links"`
}

// Links lists the connections in some windows of a plan.
func (e *Engine) Links(ctx context.Context, r LinksRequest) (*Links, error) {
	p, hidden, err := e.planAt(ctx, r.Document)
	if err != nil {
		return nil, err
	}
	if r.Windows == nil {
		for i := range p.Edges {
			r.Windows = append(r.Windows, EdgeWindow{Edge: i})
		}
	}
	links, err := mask.Plan(hidden, p).Links(r.Windows, e.limits.Links)
	if err != nil {
		return nil, err
	}
	return &Links{Links: links}, nil
}
