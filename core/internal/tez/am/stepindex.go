package am

import (
	"math"
	"sort"

	"github.com/biplane-dag/biplane/core/internal/fenwick"
	"github.com/biplane-dag/biplane/core/route"
)

// A stepIndex numbers the steps of a run that pass a filter, in O(tasks) space.
//
// A journal entry has at most one step of its own, followed by the deliveries that it causes: one
// for each event that reaches a physical input. A source's events are delivered to the destination
// attempts that are running when it sends them, and to the others when they start.
type stepIndex struct {
	run    *Run
	filter stepFilter
	// ends[p] counts the steps of the journal's entries up to and including position p.
	ends []int64
	// decisions has the indexes of the steps that are decisions, in ascending order.
	decisions []int64
	// attempts is in scheduling order. latest[vertex][task] is 1 + the index of the task's last one, or 0.
	attempts []attemptSpan
	latest   [][]int32
}

// An attemptSpan has the journal positions at which an attempt was scheduled, started, began to
// work, sent its DataMovementEvents, ended, and was failed after it had succeeded.
// A stage that it did not reach is at never.
type attemptSpan struct {
	*attempt
	previous                                                    int32 // as in stepIndex.latest
	scheduledAt, startAt, workAt, sentAt, endedAt, outputLostAt int32
}

const never = math.MaxInt32

// attemptAt returns the attempt of a task that was the latest at a journal position, or nil.
func (x *stepIndex) attemptAt(v *vertex, task, position int) *attemptSpan {
	if task < 0 || task >= len(v.tasks) {
		return nil
	}
	for i := x.latest[v.index][task]; i > 0; i = x.attempts[i-1].previous {
		if span := &x.attempts[i-1]; int(span.scheduledAt) <= position {
			return span
		}
	}
	return nil
}

func (s *attemptSpan) runningAt(position int) bool {
	return s != nil && int(s.startAt) <= position && position < int(s.endedAt)
}

// hasSentAt needs no upper bound, because a task whose output fails gets a new attempt at once.
func (s *attemptSpan) hasSentAt(position int) bool { return s != nil && int(s.sentAt) <= position }

// start returns the index of the first step at or after a journal position.
func (x *stepIndex) start(position int) int64 {
	if position == 0 {
		return 0
	}
	return x.ends[position-1]
}

func (x *stepIndex) total() int64 { return x.start(len(x.ends)) }

// positionOf returns the journal position of the entry that a step belongs to.
func (x *stepIndex) positionOf(step int64) int {
	return sort.Search(len(x.ends), func(p int) bool { return x.ends[p] > step })
}

// indexFor returns the index for a filter, which is usually the last one built.
func (r *Run) indexFor(filter stepFilter) *stepIndex {
	r.log.mu.Lock()
	defer r.log.mu.Unlock()
	if r.log.lastIndex == nil || r.log.lastIndex.filter != filter {
		r.log.lastIndex = newStepIndex(r, filter)
	}
	return r.log.lastIndex
}

// newStepIndex counts each entry's steps in one pass over the journal, in O(log tasks) for an entry.
func newStepIndex(r *Run, filter stepFilter) *stepIndex {
	x := &stepIndex{
		run: r, filter: filter, ends: make([]int64, len(r.journal)),
		attempts: make([]attemptSpan, 0, len(r.attempts)), latest: make([][]int32, len(r.vertices)),
	}
	for i, v := range r.vertices {
		x.latest[i] = make([]int32, len(v.tasks))
	}
	counters := make([]*deliveryCounter, len(r.edges))
	for i, e := range r.edges {
		counters[i] = newDeliveryCounter(e, filter)
	}
	var total int64
	for position, n := range r.journal {
		deliveries := x.apply(position, counters)
		if subject, ok := x.ownStep(position); ok {
			if subject.decision {
				x.decisions = append(x.decisions, total)
			}
			total++
		}
		if filter.keepsKind(n.deliveryKind()) {
			total += deliveries
		}
		x.ends[position] = total
	}
	return x
}

