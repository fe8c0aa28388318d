package am

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// describe returns the own step of the entry at a position, without its index and time.
func (x *stepIndex) describe(position int, subject stepSubject) EventStep {
	r := x.run
	n := r.journal[position]
	a, e := n.attempt, subject.edge
	step := EventStep{
		Kind: subject.kind, Decision: subject.decision, Hops: []EventHop{},
		From: x.endOf(subject.from, position), To: x.endOf(subject.to, position),
	}
	if e != nil {
		step.Edge = new(e.index)
	}
	switch subject.kind {
	case stepEdgeManagerCall:
		describeEdgeManagerCall(&step, &r.events[n.index], e, position)
	case stepCallback:
		r.log.callbacks[n.index].describe(&step)
	case stepContextCall:
		r.log.contextCalls[n.index].describe(&step)
	case stepReport:
		describeReport(&step, a, e)
	case stepScheduled:
		describeScheduled(&step, a, position)
	case stepLaunched:
		step.Text = a.launchedEvent().Text
		step.Hops = append(step.Hops, stateHop(a.impl(), "RUNNING"))
	case stepInputsReceived:
		step.Text = a.receivedEvent().Text
		for _, in := range a.vertex.in[:min(maxListedEdges, len(a.vertex.in))] {
			step.Hops = append(step.Hops, stateHop(a.inputOn(in), "has every event from "+in.From))
		}
	case stepSucceeded:
		step.Text = a.name() + " succeeds."
		step.Hops = append(step.Hops, eventHop(a.impl(), a.vertex.impl(), "VertexEventTaskAttemptCompleted", arg("state", Succeeded)).through("TaskImpl"))
	case stepAnnounced:
		describeAnnounced(&step, a, e)
	case stepOutputFailed:
		step.From.Attempt = new(int(a.number)) // the rerun is already the task's latest attempt
		step.Text = fmt.Sprintf("The application master sends an InputFailedEvent to %s, to withdraw the output of attempt %d of %s.", e.To, a.number, a.name())
		step.Hops = append(step.Hops, inputFailedHop(a, e))
	case stepReadError:
		x.describeReadError(&step, a, r.log.readErrors[n.index], position)
	case stepFailure:
		x.describeFailure(&step, &r.events[n.index], subject.to, position)
	}
	return step
}

func (x *stepIndex) endOf(end stepEnd, position int) *EventEnd {
	switch {
	case end.vertex == nil:
		return nil
	case end.task == noTask:
		return &EventEnd{Vertex: end.vertex.name}
	}
	if span := x.attemptAt(end.vertex, end.task, position); span != nil {
		return span.eventEnd()
	}
	return &EventEnd{Vertex: end.vertex.name, Task: new(end.task)}
}

func (a *attempt) eventEnd() *EventEnd {
	return &EventEnd{Vertex: a.vertex.name, Task: new(int(a.task)), Attempt: new(int(a.number))}
}

func describeEdgeManagerCall(step *EventStep, event *Event, e *edge, position int) {
	step.Text = event.Text
	vertex, plugin := e.destination.impl(), e.pluginAt(position)
	switch event.Kind {
	case EdgeManagerReplaced:
		step.Hops = append(step.Hops, callHop(vertex, e.impl(), "setEdgeProperty", arg("newEdgeProperty", plugin.Class)))
		fallthrough
	case EdgeManagerMade:
		step.Hops = append(step.Hops, callHop(e.impl(), plugin, methodNames[initialize]))
	case RoutingBegun:
		step.Hops = append(step.Hops, callHop(vertex, e.impl(), "routingToBegin"))
		if !e.legacy() {
			step.Hops = append(step.Hops, callHop(e.impl(), plugin, methodNames[prepareForRouting]))
		}
	}
}

