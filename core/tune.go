package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/tune"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A TuneRequest asks for about this many Tasks in one Vertex, or in each vertex of a Role.
type TuneRequest struct {
	WhatIf
	Vertex string `json:"vertex,omitempty"`
	Role   Role   `json:"role,omitempty"`
	Tasks  int    `json:"tasks"`
}

// Tune finds the smallest change of settings that gives a task count, or says why there is none.
func (e *Engine) Tune(ctx context.Context, r TuneRequest) (*Tuning, error) {
	if r.Role != tune.Mapper && r.Role != tune.Reducer && (r.Role != "" || r.Vertex == "") {
		return nil, diag.Refuse(diag.CodeBadRequest, `Give a "vertex", or a "role" of mapper or reducer.`)
	}
	if r.Tasks < 1 || r.Tasks > maxTasks {
		return nil, diag.Refuse(diag.CodeBadRequest, "Ask for 1 to %s, not %s.", humanize.Count(maxTasks, "task"), humanize.Number(r.Tasks))
	}
	job, p, err := e.openJob(ctx, r.WhatIf)
	if err != nil {
		return nil, err
	}
	tuning, err := job.Tune(r.Vertex, r.Role, r.Tasks)
	if err != nil {
		return nil, err
	}
	tuning.Diagnostics = r.warnings(job, p)
	return tuning, nil
}

// A SweepRequest names what to plot.
type SweepRequest struct {
	WhatIf
	// Vertex defaults to the largest one that the setting affects.
	Vertex string `json:"vertex,omitempty"`
	// Setting defaults to the most important one for the vertex.
	Setting string `json:"setting,omitempty"`
}

// Sweep gives the task count of a vertex at each of a range of values of one setting.
func (e *Engine) Sweep(ctx context.Context, r SweepRequest) (*Sweep, error) {
	job, p, err := e.openJob(ctx, r.WhatIf)
	if err != nil {
		return nil, err
	}
	sweep, err := job.Sweep(r.Vertex, r.Setting)
	if err != nil {
		return nil, err
	}
	sweep.Diagnostics = r.warnings(job, p)
	return sweep, nil
}
