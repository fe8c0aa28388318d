// Package mask takes the answer to an exercise out of the engine's results. A hidden count becomes
// -1, as one that is not known yet, and the steps and sentences that tell it are withheld.
//
// Results may be cached, so each function returns a copy and leaves its argument alone.
package mask

import "slices"

// hidden stands for a count that is withheld.
const hidden = -1

// A Mask names what a learner is to predict. A name that the DAG lacks hides nothing.
type Mask struct {
	// Vertices have their task counts hidden, and with them all their edges.
	Vertices []string `json:"vertices,omitempty"`
	// Edges have their outputs, inputs, connections, routes and events hidden.
	Edges []Edge `json:"edges,omitempty"`
	// Buffers and Buckets hide all those of a pipeline. There, Vertices and Edges hide their own.
	Buffers bool `json:"buffers,omitempty"`
	Buckets bool `json:"buckets,omitempty"`
	// Outcome hides only what any mask does: the summaries, and what happened in the run.
	Outcome bool `json:"outcome,omitempty"`
}

// An Edge names an edge by the vertices at its ends.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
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
