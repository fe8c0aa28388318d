package isolate

import (
	"context"

	"github.com/biplane-dag/biplane/core"
)

// Review is core.Engine.Review.
func (e *Engine) Review(ctx context.Context, w core.WhatIf) (*core.Review, error) {
	if !e.HoldsScript(w.Document) {
		return e.Engine.Review(ctx, w)
	}
	return ask[core.Review](ctx, e, job{Review: &w})
}

// Tune is core.Engine.Tune.
func (e *Engine) Tune(ctx context.Context, r core.TuneRequest) (*core.Tuning, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Tune(ctx, r)
	}
	return ask[core.Tuning](ctx, e, job{Tune: &r})
}

// Sweep is core.Engine.Sweep.
func (e *Engine) Sweep(ctx context.Context, r core.SweepRequest) (*core.Sweep, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Sweep(ctx, r)
	}
	return ask[core.Sweep](ctx, e, job{Sweep: &r})
}
