package am

import "github.com/biplane-dag/biplane/core/route"

// A delivery is one event that reaches one physical input.
type delivery struct {
	edge     *edge
	from, to *attempt
	output   int
	// sentAt is the journal position at which the source sent the event.
	sentAt int
}

// deliveryKind returns the kind of the deliveries that an entry may cause.
func (n entry) deliveryKind() EventStepKind {
	if n.kind == outputFailedEntry {
		return stepInputFailed
	}
	return stepDataMovement
}

// A deliveryPage collects a run of consecutive deliveries. It skips the earlier ones a range at a time.
type deliveryPage struct {
	skip  int64
	items []delivery // its capacity is the number wanted
}

func (p *deliveryPage) full() bool { return len(p.items) == cap(p.items) }

// add offers one delivery like d for each of the outputs.
func (p *deliveryPage) add(d delivery, outputs route.Range) {
	outputs = outputs.Intersect(route.Range{Count: d.edge.outputLimit(int(d.from.task))})
	skipped := min(p.skip, int64(outputs.Count))
	p.skip -= skipped
	for d.output = outputs.First + int(skipped); d.output < outputs.End() && !p.full(); d.output++ {
		p.items = append(p.items, d)
	}
}

// deliveries returns count of the deliveries of the entry at a position, after the first skip. It
// looks at the neighbours of one task, and at no other entry.
func (x *stepIndex) deliveries(position int, skip int64, count int) []delivery {
	page := &deliveryPage{skip: skip, items: make([]delivery, 0, count)}
	n := x.run.journal[position]
	if n.kind == launchedEntry {
		for _, e := range n.attempt.vertex.in {
			x.deliverTo(n.attempt, e, position, page)
		}
	} else {
		x.deliverFrom(n.attempt, x.run.edges[n.index], position, page)
	}
	return page.items
}

// deliverTo lists the events that wait for an attempt when it starts, by source task and output.
func (x *stepIndex) deliverTo(to *attempt, e *edge, position int, page *deliveryPage) {
	sources, destinations := x.filter.tasksOn(e)
	if !destinations.Contains(int(to.task)) {
		return
	}
	for _, block := range e.router.Reads(int(to.task)) {
		wanted := block.Sources.Intersect(sources)
		for s := wanted.First; s < wanted.End() && !page.full(); s++ {
			if from := x.attemptAt(e.source, s, position); from.hasSentAt(position) {
				page.add(delivery{edge: e, from: from.attempt, to: to, sentAt: int(from.sentAt)}, block.Outputs)
			}
		}
	}
}

// deliverFrom lists the events that go straight to running attempts, by destination task and output.
func (x *stepIndex) deliverFrom(from *attempt, e *edge, position int, page *deliveryPage) {
	_, destinations := x.filter.tasksOn(e)
	for _, readers := range e.router.Destinations(int(from.task)) {
		wanted := readers.Intersect(destinations)
		for d := wanted.First; d < wanted.End() && !page.full(); d++ {
			to := x.attemptAt(e.destination, d, position)
			if !to.runningAt(position) {
				continue
			}
			for _, block := range e.router.Reads(d) {
				if block.Sources.Contains(int(from.task)) {
					page.add(delivery{edge: e, from: from, to: to.attempt, sentAt: position}, block.Outputs)
				}
			}
		}
	}
}
