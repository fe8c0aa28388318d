package core

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/course/mask"
)

// A maskPolicy says what an operation does with a Mask. The methods apply it themselves, since Go
// programs call them directly, and a property test checks each against its row.
type maskPolicy int

const (
	takesNoMask maskPolicy = iota + 1 // the request has no Mask
	hidesMasked                       // the answer does not depend on what is hidden
	refusesMask                       // any mask is an error with the code "masked"
)

const codeMasked = "masked"

// planMasked plans a document. It returns the document's mask, extended to the counts that depend on a hidden one.
func (e *Engine) planMasked(d Document) (*planned, Mask, error) {
	p, err := e.plan(d)
	if err == nil {
		return p, mask.Propagate(d.Mask, p.plan), nil
	}
	if len(d.Mask.Vertices) > 0 {
		// Only the planner's errors can give a count away. Earlier ones just quote the file.
		if v, unverified := e.verify(d); unverified == nil {
			err = mask.Error(d.Mask, err, v.graph)
		}
	}
	return nil, Mask{}, err
}

// refuseHidden rejects a request about a task of a hidden vertex, since whether the task exists gives the count away.
func refuseHidden(m Mask, vertex string) error {
	if m.HidesVertex(vertex) {
		return diag.Refuse(codeMasked, "The tasks of %s are hidden until you answer.", vertex)
	}
	return nil
}
