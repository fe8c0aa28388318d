package processor

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/route"
)

// TaskRecords are the same window of all that one task read and wrote.
type TaskRecords struct {
	// Read has a page for each input as the processor sees it, so a group is one.
	Read    []record.Page `json:"read"`
	Written record.Page   `json:"written"`
}

func (x *Execution) task(vertex string, index int) (*finished, error) {
	i, known := x.plan.Graph.Lookup(vertex)
	if f := x.done[taskID{i, index}]; known && f != nil {
		return f, nil
	}
	return nil, diag.Refuse("unknown-task", "No task %s did any work in this run.", humanize.Task(vertex, index))
}

// replay returns a new pass over what a task read. It has a meter of its own, as the run's is spent.
func (x *Execution) replay(ctx context.Context, f *finished) *reading {
	return x.newReading(ctx, f.Task, &meter{most: x.meter.most})
}

// Records returns a window of one task's records.
func (x *Execution) Records(ctx context.Context, vertex string, index int, window route.Range) (*TaskRecords, error) {
	f, err := x.task(vertex, index)
	if err != nil {
		return nil, err
	}
	v := x.vertices[f.Vertex]
	result := &TaskRecords{Read: []record.Page{}, Written: record.NewPage(vertex, v.schema, window.First, window.Count, f.rows)}
	for _, in := range v.inputs {
		p := record.NewPager(in.name, in.schema, window.First, window.Count)
		if err := x.replay(ctx, f).read(in, p); err != nil {
			return nil, err
		}
		result.Read = append(result.Read, p.Page)
	}
	return result, nil
}
