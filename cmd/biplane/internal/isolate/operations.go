package isolate

import (
	"cmp"
	"context"
	"io"

	"github.com/biplane-dag/biplane/core"
)

// dispatch answers a request here, or has the child do the same job if d holds a script.
func dispatch[Request, Result any](
	ctx context.Context, e *Engine, d core.Document, here func(context.Context, Request) (*Result, error), r Request, j job,
) (*Result, error) {
	if e.HoldsScript(d) {
		return ask[Result](ctx, e, j)
	}
	return here(ctx, r)
}

// Call is core.Engine.Call.
func (e *Engine) Call(ctx context.Context, request []byte) []byte {
	if !e.MayRunScript(request) {
		return e.Engine.Call(ctx, request)
	}
	answer, err := e.send(ctx, job{Line: request})
	if err != nil {
		return encode(nil, err)
	}
	return answer
}

// Plan is core.Engine.Plan.
func (e *Engine) Plan(ctx context.Context, d core.Document) (*core.Plan, error) {
	return dispatch(ctx, e, d, e.Engine.Plan, d, job{Plan: &d})
}

// Task is core.Engine.Task.
func (e *Engine) Task(ctx context.Context, r core.TaskRequest) (*core.TaskSpec, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Task, r, job{Task: &r})
}

// Run is core.Engine.Run. A run in the child reports no progress.
func (e *Engine) Run(ctx context.Context, r core.RunRequest) (*core.Run, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Run, r, job{Run: &r})
}

// Trace is core.Engine.Trace.
func (e *Engine) Trace(ctx context.Context, r core.TraceRequest) (*core.Trace, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Trace, r, job{Trace: &r})
}

// Stream is core.Engine.Stream. A run in the child reports no progress.
func (e *Engine) Stream(ctx context.Context, r core.StreamRequest) (*core.Stream, error) {
	return dispatch(ctx, e, core.Document{Text: cmp.Or(r.Text, r.YAML)}, e.Engine.Stream, r, job{Stream: &r.PipelineDocument})
}

// Export is core.Engine.Export.
func (e *Engine) Export(ctx context.Context, r core.ExportRequest) (*core.Export, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Export, r, job{Export: &r})
}

// Follow is core.Engine.Follow.
func (e *Engine) Follow(ctx context.Context, r core.FollowRequest) (*core.RecordPath, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Follow, r, job{Follow: &r})
}

// WriteOutput is core.Engine.WriteOutput. An output of the child comes in one piece.
func (e *Engine) WriteOutput(ctx context.Context, w io.Writer, r core.OutputRequest) (*core.Output, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.WriteOutput(ctx, w, r)
	}
	output, err := ask[core.Output](ctx, e, job{Output: &r})
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, output.Text)
	output.Text = ""
	return output, err
}

// Review is core.Engine.Review.
func (e *Engine) Review(ctx context.Context, w core.WhatIf) (*core.Review, error) {
	return dispatch(ctx, e, w.Document, e.Engine.Review, w, job{Review: &w})
}

// Tune is core.Engine.Tune.
func (e *Engine) Tune(ctx context.Context, r core.TuneRequest) (*core.Tuning, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Tune, r, job{Tune: &r})
}

// Sweep is core.Engine.Sweep.
func (e *Engine) Sweep(ctx context.Context, r core.SweepRequest) (*core.Sweep, error) {
	return dispatch(ctx, e, r.Document, e.Engine.Sweep, r, job{Sweep: &r})
}

// Course is core.Engine.Course. Every exercise has expressions in Starlark.
func (e *Engine) Course(ctx context.Context, r core.CourseRequest) (*core.Course, error) {
	return ask[core.Course](ctx, e, job{Course: &r})
}

// Audit is core.Engine.Audit.
func (e *Engine) Audit(ctx context.Context, r core.AuditRequest) (*core.Audit, error) {
	return ask[core.Audit](ctx, e, job{Audit: &r})
}

// Regrade is core.Engine.Regrade.
func (e *Engine) Regrade(ctx context.Context, r core.RegradeRequest) (*core.Mark, error) {
	return ask[core.Mark](ctx, e, job{Regrade: &r})
}
