// Package mask removes an exercise's answers from the engine's results. A hidden count becomes -1,
// like one that is not known yet, and the steps and summaries that would reveal it are removed.
//
// Results may be cached, so each function returns a copy and leaves its argument alone.
package mask

import "slices"

// hidden replaces a masked count.
const hidden = -1

// A Mask lists what a learner must predict. A name that is not in the DAG hides nothing.
type Mask struct {
	// Vertices have their task counts hidden, along with all their edges.
	Vertices []string `json:"vertices,omitempty"`
	// Edges have their outputs, inputs, connections, routes and events hidden.
	Edges []Edge `json:"edges,omitempty"`
	// Buffers and Buckets hide all of a pipeline's. Vertices and Edges hide only those that they own.
	Buffers bool `json:"buffers,omitempty"`
	Buckets bool `json:"buckets,omitempty"`
	// Outcome hides only what every mask hides: the summaries, and what happened in the run.
	Outcome bool `json:"outcome,omitempty"`
}

// An Edge identifies an edge by its vertices.
type Edge struct {
	From string `json:"from"` // the source vertex
	To   string `json:"to"`   // the destination vertex
}

// IsZero reports whether m hides nothing.
func (m Mask) IsZero() bool {
	return len(m.Vertices) == 0 && len(m.Edges) == 0 && !m.Buffers && !m.Buckets && !m.Outcome
}

// HidesVertex reports whether the vertex's task count is hidden.
func (m Mask) HidesVertex(name string) bool { return slices.Contains(m.Vertices, name) }

// HidesEdge reports whether the counts of the edge between two vertices are hidden.
func (m Mask) HidesEdge(from, to string) bool {
	return m.HidesVertex(from) || m.HidesVertex(to) || slices.Contains(m.Edges, Edge{from, to})
}
