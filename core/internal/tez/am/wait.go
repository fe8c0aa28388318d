package am

import (
	"context"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// outputs tracks which tasks of a vertex have written their output, and which attempts wait for that.
//
// Attempts that wait for the same range of tasks share a gate, and a gate watches only the last task
// in its range that has not written. With 10,000 reducers, a mapper's completion checks one gate.
type outputs struct {
	written  bitset.Set
	gates    map[route.Range]*gate
	watchers map[int][]*gate // by the task that they watch
	// producers are source attempts that linger until this vertex's task count, and so their readers, are final.
	producers []*attempt
}

type gate struct {
	tasks   route.Range
	waiters []*attempt
}

// await reports whether any of the given tasks has not written yet. If so, a is woken once they have.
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
		o.gates[tasks] = g
		o.watchers[missing] = append(o.watchers[missing], g)
	}
	g.waiters = append(g.waiters, a)
	return true
}

// publish makes an attempt's outputs available, and opens the gates that were waiting only for them.
func (r *Run) publish(a *attempt) {
	v, task := a.vertex, int(a.task)
	v.written.Add(task)
	r.injectOutputLoss(a)
	watchers := v.watchers[task]
	delete(v.watchers, task)
	for _, g := range watchers {
		// A later task's output may have failed since. The waiters check that again when they wake.
		if missing, incomplete := v.written.LastMissing(g.tasks.First, task); incomplete {
			v.watchers[missing] = append(v.watchers[missing], g)
		} else {
			v.open(g)
		}
	}
}

// open removes a gate and wakes its waiters.
func (v *vertex) open(g *gate) {
	delete(v.gates, g.tasks)
	v.run.wake(g.waiters)
}

// wake resumes attempts at the current time, and records r.cause as what they waited for.
func (r *Run) wake(attempts []*attempt) {
	for _, a := range attempts {
		if a.phase == ended {
			continue
		}
		if a.phase == waiting {
			a.waitedFor = r.cause
		}
		a.blockedBy = r.cause
		r.timers.At(r.now, timer{attempt: a})
	}
}

// checkInputs starts an attempt's work if every physical input has its event and can be fetched.
// Otherwise it arranges for the attempt to be woken later.
func (r *Run) checkInputs(ctx context.Context, a *attempt) error {
	v := a.vertex
	if int(a.checkedAt) != r.outputFailures {
		a.edge, a.checkedAt = 0, int32(r.outputFailures)
	}
	for ; int(a.edge) < len(v.in); a.edge++ {
		if blocked, err := v.in[a.edge].awaitSources(a); blocked || err != nil {
			return err
		}
	}
	feeds := make([]Feed, len(v.in))
	for i, e := range v.in {
		// Check again: if the source was reconfigured since this edge was checked, e.router is nil.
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
	if e.legacy() && e.dataEvents == 0 && source.parallelism != 0 {
		// The task counts are not checked yet, so the source task with this index may not exist.
		return source.await(a.taskRange(), a), nil
	}
	if err := e.ensureRouter(); err != nil || source.written.Len() == source.parallelism {
		return false, err
	}
	for _, block := range slices.Backward(e.router.Reads(int(a.task))) {
		if source.await(block.Sources, a) {
			return true, nil
		}
	}
	return false, nil
}

// receive counts the DataMovementEvents that a task gets once all its sources have written. It fails
// if a physical input gets none, because the task would wait forever.
func (e *edge) receive(a *attempt, blocks []route.Block) error {
	port := &e.destinations[a.task]
	port.events = 0
	for _, b := range blocks {
		port.events += int64(b.Sources.Count) * int64(b.Outputs.Count)
		if b.Outputs.End() <= e.minOutputs {
			continue
		}
		for s := b.Sources.First; s < b.Sources.End(); s++ {
			if written := e.sources[s].count; written < int64(b.Outputs.End()) {
				return diag.Errorf(codeStalled, e.Path, "%s would wait forever for output %d of %s, which was scheduled with only %s before %s changed size.",
					a.name(), b.Outputs.End()-1, humanize.Task(e.From, s), humanize.Count(written, "output"), e.To).Err()
			}
		}
	}
	if custom, ok := e.router.(interface{ Unfed(int) (int, bool) }); ok {
		if input, unfed := custom.Unfed(int(a.task)); unfed {
			return diag.Errorf(codeStalled, e.RouterPath(), "%s would wait forever: the router sends no output of %s to its input %d.", a.name(), e.From, input).Err()
		}
	}
	if port.events < port.count {
		return diag.Errorf(codeStalled, e.Path, "%s would wait forever: it was scheduled with %s from %s, and now that %s has %s, only %s can arrive.",
			a.name(), humanize.Count(port.count, "input"), e.From, e.From, humanize.Count(e.source.parallelism, "task"), humanize.Count(port.events, "event")).Err()
	}
	return nil
}
