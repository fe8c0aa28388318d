package processor

import (
	"context"
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// A Choice selects one record that a task wrote or read.
type Choice struct {
	// Vertex and Task identify the task.
	Vertex string `json:"vertex"`
	Task   int    `json:"task"`
	// Input names the input that the record was read from. If it is empty, the task wrote the record.
	Input string `json:"input,omitempty"`
	// Record is the record's index, from 0, in the list that the records operation returns.
	Record int `json:"record"`
}

// A Path traces one record, and every record derived from it, to the end of the DAG.
type Path struct {
	// Stops lists up to 200 tasks, each after the tasks that it read the record from.
	Stops []Stop `json:"stops"`
	// MoreStops counts the tasks that are omitted.
	MoreStops int `json:"moreStops"`
}

// A Stop is a task that the record reached.
type Stop struct {
	// Vertex and Task identify the task.
	Vertex string `json:"vertex"`
	Task   int    `json:"task"`
	// Hops lists up to 20 physical outputs that the record arrived in. The first stop has none.
	Hops []Hop `json:"hops"`
	// Written holds the task's output records that derive from it. Total is 0 if it was dropped here.
	Written record.Page `json:"written"`
	// Text describes the stop in one sentence.
	Text string `json:"text"`
}

// A Hop is one physical output of one source task.
type Hop struct {
	// Edge is the edge's index in the plan, Source the source task, and Output its physical output.
	Edge   int `json:"edge"`
	Source int `json:"source"`
	Output int `json:"output"`
}

// Limits on the size of a Path.
const (
	maxStops = 200
	maxShown = 20
)

// markedRows holds the marked row indexes of each batch. Tasks are deterministic, so the indexes
// found by a replay are valid for the rows that the run stored.
type markedRows map[*record.Batch]*bitset.Set

func (m markedRows) has(rows *record.Batch, index int) bool {
	return m[rows] != nil && m[rows].Has(index)
}

// Follow marks a record and replays only the tasks that it reaches, so the run itself tracks nothing.
func (x *Execution) Follow(ctx context.Context, c Choice) (*Path, error) {
	start, err := x.task(c.Vertex, c.Task)
	if err != nil {
		return nil, err
	}
	marks, path := markedRows{}, &Path{}
	if marks[start.rows], err = x.mark(ctx, start, c); err != nil {
		return nil, err
	}
	path.Stops = append(path.Stops, x.stop(start, []Hop{}, marks[start.rows]))
	for _, f := range x.order[slices.Index(x.order, start)+1:] {
		hops := x.hops(f, marks)
		if len(hops) == 0 {
			continue
		}
		r, found := x.replay(ctx, f), &marker{}
		r.marks = marks
		if err := r.runOperators(found); err != nil {
			return nil, err
		}
		marks[f.rows] = &found.Set
		if len(path.Stops) < maxStops {
			path.Stops = append(path.Stops, x.stop(f, hops, &found.Set))
		} else {
			path.MoreStops++
		}
	}
	return path, nil
}

// mark returns the output rows of the first task that derive from the chosen record.
func (x *Execution) mark(ctx context.Context, f *finishedTask, c Choice) (*bitset.Set, error) {
	found, total := &marker{}, f.rows.Len()
	if c.Input != "" {
		r := x.replay(ctx, f)
		r.choice = &choice{input: c.Input, record: c.Record}
		if err := r.runOperators(found); err != nil {
			return nil, err
		}
		total = r.choice.seen
	}
	if c.Record < 0 || c.Record >= total {
		return nil, diag.Refuse("unknown-record", "There is no record %d here, among %s numbered from 0.", c.Record, humanize.Number(total))
	}
	if c.Input == "" {
		found.Add(c.Record)
	}
	return &found.Set, nil
}

// A choice is a Sink that marks one record of one input as it passes through.
type choice struct {
	record.Sink
	input        string
	record, seen int
}

func (c *choice) Push(r record.Row) error {
	r.Marked = c.seen == c.record
	c.seen++
	return c.Sink.Push(r)
}

// A marker is a Sink that collects the indexes of the marked rows.
type marker struct {
	bitset.Set
	rows int
}

func (m *marker) Push(r record.Row) error {
	if r.Marked {
		m.Add(m.rows)
	}
	m.rows++
	return nil
}

func (*marker) Close() error { return nil }

// hops returns the connections into a task that carry a marked row.
func (x *Execution) hops(f *finishedTask, marks markedRows) (hops []Hop) {
	for _, feed := range f.Inputs {
		for _, block := range feed.Blocks {
			for _, source := range x.stores[feed.Edge].sources(block) {
				o := x.stores[feed.Edge].outputs[source]
				if set := marks[o.rows]; set == nil || set.Len() == 0 {
					continue
				}
				from, to := o.span(block.Outputs.First, block.Outputs.End())
				for position := from; position < to; position++ {
					hop := Hop{Edge: feed.Edge, Source: source}
					if o.partitions != nil {
						hop.Output = int(o.partitions[o.index(position)])
					}
					if marks.has(o.rows, o.index(position)) && (len(hops) == 0 || hops[len(hops)-1] != hop) {
						hops = append(hops, hop)
					}
				}
			}
		}
	}
	return hops
}

func (x *Execution) stop(f *finishedTask, hops []Hop, marked *bitset.Set) Stop {
	name, schema := x.plan.Vertices[f.Vertex].Name, x.vertices[f.Vertex].schema
	shown := record.NewBatch(schema)
	for i, ok := marked.FirstIn(0, f.rows.Len()); ok && shown.Len() < maxShown; i, ok = marked.FirstIn(i+1, f.rows.Len()) {
		shown.Add(f.rows.Row(i))
	}
	page := record.NewPage(name, schema, 0, maxShown, shown)
	page.Total = marked.Len()
	arrival := "has it"
	if len(hops) > 0 {
		h := hops[0]
		arrival = "gets it in " + plan.FormatBlocks(x.plan.Edges[h.Edge].From,
			[]route.Block{{Sources: route.Range{First: h.Source, Count: 1}, Outputs: route.Range{First: h.Output, Count: 1}}})
	}
	if len(hops) > 1 {
		arrival += " and " + humanize.Count(len(hops)-1, "more output")
	}
	outcome := "writes nothing derived from it"
	if page.Total > 0 {
		outcome = "writes " + schema.Describe(shown.Row(0))
	}
	if page.Total > 1 {
		outcome += " and " + humanize.Count(page.Total-1, "more record")
	}
	return Stop{
		Vertex: name, Task: f.Index, Hops: hops[:min(len(hops), maxShown)], Written: page,
		Text: fmt.Sprintf("%s %s, and %s.", humanize.Task(name, f.Index), arrival, outcome),
	}
}
