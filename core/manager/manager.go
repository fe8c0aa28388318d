// Package manager holds the vertex managers, which decide how many tasks a vertex ends up with and
// when each of them is scheduled.
package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/why"
)

// A Manager is Tez's VertexManagerPlugin. It is called one notice at a time, never from inside one
// of its own calls to the Context. An error fails the vertex and with it the DAG.
//
// A source is given by its index in Context.Sources.
type Manager interface {
	// Initialize comes first, and is the only place to announce a reconfiguration.
	Initialize(Context) error
	// OnInputInitialized brings the grouped splits of the vertex's root input.
	OnInputInitialized(RootInput) error
	// OnVertexStarted comes once the vertex has a task count and all its sources have started.
	OnVertexStarted() error
	// OnSourceConfigured says that a source's task count will not change any more.
	OnSourceConfigured(source int) error
	// OnReport brings a VertexManagerEvent. It comes before the completion of the task that sent it.
	OnReport(Report) error
	// OnSourceTaskCompleted comes only after OnVertexStarted, and again if a task has to run again.
	OnSourceTaskCompleted(source, task int) error
}

// A Plugin makes a Manager from the payload in the DAG file, in which a number is a json.Number. Each
// plan and each run makes its own, and the planner's gets only the notices that precede the start.
type Plugin func(payload map[string]any) (Manager, error)

// A Context is a manager's window onto its vertex: Tez's VertexManagerPluginContext.
type Context interface {
	Name() string
	// Tasks returns the vertex's present task count, which may be dag.Unknown.
	Tasks() int
	// Sources describes the in-edges as they are now.
	Sources() []Source
	Settings() dag.Settings

	// AnnounceReconfiguration is vertexReconfigurationPlanned. Until DoneReconfiguring, the vertex's
	// consumers are not told that it is configured.
	AnnounceReconfiguration() error
	// Reconfigure is reconfigureVertex.
	Reconfigure(Reconfiguration) error
	// DoneReconfiguring is doneReconfiguringVertex.
	DoneReconfiguring() error
	// Schedule is scheduleTasks. Its first call ends the time in which the vertex can be reconfigured.
	Schedule(tasks ...int) error
	// Log puts a line into the run's trace.
	Log(line string)
}

// A Source is a vertex that feeds the managed one, with the edge between them.
type Source struct {
	Name       string
	Tasks      int
	Movement   dag.Movement
	Scheduling dag.Scheduling
	Router     dag.Router
	// Group names the vertex group that the edge leaves, if any.
	Group string
}

// A Report is what a source task says about its output to the managed vertex.
type Report struct {
	Source, Task   int
	Bytes, Records int64
	// PartitionBytes has a size for each physical output, or is nil.
	PartitionBytes []int64
}

// A RootInput is data from outside the DAG, as its initializer has grouped it.
type RootInput struct {
	Name   string
	Splits []Split
	// Buckets is the number of buckets of a table that was grouped bucket by bucket, or 0.
	Buckets int
}

// A Split is a grouped split: the share of a root input that is meant for one task.
type Split struct {
	Bytes  int64
	Hint   Hint
	Bucket int
}

// A Hint says where a task would best run.
type Hint struct {
	Hosts []string `json:"hosts,omitempty"`
	Rack  string   `json:"rack,omitempty"`
}

// A Reconfiguration is the arguments of reconfigureVertex.
type Reconfiguration struct {
	Parallelism int
	// Routers gives in-edges a new edge manager, by the name of their source. The others keep
	// theirs, which sees the new task count.
	Routers map[string]dag.Router
	// Hints has one hint for each task, or is nil.
	Hints []Hint
	// RootInputs says how many splits of a root input each task reads: one number for each task,
	// or a single one for all. Without it, each reads one.
	RootInputs map[string][]int
	// Why holds the steps behind Parallelism.
	Why why.Steps
}

// Base keeps the Context and ignores every notice. A manager embeds it and overrides what it needs.
type Base struct{ Context Context }

// Initialize keeps c.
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

// schedule skips an empty batch, which would still end the time for reconfiguring.
func (b *Base) schedule(tasks []int) error {
	if len(tasks) == 0 {
		return nil
	}
	return b.Context.Schedule(tasks...)
}

// scheduleUpTo schedules the tasks from *next up to end, and moves *next on.
func (b *Base) scheduleUpTo(next *int, end int) error {
	var tasks []int
	for ; *next < end; *next++ {
		tasks = append(tasks, *next)
	}
	return b.schedule(tasks)
}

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
