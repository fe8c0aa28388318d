package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/clock"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

// The maximum number of events, closed windows and open windows that a result lists.
const maxEvents, maxWindows, maxOpen = 2000, 1000, 200

// stepsPerCheck is how often a run checks its context and reports progress.
const stepsPerCheck = 1 << 14

// A simulation is one run of a Program.
type simulation struct {
	*Program
	ctx      context.Context
	progress func(time, duration int64)

	queue    clock.Queue[wakeup]
	now      int64
	vertices []*vertex
	edges    []*edge
	outputs  []script.Message // reused for each call of a function

	steps, held int64 // counted against Limits.Steps and Limits.Held
	nextCheck   int64 // the value of steps at which countSteps next checks the context and the limit
	// stop is why the run ends early, or nil. Code that sets it must leave the message counts consistent.
	stop error

	logFrom     int64 // earlier events are not logged
	log         Log
	closed      []Window
	moreWindows int64
	series      *Series
}

// A wakeup schedules a worker to process messages, or to publish its watermark.
type wakeup struct {
	worker  *worker
	publish bool
}

// A Run is a finished run.
type Run struct {
	*Result
	program *Program
	series  *Series
}

// Run runs the program to its end. It fails only if ctx is done. progress may be nil.
func (p *Program) Run(ctx context.Context, progress func(time, duration int64)) (*Run, error) {
	s := p.start(ctx)
	s.progress = progress
	for _, t := range s.sampleTimes() {
		s.advance(t)
		if s.stop != nil {
			break
		}
		s.sample()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &Run{s.result(), p, s.series}, nil
}

// Snapshot returns the state after everything that happens at time at, and the events in [from, at].
// It replays the program, so that a Run need not store its history.
func (r *Run) Snapshot(ctx context.Context, from, at int64, series bool) (*Snapshot, error) {
	s := r.program.start(ctx)
	s.logFrom = from
	s.advance(min(max(at, 0), r.Time))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	snapshot := &Snapshot{State: s.state(), Log: s.log}
	if series {
		snapshot.Series = r.series
	}
	return snapshot, nil
}

func (p *Program) start(ctx context.Context) *simulation {
	s := &simulation{Program: p, ctx: ctx, log: Log{Events: []Event{}}, closed: []Window{}}
	s.build()
	for _, v := range s.vertices {
		if err := v.loadFunction(); err != nil && s.stop == nil {
			s.stop = err
		}
		if v.Kind == pipeline.Source {
			s.wake(v.workers[0], 0)
		}
	}
	return s
}

// advance processes all wakeups up to and including until. Those at the very end of the run are not processed.
func (s *simulation) advance(until int64) {
	for s.stop == nil {
		if next, ok := s.queue.Peek(); !ok || next > until || next >= s.duration {
			s.now = until
			return
		}
		event, _ := s.queue.Next()
		s.now = s.queue.Now()
		// A wakeup is stale if an earlier one has replaced it.
		switch w := event.worker; {
		case event.publish && w.publishDue == s.now:
			w.publishDue = never
			s.publish(w)
		case !event.publish && w.due == s.now:
			w.due = never
			s.work(w)
		}
		s.countSteps(1)
	}
}

// wake schedules a worker no later than at. Only the earliest wakeup counts, so a worker must reschedule itself.
func (s *simulation) wake(w *worker, at int64) {
	if at < w.due && w.Replicas > 0 {
		w.due = at
		s.queue.At(at, wakeup{worker: w})
	}
}

// countSteps counts work against Limits.Steps.
func (s *simulation) countSteps(steps int) {
	s.steps += int64(steps)
	if s.steps < s.nextCheck || s.stop != nil {
		return
	}
	s.nextCheck = min(s.steps+stepsPerCheck, s.limits.Steps+1)
	s.stop = s.ctx.Err()
	if s.steps > s.limits.Steps {
		s.stopAtLimit("it has taken " + humanize.Count(s.limits.Steps, "step"))
	}
	if s.progress != nil {
		s.progress(s.now, s.duration)
	}
}

// countHeld counts memory against Limits.Held. A negative weight releases it.
func (s *simulation) countHeld(weight int64) {
	s.held += weight
	if s.held > s.limits.Held && s.stop == nil {
		s.stopAtLimit("it holds " + humanize.Count(s.limits.Held, "message") + " and open windows")
	}
}

// A limitError ends a run that has reached one of its Limits.
type limitError struct{ error }

func (s *simulation) stopAtLimit(reason string) {
	s.stop = limitError{fmt.Errorf("%s of %s: %s", formatTime(s.now), formatTime(s.duration), reason)}
}

// ending returns how the run ended, and the diagnostics that explain an early end.
func (s *simulation) ending() (Ending, diag.List) {
	if s.stop == nil {
		return Finished, diag.List{}
	}
	if _, ok := errors.AsType[limitError](s.stop); ok {
		return Cut, diag.List{diag.Warningf(diag.CodeLimit, diag.At("metadata"),
			"The run stops at %v, which is the limit. Shorten %s, send fewer messages, or look for a cycle that messages never leave.",
			s.stop, pipeline.AnnotationPrefix+durationKey)}
	}
	return Failed, diag.From(s.stop, script.CodeError, "")
}
