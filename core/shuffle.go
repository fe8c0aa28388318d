package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/manager"
)

// A ShuffleRequest is one vertex under a SHUFFLE or FAIR_SHUFFLE manager, and what its sources do.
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

// A ShuffleCompletion is the success of a source task. With Bytes, the task first reports its sizes.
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

// Shuffle plays completions to a shuffle manager, for its slow start and auto-parallelism.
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
	play, err := e.rehearse(dag.Manager{Type: r.Manager}, r.Parallelism, sources, r.Settings)
	if err != nil {
		return nil, err
	}
	for _, c := range r.Completions {
		var report *manager.Report
		if c.Bytes != nil {
			report = &manager.Report{Bytes: *c.Bytes, PartitionBytes: c.PartitionBytes}
		}
		if err := play.complete(ctx, c.Vertex, c.Task, report); err != nil {
			return nil, err
		}
	}
	result := &ShuffleDecisions{Decisions: play.decisions()}
	for i, task := range play.vertex.Scheduled {
		if task != i {
			result.Order = play.vertex.Scheduled
		}
	}
	return result, nil
}
