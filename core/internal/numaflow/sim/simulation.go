package sim

import (
	"context"
	"fmt"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/clock"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

// What one answer lists.
const mostEvents, mostWindows, mostOpen = 2000, 1000, 200

// stepsPerLook is how often a run looks at its context and reports progress.
const stepsPerLook = 1 << 14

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

	steps, nextLook, held int64
	// stop is why the run ends early. Whoever sets it leaves the accounts balanced.
	stop error

	logFrom     int64
	log         Log
	closed      []Window
	moreWindows int64
	series      *Series
}

// A wakeup makes a worker work, or else publish its watermark.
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

// Run runs the program to its end. Its only error is the context's. Progress may be nil.
func (p *Program) Run(ctx context.Context, progress func(time, duration int64)) (*Run, error) {
	s := p.start(ctx)
	s.progress = progress
	for _, t := range s.sampleTimes() {
		if s.advance(t); s.stop != nil {
			break
		}
		s.sample()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &Run{s.result(), p, s.series}, nil
}

// Snapshot returns the state after all that happens at a time, and the events from an earlier time
// up to it. It runs the program again, so that a Run need not remember its past.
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
		if err := v.start(); err != nil && s.stop == nil {
			s.stop = err
		}
		if v.Kind == pipeline.Source {
			s.wake(v.workers[0], 0)
		}
	}
	return s
}

// advance does all that happens up to and at a time. Nothing happens at the run's very end.
func (s *simulation) advance(until int64) {
	for s.stop == nil {
		if next, ok := s.queue.Peek(); !ok || next > until || next >= s.duration {
			s.now = until
			return
		}
		event, _ := s.queue.Next()
		s.now = s.queue.Now()
		// An event is stale if an earlier one has replaced it.
		switch w := event.worker; {
		case event.publish && w.publishDue == s.now:
			w.publishDue = never
			s.publish(w)
		case !event.publish && w.due == s.now:
			w.due = never
			s.work(w)
		}
		s.spend(1)
	}
}

// wake has a worker work no later than a time. Each time it works, it asks anew for its next turn.
func (s *simulation) wake(w *worker, at int64) {
	if at < w.due && w.Replicas > 0 {
		w.due = at
		s.queue.At(at, wakeup{worker: w})
	}
}

func (s *simulation) spend(steps int) {
	if s.steps += int64(steps); s.steps < s.nextLook || s.stop != nil {
		return
	}
	s.nextLook = min(s.steps+stepsPerLook, s.limits.Steps+1)
	if s.stop = s.ctx.Err(); s.steps > s.limits.Steps {
		s.cut("it has taken %s", humanize.Count(s.limits.Steps, "step"))
	}
	if s.progress != nil {
		s.progress(s.now, s.duration)
	}
}

// hold counts what enters memory, or with a negative weight leaves it.
func (s *simulation) hold(weight int64) {
	if s.held += weight; s.held > s.limits.Held && s.stop == nil {
		s.cut("it holds %s and open windows", humanize.Count(s.limits.Held, "message"))
	}
}

// A cut is the end of a run at a limit.
type cut struct{ message string }

func (c cut) Error() string { return c.message }

func (s *simulation) cut(format string, args ...any) {
	s.stop = cut{fmt.Sprintf("The run stops at %s of %s: %s, which is the limit. Shorten %s, send fewer messages, or look for a cycle that messages never leave.",
		sayTime(s.now), sayTime(s.duration), fmt.Sprintf(format, args...), pipeline.AnnotationPrefix+durationKey)}
}

// ending says how the run ended, and what there is to report of it.
func (s *simulation) ending() (Ending, diag.List) {
	if s.stop == nil {
		return Finished, nil
	}
	if _, ok := s.stop.(cut); ok { //nolint:errorlint // it is never wrapped
		return Cut, diag.List{diag.Warningf(diag.CodeLimit, diag.At("metadata"), "%v", s.stop)}
	}
	return Failed, diag.From(s.stop, script.CodeError, "")
}
