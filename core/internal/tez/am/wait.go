package am

import (
	"context"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// outputs tracks which tasks of a vertex have written, and who waits for that.
//
// Attempts that wait for the same range share a gate, and a gate watches only the last task of its
// range that has not written. So 10,000 reducers cost a mapper's completion one look, not 10,000.
type outputs struct {
	written  bitset.Set
	gates    map[route.Range]*gate
	watchers map[int][]*gate // by the task that they watch
	// producers linger until this vertex has fixed its shape, and so their readers.
	producers []*attempt
}

type gate struct {
	tasks   route.Range
	waiters []*attempt
}

// await makes a wait for the given tasks, and reports whether it has to.
func (o *outputs) await(tasks route.Range, a *attempt) bool {
	g, ok := o.gates[tasks]
	if !ok {
		missing, incomplete := o.written.LastMissing(tasks.First, tasks.End())
		if !incomplete {
			return false
		}
		if o.gates == nil {
			o.gates, o.watchers = map[route.Range]*gate{}, map[int][]*gate{}
		}
		g = &gate{tasks: tasks}
		o.gates[tasks], o.watchers[missing] = g, append(o.watchers[missing], g)
	}
	g.waiters = append(g.waiters, a)
	return true
}

// publish makes an attempt's outputs available, and opens the gates that waited for no others.
func (r *Run) publish(a *attempt) {
	v, task := a.vertex, int(a.task)
	v.written.Add(task)
	r.spoil(a)
	watchers := v.watchers[task]
	delete(v.watchers, task)
	for _, g := range watchers {
		// A task above this one may have been withdrawn since; the waiters find that out themselves.
		if missing, incomplete := v.written.LastMissing(g.tasks.First, task); incomplete {
			v.watchers[missing] = append(v.watchers[missing], g)
			continue
		}
		delete(v.gates, g.tasks)
		r.wake(g.waiters)
	}
}

// abandon opens the gates that watch a task which v no longer has.
func (v *vertex) abandon(task int) {
	for _, g := range v.watchers[task] {
		delete(v.gates, g.tasks)
		v.run.wake(g.waiters)
	}
	delete(v.watchers, task)
}

// wake lets attempts look again, because of the attempt that has just ended.
func (r *Run) wake(attempts []*attempt) {
	for _, a := range attempts {
		if a.phase == ended {
			continue
		}
		if a.phase == waiting {
			a.waitedFor = r.cause
		}
		a.after = r.cause
		r.timers.At(r.now(), timer{attempt: a})
	}
}

// gather starts an attempt's work if every input has its event and can be fetched. If not, it
// arranges for the attempt to be woken.
func (r *Run) gather(ctx context.Context, a *attempt) error {
	v := a.vertex
	if int(a.seen) != r.withdrawals {
		a.edge, a.seen = 0, int32(r.withdrawals)
	}
	for ; int(a.edge) < len(v.in); a.edge++ {
		if blocked, err := v.in[a.edge].awaitSources(a); blocked || err != nil {
			return err
		}
	}
	feeds := make([]Feed, len(v.in))
	for i, e := range v.in {
		// A source that has changed size since its edge was looked at has left the edge without a router.
		if blocked, err := e.awaitSources(a); blocked || err != nil {
			a.edge = int32(i)
			return err
		}
		feeds[i] = Feed{Edge: e.index, Blocks: e.router.Reads(int(a.task))}
		if err := e.receive(a, feeds[i].Blocks); err != nil {
			return err
		}
	}
	if fetched, err := r.fetch(a, feeds); !fetched || err != nil {
		return err
	}
	return r.startWork(ctx, a, feeds)
}

// awaitSources reports whether a has to wait for a source on this edge.
func (e *edge) awaitSources(a *attempt) (bool, error) {
	source := e.source
	if e.legacy() && e.posted == 0 && source.parallelism != 0 {
		// The counts are not checked yet, so this task's partner may not even exist.
		return source.await(route.Range{First: int(a.task), Count: 1}, a), nil
	}
	if err := e.bind(); err != nil || source.written.Len() == source.parallelism {
		return false, err
	}
	for _, block := range slices.Backward(e.router.Reads(int(a.task))) {
		if source.await(block.Sources, a) {
			return true, nil
		}
	}
	return false, nil
}

// receive counts the events that a task gets from sources that have all written. It is an error if
// some input is left without one, for the task would wait for ever.
func (e *edge) receive(a *attempt, blocks []route.Block) error {
	port := &e.destinations[a.task]
	port.events = 0
	for _, b := range blocks {
		port.events += int64(b.Sources.Count) * int64(b.Outputs.Count)
		if b.Outputs.End() <= e.fewestOutputs {
			continue
		}
		for s := b.Sources.First; s < b.Sources.End(); s++ {
			if written := e.sources[s].count; written < int64(b.Outputs.End()) {
				return diag.Errorf(codeStalled, e.Path, "%s would wait for ever for output %d of %s, which was scheduled with only %s before %s changed size.",
					a.name(), b.Outputs.End()-1, humanize.Task(e.From, s), humanize.Count(written, "output"), e.To).Err()
			}
		}
	}
	if custom, ok := e.router.(interface{ Unfed(int) (int, bool) }); ok {
		if input, unfed := custom.Unfed(int(a.task)); unfed {
			return diag.Errorf(codeStalled, e.RouterPath(), "%s would wait for ever: the router sends no output of %s to its input %d.", a.name(), e.From, input).Err()
		}
	}
	if port.events < port.count {
		return diag.Errorf(codeStalled, e.Path, "%s would wait for ever: it was scheduled with %s from %s, and now that %s has %s, only %s can come.",
			a.name(), humanize.Count(port.count, "input"), e.From, e.From, humanize.Count(e.source.parallelism, "task"), humanize.Count(port.events, "event")).Err()
	}
	return nil
}
