package am

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// An entry is the compact form of an Event in Run.journal.
type entry struct {
	time    int64
	attempt *attempt // nil for an eventEntry, a callbackEntry and a contextCallEntry
	// index is in Run.events for an eventEntry, in Run.edges for an entry about an attempt's output,
	// and in the list of its kind in Run.log for a call.
	index int32
	kind  entryKind
}

type entryKind uint8

const (
	eventEntry entryKind = iota
	scheduledEntry
	launchedEntry
	receivedEntry
	reportedEntry
	announcedEntry
	succeededEntry
	// The entries from here on are only for Run.EventSteps, and have no Event.
	abortedEntry // an attempt ends without success
	outputFailedEntry
	readErrorEntry
	callbackEntry
	contextCallEntry
)

func (n entry) hasEvent() bool { return n.kind <= succeededEntry }

// record adds an event at the current time.
func (r *Run) record(e Event) {
	r.journal = append(r.journal, entry{time: r.now, index: int32(len(r.events))})
	r.events = append(r.events, e)
}

// recordAttempt adds an entry about a. Only some kinds of entry use the index.
func (r *Run) recordAttempt(kind entryKind, a *attempt, index int) {
	r.journal = append(r.journal, entry{time: r.now, attempt: a, index: int32(index), kind: kind})
}

// recordCall adds an entry for the call at an index in Run.log.
func (r *Run) recordCall(kind entryKind, index int) {
	r.journal = append(r.journal, entry{time: r.now, index: int32(index), kind: kind})
}

// expand returns the Event that an entry represents.
func (r *Run) expand(n entry) (e Event) {
	a := n.attempt
	switch n.kind {
	case eventEntry:
		e = r.events[n.index]
	case scheduledEntry:
		e = a.event(a.scheduledEvent())
	case launchedEntry:
		e = a.event(a.launchedEvent())
	case receivedEntry:
		e = a.event(a.receivedEvent())
	case reportedEntry:
		e = a.event(a.reportedEvent(r.edges[n.index]))
	case announcedEntry:
		e = a.event(a.announcedEvent(r.edges[n.index]))
	case succeededEntry:
		e = a.event(Event{Kind: AttemptSucceeded, Upstream: "TaskImpl", Text: a.name() + " succeeds."})
	}
	e.Time = n.time
	return e
}

// maxListedEdges is how many of a vertex's in-edges, or out-edges, one event describes.
const maxListedEdges = 4

// perEdge describes the first few edges, as in "3 inputs from A", and counts the rest.
func perEdge(edges []*edge, describe func(*edge) string) []string {
	var parts []string
	for _, e := range edges[:min(maxListedEdges, len(edges))] {
		parts = append(parts, describe(e))
	}
	if len(edges) > maxListedEdges {
		parts = append(parts, "those of "+humanize.Count(len(edges)-maxListedEdges, "more edge"))
	}
	return parts
}

func (a *attempt) scheduledEvent() Event {
	v := a.vertex
	if a.number > 0 {
		return Event{
			Kind: TaskScheduled, Upstream: "TaskImpl.addAndScheduleAttempt",
			Text: fmt.Sprintf("%s gets attempt %d, with the same TaskSpec.", a.name(), a.number),
		}
	}
	counts := append(
		perEdge(v.in, func(e *edge) string { return humanize.Count(e.destinations[a.task].count, "input") + " from " + e.From }),
		perEdge(v.out, func(e *edge) string { return humanize.Count(e.sources[a.task].count, "output") + " to " + e.To })...)
	e := Event{Kind: TaskScheduled, Upstream: "VertexImpl.scheduleTasks", Text: a.name() + " is scheduled."}
	if len(counts) > 0 {
		e.Text = fmt.Sprintf("%s is scheduled with %s.", a.name(), humanize.List("and", counts...))
	}
	if len(v.in) > 0 {
		e.Via = []string{v.in[0].class(), "Edge", "VertexImpl", "TaskImpl"}
	}
	return e
}

func (a *attempt) launchedEvent() Event {
	where := fmt.Sprintf("container %d", a.container)
	if name := a.slot.node.name; name != "" {
		where += " on " + name
	}
	return Event{
		Kind: AttemptLaunched, Upstream: "LogicalIOProcessorRuntimeTask.initialize",
		Text: fmt.Sprintf("%s starts in %s, and builds its inputs and outputs from the TaskSpec.", a.name(), where),
		Via: []string{
			"TaskAttemptImpl", "TaskSchedulerManager", "AMContainerImpl", "TezTaskCommunicatorImpl",
			"TezChild", "TezTaskRunner2", "LogicalIOProcessorRuntimeTask",
		},
	}
}

func (a *attempt) receivedEvent() Event {
	events := perEdge(a.vertex.in, func(e *edge) string {
		return humanize.Count(e.destinations[a.task].events, "event") + " from " + e.From
	})
	return Event{
		Kind: InputsReceived, Upstream: "Edge.maybeAddTezEventForDestinationTask",
		Text: fmt.Sprintf("%s has an event on every input: %s.", a.name(), humanize.List("and", events...)),
	}
}

func (a *attempt) reportedEvent(e *edge) Event {
	return Event{
		Kind: ReportSent, Upstream: "VertexManagerEvent",
		Text: fmt.Sprintf("%s reports %s to the manager of %s.", a.name(), humanize.Size(e.sources[a.task].volume.Bytes), e.To),
		Via: []string{
			e.run.plan.OutputClass(e.index), "LogicalIOProcessorRuntimeTask", "TezTaskRunner2", "TaskReporter",
			"TezTaskCommunicatorImpl", "TaskCommunicatorContextImpl", "TaskCommunicatorManager", "AsyncDispatcher",
			"VertexImpl of the source", "VertexImpl of the destination", "VertexManager", e.destination.planned.Manager,
		},
	}
}

func (a *attempt) announcedEvent(e *edge) Event {
	var readers []route.Range
	if e.routing && e.router != nil {
		readers = e.router.Destinations(int(a.task))
	}
	event := Event{Kind: OutputsAnnounced, Upstream: "CompositeDataMovementEvent"}
	if e.plain {
		event.Upstream = "DataMovementEvent"
	}
	event.Text = fmt.Sprintf("%s announces %s, for %s.", a.name(), humanize.Count(e.sources[a.task].count, "output"), plan.FormatTasks(e.To, readers...))
	return event
}
