package core

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/course/mask"
)

type (
	// A Mask names what a learner is to predict. Those counts come back as -1, and the steps and
	// sentences that tell them are withheld.
	Mask = mask.Mask
	// A MaskedEdge names an edge by the vertices at its ends.
	MaskedEdge = mask.Edge
)

// planUnder plans a document, and returns its mask with all that follows from what it hides.
func (e *Engine) planUnder(d Document) (*planned, Mask, error) {
	p, err := e.plan(d)
	if err == nil {
		return p, mask.Spread(d.Mask, p.plan), nil
	}
	if len(d.Mask.Vertices) > 0 {
		// What fails before the planner quotes only the file, and stays whole.
		source, bound, _ := e.open(d) // if this fails, so does verify
		if v, unverified := e.verify(source, bound); unverified == nil {
			err = mask.Error(d.Mask, err, v.graph)
		}
	}
	return nil, Mask{}, err
}

// refuseHidden refuses a request about a task of a hidden vertex: whether it exists tells the count.
func refuseHidden(m Mask, vertex string) error {
	if m.HidesVertex(vertex) {
		return diag.Refuse("masked", "The tasks of %s are hidden until you answer.", vertex)
	}
	return nil
}
