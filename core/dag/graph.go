package dag

import "github.com/biplane-dag/biplane/core/diag"

// A Graph is a DAG that Verify has accepted, with its names resolved to indexes.
type Graph struct {
	// DAG is the one that was passed to Verify, not a copy.
	DAG *DAG
	// Nodes has one entry for each of DAG.Vertices, in the same order.
	Nodes []Node
	// Arcs has the edges in file order. An edge from a group appears once for each member.
	Arcs []Arc
	// Order lists the indexes of Nodes in topological order, sources first.
	Order []int

	byName map[string]int
}

// A Node is a vertex and its position in the graph.
type Node struct {
	*Vertex
	// Tasks is the declared parallelism, the one inferred over a one-to-one edge, or Unknown.
	Tasks int
	// InferredOver is the index in Graph.Arcs of the one-to-one edge that Tasks was inferred over, or -1.
	InferredOver int
	// Reads is the index in DAG.Inputs of the input that the vertex reads, or -1.
	Reads int
	// In and Out are the indexes in Graph.Arcs of its in-edges and out-edges.
	In, Out []int
	// Depth is the number of edges on the longest path from a root vertex.
	Depth int
	// Path locates the vertex in the DAG file.
	Path diag.Path
}

// An Arc is an edge between two vertices.
type Arc struct {
	// Edge is as written, so its From may name a group.
	*Edge
	// Source and Destination are indexes in Graph.Nodes.
	Source, Destination int
	// Group is the vertex group that the edge comes from, or nil.
	Group *Group
	// Path locates the edge in the DAG file.
	Path diag.Path
}

// Lookup returns the index in Nodes of the named vertex.
func (g *Graph) Lookup(name string) (index int, ok bool) {
	index, ok = g.byName[name]
	return index, ok
}
