package processor

import (
	"context"
	"fmt"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/tez/am"
)

// An Execution is the run.Processor for one run of a Program. It keeps all that the tasks wrote,
// and once the run is over it is only read.
type Execution struct {
	*Program
	meter   meter
	shelves []shelf
	// done holds each task that has been processed, and order lists them as they were.
	done  map[taskID]*finished
	order []*finished
}

type taskID struct{ vertex, index int }

type finished struct {
	am.Task
	work am.Work
	// rows are what left its last operator. All its out-edges and its output share them.
	rows *record.Batch
}

// Start returns an Execution in which no vertex writes more than most records.
func (p *Program) Start(most int) *Execution {
	x := &Execution{Program: p, shelves: make([]shelf, len(p.edges)), done: map[taskID]*finished{}}
	x.meter = meter{most: most, written: make([]int, len(p.vertices))}
	arcs, first, end := p.plan.Graph.Arcs, 0, 0
	for i := range x.shelves {
		if i == end {
			for first = i; end < len(arcs) && arcs[end].Path == arcs[i].Path; {
				end++
			}
		}
		x.shelves[i] = shelf{edge: &p.edges[i], union: x.shelves[first:end], holders: map[int][]int{}}
	}
	return x
}

// Process implements run.Processor. A task that runs again would write the same, so it is not redone.
func (x *Execution) Process(ctx context.Context, t am.Task) (am.Work, error) {
	id := taskID{t.Vertex, t.Index}
	if f, again := x.done[id]; again {
		return f.work, nil
	}
	f := &finished{Task: t, rows: record.NewBatch(x.vertices[t.Vertex].schema)}
	r := x.newReading(ctx, t, &x.meter)
	err := r.flow(x.meter.writer(f.rows, t.Vertex, x.plan.Vertices[t.Vertex].Name))
	if err == nil {
		f.work = r.work
		err = x.write(ctx, f)
	}
	if err != nil {
		return am.Work{}, err
	}
	x.done[id], x.order = f, append(x.order, f)
	return f.work, nil
}

func (x *Execution) write(ctx context.Context, f *finished) error {
	node := x.plan.Graph.Nodes[f.Vertex]
	volume := am.Volume{Bytes: f.rows.Bytes(), Records: int64(f.rows.Len())}
	if node.Output != "" {
		f.work.Output = volume
	}
	f.work.Written = make([]am.Written, len(node.Out))
	for n, a := range node.Out {
		s, port := &x.shelves[a], f.Outputs[n]
		o := &output{rows: f.rows, outputs: port.Outputs}
		if missing := f.Index + 1 - len(s.outputs); missing > 0 {
			s.outputs = append(s.outputs, make([]*output, missing)...)
		}
		if s.outputs[f.Index] = o; port.Outputs == 0 {
			continue // its consumer has no tasks
		}
		pick, err := s.partitioner(f.Index, port)
		if err != nil {
			return err
		}
		if pick != nil {
			o.partitions = make([]int32, f.rows.Len())
			for i := range o.partitions {
				partition, err := pick(f.rows.Row(i))
				if err == nil {
					err = x.meter.tick(ctx)
				}
				if err != nil {
					return during(err, x.plan.Edges[a].Path, "%s was writing %s.", humanize.Task(node.Name, f.Index), s.schema.Describe(f.rows.Row(i)))
				}
				o.partitions[i] = int32(partition)
			}
			o.arrange()
		}
		if s.byRange && o.outputs > 1 {
			s.unlisted++
		} else {
			s.list(f.Index)
		}
		f.work.Written[n] = am.Written{Volume: volume, Partitions: o.partitionBytes()}
	}
	return nil
}

// during adds to an error what a task was doing, and places it at path if it has no place yet.
func during(err error, path diag.Path, format string, args ...any) error {
	if ctxErr := canceled(err); ctxErr != nil {
		return ctxErr
	}
	problems := diag.From(err, "task-failed", path)
	if problems[0].Code != diag.CodeLimit {
		problems[0].Message += " " + fmt.Sprintf(format, args...)
	}
	return problems.Err()
}

// Outputs lists the names of the DAG's outputs, in the order of the file.
func (p *Program) Outputs() (names []string) {
	for i, node := range p.plan.Graph.Nodes {
		if first, ok := p.outputs[node.Output]; ok && first == i {
			names = append(names, node.Output)
		}
	}
	return names
}

// Output returns the records of a named output: those of each vertex that writes it, by task.
func (x *Execution) Output(name string) (record.Schema, []*record.Batch) {
	var schema record.Schema
	var batches []*record.Batch
	for i, node := range x.plan.Graph.Nodes {
		if node.Output != name {
			continue
		}
		schema = x.vertices[i].schema
		for index := 0; x.done[taskID{i, index}] != nil; index++ {
			batches = append(batches, x.done[taskID{i, index}].rows)
		}
	}
	return schema, batches
}
