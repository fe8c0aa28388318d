package mask

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// Propagate adds to m the vertices whose task counts may depend on a hidden one. It uses only the DAG's
// shape, not its counts, because the choice of what to hide would otherwise reveal them.
func Propagate(m Mask, p *plan.Plan) Mask {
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
		hides[i] = m.HidesVertex(v.Name)
		if !hides[i] && (follows || downstream[i] && dependsOnSources(v)) {
			hides[i] = true
			m.Vertices = append(m.Vertices, v.Name)
		}
	}
	return m
}

// dependsOnSources reports whether v's manager may derive the task count from its sources' counts or sizes.
func dependsOnSources(v *plan.Vertex) bool {
	return v.Dynamic || slices.Contains(
		[]dag.ManagerType{dag.CartesianManager, dag.FairCartesianManager, dag.ScriptManager, dag.PluginManager}, v.Descriptor.Type)
}
