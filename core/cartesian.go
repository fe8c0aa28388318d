package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/manager"
)

// A CartesianRequest is one vertex with a CARTESIAN or FAIR_CARTESIAN manager, and the completions of its source tasks.
type CartesianRequest struct {
	Manager  dag.ManagerType   `json:"manager"`
	Settings dag.Settings      `json:"settings"`
	Sources  []CartesianSource `json:"sources"`
	// Exclude lists the cells that get no task, for CARTESIAN.
	Exclude     [][]int               `json:"exclude,omitzero"`
	Completions []CartesianCompletion `json:"completions"`
}

// A CartesianSource is one source of the product. Only CARTESIAN reads its Partitions.
type CartesianSource struct {
	Name       string `json:"name"`
	Tasks      int    `json:"tasks"`
	Partitions int    `json:"partitions,omitempty"`
}

// A CartesianCompletion is the success of a source task, which first reports its Records.
type CartesianCompletion struct {
	Vertex  string `json:"vertex"`
	Task    int    `json:"task"`
	Records int64  `json:"records,omitempty"`
}

// Cartesian feeds task completions to the manager of a cartesian product.
func (e *Engine) Cartesian(ctx context.Context, r CartesianRequest) (*Decisions, error) {
	if r.Manager != dag.CartesianManager && r.Manager != dag.FairCartesianManager {
		return nil, diag.Refuse(diag.CodeBadRequest, "The manager must be CARTESIAN or FAIR_CARTESIAN, not %q.", r.Manager)
	}
	// Each router of the answer repeats the grid and the excluded cells.
	if n := len(r.Sources); n*n > e.limits.Links/(1+len(r.Exclude)) {
		return nil, diag.Refuse(diag.CodeLimit, "The routers of the cartesian operation list at most %s together.", humanize.Count(e.limits.Links, "coordinate"))
	}
	d := dag.Manager{Type: r.Manager, Partitions: map[string]int{}, Exclude: r.Exclude}
	sources := make([]manager.Source, len(r.Sources))
	for i, s := range r.Sources {
		sources[i] = manager.Source{Name: s.Name, Tasks: s.Tasks, Movement: dag.Custom}
		d.Partitions[s.Name] = s.Partitions
	}
	run, err := e.startDryRun(d, dag.Unknown, sources, r.Settings)
	if err != nil {
		return nil, err
	}
	for _, c := range r.Completions {
		if err := run.Complete(ctx, c.Vertex, c.Task, &manager.Report{Records: c.Records}); err != nil {
			return nil, err
		}
	}
	result := run.Decisions()
	if r.Manager == dag.FairCartesianManager && run.Parallelism <= 0 {
		clear(result.Routers) // without a grid, they route nothing
	}
	return &result, nil
}
