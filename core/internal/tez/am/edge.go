package am

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// An edge is Tez's Edge: it holds the live edge manager, and counts what Tez would ask of it.
type edge struct {
	*plan.Edge
	run                 *Run
	index, inIndex      int // in the plan, and among the destination's in-edges
	source, destination *vertex
	plain               bool // its sources send an event for each output

	// descriptor has no Type while a CUSTOM edge waits for a vertex manager to give it one.
	descriptor dag.Router
	// router answers for descriptor and the present task counts. It is nil until bind makes it.
	router route.Router
	// routing holds once the destination has scheduled a task. Until then, events wait.
	routing bool

	sources, destinations []port
	// fewestOutputs is the least that any source was scheduled with, or -1 before the first.
	fewestOutputs int
	// lost holds the source tasks whose output is announced but gone.
	lost bitset.Set
	// posted and withdrawn count the data-movement and input-failed events that sources have sent.
	posted, withdrawn int64
	calls             [methods]int64
}

// A port is one task's end of an edge.
type port struct {
	// count is the physicalEdgeCount in the task's spec.
	count int64
	// events counts those that a destination received.
	events int64
	volume Volume
}

// The methods of an edge manager, in the order of an edge's life.
const (
	initialize = iota
	prepareForRouting
	numOutputs
	numInputs
	routeComposite
	routePlain
	routeInputError
	numConsumers
	routeSourceFailed
	methods
)

var methodNames = [methods]string{
	initialize:        "initialize",
	prepareForRouting: "prepareForRouting",
	numOutputs:        "getNumSourceTaskPhysicalOutputs",
	numInputs:         "getNumDestinationTaskPhysicalInputs",
	routeComposite:    "routeCompositeDataMovementEventToDestination",
	routePlain:        "routeDataMovementEventToDestination",
	routeInputError:   "routeInputErrorEventToSource",
	numConsumers:      "getNumDestinationConsumerTasks",
	routeSourceFailed: "routeInputSourceTaskFailedEventToDestination",
}

func newEdge(r *Run, index int) *edge {
	arc := r.plan.Graph.Arcs[index]
	e := &edge{
		Edge: &r.plan.Edges[index], run: r, index: index, plain: arc.Events == dag.Plain,
		source: r.vertices[arc.Source], destination: r.vertices[arc.Destination], fewestOutputs: -1,
	}
	e.descriptor, e.inIndex = e.Submitted, len(e.destination.in)
	e.source.out, e.destination.in = append(e.source.out, e), append(e.destination.in, e)
	return e
}

// legacy reports whether the edge pushes each event to its tasks as it arrives. The others route
// on demand: each running attempt asks about every event.
func (e *edge) legacy() bool {
	return e.descriptor.Type == dag.OneToOneRouter && !settings.NewReader(e.run.plan.Graph.DAG.Settings).Bool(settings.OneToOneOnDemand)
}

func (e *edge) class() string {
	switch {
	case e.descriptor.Type == dag.OneToOneRouter && !e.legacy():
		return "OneToOneEdgeManagerOnDemand"
	case e.router != nil:
		return e.router.Class()
	}
	return route.Class(e.descriptor)
}

func (e *edge) record(kind Kind, upstream, format string, args ...any) {
	text := fmt.Sprintf("%s → %s ", e.From, e.To) + fmt.Sprintf(format, args...)
	e.run.record(Event{Kind: kind, Vertex: e.To, Source: e.From, Upstream: upstream, Text: text})
}

// install constructs and initializes an edge manager, if the edge has a descriptor for one.
func (e *edge) install(d dag.Router, kind Kind) {
	if e.descriptor, e.router = d, nil; d.Type == "" {
		return
	}
	e.calls[initialize]++
	if kind == EdgeManagerMade {
		e.record(kind, "Edge.createEdgeManager", "gets its edge manager, %s.", e.class())
	} else {
		e.record(kind, "Edge.setEdgeProperty", "is named in the edge map, so it gets a new edge manager, %s.", e.class())
	}
}

func (e *edge) replace(d dag.Router) {
	e.install(d, EdgeManagerReplaced)
	e.run.notify(e.source.advance)
}

