package processor

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/route"
)

// TaskRecords holds a page of each of one task's inputs and of its output, all at the same offset.
type TaskRecords struct {
	// Read has a page for each logical input. A vertex group is a single input.
	Read []record.Page `json:"read"`
	// Written is a page of the records that the task wrote.
	Written record.Page `json:"written"`
}

func (x *Execution) task(vertex string, index int) (*finishedTask, error) {
	i, known := x.plan.Graph.Lookup(vertex)
	if f := x.done[taskID{i, index}]; known && f != nil {
		return f, nil
	}
	return nil, diag.Refuse("unknown-task", "No task %s did any work in this run.", humanize.Task(vertex, index))
}

// replay returns a new reader of a task's inputs. It has its own meter, so the run's counts do not limit it.
func (x *Execution) replay(ctx context.Context, f *finishedTask) *taskReader {
	return x.newTaskReader(ctx, f.Task, &meter{maxRecords: x.meter.maxRecords})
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
