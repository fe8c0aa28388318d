// Package isolate keeps a script from taking the program down with it.
//
// The engine's sandbox counts steps and sizes, but Go can neither stop a goroutine nor recover from
// the end of memory. So work that may run a script goes to a child process of this same program,
// which can be ended, and all other work stays here. A server's Pool gives children all the work.
package isolate

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

// Limits bound one operation in the child.
type Limits struct {
	Time   time.Duration
	Memory int64 // in bytes
}

// An Engine is a core.Engine whose scripts run in a child. The child lives until Close, so it
// remembers plans and runs too. An Engine is not safe for concurrent use.
//
// An operation that can run a script needs a method here, a field in job and a case in job.do.
type Engine struct {
	*core.Engine
	limits Limits
	child  *child // nil until it is needed, and after it has ended
	shared bool   // it is one of a Pool's
}

// New returns an Engine with the native limits. The program must call ServeIfChild as it starts.
func New(limits Limits) *Engine { return &Engine{Engine: core.New(core.Options{}), limits: limits} }

// A job is one operation. It travels as a gob, which unlike JSON keeps a file's bytes as they are.
type job struct {
	// Files are loaded first.
	Files []string

	Line    []byte
	Plan    *core.Document
	Task    *core.TaskRequest
	Run     *core.RunRequest
	Trace   *core.TraceRequest
	Follow  *core.FollowRequest
	Output  *core.OutputRequest
	Stream  *core.PipelineDocument
	Export  *core.ExportRequest
	Review  *core.WhatIf
	Tune    *core.TuneRequest
	Sweep   *core.SweepRequest
	Course  *core.CourseRequest
	Audit   *core.AuditRequest
	Regrade *core.RegradeRequest
}

func (j job) do(ctx context.Context, e *core.Engine) []byte {
	for _, text := range j.Files {
		if _, err := e.Load(ctx, core.LoadRequest{Text: &text}); err != nil {
			return encode(nil, err)
		}
	}
	switch {
	case j.Plan != nil:
		return encode(e.Plan(ctx, *j.Plan))
	case j.Task != nil:
		return encode(e.Task(ctx, *j.Task))
	case j.Run != nil:
		return encode(e.Run(ctx, *j.Run))
	case j.Trace != nil:
		return encode(e.Trace(ctx, *j.Trace))
	case j.Follow != nil:
		return encode(e.Follow(ctx, *j.Follow))
	case j.Output != nil:
		return encode(e.Output(ctx, *j.Output))
	case j.Stream != nil:
		return encode(e.Stream(ctx, core.StreamRequest{PipelineDocument: *j.Stream}))
	case j.Export != nil:
		return encode(e.Export(ctx, *j.Export))
	case j.Review != nil:
		return encode(e.Review(ctx, *j.Review))
	case j.Tune != nil:
		return encode(e.Tune(ctx, *j.Tune))
	case j.Sweep != nil:
		return encode(e.Sweep(ctx, *j.Sweep))
	case j.Course != nil:
		return encode(e.Course(ctx, *j.Course))
	case j.Regrade != nil:
		return encode(e.Regrade(ctx, *j.Regrade))
	case j.Audit != nil:
		return encode(e.Audit(ctx, *j.Audit))
	}
	return e.Call(ctx, j.Line)
}

func encode(result any, err error) []byte {
	answer := map[string]any{"result": result}
	if err != nil {
		answer = map[string]any{"error": err}
	}
	data, err := json.Marshal(answer)
	if err != nil {
		return encode(nil, diag.Refuse(diag.CodeInternal, "This is a bug in Biplane: %v", err))
	}
	return data
}

func ask[Result any](ctx context.Context, e *Engine, j job) (*Result, error) {
	data, err := e.send(ctx, j)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Result *Result
		Error  *diag.Error
	}
	if err := json.Unmarshal(data, &answer); err != nil {
		return nil, err
	}
	if answer.Error != nil {
		return nil, answer.Error
	}
	return answer.Result, nil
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
	if !e.HoldsScript(d) {
		return e.Engine.Plan(ctx, d)
	}
	return ask[core.Plan](ctx, e, job{Plan: &d})
}

// Task is core.Engine.Task.
func (e *Engine) Task(ctx context.Context, r core.TaskRequest) (*core.TaskSpec, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Task(ctx, r)
	}
	return ask[core.TaskSpec](ctx, e, job{Task: &r})
}

// Run is core.Engine.Run. A run in the child reports no progress.
func (e *Engine) Run(ctx context.Context, r core.RunRequest) (*core.Run, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Run(ctx, r)
	}
	return ask[core.Run](ctx, e, job{Run: &r})
}

// Trace is core.Engine.Trace.
func (e *Engine) Trace(ctx context.Context, r core.TraceRequest) (*core.Trace, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Trace(ctx, r)
	}
	return ask[core.Trace](ctx, e, job{Trace: &r})
}

// Stream is core.Engine.Stream. A run in the child reports no progress.
func (e *Engine) Stream(ctx context.Context, r core.StreamRequest) (*core.Stream, error) {
	if !e.HoldsScript(core.Document{Text: cmp.Or(r.Text, r.YAML)}) {
		return e.Engine.Stream(ctx, r)
	}
	return ask[core.Stream](ctx, e, job{Stream: &r.PipelineDocument})
}

// Export is core.Engine.Export.
func (e *Engine) Export(ctx context.Context, r core.ExportRequest) (*core.Export, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Export(ctx, r)
	}
	return ask[core.Export](ctx, e, job{Export: &r})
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