func (e *edge) keep() {
	if e.calls[initialize] > 0 {
		e.record(EdgeManagerKept, "VertexImpl.setParallelismWrapper", "keeps its edge manager, %s, which sees the new task count.", e.class())
	}
}

// bind makes the router for the present task counts.
func (e *edge) bind() (err error) {
	if e.router != nil {
		return nil
	}
	s, d := e.source.parallelism, e.destination.parallelism
	switch {
	case e.descriptor.Type == "":
		err = diag.Refuse("no-router", "A task was scheduled before the edge from %s to %s had a router.", e.From, e.To)
	case s == dag.Unknown:
		err = diag.Refuse("unknown-parallelism", "A task of %s was scheduled before %s had a task count, so its inputs cannot be counted.", e.To, e.From)
	case d == dag.Unknown:
		err = diag.Errorf("unknown-parallelism", "", "A task of %s was scheduled before %s had a task count, so its outputs cannot be counted.", e.From, e.To).
			WithUpstream("ScatterGather edge manager must have destination vertex task parallelism specified").Err()
	case e.descriptor.Type == dag.OneToOneRouter && s != d:
		err = diag.Errorf("one-to-one-mismatch", "", "One-to-one needs equal task counts. By now %s has %s and %s has %s, and the manager of %s did not follow.",
			e.From, humanize.Number(s), e.To, humanize.Number(d), e.To).
			WithUpstream("1-1 source and destination task counts must match. Destination: %s tasks: %d Source: %s tasks: %d", e.To, d, e.From, s).Err()
	default:
		e.router, err = e.run.plan.NewRouter(e.index, e.descriptor, s, d)
	}
	if err != nil {
		e.router = nil
		return e.destination.fail(diag.From(err, "bad-router", e.RouterPath()).Err(), "")
	}
	return nil
}

// beginRouting is Edge.routingToBegin, which runs when the destination first schedules.
func (e *edge) beginRouting() error {
	if e.destination.parallelism == dag.Unknown {
		return refuse("routing-too-early", "Not expected to route events to a destination until parallelism is determined",
			"The manager of %s schedules before the vertex has a task count, and without one the edge from %s cannot route.", e.To, e.From)
	}
	e.routing = true
	if e.legacy() {
		e.record(RoutingBegun, "Edge.routingToBegin", "begins to route, pushing each event through the legacy call.")
		if e.posted == 0 {
			return nil // OneToOneEdgeManager checks its counts only when an event comes
		}
	} else {
		e.calls[prepareForRouting]++
		e.record(RoutingBegun, "Edge.routingToBegin", "begins to route on demand, after prepareForRouting.")
	}
	return e.bind()
}

func (e *edge) stampInputs(task int) error {
	e.calls[numInputs]++
	if e.legacy() {
		e.destinations[task].count = 1
		return nil
	}
	if err := e.bind(); err != nil {
		return err
	}
	e.destinations[task].count = int64(e.router.Inputs(task))
	return nil
}

func (e *edge) stampOutputs(task int) error {
	e.calls[numOutputs]++
	outputs, fixed := route.FixedOutputs(e.descriptor)
	if !fixed {
		if err := e.bind(); err != nil {
			return err
		}
		outputs = e.router.Outputs(task)
	}
	e.sources[task].count = int64(outputs)
	if e.fewestOutputs < 0 || outputs < e.fewestOutputs {
		e.fewestOutputs = outputs
	}
	return nil
}

// post takes the data-movement events of a source task that has written.
func (e *edge) post(task int) error {
	events := min(1, e.sources[task].count)
	if e.plain {
		events = e.sources[task].count
	}
	if e.posted += events; e.legacy() {
		e.calls[routePlain] += e.sources[task].count
	}
	if !e.routing {
		return nil
	}
	return e.bind()
}

// withdraw takes the input-failed event of a source task whose output is given up.
func (e *edge) withdraw(task int) {
	e.lost.Remove(task)
	if e.withdrawn++; e.legacy() {
		e.calls[routeSourceFailed]++
	}
}

// countPolls adds the calls of a destination attempt that has asked about every event so far.
func (e *edge) countPolls() {
	switch {
	case e.legacy():
		return
	case e.plain:
		e.calls[routePlain] += e.posted
	default:
		e.calls[routeComposite] += e.posted
	}
	e.calls[routeSourceFailed] += e.withdrawn
}
