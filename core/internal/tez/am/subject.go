package am

import "slices"

// A stepSubject is what a filter needs to know of an entry's own step. It costs no allocation.
type stepSubject struct {
	kind     EventStepKind
	edge     *edge
	from, to stepEnd
	decision bool
}

// A stepEnd is a task, or with noTask its vertex. The zero value is no end.
type stepEnd struct {
	vertex *vertex
	task   int
}

const noTask = -1

func (a *attempt) stepEnd() stepEnd { return stepEnd{a.vertex, int(a.task)} }
func (v *vertex) stepEnd() stepEnd  { return stepEnd{v, noTask} }

// ownStep returns the subject of an entry's own step, if it has one that passes the filter.
func (x *stepIndex) ownStep(position int) (stepSubject, bool) {
	subject := x.run.subjectOf(x.run.journal[position])
	return subject, subject.kind != "" && x.filter.keeps(subject)
}

// subjectOf returns the zero value for an entry without a step of its own.
func (r *Run) subjectOf(n entry) stepSubject {
	a := n.attempt
	toDestination := func(kind EventStepKind) stepSubject {
		e := r.edges[n.index]
		return stepSubject{kind: kind, edge: e, from: a.stepEnd(), to: e.destination.stepEnd()}
	}
	switch n.kind {
	case eventEntry:
		return r.subjectOfEvent(&r.events[n.index])
	case scheduledEntry:
		return stepSubject{kind: stepScheduled, from: a.vertex.stepEnd(), to: a.stepEnd()}
	case launchedEntry:
		return stepSubject{kind: stepLaunched, to: a.stepEnd()}
	case receivedEntry:
		return stepSubject{kind: stepInputsReceived, to: a.stepEnd()}
	case succeededEntry:
		return stepSubject{kind: stepSucceeded, from: a.stepEnd(), to: a.vertex.stepEnd()}
	case reportedEntry:
		return toDestination(stepReport)
	case announcedEntry:
		if r.edges[n.index].sources[a.task].count > 0 {
			return toDestination(stepAnnounced)
		}
	case outputFailedEntry:
		return toDestination(stepOutputFailed)
	case callbackEntry:
		return r.log.callbacks[n.index].subject()
	case contextCallEntry:
		call := r.log.contextCalls[n.index]
		return stepSubject{kind: stepContextCall, to: call.during.vertex.stepEnd(), decision: call.method == reconfigureVertex}
	case readErrorEntry:
		call := r.log.readErrors[n.index]
		blamed := stepEnd{call.edge.source, call.blamed}
		if call.blamed < 0 || call.blamed >= len(blamed.vertex.tasks) {
			blamed.task = noTask
		}
		return stepSubject{kind: stepReadError, edge: call.edge, from: a.stepEnd(), to: blamed}
	}
	return stepSubject{}
}

func (c callback) subject() stepSubject {
	subject := stepSubject{kind: stepCallback, to: c.vertex.stepEnd()}
	switch c.method {
	case onVertexStateUpdated:
		subject.edge = c.vertex.in[c.source]
		subject.from = subject.edge.source.stepEnd()
	case onSourceTaskCompleted:
		subject.edge = c.vertex.in[c.source]
		subject.from = stepEnd{subject.edge.source, int(c.task)}
	}
	return subject
}

func (r *Run) subjectOfEvent(event *Event) stepSubject {
	var end stepEnd
	if index, ok := r.plan.Graph.Lookup(event.Vertex); ok {
		end = r.vertices[index].stepEnd()
	}
	switch {
	case event.Kind == EdgeManagerMade || event.Kind == EdgeManagerReplaced || event.Kind == RoutingBegun:
		in := end.vertex.in
		e := in[slices.IndexFunc(in, func(e *edge) bool { return e.From == event.Source })]
		return stepSubject{kind: stepEdgeManagerCall, edge: e, to: end}
	case event.Decision && event.Kind != VertexReconfigured:
		if event.Tasks.Count > 0 {
			end.task = event.Tasks.First
		}
		return stepSubject{kind: stepFailure, to: end, decision: true}
	}
	return stepSubject{}
}
