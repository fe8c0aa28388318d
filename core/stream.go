package core

import (
	"cmp"
	"context"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
)

// The ways in which a pipeline's run ends.
const (
	StreamFinished = sim.Finished
	StreamCut      = sim.Cut
	StreamFailed   = sim.Failed
)

// A StreamRequest is a pipeline to run.
type StreamRequest struct {
	PipelineDocument
	// Progress, if set, is called as simulated time passes. Both arguments are in milliseconds.
	Progress func(time, duration int64) `json:"-"`
}

// Stream runs a pipeline on a virtual clock. An invalid pipeline and a failed run are results, not
// errors. Under a mask, the result says only how the run ended.
func (e *Engine) Stream(ctx context.Context, r StreamRequest) (*Stream, error) {
	if r.Progress == nil && r.Mask.IsZero() && e.progress != nil {
		r.Progress = inPercent(e.progress)
	}
	p, err := e.planPipeline(r.PipelineDocument)
	var finished *sim.Run
	if err == nil {
		finished, err = e.stream(ctx, p, r.Progress)
	}
	if problems, ok := invalid(err); ok {
		rules, _ := pipeline.ParseRules(r.Rules)
		if p != nil {
			rules = p.plan.Rules
		}
		return sim.Rejected(cmp.Or(rules, pipeline.Release), problems), nil
	}
	if err != nil {
		return nil, err
	}
	if !r.Mask.IsZero() && finished.Ending != StreamFailed {
		hidden := sim.Rejected(finished.Rules, diag.List{})
		hidden.Ending, hidden.Summary = finished.Ending, "The run is over. What happened in it is hidden until you answer."
		return hidden, nil
	}
	result := *finished.Result
	result.Diagnostics = append(diag.List{}, p.file.Place(slices.Concat(result.Diagnostics, p.plan.Diagnostics))...)
	if !r.Mask.IsZero() {
		return sim.Rejected(result.Rules, result.Diagnostics), nil
	}
	return &result, nil
}

// inPercent calls report each time the run reaches a new whole percentage of its duration.
func inPercent(report func(completed, all int)) func(time, duration int64) {
	reported := 0
	return func(time, duration int64) {
		if percent := int(min(100, 100*time/max(1, duration))); percent > reported {
			reported = percent
			report(percent, 100)
		}
	}
}

func (e *Engine) stream(ctx context.Context, p *plannedPipeline, progress func(time, duration int64)) (*sim.Run, error) {
	return e.streams.get(p.key, func() (*sim.Run, error) {
		l := e.limits
		program, err := sim.Compile(p.plan, sim.Limits{Time: 1000 * int64(l.StreamSeconds), Steps: int64(l.StreamSteps), Held: int64(l.StreamMessages)})
		if err != nil {
			return nil, p.file.Place(diag.From(err, "", "")).Err()
		}
		return program.Run(ctx, progress)
	})
}

// A snapshotRequest picks a moment in the run of a pipeline.
type snapshotRequest struct {
	PipelineDocument
	// At is the moment, in milliseconds. A time after the end of the run means the end.
	At int64 `json:"at"`
	// From is the time of the first event to list. The last is at At.
	From int64 `json:"from,omitempty"`
	// Series asks for samples of the whole run too.
	Series bool `json:"series,omitempty"`
}

// snapshot returns the buffers, watermarks and open windows of a pipeline at one moment. It runs
// the pipeline again up to there, so it costs time and no memory. Under a mask it is empty.
func (e *Engine) snapshot(ctx context.Context, r snapshotRequest) (*sim.Snapshot, error) {
	p, err := e.planPipeline(r.PipelineDocument)
	if err != nil {
		return nil, err
	}
	finished, err := e.stream(ctx, p, nil)
	if err != nil {
		return nil, err
	}
	if !r.Mask.IsZero() {
		hidden := sim.Rejected(finished.Rules, nil)
		return &sim.Snapshot{State: hidden.State, Log: hidden.Log}, nil
	}
	return finished.Snapshot(ctx, r.From, r.At, r.Series)
}
