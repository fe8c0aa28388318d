package dryrun

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/manager"
)

// A Run is one vertex manager, with the Vertex that it manages. Begin it with either Plan or Start.
type Run struct {
	*Vertex
	// ProvidesRouters is true if the manager supplies the initial routers of its CUSTOM in-edges.
	ProvidesRouters bool

	manager manager.Manager
	// sources has the index of each source by name, after Start.
	sources   map[string]int
	decisions Decisions
}

// Decisions are what one vertex manager decides, given a list of task completions.
type Decisions struct {
	// Parallelism is the final task count, or nil if there is none yet.
	Parallelism *int `json:"parallelism"`
	// DecidedAfter is how many completions had arrived when the vertex was reconfigured, if it was.
	DecidedAfter *int `json:"decidedAfter"`
	// Routers has the final router of each source, by name.
	Routers map[string]dag.Router `json:"routers"`
	// Scheduled is the running total of scheduled tasks, at the start and after each completion.
	Scheduled []int `json:"scheduled"`
}

// A Forecaster is a manager that can predict its reconfiguration from sizes alone, in time that does
// not grow with the task counts. Source i ends up with tasks[i] tasks, which all report each[i].
// The result has the current parallelism if nothing will change, and -1 if it cannot be predicted.
type Forecaster interface {
	Forecast(tasks []int, each []manager.Report) (manager.Reconfiguration, error)
}

// A settler is a manager that sets its task count at run time, but from nothing that happens in the
// run. Settle makes it decide at once.
type settler interface{ Settle() error }

// A routerProvider is a manager that supplies a router for its CUSTOM in-edges, so that their sources
// can run before it has decided anything.
type routerProvider interface {
	InitialRouter(source int) dag.Router
}

// New returns a Run of a manager that has not been initialized.
func New(m manager.Manager, v *Vertex) *Run { return &Run{Vertex: v, manager: m} }

// Plan makes the calls that need no task to have run. Input is nil if the vertex has no root input.
func (r *Run) Plan(input *manager.RootInput) error {
	err := r.manager.Initialize(r.Vertex)
	if err == nil && input != nil {
		err = r.manager.OnInputInitialized(*input)
	}
	if s, ok := r.manager.(settler); ok && err == nil {
		err = s.Settle()
	}
	if err == nil {
		r.setInitialRouters()
	}
	return err
}

// Start initializes the manager, tells it that all sources are configured, and starts the vertex.
func (r *Run) Start() error {
	if err := r.manager.Initialize(r.Vertex); err != nil {
		return err
	}
	r.setInitialRouters()
	r.sources = map[string]int{}
	for i, source := range r.In {
		r.sources[source.Name] = i
		if err := r.manager.OnSourceConfigured(i); err != nil {
			return err
		}
	}
	defer r.record()
	return r.manager.OnVertexStarted()
}

func (r *Run) setInitialRouters() {
	provider, ok := r.manager.(routerProvider)
	r.ProvidesRouters = ok
	for i, source := range r.In {
		if ok && source.Movement == dag.Custom {
			if router := provider.InitialRouter(i); source.Router.Yields(router) {
				r.In[i].Router = router
			}
		}
	}
}

// Complete delivers a source task's report, if it has one, and then its completion.
func (r *Run) Complete(ctx context.Context, vertex string, task int, report *manager.Report) error {
	source, ok := r.sources[vertex]
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !ok:
		return diag.Refuse("unknown-vertex", "A completion comes from %q, which is not a source.", vertex)
	case task < 0 || task >= r.In[source].Tasks:
		return diag.Refuse("unknown-task", "A completion comes from %s, but %s has %s.", humanize.Task(vertex, task), vertex, humanize.Count(r.In[source].Tasks, "task"))
	}
	if report != nil {
		smallest := min(report.Bytes, report.Records)
		for _, bytes := range report.PartitionBytes {
			smallest = min(smallest, bytes)
		}
		if smallest < 0 {
			return diag.Refuse(diag.CodeBadRequest, "%s reports a negative size, %d.", humanize.Task(vertex, task), smallest)
		}
		report.Source, report.Task = source, task
		if err := r.manager.OnReport(*report); err != nil {
			return err
		}
	}
	defer r.record()
	return r.manager.OnSourceTaskCompleted(source, task)
}

// record notes the state of the vertex after its start, or after a completion.
func (r *Run) record() {
	d := &r.decisions
	if r.Reconfigured && d.DecidedAfter == nil {
		d.DecidedAfter = new(len(d.Scheduled))
	}
	d.Scheduled = append(d.Scheduled, len(r.Scheduled))
}

// Decisions returns what the manager has decided since Start.
func (r *Run) Decisions() Decisions {
	d := r.decisions
	if r.Parallelism != dag.Unknown {
		d.Parallelism = new(r.Parallelism)
	}
	d.Routers = map[string]dag.Router{}
	for _, source := range r.In {
		d.Routers[source.Name] = source.Router
	}
	return d
}
