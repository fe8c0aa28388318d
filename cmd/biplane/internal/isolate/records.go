package isolate

import (
	"bytes"
	"context"
	"io"

	"github.com/biplane-dag/biplane/core"
)

// send is exchange, but hands the child the files that were loaded here if it misses one.
func (e *Engine) send(ctx context.Context, j job) ([]byte, error) {
	answer, err := e.exchange(ctx, j)
	if bytes.HasPrefix(answer, []byte(`{"error":{"code":"`+core.CodeUnknownHandle+`"`)) {
		j.Files = e.Loaded()
		return e.exchange(ctx, j)
	}
	return answer, err
}

// Follow is core.Engine.Follow.
func (e *Engine) Follow(ctx context.Context, r core.FollowRequest) (*core.RecordPath, error) {
	if !e.HoldsScript(r.Document) {
		return e.Engine.Follow(ctx, r)
	}
	return ask[core.RecordPath](ctx, e, job{Follow: &r})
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
