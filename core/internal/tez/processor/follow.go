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

// A Choice picks one record: one that a task wrote, or else one that it read from Input.
type Choice struct {
	Vertex string `json:"vertex"`
	Task   int    `json:"task"`
	Input  string `json:"input,omitempty"`
	// Record is its index in that list, as the records operation gives it.
	Record int `json:"record"`
}

// A Path is the way of one record, and of all that was made from it, to the end of the DAG.
type Path struct {
	// Stops are in an order in which each comes after those that fed it.
	Stops []Stop `json:"stops"`
	// MoreStops counts those that are left out.
	MoreStops int `json:"moreStops"`
}

// A Stop is a task that the record reached.
type Stop struct {
	Vertex string `json:"vertex"`
	Task   int    `json:"task"`
	// Hops are the connections that brought it here. The first stop has none.
	Hops []Hop `json:"hops"`
	// Written are the task's records that it has a part in. Total is 0 if it ended here.
	Written record.Page `json:"written"`
	// Text says it in a sentence.
	Text string `json:"text"`
}

// A Hop is one physical output of one source task.
type Hop struct {
	Edge   int `json:"edge"`
	Source int `json:"source"`
	Output int `json:"output"`
}

// The most that a Path lists.
const (
	mostStops = 200
	mostShown = 20
)

// A trail holds the marked rows of each batch. Tasks write the same each time, so marks that a
// replay finds apply to what the run has stored.
type trail map[*record.Batch]*bitset.Set

func (t trail) has(rows *record.Batch, index int) bool { return t[rows] != nil && t[rows].Has(index) }

// Follow replays only the tasks that a record reaches, with a mark on it. A run pays nothing for this.
func (x *Execution) Follow(ctx context.Context, c Choice) (*Path, error) {
	start, err := x.task(c.Vertex, c.Task)
	if err != nil {
		return nil, err
	}
	marks, path := trail{}, &Path{}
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
		r.marked = marks.has
		if err := r.flow(found); err != nil {
			return nil, err
		}
		if marks[f.rows] = &found.Set; len(path.Stops) < mostStops {
			path.Stops = append(path.Stops, x.stop(f, hops, &found.Set))
		} else {
			path.MoreStops++
		}
	}
	return path, nil
}

// mark returns the rows of the first task that the chosen record has a part in.
func (x *Execution) mark(ctx context.Context, f *finished, c Choice) (*bitset.Set, error) {
	found, total := &marker{}, f.rows.Len()
	if c.Input != "" {
		r := x.replay(ctx, f)
		r.choice = &choice{input: c.Input, record: c.Record}
		if err := r.flow(found); err != nil {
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

// A choice is a Sink that marks one record of one input as it passes.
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

// A marker is a Sink that notes the indexes of the marked rows.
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
func (x *Execution) hops(f *finished, marks trail) (hops []Hop) {
	for _, feed := range f.Inputs {
		for _, block := range feed.Blocks {
			for _, source := range x.shelves[feed.Edge].sources(block) {
				o := x.shelves[feed.Edge].outputs[source]
				if set := marks[o.rows]; set == nil || set.Len() == 0 {
					continue
				}
				from, to := o.span(block.Outputs.First, block.Outputs.End())
				for place := from; place < to; place++ {
					hop := Hop{Edge: feed.Edge, Source: source}
					if o.partitions != nil {
						hop.Output = int(o.partitions[o.index(place)])
					}
					if marks.has(o.rows, o.index(place)) && (len(hops) == 0 || hops[len(hops)-1] != hop) {
						hops = append(hops, hop)
					}
				}
			}
		}
	}
	return hops
}

func (x *Execution) stop(f *finished, hops []Hop, marked *bitset.Set) Stop {
	name, schema := x.plan.Vertices[f.Vertex].Name, x.vertices[f.Vertex].schema
	shown := record.NewBatch(schema)
	for i, ok := marked.FirstIn(0, f.rows.Len()); ok && shown.Len() < mostShown; i, ok = marked.FirstIn(i+1, f.rows.Len()) {
		shown.Add(f.rows.Row(i))
	}
	page := record.NewPage(name, schema, 0, mostShown, shown)
	page.Total = marked.Len()
	arrival := "has it"
	if len(hops) > 0 {
		h := hops[0]
		arrival = "gets it in " + plan.SayBlocks(x.plan.Edges[h.Edge].From,
			[]route.Block{{Sources: route.Range{First: h.Source, Count: 1}, Outputs: route.Range{First: h.Output, Count: 1}}})
	}
	if len(hops) > 1 {
		arrival += " and " + humanize.Count(len(hops)-1, "more output")
	}
	outcome := "writes nothing of it"
	if page.Total > 0 {
		outcome = "writes " + schema.Describe(shown.Row(0))
	}
	if page.Total > 1 {
		outcome += " and " + humanize.Count(page.Total-1, "more record")
	}
	return Stop{
		Vertex: name, Task: f.Index, Hops: hops[:min(len(hops), mostShown)], Written: page,
		Text: fmt.Sprintf("%s %s, and %s.", humanize.Task(name, f.Index), arrival, outcome),
	}
}
