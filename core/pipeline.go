package core

import (
	"cmp"
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/course/mask"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// A PipelineDocument is a file with a Numaflow Pipeline. Exactly one of Text and YAML is set.
type PipelineDocument struct {
	// Text is the file's source, in YAML or JSON. YAML is another name for it.
	Text *string `json:"text,omitempty"`
	YAML *string `json:"yaml,omitempty"`
	// Rules is "v1.8.3" or "documented". It overrides the file's biplane/rules annotation.
	Rules string `json:"rules,omitempty"`
	// Mask hides the answer to an exercise.
	Mask Mask `json:"mask,omitzero"`
}

// plannedPipeline is a pipeline with its plan, which may not be valid.
type plannedPipeline struct {
	// key is equal for documents with the same source and rules.
	key  string
	file *pipeline.File
	plan *pipeline.Plan
}

func (e *Engine) readPipeline(source string) (*pipeline.File, error) {
	l := e.limits
	return pipeline.Read(source, pipeline.Bounds{
		Bytes: l.FileBytes, Depth: l.FileDepth, Values: l.FileValues, Vertices: l.Vertices, Edges: l.Edges, Partitions: l.Partitions,
	})
}

// planPipeline returns an error unless the plan is valid. After a validation error it also returns the plan.
func (e *Engine) planPipeline(d PipelineDocument) (*plannedPipeline, error) {
	if (d.Text == nil) == (d.YAML == nil) {
		return nil, diag.Refuse(diag.CodeBadRequest, `Give the source of a pipeline as either "yaml" or "text".`)
	}
	rules, ok := pipeline.ParseRules(d.Rules)
	if !ok && rules != "" {
		return nil, diag.Refuse(diag.CodeBadRequest, "The rules are %s or %s, not %.64q.", pipeline.Release, pipeline.Documented, d.Rules)
	}
	source := *cmp.Or(d.Text, d.YAML)
	file, err := e.readPipeline(source)
	if err != nil {
		return nil, err
	}
	plan, err := file.Plan(rules)
	if err != nil {
		return nil, err
	}
	return &plannedPipeline{key: string(plan.Rules) + "\n" + source, file: file, plan: plan}, plan.Diagnostics.Err()
}

// Pipeline validates a Numaflow Pipeline, and returns its edges, buffers and buckets. An invalid
// pipeline is a result, not an error.
func (e *Engine) Pipeline(_ context.Context, d PipelineDocument) (*Pipeline, error) {
	p, err := e.planPipeline(d)
	if p != nil {
		return mask.Pipeline(d.Mask, p.plan), nil
	}
	if problems, ok := invalid(err); ok {
		rules, _ := pipeline.ParseRules(d.Rules)
		return pipeline.Invalid(rules, problems), nil
	}
	return nil, err
}
