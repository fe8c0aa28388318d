package am

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/core/why"
)

// A vertex is Tez's VertexImpl. Its flags are set in the order in which they stand, and only
// announced and succeeded are ever cleared.
type vertex struct {
	run     *Run
	index   int
	name    string
	planned *plan.Vertex
	depth   int
	in, out []*edge
	manager manager.Manager

	// parallelism is len(tasks), or dag.Unknown.
	parallelism int
	tasks       []task
	why         why.Steps // behind a parallelism that the run decided
	hints       []manager.Hint
	// firstSplit[i] is the first split of the root input that task i reads; it has one entry more
	// than there are tasks. If nil, task i reads split i.
	firstSplit  []int
	maxFailures int
	faults      map[int]*taskFault

	announced    bool // a reconfiguration is announced and not done
	managerReady bool // the manager's Initialize has returned
	inited       bool // INITED: the task count and all its edges' managers are known
	configured   bool // the CONFIGURED notice has gone out
	started      bool // RUNNING
	scheduling   bool // the manager has scheduled, so the shape is fixed
	succeeded    bool
	failed       bool

	early     [][2]int // source completions from before the start: in-edge, task
	completed int      // tasks that have succeeded
	running   int      // attempts in a container
	outputs            // who has written, and who waits for that
	requests           // attempts that lack a container
}

// A task is Tez's TaskImpl.
type task struct {
	// attempt is the latest, or nil until the task is scheduled.
	attempt          *attempt
	failures, killed int32
	read, written    Volume
}

func newVertex(r *Run, index int) *vertex {
	planned := &r.plan.Vertices[index]
	return &vertex{run: r, index: index, name: planned.Name, planned: planned, depth: r.plan.Graph.Nodes[index].Depth}
}

// resize gives v a new task count. No task may have been scheduled.
func (v *vertex) resize(parallelism int) error {
	r, n := v.run, max(0, parallelism)
	r.tasks += n - len(v.tasks)
	r.ports += (n - len(v.tasks)) * (len(v.in) + len(v.out))
	if n > r.options.MaxTasks || r.tasks > r.options.MaxTasks {
		return r.tooManyTasks(int64(max(n, r.tasks)))
	}
	if most := portsPerTask * r.options.MaxTasks; r.ports > most {
		return diag.Refuse(diag.CodeLimit, "The tasks of a run have at most %s InputSpecs and OutputSpecs together.", humanize.Number(most))
	}
	for gone := n; gone < len(v.tasks); gone++ {
		v.abandon(gone)
	}
	v.parallelism, v.tasks = parallelism, make([]task, n)
	for _, e := range v.in {
		e.destinations, e.router = make([]port, n), nil
	}
	for _, e := range v.out {
		e.sources, e.router = make([]port, n), nil
	}
	return nil
}

func (v *vertex) initialize() (err error) {
	r := v.run
	config := settings.NewReader(v.planned.Settings)
	if v.maxFailures = config.Int(settings.MaxFailedAttempts); config.Err() != nil {
		return v.fail(config.Err(), "")
	}
	for _, e := range v.in {
		e.install(e.descriptor, EdgeManagerMade)
	}
	if v.manager, err = r.plan.NewManager(v.index); err != nil {
		return v.fail(err, codeManager)
	}
	v.record(VertexInitialized, "VertexImpl.assignVertexManager", "%s gets its manager, %s.", v.name, v.planned.Manager)
	if err := v.fail(v.manager.Initialize(managerContext{v}), codeManager); err != nil {
		return err
	}
	v.managerReady = true
	if input := v.planned.Input; input != nil {
		v.tell(func() error { return v.manager.OnInputInitialized(input.RootInput) })
	}
	r.notify(v.advance)
	return nil
}

// codeManager is the code of a manager's error that brings none of its own.
const codeManager = "manager-failed"

// tell queues a call to v's manager.
func (v *vertex) tell(call func() error) {
	v.run.notify(func() error { return v.fail(call(), codeManager) })
}

// defined is canInitVertex: v has all that it needs to make its tasks' specs.
func (v *vertex) defined() bool {
	unmanaged := func(e *edge) bool { return e.descriptor.Type == "" }
	return v.parallelism != dag.Unknown && !slices.ContainsFunc(v.in, unmanaged) && !slices.ContainsFunc(v.out, unmanaged)
}

