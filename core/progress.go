package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/internal/course/grade"
)

// The standings, from best to worst.
const (
	StandingSolved  = grade.Solved
	StandingSeen    = grade.Seen
	StandingFailed  = grade.Failed
	StandingUntried = grade.Untried
)

// A ProgressRequest holds an exported progress file.
type ProgressRequest struct {
	Text string `json:"text"`
}

// Progress reads an exported progress file. It grades nothing.
func (e *Engine) Progress(_ context.Context, r ProgressRequest) (*Progress, error) {
	return grade.ReadProgress(r.Text, e.limits.FileBytes)
}

// A RegradeRequest holds an exercise's file and a learner's work on it.
type RegradeRequest struct {
	Text   string         `json:"text"`
	Record ProgressRecord `json:"record"`
}

// Regrade grades saved answers again. It does not trust a saved pass.
func (e *Engine) Regrade(ctx context.Context, r RegradeRequest) (*Mark, error) {
	return withExercise(ctx, e, r.Text, func(x *grade.Exercise) (*Mark, error) { return x.Regrade(r.Record) })
}