// apply updates the attempts and the counters for one entry, and returns how many deliveries it causes.
func (x *stepIndex) apply(position int, counters []*deliveryCounter) (deliveries int64) {
	n := x.run.journal[position]
	if n.kind == eventEntry && x.run.events[n.index].Kind == AttemptFailed {
		failed := x.run.subjectOf(n).to
		if span := x.attemptAt(failed.vertex, failed.task, position); span.failedAfterSuccess() {
			span.outputLostAt = int32(position)
		}
	}
	a := n.attempt
	if a == nil {
		return 0
	}
	task := int(a.task)
	span := x.attemptAt(a.vertex, task, position)
	switch n.kind {
	case scheduledEntry:
		latest := &x.latest[a.vertex.index][task]
		x.attempts = append(x.attempts, attemptSpan{a, *latest, int32(position), never, never, never, never, never})
		*latest = int32(len(x.attempts))
	case launchedEntry:
		span.startAt = int32(position)
		if len(a.vertex.in) == 0 {
			span.workAt = span.startAt
		}
		for _, e := range a.vertex.in {
			deliveries += counters[e.index].addReader(task, 1)
		}
	case receivedEntry:
		span.workAt = int32(position)
	case succeededEntry, abortedEntry:
		if span.runningAt(position) {
			for _, e := range a.vertex.in {
				counters[e.index].addReader(task, -1)
			}
		}
		span.endedAt = int32(position)
	case announcedEntry:
		span.sentAt = min(span.sentAt, int32(position))
		deliveries = counters[n.index].addSource(task, 1)
	case outputFailedEntry:
		deliveries = counters[n.index].addSource(task, -1)
	}
	return deliveries
}

// A deliveryCounter counts the connections of an edge between the source tasks whose output is
// available and the destination tasks that are running.
//
// It uses the edge's final edge manager. That is the one in force at every delivery, which needs a
// scheduled task at each end, and a vertex with a scheduled task cannot be reconfigured.
type deliveryCounter struct {
	edge                  *edge
	sources, destinations route.Range // the tasks that pass the filter
	// groups is keyed by outputLimit. It has one entry, unless the destination grew after a source was scheduled.
	groups map[int]sourceGroup
}

// A sourceGroup holds the counts for the source tasks with one outputLimit. Both trees are by source task.
type sourceGroup struct {
	available fenwick.Tree // 1 if its output is available
	readers   fenwick.Tree // the prefix sum is the number of its connections to running tasks
}

// outputLimit bounds the outputs of a source task that have an event. A task that was scheduled
// before its destination grew has fewer outputs than the edge manager routes.
func (e *edge) outputLimit(source int) int {
	if written := int(e.sources[source].count); written < e.router.Outputs(source) {
		return written
	}
	return math.MaxInt
}

func newDeliveryCounter(e *edge, filter stepFilter) *deliveryCounter {
	c := &deliveryCounter{edge: e, groups: map[int]sourceGroup{}}
	c.sources, c.destinations = filter.tasksOn(e)
	for s := c.sources.First; s < c.sources.End(); s++ {
		limit := e.outputLimit(s)
		if _, ok := c.groups[limit]; !ok {
			c.groups[limit] = sourceGroup{fenwick.New(len(e.sources)), fenwick.New(len(e.sources) + 1)}
		}
	}
	return c
}

// addReader adds a running destination task, or removes it if sign is -1. It returns the task's
// connections to available outputs.
func (c *deliveryCounter) addReader(task int, sign int64) (connections int64) {
	if !c.destinations.Contains(task) {
		return 0
	}
	for _, block := range c.edge.router.Reads(task) {
		first, end := block.Sources.First, block.Sources.End()
		for limit, group := range c.groups {
			outputs := int64(block.Outputs.Intersect(route.Range{Count: limit}).Count)
			group.readers.Add(first, sign*outputs)
			group.readers.Add(end, -sign*outputs)
			connections += outputs * (group.available.Sum(end) - group.available.Sum(first))
		}
	}
	return connections
}

// addSource makes a source task's output available, or withdraws it if sign is -1. It returns the
// task's connections to running tasks.
func (c *deliveryCounter) addSource(task int, sign int64) (connections int64) {
	if !c.sources.Contains(task) {
		return 0
	}
	group := c.groups[c.edge.outputLimit(task)]
	group.available.Add(task, sign)
	return group.readers.Sum(task + 1)
}
