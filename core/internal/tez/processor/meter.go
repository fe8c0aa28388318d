package processor

import (
	"context"
	"errors"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
)

// A meter holds a run to its limit on records, and lets a long task be stopped.
type meter struct {
	// most bounds the records that one vertex writes, and that one task holds in a sort or a join.
	most    int
	written []int // by vertex
	kept    int   // by all vertices together
	ticks   int
}

// What the limit on one vertex's records allows of the whole run.
const (
	keptPerRecord  = 3
	ticksPerRecord = 50
)

// tick counts one record read, or made by an operator.
func (m *meter) tick(ctx context.Context) error {
	if m.ticks++; m.ticks&0xfff != 0 {
		return nil
	}
	if m.ticks > ticksPerRecord*m.most {
		return diag.Refuse(diag.CodeLimit, "The tasks of a run read and make at most %s in all.", humanize.Count(ticksPerRecord*m.most, "record"))
	}
	return ctx.Err()
}

func canceled(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

func (m *meter) writer(rows *record.Batch, vertex int, name string) record.Sink {
	return &writer{rows, m, &m.written[vertex], name}
}

type writer struct {
	*record.Batch
	*meter
	count *int
	name  string
}

func (w *writer) Push(r record.Row) error {
	if *w.count++; *w.count > w.most {
		return diag.Refuse(diag.CodeLimit, "A vertex writes at most %s, and %s has more.", humanize.Count(w.most, "record"), w.name)
	}
	if w.kept++; w.kept > keptPerRecord*w.most {
		return diag.Refuse(diag.CodeLimit, "The vertices of a run write at most %s together.", humanize.Count(keptPerRecord*w.most, "record"))
	}
	w.Add(r)
	return nil
}

// A gauge stands before an operator. It counts the records that pass, and places the operator's errors.
type gauge struct {
	next record.Sink
	*meter
	ctx  context.Context
	path diag.Path
	// room is how many more records may pass, which matters only before an operator that keeps them.
	room int
}

func (g *gauge) Push(r record.Row) error {
	if g.room--; g.room < 0 {
		return g.place(diag.Refuse(diag.CodeLimit, "A task sorts at most %s.", humanize.Count(g.most, "record")))
	}
	err := g.tick(g.ctx)
	if err == nil {
		err = g.next.Push(r)
	}
	if err != nil {
		return g.place(err)
	}
	return nil
}

func (g *gauge) Close() error { return g.place(g.next.Close()) }

func (g *gauge) place(err error) error {
	if err == nil || canceled(err) != nil {
		return err
	}
	return diag.From(err, "task-failed", g.path).Err()
}
