package core

import (
	"context"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
	"github.com/biplane-dag/biplane/core/internal/hive/advice"
	"github.com/biplane-dag/biplane/core/internal/hive/tune"
	"github.com/biplane-dag/biplane/core/internal/tez/processor"
)

// The parts of a review.
type (
	// A Review sets the count that Biplane expects of each vertex beside the one that a real run had.
	Review = tune.Review
	// A ReviewVertex is one row of a Review.
	ReviewVertex = tune.ReviewVertex
	// An Assumption is the assumed key of a vertex or an input.
	Assumption = tune.Assumption
	// A TaskCount is the number of tasks that a vertex will end with, as well as it can be known.
	TaskCount = tune.TaskCount
	// A Role says where a vertex's task count comes from: "mapper", "reducer" or "other".
	Role = tune.Role
	// A Change is one value of the DAG file, as Edit takes it.
	Change = tune.Change
)

// A WhatIf is a job, perhaps with some settings changed.
type WhatIf struct {
	Document
	// Set is laid over the settings at the top of the file.
	Set map[string]string `json:"set,omitempty"`
}

// Review says how many tasks each vertex will have and what that rests on, beside the observed counts.
func (e *Engine) Review(ctx context.Context, w WhatIf) (*Review, error) {
	job, p, err := e.study(ctx, w)
	if err != nil {
		return nil, err
	}
	review, err := job.Review()
	if err != nil {
		return nil, err
	}
	for i := range review.Vertices {
		review.Vertices[i].Range = p.file.Range(review.Vertices[i].Path)
	}
	for i := range review.Assumptions {
		review.Assumptions[i].Range = p.file.Range(review.Assumptions[i].Path)
	}
	found, others := advice.For(ctx, job.Plan, e.recordsOf(ctx, p))
	// What is not modelled stands among the caveats already.
	others = slices.DeleteFunc(slices.Clone(others), func(d diag.Diagnostic) bool { return d.Code == "not-modelled" })
	review.Advice, review.Diagnostics = w.place(p.file, found), w.place(p.file, others)
	return review, ctx.Err()
}

// recordsOf runs a job whose records may have a hot key. It returns nil for any other, and for a
// run that is refused, since Run says why.
func (e *Engine) recordsOf(ctx context.Context, p *planned) *processor.Execution {
	if p.program == nil || !advice.NeedsRun(p.plan.Graph) {
		return nil
	}
	finished, err := e.execute(ctx, p, nil)
	if err != nil {
		return nil
	}
	return finished.records
}

// warnings returns a copy of those of the job's plan.
func (w WhatIf) warnings(job *tune.Job, p *planned) diag.List {
	if job.Plan == p.plan {
		return append(diag.List{}, p.plan.Diagnostics...)
	}
	return w.place(p.file, job.Plan.Diagnostics)
}

// study opens a job for Review, Tune or Sweep. Under a mask it refuses: nearly all that they say
// tells a count, or which way one would move.
func (e *Engine) study(ctx context.Context, w WhatIf) (*tune.Job, *planned, error) {
	if !w.Mask.IsZero() {
		return nil, nil, diag.Refuse(codeMasked, "Task counts are hidden until you answer.")
	}
	p, err := e.plan(w.Document)
	if err != nil {
		return nil, nil, err
	}
	job, err := tune.New(ctx, p.plan, w.Set)
	if problems, ok := invalid(err); ok {
		err = w.place(p.file, problems).Err()
	}
	return job, p, err
}

// place gives problems their ranges. One about a setting of the what-if has no place in the file.
func (w WhatIf) place(file *dagfile.File, problems diag.List) diag.List {
	placed := append(diag.List{}, file.Place(problems)...)
	for i, d := range placed {
		for name := range w.Set {
			if d.Path == diag.At("settings", name) {
				placed[i].Range, placed[i].Fix = diag.Range{}, nil
			}
		}
	}
	return placed
}
