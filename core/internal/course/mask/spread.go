package mask

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// Spread returns m with the vertices added whose task counts may follow from a hidden one. It goes
// by the DAG's shape and not by its counts, or else what is hidden would itself tell something.
func Spread(m Mask, p *plan.Plan) Mask {
	if len(m.Vertices) == 0 {
		return m
	}
	g := p.Graph
	hides, downstream := make([]bool, len(g.Nodes)), make([]bool, len(g.Nodes))
	m.Vertices = slices.Clone(m.Vertices)
	for _, i := range g.Order {
		v, follows := &p.Vertices[i], false
		for _, a := range g.Nodes[i].In {
			arc := g.Arcs[a]
			downstream[i] = downstream[i] || downstream[arc.Source] || hides[arc.Source]
			follows = follows || hides[arc.Source] && arc.Movement == dag.OneToOne
		}
		if hides[i] = m.HidesVertex(v.Name); !hides[i] && (follows || downstream[i] && countsItsSources(v)) {
			hides[i], m.Vertices = true, append(m.Vertices, v.Name)
		}
	}
	return m
}

// countsItsSources reports whether v's manager may take the task count from its sources' counts or sizes.
func countsItsSources(v *plan.Vertex) bool {
	return v.Dynamic || slices.Contains(
		[]dag.ManagerType{dag.CartesianManager, dag.FairCartesianManager, dag.ScriptManager, dag.PluginManager}, v.Descriptor.Type)
}