// advance takes v as far through its life cycle as it can go now.
func (v *vertex) advance() error {
	if v.inited = v.inited || v.defined(); !v.inited {
		return nil
	}
	if !v.configured && !v.announced {
		v.configured = true
		v.record(VertexConfigured, "VertexImpl.maybeSendConfiguredEvent", "%s is CONFIGURED with %s.", v.name, humanize.Count(v.parallelism, "task"))
		for _, e := range v.out {
			e.destination.tell(func() error { return e.destination.manager.OnSourceConfigured(e.inIndex) })
		}
	}
	if !v.started && !slices.ContainsFunc(v.in, func(e *edge) bool { return !e.source.started }) {
		v.start()
	}
	v.settle()
	return v.startTogether()
}

func (v *vertex) start() {
	v.started = true
	v.record(VertexStarted, "VertexImpl.startVertex", "%s is RUNNING.", v.name)
	v.tell(v.manager.OnVertexStarted)
	for _, c := range v.early {
		v.sourceCompleted(c[0], c[1])
	}
	v.early = nil
	for _, e := range v.out {
		v.run.notify(e.destination.advance)
	}
}

// sourceCompleted passes a completion on to the manager. A vertex that has succeeded hears nothing
// more, which is how an auto-parallel vertex of no tasks comes to hang its consumers.
func (v *vertex) sourceCompleted(source, task int) {
	switch {
	case !v.started:
		v.early = append(v.early, [2]int{source, task})
	case !v.succeeded:
		v.tell(func() error { return v.manager.OnSourceTaskCompleted(source, task) })
	}
}

// settle moves v into SUCCEEDED, or back out of it when a task has to run again.
func (v *vertex) settle() {
	succeeded := v.started && v.completed == v.parallelism
	if succeeded == v.succeeded {
		return
	}
	if v.succeeded = succeeded; !succeeded {
		v.run.unfinished++
		return
	}
	v.run.unfinished--
	v.record(VertexSucceeded, "VertexImpl.checkTasksForCompletion", "%s has SUCCEEDED.", v.name)
	v.shapeIsFinal()
}

// shapeIsFinal wakes those who, under the documented rules, wait for v to schedule or succeed.
func (v *vertex) shapeIsFinal() {
	if !v.run.documented {
		return
	}
	for _, e := range v.out {
		v.run.notify(e.destination.startTogether)
	}
	v.run.wake(v.producers)
	v.producers = nil
}

// startTogether gives CONCURRENT its documented meaning. A vertex with such an in-edge starts all
// its tasks once those sources have started theirs, and its SEQUENTIAL sources have finished.
func (v *vertex) startTogether() error {
	concurrent := func(e *edge) bool { return e.Scheduling == dag.Concurrent }
	behind := func(e *edge) bool { return !e.source.succeeded && (!concurrent(e) || !e.source.scheduling) }
	if !v.run.documented || !v.started || !v.configured || !slices.ContainsFunc(v.in, concurrent) || slices.ContainsFunc(v.in, behind) {
		return nil
	}
	var rest []int
	for i, t := range v.tasks {
		if t.attempt == nil {
			rest = append(rest, i)
		}
	}
	if len(rest) == 0 {
		return nil
	}
	v.record(LogLine, "EdgeProperty.SchedulingType", "%s starts beside its CONCURRENT sources, as the documented rules ask.", v.name)
	return v.fail(managerContext{v}.Schedule(rest...), codeManager)
}

// splitsOf returns the splits of the root input that a task reads.
func (v *vertex) splitsOf(task int) route.Range {
	if v.planned.Input == nil {
		return route.Range{}
	}
	splits := route.Range{First: task, Count: 1}
	if v.firstSplit != nil {
		splits = route.Range{First: v.firstSplit[task], Count: v.firstSplit[task+1] - v.firstSplit[task]}
	}
	return splits.Intersect(route.Range{Count: len(v.planned.Input.RootInput.Splits)})
}

func (v *vertex) record(kind Kind, upstream, format string, args ...any) {
	v.run.record(Event{Kind: kind, Vertex: v.name, Upstream: upstream, Text: fmt.Sprintf(format, args...)})
}
