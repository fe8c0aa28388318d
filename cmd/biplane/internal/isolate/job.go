package isolate

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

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

// send is exchange, but hands the child the files that were loaded here if it misses one.
func (e *Engine) send(ctx context.Context, j job) ([]byte, error) {
	answer, err := e.exchange(ctx, j)
	if bytes.HasPrefix(answer, []byte(`{"error":{"code":"`+core.CodeUnknownHandle+`"`)) {
		j.Files = e.Loaded()
		return e.exchange(ctx, j)
	}
	return answer, err
}
