package plan

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// A Reconfiguration is a change of a vertex's task count or edge managers during a run.
type Reconfiguration struct {
	Vertex, Parallelism int
	Why                 why.Steps
	// Routers describe the routers of the vertex's in-edges afterwards, in their order.
	Routers []dag.Router
}

// Reconfigured returns a copy of the plan with the reconfigurations made so far. A vertex with one still
// to come is Dynamic.
func (p *Plan) Reconfigured(made, coming []Reconfiguration) *Plan {
	q := *p
	q.Vertices, q.Edges, q.Diagnostics = slices.Clone(p.Vertices), slices.Clone(p.Edges), nil
	touched := make([]bool, len(q.Edges))
	for _, r := range made {
		v, node := &q.Vertices[r.Vertex], q.Graph.Nodes[r.Vertex]
		// The plan already includes, and explains, what managers do before any task has run.
		if v.Parallelism != r.Parallelism {
			v.Why = append(slices.Clone(v.Why), r.Why...)
			v.Why = append(v.Why, parallelismStep("reconfigured", "VertexImpl.reconfigureVertex", r.Parallelism,
				"By this time in the run, the manager of %s has reconfigured it to %s.", v.Name, humanize.Count(r.Parallelism, "task")))
		}
		v.Parallelism, v.Dynamic, v.Forecast = r.Parallelism, false, nil
		for i, a := range node.In {
			q.Edges[a].Descriptor = r.Routers[i]
		}
		for _, a := range slices.Concat(node.In, node.Out) {
			touched[a] = true
		}
	}
	for _, r := range coming {
		q.Vertices[r.Vertex].Dynamic = true
	}
	for i := range q.Edges {
		if touched[i] {
			q.Edges[i].Router = nil
			q.planEdge(i)
		}
	}
	// The run reports any problem with the reconfigured plan.
	q.Diagnostics = p.Diagnostics
	q.summarize()
	return &q
}
