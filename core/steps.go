package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/tez/am"
)

// A stepsRequest asks for a window of the single events of a DAG's run.
type stepsRequest struct {
	Document
	am.EventStepWindow
}

// steps expands a window of a run into single events. It runs the DAG if the run is not cached.
func (e *Engine) steps(ctx context.Context, r stepsRequest) (*am.EventSteps, error) {
	if !r.Mask.IsZero() {
		return nil, diag.Refuse(codeMasked, "The events are hidden until you answer.")
	}
	finished, err := e.runOf(ctx, r.Document)
	if err != nil {
		return nil, err
	}
	return finished.EventSteps(r.EventStepWindow)
}
