package processor

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/tez/am"
)

// A reading is one pass of a task over its inputs.
type reading struct {
	*Execution
	am.Task
	ctx   context.Context
	meter *meter
	// marked, if set, says whether a stored row is marked.
	marked func(rows *record.Batch, index int) bool
	// choice, if set, marks one record of one input.
	choice *choice
	work   am.Work
}

func (x *Execution) newReading(ctx context.Context, t am.Task, m *meter) *reading {
	return &reading{Execution: x, Task: t, ctx: ctx, meter: m, work: am.Work{Read: make([]am.Volume, len(t.Inputs))}}
}

// flow takes the task's records through its operators into last.
func (r *reading) flow(last record.Sink) error {
	v, node := &r.vertices[r.Vertex], r.plan.Graph.Nodes[r.Vertex]
	sides := make([]*record.Batch, len(v.inputs))
	for i, in := range v.inputs {
		if in.side {
			sides[i] = record.NewBatch(in.schema)
			if err := r.read(in, sides[i]); err != nil {
				return err
			}
		}
	}
	first := last
	for n, op := range slices.Backward(v.operators) {
		var side *record.Batch
		if op.side >= 0 {
			side = sides[op.side]
		}
		g := &gauge{next: op.Open(first, side), meter: r.meter, ctx: r.ctx, path: op.path, room: math.MaxInt}
		if first = g; node.Operators[n].Sort != nil {
			g.room = r.meter.most
		}
	}
	for _, in := range v.inputs {
		if !in.side {
			if err := r.read(in, first); err != nil {
				return err
			}
		}
	}
	if err := first.Close(); err != nil {
		return during(err, node.Path, "%s had read all its input.", r.name())
	}
	return nil
}

func (r *reading) name() string { return humanize.Task(r.plan.Vertices[r.Vertex].Name, r.Index) }

// read pushes one input's records, and does not close the sink.
func (r *reading) read(in input, into record.Sink) error {
	if c := r.choice; c != nil && c.input == in.name {
		c.Sink, into = into, c
	}
	if in.feeds == nil {
		return r.readRoot(into)
	}
	push := func(row record.Row) error {
		if err := into.Push(row); err != nil {
			return during(err, "", "%s was reading %s from %s.", r.name(), in.schema.Describe(row), in.name)
		}
		return nil
	}
	if in.order == nil {
		return r.fetch(in, push)
	}
	// Tez sorts each partition and merges them. One stable sort of them all gives the same.
	var all []record.Row // stored rows stay where they are, so these need no copy
	err := r.fetch(in, func(row record.Row) error {
		if len(all) == cap(all) {
			all = slices.Grow(all, len(all)) // append alone would grow a long list by quarters
		}
		all = append(all, row)
		return nil
	})
	if err != nil {
		return err
	}
	for _, i := range in.order.Sorted(all) {
		if err := push(all[i]); err != nil {
			return err
		}
	}
	return nil
}

// fetch reads exactly the outputs that the routers send to the task.
func (r *reading) fetch(in input, push func(record.Row) error) error {
	for _, n := range in.feeds {
		feed, read := r.Inputs[n], &r.work.Read[n]
		for _, block := range feed.Blocks {
			for _, source := range r.shelves[feed.Edge].sources(block) {
				if err := r.meter.tick(r.ctx); err != nil {
					return err
				}
				o := r.shelves[feed.Edge].output(source)
				from, to := o.span(block.Outputs.First, block.Outputs.End())
				for place := from; place < to; place++ {
					row := r.row(o.rows, o.index(place))
					read.Bytes += row.Bytes()
					if read.Records++; read.Records > int64(r.meter.most) {
						return diag.Refuse(diag.CodeLimit, "A task reads at most %s from an edge.", humanize.Count(r.meter.most, "record"))
					}
					if err := r.meter.tick(r.ctx); err != nil {
						return err
					}
					if err := push(row); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

func (r *reading) readRoot(into record.Sink) error {
	root := r.plan.Vertices[r.Vertex].Input
	t := root.Table
	for split := r.Splits.First; split < r.Splits.End(); split++ {
		r.work.Input.Bytes += root.RootInput.Splits[split].Bytes
		for _, rows := range root.Rows(split) {
			r.work.Input.Records += int64(rows.Count)
			for i := rows.First; i < rows.End(); i++ {
				if err := into.Push(r.row(t.Rows, i)); err != nil {
					where := fmt.Sprintf("record %d of %s", i+1, t.File)
					if t.Lines != nil {
						where = fmt.Sprintf("%s:%d", t.File, t.Lines[i])
					}
					return during(err, "", "%s was reading %s, %s.", r.name(), where, t.Describe(t.Rows.Row(i)))
				}
			}
		}
	}
	return nil
}

func (r *reading) row(rows *record.Batch, index int) record.Row {
	row := rows.Row(index)
	row.Marked = r.marked != nil && r.marked(rows, index)
	return row
}
