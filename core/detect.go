package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// A DetectRequest holds the source of a file, which may be broken.
type DetectRequest struct {
	Text string `json:"text"`
}

// The kinds of file.
const (
	KindDAG      = "dag"
	KindPipeline = "pipeline"
)

// A Detection says which operations a file is for.
type Detection struct {
	// Kind is KindDAG or KindPipeline.
	Kind string `json:"kind"`
}

// Detect tells a Numaflow Pipeline from a DAG file without parsing it. A text that is neither is a DAG file.
func (e *Engine) Detect(_ context.Context, r DetectRequest) (*Detection, error) {
	if pipeline.Detect(r.Text) {
		return &Detection{Kind: KindPipeline}, nil
	}
	return &Detection{Kind: KindDAG}, nil
}

// notADAG is the answer of a DAG's operation to a pipeline.
func notADAG() error {
	problem := diag.Errorf("not-a-dag", "",
		"This is a Kubernetes resource, not a DAG file. A Numaflow Pipeline has buffers and buckets, but no tasks; use the operation pipeline or stream.")
	start := diag.Position{Line: 1, Column: 1}
	problem.Range = diag.Range{Start: start, End: start}
	return problem.Err()
}
