package am

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// String returns the name of the Java method.
func (m pluginMethod) String() string {
	return [...]string{
		managerInitialize:            "initialize",
		onRootVertexInitialized:      "onRootVertexInitialized",
		onVertexStarted:              "onVertexStarted",
		onVertexStateUpdated:         "onVertexStateUpdated",
		onVertexManagerEventReceived: "onVertexManagerEventReceived",
		onSourceTaskCompleted:        "onSourceTaskCompleted",
		vertexReconfigurationPlanned: "vertexReconfigurationPlanned",
		reconfigureVertex:            "reconfigureVertex",
		doneReconfiguringVertex:      "doneReconfiguringVertex",
		scheduleTasks:                "scheduleTasks",
	}[m]
}

func describeReport(step *EventStep, a *attempt, e *edge) {
	v := e.destination
	size := humanize.Size(e.sources[a.task].volume.Bytes)
	step.Text = fmt.Sprintf("%s closes its output, which reports %s to the vertex manager of %s in a VertexManagerEvent.", a.name(), size, e.To)
	step.Hops = append(step.Hops,
		callHop(a.outputOn(e), a.outputOn(e), "close"),
		eventHop(a.outputOn(e), v.impl(), "VertexManagerEvent", arg("targetVertexName", e.To), arg("outputSize", size)).through(outputPath()...))
	// Only the attempt whose end failed the DAG can have a report that never arrived.
	if r := e.run; r.failed && r.cause == a && e.lastReporter != a {
		return
	}
	received := callback{vertex: v, source: int32(e.inIndex), task: a.task, method: onVertexManagerEventReceived}
	step.Hops = append(step.Hops, received.hop())
}

func (c callback) sourceTask() string {
	return humanize.Task(c.vertex.in[c.source].From, int(c.task))
}

func (c callback) hop() EventHop {
	v := c.vertex
	var arguments []Argument
	switch c.method {
	case onRootVertexInitialized:
		input := v.planned.Input
		arguments = append(arguments, arg("inputName", input.Name), arg("events", humanize.Count(len(input.RootInput.Splits), "split")))
	case onVertexStateUpdated:
		arguments = append(arguments, arg("stateUpdate", v.in[c.source].From+" is CONFIGURED"))
	case onVertexManagerEventReceived:
		arguments = append(arguments, arg("vmEvent", humanize.Size(v.in[c.source].sources[c.task].volume.Bytes)+" from "+c.sourceTask()))
	case onSourceTaskCompleted:
		arguments = append(arguments, arg("attempt", c.sourceTask()))
	}
	return callHop(v.impl(), v.plugin(), c.method.String(), arguments...).through("VertexManager")
}

// notification completes "The vertex manager is told …".
func (c callback) notification() string {
	switch c.method {
	case onRootVertexInitialized:
		return "the splits of its input"
	case onVertexStarted:
		return "that its vertex has started"
	case onVertexStateUpdated:
		return "that the task count of " + c.vertex.in[c.source].From + " is final"
	case onVertexManagerEventReceived:
		return "the output size of " + c.sourceTask()
	case onSourceTaskCompleted:
		return "that " + c.sourceTask() + " has completed"
	}
	return "to initialize"
}

func (c callback) describe(step *EventStep) {
	step.Text = fmt.Sprintf("The vertex manager of %s is told %s.", c.vertex.name, c.notification())
	step.Hops = append(step.Hops, c.hop())
}

func (c *contextCall) describe(step *EventStep) {
	v := c.during.vertex
	action, arguments := c.action()
	step.Text = fmt.Sprintf("When told %s, the vertex manager of %s %s.", c.during.notification(), v.name, action)
	call := callHop(v.plugin(), v.pluginContext(), c.method.String(), arguments...)
	forwarded := callHop(v.pluginContext(), v.impl(), c.method.String(), arguments...)
	if c.err != nil {
		step.Text = fmt.Sprintf("When told %s, the vertex manager of %s calls %s, which fails.", c.during.notification(), v.name, c.method)
		problem := diag.From(c.err, codeManager, "")[0]
		forwarded.Result = "throws: " + cmp.Or(problem.Upstream, problem.Message)
	}
	step.Hops = append(step.Hops, c.during.hop().earlierIf(true), call, forwarded)
}

// action says what a call does if it succeeds, and returns its arguments.
func (c *contextCall) action() (string, []Argument) {
	v := c.during.vertex
	switch c.method {
	case vertexReconfigurationPlanned:
		return "announces that it may reconfigure the vertex", nil
	case doneReconfiguringVertex:
		return "declares that the task count is final", nil
	case scheduleTasks:
		more := countIndexes(c.tasks) < c.taskCount
		tasks := plan.FormatTasks(v.name, c.tasks...)
		if more {
			tasks = humanize.Count(c.taskCount, "task")
		}
		return "schedules " + tasks, []Argument{arg("tasks", formatIndexes(c.tasks, more))}
	}
	return c.reconfiguration.action()
}

func (c *reconfigureArguments) action() (string, []Argument) {
	arguments := []Argument{arg("parallelism", c.to)}
	if len(c.edges) > 0 {
		sources := perEdge(c.edges, func(e *edge) string { return e.From })
		arguments = append(arguments, arg("sourceEdgeProperties", "{"+strings.Join(sources, ", ")+"}"))
	}
	tasks := humanize.Count(c.to, "task")
	switch c.from {
	case dag.Unknown:
		return "gives the vertex " + tasks, arguments
	case c.to:
		return "reconfigures the vertex, which keeps its " + tasks, arguments
	}
	return fmt.Sprintf("reconfigures the vertex from %s to %s", humanize.Number(c.from), tasks), arguments
}
