package dag

import (
	"github.com/biplane-dag/biplane/core/diag"
)

// A Graph is a DAG that Verify has accepted, with its names resolved to indexes.
type Graph struct {
	DAG *DAG
	// Nodes has one entry for each of DAG.Vertices, in the same order.
	Nodes []Node
	// Arcs has the edges in file order, a group's edge once per member.
	Arcs []Arc
	// Order lists the nodes so that each comes after all of its sources.
	Order []int

	byName map[string]int
}

// A Node is a vertex with its place in the graph.
type Node struct {
	*Vertex
	// Tasks is the declared parallelism or the inferred one. It may be Unknown.
	Tasks int
	// InferredOver is the one-to-one arc that Tasks was copied over, or -1.
	InferredOver int
	// Reads is the index in DAG.Inputs of the input that the vertex reads, or -1.
	Reads int
	// In and Out index Graph.Arcs.
	In, Out []int
	// Depth counts the edges on the longest way from a root.
	Depth int
	Path  diag.Path
}

// An Arc is an edge between two vertices.
type Arc struct {
	// Edge is as written, so its From may name a group.
	*Edge
	// Source and Destination index Graph.Nodes.
	Source, Destination int
	// Group is the group that the edge leaves, or nil.
	Group *Group
	Path  diag.Path
}

// Lookup returns the index of the named vertex.
func (g *Graph) Lookup(name string) (index int, ok bool) {
	index, ok = g.byName[name]
	return index, ok
}
