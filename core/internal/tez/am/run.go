// Package am is Tez's application master on a virtual clock. It starts vertices, lets their
// managers schedule tasks, places attempts in containers and routes their events.
//
// A run costs about O(tasks), never O(sources × destinations): an attempt waits on ranges of source
// tasks, and the events that it would have received are counted from those ranges.
package am

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/clock"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// Options configure a run.
type Options struct {
	// MaxTasks bounds the tasks of all vertices together.
	MaxTasks int
	// Processor does the tasks' work. If nil, they move sizes and no records.
	Processor Processor
	// Progress, if set, is called as tasks complete.
	Progress func(completed, tasks int)
}

// What MaxTasks allows of the other things that take memory.
const (
	attemptsPerTask = 4
	portsPerTask    = 16 // a port is one task's end of one edge
)

// A Run is one execution of a plan. Once Execute has returned it, it is only read.
type Run struct {
	plan    *plan.Plan
	options Options
	// documented makes durability and scheduling do what Tez's API says they do.
	documented bool

	vertices []*vertex // as in the plan
	edges    []*edge
	attempts []*attempt
	cluster  *containerPool
	scheduler

	timers clock.Queue[timer]
	// time is that of the last timer that had any effect.
	time int64
	// notices are calls that are due now. Queueing them keeps a manager from being re-entered.
	notices []func() error
	// cause is the attempt whose end is being dealt with, which held up whatever goes ahead now.
	cause *attempt
	// withdrawals counts the outputs that were taken back, so that a waiter knows to look again.
	withdrawals int
	complaints  map[*attempt]*complaints // by the attempt that they blame

	tasks, ports, completed int
	unfinished              int // vertices
	log                     journal
	shapes                  shapes
	// problems hold the warnings and, once the DAG has failed, the cause.
	problems diag.List
	failed   bool
}

// A timer is something that falls due on the clock.
type timer struct {
	// attempt goes on with its present phase, unless it has ended since. If nil, node is lost.
	attempt *attempt
	node    int
}

// Execute runs a plan to its end. A DAG that fails is a Run like any other; the error is for a
// limit or the end of ctx.
func Execute(ctx context.Context, p *plan.Plan, options Options) (*Run, error) {
	r := &Run{
		plan: p, options: options, documented: p.Graph.DAG.Rules == dag.Documented,
		cluster: newCluster(p.Graph.DAG.Cluster), complaints: map[*attempt]*complaints{},
	}
	if r.options.Processor == nil {
		r.options.Processor = newSizes(p)
	}
	err := r.build()
	if err == nil {
		err = r.loop(ctx)
	}
	if err != nil {
		problems, fatal := asFailure(err)
		if fatal {
			return nil, err
		}
		r.failDAG(problems)
	}
	r.warnOfLostPartitions()
	for _, e := range r.edges {
		r.problems = append(r.problems, plan.Warnings(e.router)...)
	}
	return r, nil
}

func (r *Run) build() error {
	for i := range r.plan.Vertices {
		r.vertices = append(r.vertices, newVertex(r, i))
	}
	for i := range r.plan.Edges {
		r.edges = append(r.edges, newEdge(r, i))
	}
	r.unfinished = len(r.vertices)
	// What the plan already knows to be too large is refused before any of it is built.
	if r.plan.Tasks > int64(r.options.MaxTasks) {
		return r.tooManyTasks(r.plan.Tasks)
	}
	for _, v := range r.vertices {
		if err := v.resize(v.planned.Submitted); err != nil {
			return err
		}
	}
	r.log.reserve(r.tasks, r.ports)
	r.plantFaults()
	for _, i := range r.plan.Graph.Order {
		if err := r.vertices[i].initialize(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) loop(ctx context.Context) error {
	for steps := 0; ; steps++ {
		if steps%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if err := r.deliverNotices(); err != nil || r.unfinished == 0 {
			return err
		}
		// Slots are given out once the instant is over, so that all that came free can be weighed.
		if !r.timers.Due() {
			if err := r.dispatch(); err != nil {
				return err
			}
		}
		t, ok := r.timers.Next()
		if !ok {
			return r.stalled()
		}
		if err := r.fire(ctx, t); err != nil {
			return err
		}
	}
}

func (r *Run) fire(ctx context.Context, t timer) error {
	if t.attempt != nil && t.attempt.phase == ended {
		return nil
	}
	if r.time, r.cause = r.timers.Now(), t.attempt; t.attempt == nil {
		return r.loseNode(t.node)
	}
	return r.resume(ctx, t.attempt)
}

func (r *Run) notify(notice func() error) { r.notices = append(r.notices, notice) }

func (r *Run) deliverNotices() error {
	for next := 0; next != len(r.notices); next++ { // a notice may add more
		if err := r.notices[next](); err != nil {
			return err
		}
	}
	r.notices = r.notices[:0]
	return nil
}

func (r *Run) now() int64 { return r.time }

func (r *Run) tooManyTasks(tasks int64) error {
	return diag.Refuse(diag.CodeLimit, "A run has at most %s, and this one has %s. Planning has no such limit.",
		humanize.Count(r.options.MaxTasks, "task"), humanize.Number(tasks))
}
