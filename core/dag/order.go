package dag

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// sort fills in Order and each node's Depth by topological sort, or reports a cycle.
func (v *verifier) sort() {
	unsorted := make([]int, len(v.Nodes)) // for each node, its sources that are not in Order yet
	for i, node := range v.Nodes {
		unsorted[i] = len(node.In)
		if unsorted[i] == 0 {
			v.Order = append(v.Order, i)
		}
	}
	for next := 0; next < len(v.Order); next++ {
		source := v.Nodes[v.Order[next]]
		for _, a := range source.Out {
			d := v.Arcs[a].Destination
			v.Nodes[d].Depth = max(v.Nodes[d].Depth, source.Depth+1)
			unsorted[d]--
			if unsorted[d] == 0 {
				v.Order = append(v.Order, d)
			}
		}
	}
	if len(v.Order) < len(v.Nodes) {
		v.reportCycle(v.findCycle(unsorted))
	}
}

// findCycle returns the arcs of one cycle, in the direction of the data. Every unsorted node has an
// unsorted source, so walking backwards through them must reach some node twice.
func (v *verifier) findCycle(unsorted []int) []int {
	var walk []int
	leftAt := make(map[int]int) // where in the walk each node was left
	node := slices.IndexFunc(unsorted, func(sources int) bool { return sources > 0 })
	for {
		if start, seen := leftAt[node]; seen {
			slices.Reverse(walk[start:])
			return walk[start:]
		}
		leftAt[node] = len(walk)
		in := v.Nodes[node].In
		arc := in[slices.IndexFunc(in, func(a int) bool { return unsorted[v.Arcs[a].Source] > 0 })]
		walk, node = append(walk, arc), v.Arcs[arc].Source
	}
}

// reportCycle reports the cycle at the edge that comes last in the file, which most likely closed it.
func (v *verifier) reportCycle(cycle []int) {
	after := slices.Index(cycle, slices.Max(cycle)) + 1
	cycle = slices.Concat(cycle[after:], cycle[:after])
	last := v.Arcs[cycle[len(cycle)-1]]
	names := []string{v.Nodes[last.Destination].Name}
	if len(cycle) == 1 {
		v.report(diag.Errorf("self-edge", last.Path, "%s has an edge to itself, so it would wait for its own output.", names[0]).
			WithUpstream("DAG contains a self-cycle on vertex:%s", names[0]))
		return
	}
	for _, a := range cycle {
		names = append(names, v.Nodes[v.Arcs[a].Destination].Name)
	}
	d := diag.Errorf("cycle", last.Path,
		"This edge closes a cycle: %s. Each vertex in it would wait for its own output. Remove one of its edges.",
		strings.Join(names, " → "))
	const maxNotes = 5
	for i, a := range cycle[:min(len(cycle)-1, maxNotes)] {
		d = d.WithNote(v.Arcs[a].Path, "%s → %s is part of it.", names[i], names[i+1])
	}
	slices.Reverse(names)
	v.report(d.WithUpstream("DAG contains a cycle: %s", strings.Join(names, " <- ")))
}
