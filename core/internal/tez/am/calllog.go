package am

import (
	"slices"
	"sync"

	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

// A callLog holds the calls to and from plugins that the rest of a run does not imply. Only
// [Run.EventSteps] reads it.
type callLog struct {
	callbacks    []callback
	contextCalls []*contextCall
	readErrors   []readErrorCall
	// ineffectiveReadErrors counts those of readErrors that added no reporter to a source attempt.
	ineffectiveReadErrors int
	// reconfigurePositions has the journal position of each call to reconfigureVertex that succeeded.
	reconfigurePositions []int

	// lastIndex serves repeated requests with one filter. It is all that changes after the run, and mu guards it.
	mu        sync.Mutex
	lastIndex *stepIndex
}

// A pluginMethod is a method of VertexManagerPlugin or of its context.
type pluginMethod uint8

const (
	managerInitialize pluginMethod = iota
	onRootVertexInitialized
	onVertexStarted
	onVertexStateUpdated
	onVertexManagerEventReceived
	onSourceTaskCompleted
	vertexReconfigurationPlanned
	reconfigureVertex
	doneReconfiguringVertex
	scheduleTasks
)

// A callback is a call to a vertex manager.
type callback struct {
	vertex *vertex
	// source is an index in vertex.in, and task a task of that source. Not every method has them.
	source, task int32
	method       pluginMethod
}

// A contextCall is a vertex manager's call to its context.
type contextCall struct {
	method pluginMethod
	during callback
	err    error
	// tasks are the first arguments of scheduleTasks, in its order, and taskCount counts them all.
	tasks     []route.Range
	taskCount int
	// reconfiguration is set if and only if method is reconfigureVertex.
	reconfiguration *reconfigureArguments
}

type reconfigureArguments struct {
	from, to int     // the task counts before and after
	edges    []*edge // the in-edges that it names
}

// A readErrorCall is one call to routeInputErrorEventToSource.
type readErrorCall struct {
	edge *edge
	// input is the physical input that could not be read, and blamed the source task that the edge manager names.
	input, blamed int
}

func (r *Run) logReadError(reporter *attempt, call readErrorCall) {
	r.recordAttempt(readErrorEntry, reporter, len(r.log.readErrors))
	r.log.readErrors = append(r.log.readErrors, call)
}

// logIneffectiveReadError logs a report that is a retry, or that blames a task without an output. There can
// be sources × destinations of these every few seconds, so a run keeps only the first.
func (r *Run) logIneffectiveReadError(reporter *attempt, call readErrorCall) {
	if r.log.ineffectiveReadErrors < maxIneffectiveReadErrors {
		r.log.ineffectiveReadErrors++
		r.logReadError(reporter, call)
	}
}

const maxIneffectiveReadErrors = 10_000

// loggedManager logs the calls to a vertex manager, and gives it a context that logs its own.
type loggedManager struct {
	plugin manager.Manager
	vertex *vertex
	// current is the callback in progress, or the last one.
	current callback
}

func (m *loggedManager) begin(method pluginMethod, source, task int) {
	m.current = callback{vertex: m.vertex, source: int32(source), task: int32(task), method: method}
	if method == onVertexManagerEventReceived {
		// Its step is at the reportedEntry, where the event leaves its task.
		e := m.vertex.in[source]
		e.lastReporter = e.source.tasks[task].attempt
		return
	}
	r := m.vertex.run
	r.recordCall(callbackEntry, len(r.log.callbacks))
	r.log.callbacks = append(r.log.callbacks, m.current)
}

func (m *loggedManager) Initialize(c manager.Context) error {
	m.begin(managerInitialize, 0, 0)
	return m.plugin.Initialize(loggedContext{c, m})
}

func (m *loggedManager) OnInputInitialized(input manager.RootInput) error {
	m.begin(onRootVertexInitialized, 0, 0)
	return m.plugin.OnInputInitialized(input)
}

func (m *loggedManager) OnVertexStarted() error {
	m.begin(onVertexStarted, 0, 0)
	return m.plugin.OnVertexStarted()
}

func (m *loggedManager) OnSourceConfigured(source int) error {
	m.begin(onVertexStateUpdated, source, 0)
	return m.plugin.OnSourceConfigured(source)
}

func (m *loggedManager) OnReport(report manager.Report) error {
	m.begin(onVertexManagerEventReceived, report.Source, report.Task)
	return m.plugin.OnReport(report)
}

func (m *loggedManager) OnSourceTaskCompleted(source, task int) error {
	m.begin(onSourceTaskCompleted, source, task)
	return m.plugin.OnSourceTaskCompleted(source, task)
}

type loggedContext struct {
	manager.Context
	caller *loggedManager
}

// logged makes a call. It is logged first, so that it precedes its effects in the journal.
func (c loggedContext) logged(call *contextCall, do func() error) error {
	r := c.caller.vertex.run
	call.during = c.caller.current
	r.recordCall(contextCallEntry, len(r.log.contextCalls))
	r.log.contextCalls = append(r.log.contextCalls, call)
	call.err = do()
	return call.err
}

func (c loggedContext) AnnounceReconfiguration() error {
	return c.logged(&contextCall{method: vertexReconfigurationPlanned}, c.Context.AnnounceReconfiguration)
}

func (c loggedContext) DoneReconfiguring() error {
	return c.logged(&contextCall{method: doneReconfiguringVertex}, c.Context.DoneReconfiguring)
}

func (c loggedContext) Reconfigure(to manager.Reconfiguration) error {
	v := c.caller.vertex
	position := len(v.run.journal)
	edges := slices.DeleteFunc(slices.Clone(v.in), func(e *edge) bool {
		_, named := to.Routers[e.From]
		return !named
	})
	call := &contextCall{method: reconfigureVertex, reconfiguration: &reconfigureArguments{from: v.parallelism, to: to.Parallelism, edges: edges}}
	err := c.logged(call, func() error { return c.Context.Reconfigure(to) })
	if err == nil {
		v.run.log.reconfigurePositions = append(v.run.log.reconfigurePositions, position)
	}
	return err
}

func (c loggedContext) Schedule(tasks ...int) error {
	call := &contextCall{method: scheduleTasks, tasks: firstRanges(tasks), taskCount: len(tasks)}
	return c.logged(call, func() error { return c.Context.Schedule(tasks...) })
}

// firstRanges returns the first few runs of consecutive indexes.
func firstRanges(indexes []int) (ranges []route.Range) {
	const maxRanges = 6
	for _, index := range indexes {
		last := len(ranges) - 1
		switch {
		case last >= 0 && ranges[last].End() == index:
			ranges[last].Count++
		case len(ranges) < maxRanges:
			ranges = append(ranges, route.Range{First: index, Count: 1})
		default:
			return ranges
		}
	}
	return ranges
}