// describeScheduled shows where the counts in a TaskSpec come from. A rerun reuses its task's TaskSpec.
func describeScheduled(step *EventStep, a *attempt, position int) {
	v := a.vertex
	step.Text = a.scheduledEvent().Text
	if a.number > 0 {
		step.Hops = append(step.Hops, stateHop(a.impl(), "START_WAIT").through("TaskImpl"))
		return
	}
	ask := func(e *edge, method int, task Argument, count int64) {
		step.Hops = append(step.Hops, callHop(e.impl(), e.pluginAt(position), methodNames[method], task).returning(count))
	}
	for _, e := range v.in[:min(maxListedEdges, len(v.in))] {
		ask(e, numInputs, arg("destinationTaskIndex", a.task), e.destinations[a.task].count)
	}
	for _, e := range v.out[:min(maxListedEdges, len(v.out))] {
		ask(e, numOutputs, arg("sourceTaskIndex", a.task), e.sources[a.task].count)
	}
	step.Hops = append(step.Hops, eventHop(v.impl(), a.impl(), "TaskEventScheduleTask").through("TaskImpl"))
}

func (x *stepIndex) describeFailure(step *EventStep, event *Event, end stepEnd, position int) {
	step.Text = event.Text
	states := map[Kind]State{AttemptFailed: Failed, AttemptKilled: Killed}
	if state, ok := states[event.Kind]; ok {
		step.Hops = append(step.Hops, stateHop(x.attemptAt(end.vertex, end.task, position).impl(), string(state)))
	}
}

func (x *stepIndex) describeReadError(step *EventStep, a *attempt, call readErrorCall, position int) {
	e := call.edge
	step.From.Input = new(call.input)
	step.Text = fmt.Sprintf("%s cannot read its input %d and sends an InputReadErrorEvent, for which the edge manager blames %s.",
		a.name(), call.input, humanize.Task(e.From, call.blamed))
	arguments := []Argument{arg("destinationTaskIndex", a.task), arg("destinationFailedInputIndex", call.input)}
	if e.legacy() {
		arguments = append([]Argument{arg("event", "InputReadErrorEvent")}, arguments...)
	}
	vertex, plugin := e.destination.impl(), e.pluginAt(position)
	step.Hops = append(step.Hops,
		eventHop(a.inputOn(e), vertex, "InputReadErrorEvent", arg("index", call.input)).through(heartbeatPath()...),
		callHop(vertex, e.impl(), "sendTezEventToSourceTasks", arg("tezEvent", "InputReadErrorEvent")),
		callHop(e.impl(), plugin, methodNames[routeInputError], arguments...).returning(call.blamed))
	if step.To.Task == nil {
		return
	}
	step.To.Output = e.outputFeeding(call.blamed, int(a.task), call.input)
	step.Hops = append(step.Hops, callHop(e.impl(), plugin, methodNames[numConsumers], arg("sourceTaskIndex", call.blamed)).returning(e.router.Consumers(call.blamed)))
	if blamed := x.attemptAt(e.source, call.blamed, position); blamed.hasSentAt(position) {
		step.Hops = append(step.Hops, eventHop(e.impl(), blamed.impl(), "TaskAttemptEventOutputFailed"))
	}
}

// outputFeeding returns the output of source that feeds an input, or nil if the wrong source was blamed.
func (e *edge) outputFeeding(source, destination, input int) *int {
	for link := range route.Links(e.router, route.Range{First: source, Count: 1}, route.Range{First: destination, Count: 1}) {
		if link[3] == input {
			return new(link[1])
		}
	}
	return nil
}

// heartbeatPath lists the classes between a running task and the VertexImpl of its vertex.
func heartbeatPath() []string {
	return []string{
		"TezTaskRunner2", "TaskReporter", "TezTaskCommunicatorImpl", "TaskCommunicatorContextImpl", "TaskCommunicatorManager", "AsyncDispatcher",
	}
}

// outputPath lists the classes between an output's close() and the VertexImpl of the edge's destination.
func outputPath() []string {
	return append(append([]string{"LogicalIOProcessorRuntimeTask"}, heartbeatPath()...), "VertexImpl of the source")
}
