package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/manager"
)

// Decisions are what one vertex manager makes of a list of completions.
type Decisions struct {
	// Parallelism is the final task count, or nil if there is none yet.
	Parallelism *int `json:"parallelism"`
	// DecidedAfter is how many completions had come when the vertex was reconfigured, if it was.
	DecidedAfter *int `json:"decidedAfter"`
	// Routers has the final router of each source, by name.
	Routers map[string]dag.Router `json:"routers"`
	// Scheduled is the running total of scheduled tasks, at the start and after each completion.
	Scheduled []int `json:"scheduled"`
}

// A rehearsal drives the manager that a run would use, with no DAG around its vertex.
type rehearsal struct {
	Decisions
	manager manager.Manager
	vertex  *dryrun.Vertex
	sources map[string]int
}

// rehearse takes a manager up to the start of its vertex, with all sources configured.
func (e *Engine) rehearse(d dag.Manager, parallelism int, sources []manager.Source, settings dag.Settings) (*rehearsal, error) {
	r := &rehearsal{vertex: dryrun.New("the vertex", parallelism, sources, settings), sources: map[string]int{}}
	// These operations keep only a list of task indexes, so the limit on lists bounds them, not that on runs.
	r.vertex.MaxTasks = e.limits.Links
	tasks := min(max(0, parallelism), maxTasks)
	for i, source := range sources {
		if _, repeated := r.sources[source.Name]; repeated {
			return nil, diag.Refuse(diag.CodeBadRequest, "Two sources are named %q.", source.Name)
		}
		if source.Tasks < 0 {
			return nil, diag.Refuse(diag.CodeBadRequest, "The source %q needs 0 or more tasks, and has %d.", source.Name, source.Tasks)
		}
		r.sources[source.Name], tasks = i, tasks+min(source.Tasks, maxTasks)
	}
	if tasks > e.limits.Links || len(sources) >= e.limits.Vertices {
		return nil, diag.Refuse(diag.CodeLimit, "A vertex and its sources are at most %s vertices, with %s together.",
			humanize.Number(e.limits.Vertices), humanize.Count(e.limits.Links, "task"))
	}
	var err error
	if r.manager, err = manager.New(d); err != nil {
		return nil, err
	}
	if err := r.manager.Initialize(r.vertex); err != nil {
		return nil, err
	}
	r.vertex.Outfit(r.manager)
	for i := range sources {
		if err := r.manager.OnSourceConfigured(i); err != nil {
			return nil, err
		}
	}
	return r, r.note(r.manager.OnVertexStarted())
}

// complete delivers one task's report, if it has one, and then its completion.
func (r *rehearsal) complete(ctx context.Context, vertex string, task int, report *manager.Report) error {
	source, ok := r.sources[vertex]
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !ok:
		return diag.Refuse("unknown-vertex", "A completion comes from %q, which is no source.", vertex)
	case task < 0 || task >= r.vertex.In[source].Tasks:
		return diag.Refuse("unknown-task", "A completion comes from %s, but %s has %s.", humanize.Task(vertex, task), vertex, humanize.Count(r.vertex.In[source].Tasks, "task"))
	}
	if report != nil {
		least := min(report.Bytes, report.Records)
		for _, bytes := range report.PartitionBytes {
			least = min(least, bytes)
		}
		if least < 0 {
			return diag.Refuse(diag.CodeBadRequest, "%s reports a negative size, %d.", humanize.Task(vertex, task), least)
		}
		report.Source, report.Task = source, task
		if err := r.manager.OnReport(*report); err != nil {
			return err
		}
	}
	return r.note(r.manager.OnSourceTaskCompleted(source, task))
}

// note records the state after a step of the manager, and passes its error on.
func (r *rehearsal) note(err error) error {
	if r.vertex.Reconfigured && r.DecidedAfter == nil {
		r.DecidedAfter = new(len(r.Scheduled))
	}
	r.Scheduled = append(r.Scheduled, len(r.vertex.Scheduled))
	return err
}

func (r *rehearsal) decisions() Decisions {
	if r.vertex.Parallelism != dag.Unknown {
		r.Parallelism = new(r.vertex.Parallelism)
	}
	r.Routers = map[string]dag.Router{}
	for _, source := range r.vertex.In {
		r.Routers[source.Name] = source.Router
	}
	return r.Decisions
}
