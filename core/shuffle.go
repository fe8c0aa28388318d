package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/manager"
)

// A ShuffleRequest is one vertex with a SHUFFLE or FAIR_SHUFFLE manager, and the completions of its source tasks.
type ShuffleRequest struct {
	Manager     dag.ManagerType     `json:"manager"`
	Parallelism int                 `json:"parallelism"`
	Settings    dag.Settings        `json:"settings"`
	Sources     []ShuffleSource     `json:"sources"`
	Completions []ShuffleCompletion `json:"completions"`
}

// A ShuffleSource feeds the vertex over any movement but CUSTOM.
type ShuffleSource struct {
	Name     string       `json:"name"`
	Movement dag.Movement `json:"movement"`
	Tasks    int          `json:"tasks"`
}

// A ShuffleCompletion is the success of a source task. If Bytes is set, the task first reports its output size.
type ShuffleCompletion struct {
	Vertex         string  `json:"vertex"`
	Task           int     `json:"task"`
	Bytes          *int64  `json:"bytes,omitempty"`
	PartitionBytes []int64 `json:"partitionBytes,omitempty"`
}

// ShuffleDecisions add the order of scheduling, which a shuffle manager chooses.
type ShuffleDecisions struct {
	Decisions
	// Order lists the scheduled tasks, unless that would be 0, 1, 2 and so on.
	Order []int `json:"order,omitempty"`
}

// Shuffle feeds task completions to a shuffle manager, to show its slow start and auto-parallelism.
func (e *Engine) Shuffle(ctx context.Context, r ShuffleRequest) (*ShuffleDecisions, error) {
	switch {
	case r.Manager != dag.ShuffleManager && r.Manager != dag.FairShuffleManager:
		return nil, diag.Refuse(diag.CodeBadRequest, "The manager must be SHUFFLE or FAIR_SHUFFLE, not %q.", r.Manager)
	case r.Parallelism < 0:
		return nil, diag.Refuse(diag.CodeBadRequest, "The parallelism must be 0 or more, not %d.", r.Parallelism)
	case r.Parallelism > e.limits.Links/max(1, len(r.Sources)):
		return nil, diag.Refuse(diag.CodeLimit, "The shuffle operation takes at most %s, counted once for each source.", humanize.Count(e.limits.Links, "partition"))
	}
	sources := make([]manager.Source, len(r.Sources))
	for i, s := range r.Sources {
		if s.Movement != dag.ScatterGather && s.Movement != dag.Broadcast && s.Movement != dag.OneToOne {
			return nil, diag.Refuse(diag.CodeBadRequest, "The movement of %q must be SCATTER_GATHER, BROADCAST or ONE_TO_ONE, not %q.", s.Name, s.Movement)
		}
		sources[i] = manager.Source{Name: s.Name, Tasks: s.Tasks, Movement: s.Movement, Router: dag.Router{Type: dag.RouterType(s.Movement)}}
	}
	run, err := e.startDryRun(dag.Manager{Type: r.Manager}, r.Parallelism, sources, r.Settings)
	if err != nil {
		return nil, err
	}
	for _, c := range r.Completions {
		var report *manager.Report
		if c.Bytes != nil {
			report = &manager.Report{Bytes: *c.Bytes, PartitionBytes: c.PartitionBytes}
		}
		if err := run.Complete(ctx, c.Vertex, c.Task, report); err != nil {
			return nil, err
		}
	}
	result := &ShuffleDecisions{Decisions: run.Decisions()}
	for i, task := range run.Scheduled {
		if task != i {
			result.Order = run.Scheduled
		}
	}
	return result, nil
}

// startDryRun checks the sources of a request, and starts a vertex with a built-in manager.
func (e *Engine) startDryRun(d dag.Manager, parallelism int, sources []manager.Source, settings dag.Settings) (*dryrun.Run, error) {
	tasks, seen := min(max(0, parallelism), maxTasks), map[string]bool{}
	for _, source := range sources {
		if seen[source.Name] {
			return nil, diag.Refuse(diag.CodeBadRequest, "Two sources are named %q.", source.Name)
		}
		if source.Tasks < 0 {
			return nil, diag.Refuse(diag.CodeBadRequest, "The source %q needs 0 or more tasks, and has %d.", source.Name, source.Tasks)
		}
		seen[source.Name] = true
		tasks += min(source.Tasks, maxTasks)
	}
	// A dry run keeps only a list of task indexes, so the limit on lists applies, not the limit on runs.
	if tasks > e.limits.Links || len(sources) >= e.limits.Vertices {
		return nil, diag.Refuse(diag.CodeLimit, "A vertex and its sources are at most %s vertices, with %s together.",
			humanize.Number(e.limits.Vertices), humanize.Count(e.limits.Links, "task"))
	}
	m, err := manager.New(d)
	if err != nil {
		return nil, err
	}
	run := dryrun.New(m, dryrun.NewVertex("the vertex", parallelism, sources, settings))
	run.MaxTasks = e.limits.Links
	return run, run.Start()
}
