package am

import (
	"container/list"
	"context"
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

// A phase is where an attempt is in its life. Phases only go forwards.
type phase uint8

const (
	pending   phase = iota // START_WAIT: it lacks a container
	launching              // SUBMITTED: its container is starting
	waiting                // RUNNING, without an event on some input
	working                // RUNNING
	lingering              // RUNNING, only to keep an EPHEMERAL output alive
	ended
)

// An attempt is Tez's TaskAttemptImpl.
type attempt struct {
	vertex       *vertex
	task, number int32
	phase        phase
	locality     locality
	// wrote holds once its outputs are announced.
	wrote bool
	// state and why are set when it ends. A lost output changes them afterwards.
	state State
	why   string

	// The times at which it entered a phase. Each is valid once it has.
	scheduled, launched, ready, ended int64

	slot      *slot
	container int32
	// after is the attempt whose end last let this one go ahead.
	after *attempt
	// waitedFor is the source attempt whose output came last, if it had to wait.
	waitedFor *attempt
	// idle is its place among its vertex's idlers, while it is waiting.
	idle *list.Element
	// edge is the one that holds it up: an in-edge while it is waiting, an out-edge while it lingers.
	// The in-edges before it were complete when Run.withdrawals stood at seen.
	edge, seen int32
	// work is kept from the start of its work to the end.
	work *Work
}

func (a *attempt) name() string { return humanize.Task(a.vertex.name, int(a.task)) }

func (a *attempt) taskState() *task { return &a.vertex.tasks[a.task] }

func (r *Run) recordDecision(a *attempt, kind Kind, upstream, format string, args ...any) {
	r.record(a.event(Event{Kind: kind, Upstream: upstream, Text: fmt.Sprintf(format, args...), Decision: true}))
}

// event makes e an event of a's task.
func (a *attempt) event(e Event) Event {
	e.Vertex, e.Tasks = a.vertex.name, route.Range{First: int(a.task), Count: 1}
	return e
}

func (r *Run) newAttempt(v *vertex, index int) error {
	if most := attemptsPerTask * r.options.MaxTasks; len(r.attempts) >= most {
		return diag.Refuse(diag.CodeLimit, "A run has at most %s.", humanize.Count(most, "attempt"))
	}
	t := &v.tasks[index]
	a := &attempt{vertex: v, task: int32(index), scheduled: r.now(), after: r.cause}
	if t.attempt != nil {
		a.number = t.attempt.number + 1
	}
	t.attempt, r.attempts = a, append(r.attempts, a)
	r.note(scheduledEntry, a, nil)
	r.request(a)
	return nil
}

// resume goes on with an attempt whose timer has fired.
func (r *Run) resume(ctx context.Context, a *attempt) error {
	switch a.phase {
	case launching:
		a.phase, a.launched, a.idle = waiting, r.now(), a.vertex.idlers.PushBack(a)
		r.idle++
		r.note(launchedEntry, a, nil)
		return r.gather(ctx, a)
	case waiting:
		return r.gather(ctx, a)
	case working:
		return r.finishWork(a)
	case lingering:
		return r.linger(a)
	default:
		return nil
	}
}

// startWork begins once all of an attempt's inputs are there.
func (r *Run) startWork(ctx context.Context, a *attempt, feeds []Feed) error {
	v := a.vertex
	r.stopIdling(a)
	a.phase, a.ready = working, r.now()
	if len(v.in) > 0 {
		r.note(receivedEntry, a, nil)
	}
	t := Task{Vertex: v.index, Index: int(a.task), Splits: v.splitsOf(int(a.task)), Inputs: feeds, Outputs: make([]Port, len(v.out))}
	for i, e := range v.out {
		t.Outputs[i] = Port{Outputs: int(e.sources[a.task].count), Sources: v.parallelism, Destinations: e.destination.parallelism}
	}
	work, err := r.options.Processor.Process(ctx, t)
	if err != nil {
		return v.fail(err, "task-failed")
	}
	a.work = &work
	time := workTime(work, a.locality, a.slot.node.slowdown)
	if v.doomed(a) {
		time /= 2
	}
	r.timers.At(later(r.now(), time), timer{attempt: a})
	return nil
}

func (r *Run) finishWork(a *attempt) error {
	v, t, work := a.vertex, a.taskState(), a.work
	if a.work = nil; v.doomed(a) {
		v.faults[int(a.task)].failures--
		r.end(a, Failed, "a fault in the file")
		return r.retry(a)
	}
	a.wrote, t.read, t.written = true, work.Input, work.Output
	for i, e := range v.in {
		e.destinations[a.task].volume, t.read = work.Read[i], t.read.plus(work.Read[i])
	}
	for i, e := range v.out {
		written := work.Written[i]
		e.sources[a.task].volume, t.written = written.Volume, t.written.plus(written.Volume)
		report := manager.Report{
			Source: e.inIndex, Task: int(a.task), Bytes: written.Bytes, Records: written.Records, PartitionBytes: written.Partitions,
		}
		e.destination.tell(func() error { return e.destination.manager.OnReport(report) })
		r.note(reportedEntry, a, e)
		r.note(announcedEntry, a, e)
		if err := e.post(int(a.task)); err != nil {
			return err
		}
	}
	r.publish(a)
	a.phase = lingering
	return r.linger(a)
}

// linger keeps an attempt in its container until the readers of its EPHEMERAL outputs have
// finished. Under Tez's own rules it never has to.
func (r *Run) linger(a *attempt) error {
	for i, e := range a.vertex.out {
		if !e.promises(dag.Ephemeral) || e.destination.succeeded {
			continue
		}
		if a.edge = int32(i); !e.routing {
			e.destination.producers = append(e.destination.producers, a)
			return nil
		}
		for _, readers := range e.router.Destinations(int(a.task)) {
			if e.destination.await(readers, a) {
				return nil
			}
		}
	}
	r.succeed(a)
	return nil
}

// promises reports whether e has the durability d, under rules that honour it.
func (e *edge) promises(d dag.Durability) bool { return e.run.documented && e.Durability == d }

func (r *Run) succeed(a *attempt) {
	v := a.vertex
	r.end(a, Succeeded, "")
	r.note(succeededEntry, a, nil)
	for _, e := range v.out {
		if e.promises(dag.Ephemeral) {
			e.lost.Add(int(a.task))
		}
		e.destination.sourceCompleted(e.inIndex, int(a.task))
	}
	v.completed++
	if r.completed++; r.options.Progress != nil {
		r.options.Progress(r.completed, r.tasks)
	}
	v.settle()
}

// end takes an attempt out of its container.
func (r *Run) end(a *attempt, state State, why string) {
	if a.phase < waiting {
		a.launched = r.now()
	} else {
		for _, e := range a.vertex.in {
			e.countPolls()
		}
	}
	if a.phase < working {
		a.ready = r.now()
	}
	if a.phase > pending {
		a.vertex.running--
		r.cluster.release(a.slot, state == Succeeded)
	}
	r.stopIdling(a)
	a.phase, a.ended, a.state, a.why, a.work = ended, r.now(), state, why, nil
	if state == Killed {
		a.taskState().killed++
	}
}

func (r *Run) stopIdling(a *attempt) {
	if a.idle != nil {
		a.vertex.idlers.Remove(a.idle)
		a.idle = nil
		r.idle--
	}
}

// retry counts the failure of an attempt, and gives its task another if it has any left.
func (r *Run) retry(a *attempt) error {
	v, t := a.vertex, a.taskState()
	t.failures++
	r.recordDecision(a, AttemptFailed, "TaskImpl", "Attempt %d of %s fails: %s.", a.number, a.name(), a.why)
	if int(t.failures) >= v.maxFailures {
		return v.fail(settings.MaxFailedAttempts.Blame(refuse("too-many-failures", "Vertex did not succeed due to OWN_TASK_FAILURE",
			"%s has failed %s, which is all that %s allows.", a.name(), humanize.Count(t.failures, "time"), settings.MaxFailedAttempts.Name)), "")
	}
	return r.newAttempt(v, int(a.task))
}

// kill ends an attempt through no fault of its own, which does not count against its task.
func (r *Run) kill(a *attempt, why string) error {
	r.end(a, Killed, why)
	r.recordDecision(a, AttemptKilled, "TaskAttemptImpl", "Attempt %d of %s is killed: %s.", a.number, a.name(), why)
	if a.wrote {
		r.withdraw(a)
	}
	return r.newAttempt(a.vertex, int(a.task))
}
