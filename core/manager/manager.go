// Package manager implements Tez's vertex managers, which decide a vertex's final task count and
// when each of its tasks is scheduled.
//
// [New] builds a built-in manager. To write your own, embed [Base], and register a [Plugin] that
// returns it in core.Options.
package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/why"
)

// A Manager is Tez's VertexManagerPlugin. Its methods are called one at a time, and never from
// inside one of its own calls to the Context. An error fails the vertex, and therefore the DAG.
//
// A source argument is an index in Context.Sources.
type Manager interface {
	// Initialize is called first. It is the only place to call AnnounceReconfiguration.
	Initialize(Context) error
	// OnInputInitialized is onRootVertexInitialized: it receives the root input's grouped splits.
	OnInputInitialized(RootInput) error
	// OnVertexStarted is called once the vertex has a task count and all its sources have started.
	OnVertexStarted() error
	// OnSourceConfigured is onVertexStateUpdated for CONFIGURED: the source's task count is final.
	OnSourceConfigured(source int) error
	// OnReport is onVertexManagerEventReceived. A task's event arrives before its completion.
	OnReport(Report) error
	// OnSourceTaskCompleted is called only after OnVertexStarted, and again if the task is rerun.
	OnSourceTaskCompleted(source, task int) error
}

// A Plugin builds a Manager from the payload in the DAG file, in which a number is a json.Number.
// Every plan and every run builds its own. The planner's gets only the calls before OnVertexStarted.
type Plugin func(payload map[string]any) (Manager, error)

// A Context is Tez's VertexManagerPluginContext: what a manager can read and change in its vertex.
type Context interface {
	// Name returns the name of the vertex.
	Name() string
	// Tasks returns the vertex's current task count, which may be dag.Unknown.
	Tasks() int
	// Sources returns the current state of the in-edges.
	Sources() []Source
	// Settings returns the configuration that applies to the vertex.
	Settings() dag.Settings

	// AnnounceReconfiguration is vertexReconfigurationPlanned. The vertex's consumers are not
	// notified that it is CONFIGURED until DoneReconfiguring is called.
	AnnounceReconfiguration() error
	// Reconfigure is reconfigureVertex. It fails after Schedule, and, once the task count and all
	// edge managers are known, unless a reconfiguration was announced.
	Reconfigure(Reconfiguration) error
	// DoneReconfiguring is doneReconfiguringVertex.
	DoneReconfiguring() error
	// Schedule is scheduleTasks. It takes task indexes, and skips those that are already scheduled.
	Schedule(tasks ...int) error
	// Log adds a line to the run's trace.
	Log(line string)
}

// A Source describes an in-edge of the managed vertex, and the vertex that it comes from.
type Source struct {
	// Name and Tasks are the source vertex's name and task count. Tasks may be dag.Unknown.
	Name  string
	Tasks int
	// Movement, Scheduling and Router are the edge's current properties.
	Movement   dag.Movement
	Scheduling dag.Scheduling
	Router     dag.Router
	// Group is the name of the vertex group that the edge comes from, if any.
	Group string
}

// A Report is a VertexManagerEvent, in which a source task reports its output size on one edge.
type Report struct {
	// Source is an index in Context.Sources, and Task is the index of the task that sent the event.
	Source, Task int
	// Bytes and Records are totals over the task's physical outputs.
	Bytes, Records int64
	// PartitionBytes has the size of each physical output, or is nil. Trailing zeros may be omitted.
	PartitionBytes []int64
}

// A RootInput is an input from outside the DAG: its Name, and the grouped Splits from its initializer.
type RootInput struct {
	Name   string
	Splits []Split
	// Buckets is the table's number of buckets if each bucket was grouped separately, or 0.
	Buckets int
}

// A Split is a grouped split: the part of a root input that is meant for one task.
type Split struct {
	Bytes  int64 // its total length
	Hint   Hint  // where its data is stored
	Bucket int   // the bucket that it belongs to, if RootInput.Buckets is set
}

// A Hint is Tez's TaskLocationHint: the Hosts or the Rack on which a task should preferably run.
type Hint struct {
	Hosts []string `json:"hosts,omitempty"`
	Rack  string   `json:"rack,omitempty"`
}

// A Reconfiguration holds the arguments of reconfigureVertex.
type Reconfiguration struct {
	// Parallelism is the new task count.
	Parallelism int
	// Routers gives in-edges a new edge manager, by source vertex name. The other edges keep
	// theirs, which sees the new task count.
	Routers map[string]dag.Router
	// Hints has one location hint for each task, or is nil.
	Hints []Hint
	// RootInputs gives, by root input name, how many splits each task reads: one number for each
	// task, or a single number for all. By default each task reads one.
	RootInputs map[string][]int
	// Why holds the steps that explain Parallelism.
	Why why.Steps
}

// Base is a Manager that stores its Context and ignores every event. Embed it and override what you need.
type Base struct{ Context Context }

// Initialize stores c.
func (b *Base) Initialize(c Context) error {
	b.Context = c
	return nil
}

// OnInputInitialized does nothing.
func (*Base) OnInputInitialized(RootInput) error { return nil }

// OnVertexStarted does nothing.
func (*Base) OnVertexStarted() error { return nil }

// OnSourceConfigured does nothing.
func (*Base) OnSourceConfigured(int) error { return nil }

// OnReport does nothing.
func (*Base) OnReport(Report) error { return nil }

// OnSourceTaskCompleted does nothing.
func (*Base) OnSourceTaskCompleted(int, int) error { return nil }

// schedule does nothing for an empty list, because even an empty Schedule call ends reconfiguration.
func (b *Base) schedule(tasks []int) error {
	if len(tasks) == 0 {
		return nil
	}
	return b.Context.Schedule(tasks...)
}

// scheduleUpTo schedules the tasks in [*next, end), and advances *next.
func (b *Base) scheduleUpTo(next *int, end int) error {
	var tasks []int
	for ; *next < end; *next++ {
		tasks = append(tasks, *next)
	}
	return b.schedule(tasks)
}

// A completion identifies a source task that has succeeded.
type completion struct{ source, task int }

func parallelismStep(rule, upstream string, tasks int, text string) why.Step {
	return why.Step{Rule: rule, Text: text, Values: []why.Value{{Name: "parallelism", Value: int64(tasks)}}, Upstream: upstream}
}

// upTo returns 0, 1, … n-1.
func upTo(n int) []int {
	tasks := make([]int, max(0, n))
	for i := range tasks {
		tasks[i] = i
	}
	return tasks
}
