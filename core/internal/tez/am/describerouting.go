package am

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

func describeAnnounced(step *EventStep, a *attempt, e *edge) {
	outputs := e.sources[a.task].count
	hop := compositeHop(a, e)
	step.Text = fmt.Sprintf("%s announces %s to the application master, in one CompositeDataMovementEvent.", a.name(), humanize.Count(outputs, "output"))
	if e.plain {
		hop = eventHop(a.outputOn(e), e.destination.impl(), "DataMovementEvent", arg("sourceIndex", formatIndexes([]route.Range{{Count: int(outputs)}}, false)))
		step.Text = fmt.Sprintf("%s announces %s to the application master, with a DataMovementEvent for each.", a.name(), humanize.Count(outputs, "output"))
	}
	step.Hops = append(step.Hops, hop.through(outputPath()...))
}

func compositeHop(a *attempt, e *edge) EventHop {
	return eventHop(a.outputOn(e), e.destination.impl(), "CompositeDataMovementEvent", arg("sourceIndexStart", 0), arg("count", e.sources[a.task].count))
}

func inputFailedHop(a *attempt, e *edge) EventHop {
	return eventHop(a.impl(), e.destination.impl(), "InputFailedEvent", arg("version", a.number)).through("VertexImpl of the source")
}

// describeDelivery returns the step of a delivery, without its index and time.
func (x *stepIndex) describeDelivery(position int, d delivery) EventStep {
	e := d.edge
	step := EventStep{Kind: x.run.journal[position].deliveryKind(), Edge: new(e.index), From: d.from.eventEnd(), To: d.to.eventEnd()}
	var r routing
	if step.Kind == stepInputFailed {
		r = d.routeInputFailed(position)
		step.Text = fmt.Sprintf("An InputFailedEvent tells %s to drop its input %d, from %s, and wait for a new event.", d.to.name(), r.input, d.from.name())
	} else {
		r = d.routeDataMovement(position)
		step.Text = fmt.Sprintf("The DataMovementEvent for output %d of %s reaches input %d of %s.", d.output, d.from.name(), r.input, d.to.name())
	}
	step.From.Output, step.To.Input = new(d.output), new(r.input)

	vertex := e.destination.impl()
	entry := callHop(vertex, e.impl(), "maybeAddTezEventForDestinationTask", arg("attemptID", d.to.name()))
	via := []string{"VertexImpl", "TaskCommunicatorManager", "TaskCommunicatorContextImpl", "TezTaskCommunicatorImpl", "TaskReporter", "LogicalIOProcessorRuntimeTask"}
	if e.legacy() {
		// The event is routed on arrival, and then waits in the destination's TaskImpl.
		entry = callHop(vertex, e.impl(), "sendTezEventToDestinationTasks", arg("tezEvent", r.sent.Name))
		via = append([]string{"TaskImpl"}, via...)
		r.call.Earlier = d.sentAt < position
	}
	step.Hops = []EventHop{
		r.sent.earlierIf(true), entry.earlierIf(r.call.Earlier), r.call,
		callHop(e.impl(), d.to.inputOn(e), "handleEvents", r.received, arg("targetIndex", r.input)).through(via...),
	}
	return step
}

// A routing holds the parts of a delivery that depend on the type of its event.
type routing struct {
	sent     EventHop // how the event reached the destination's VertexImpl
	call     EventHop // the call to the edge manager
	received Argument // the event that the input gets
	input    int
}

func (d delivery) routeDataMovement(position int) routing {
	e, source, destination := d.edge, int(d.from.task), int(d.to.task)
	sourceTask, sourceOutput, destinationTask := arg("sourceTaskIndex", source), arg("sourceOutputIndex", d.output), arg("destinationTaskIndex", destination)
	ask := func(method int, arguments ...Argument) EventHop {
		return callHop(e.impl(), e.pluginAt(position), methodNames[method], arguments...)
	}
	r := routing{sent: compositeHop(d.from, e), received: arg("event", "DataMovementEvent")}
	if e.plain {
		r.sent = eventHop(d.from.outputOn(e), e.destination.impl(), "DataMovementEvent", arg("sourceIndex", d.output))
	}
	r.input, _ = e.router.Route(source, d.output, destination)
	composite := e.router.RouteComposite(source, destination)
	offset := d.output - composite.FirstOutput
	switch {
	case e.legacy():
		r.call = ask(routePlain, r.received, sourceTask, sourceOutput).returning(legacyRoute(destination, r.input))
	case e.plain || offset < 0 || offset >= composite.Count:
		// A custom edge manager may route outputs that one CompositeEventRouteMetadata cannot express.
		r.call = ask(routePlain, sourceTask, sourceOutput, destinationTask).returning(fmt.Sprintf("targetIndices: [%d]", r.input))
	default:
		// One call routes all of these outputs. In the last task of a RANGE edge, its inputs can differ from Route's.
		r.input = composite.FirstInput + offset
		r.received = arg("event", "CompositeRoutedDataMovementEvent")
		r.call = ask(routeComposite, sourceTask, destinationTask).earlierIf(offset > 0).
			returning(fmt.Sprintf("count: %d, target: %d, source: %d", composite.Count, composite.FirstInput, composite.FirstOutput))
	}
	return r
}

func (d delivery) routeInputFailed(position int) routing {
	e, source, destination := d.edge, int(d.from.task), int(d.to.task)
	r := routing{sent: inputFailedHop(d.from, e), received: arg("event", "InputFailedEvent"), input: d.routeDataMovement(position).input}
	r.call = callHop(e.impl(), e.pluginAt(position), methodNames[routeSourceFailed], arg("sourceTaskIndex", source))
	if e.legacy() {
		r.call.Result = legacyRoute(destination, r.input)
		return r
	}
	const maxListed = 6
	inputs := e.router.RouteSourceFailed(source, destination)
	r.call.Arguments = append(r.call.Arguments, arg("destinationTaskIndex", destination))
	r.call.Result = "targetIndices: " + formatIndexes(inputs[:min(maxListed, len(inputs))], len(inputs) > maxListed)
	// One call serves all the inputs, so it is new only at the source's first output.
	r.call.Earlier = d.output > e.router.RouteComposite(source, destination).FirstOutput
	return r
}

// legacyRoute formats the map that a legacy call fills in.
func legacyRoute(destination, input int) string {
	return fmt.Sprintf("destinationTaskAndInputIndices: {%d: [%d]}", destination, input)
}
