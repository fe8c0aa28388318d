package route

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// fairShuffle gives each destination a rectangle: consecutive partitions of consecutive sources.
// Several destinations can thus share one large partition.
type fairShuffle struct {
	partitions int
	reads      []dag.Read
	totals     Totals
	// starts and stops hold, sorted, where the source ranges of the reads begin and end.
	starts, stops []int
}

func newFairShuffle(d dag.Router, e ends) (Router, error) {
	if err := checkReads(d, e); err != nil {
		return nil, err
	}
	r := fairShuffle{partitions: d.Partitions, reads: d.Reads, totals: Totals{Outputs: Bounds{d.Partitions, d.Partitions}}}
	for task := range d.Reads {
		inputs := r.Inputs(task)
		if task == 0 {
			r.totals.Inputs.Min = inputs
		}
		r.totals.Inputs = Bounds{min(r.totals.Inputs.Min, inputs), max(r.totals.Inputs.Max, inputs)}
		r.totals.Connections = strictmath.Add(r.totals.Connections, int64(inputs))
		if sources := r.block(task).Sources; inputs > 0 {
			r.starts, r.stops = append(r.starts, sources.First), append(r.stops, sources.End())
		}
	}
	slices.Sort(r.starts)
	slices.Sort(r.stops)
	return r, nil
}

func checkReads(d dag.Router, e ends) error {
	if d.Partitions < 0 {
		return needPartitions(d)
	}
	for task, read := range d.Reads {
		switch {
		case min(read.FirstPartition, read.Partitions, read.FirstSource, read.Sources) < 0:
			return diag.Refuse(codeBad, "The read of task %d has a negative number.", task)
		case read.Partitions > d.Partitions-read.FirstPartition:
			return diag.Refuse(codeBad, "Task %d reads %s from partition %d on, but each source writes only %s.",
				task, humanize.Count(read.Partitions, "partition"), read.FirstPartition, humanize.Number(d.Partitions))
		}
	}
	if len(d.Reads) != e.destinations {
		return diag.Refuse(codeMismatch, "The router lists the reads of %s, but the destination has %s.",
			humanize.Count(len(d.Reads), "task"), humanize.Number(e.destinations))
	}
	for task, read := range d.Reads {
		if read.Sources > e.sources-read.FirstSource {
			return diag.Refuse(codeMismatch, "Task %d reads %s from task %d on, but the source has only %s.",
				task, humanize.Count(read.Sources, "source task"), read.FirstSource, humanize.Number(e.sources))
		}
	}
	return nil
}

// block returns the rectangle of a destination, which may be empty.
func (r fairShuffle) block(destination int) Block {
	read := r.reads[destination]
	return Block{Sources: Range{read.FirstSource, read.Sources}, Outputs: Range{read.FirstPartition, read.Partitions}}
}

func (fairShuffle) Class() string     { return "FairShuffleEdgeManager" }
func (r fairShuffle) Outputs(int) int { return r.partitions }
func (r fairShuffle) Totals() Totals  { return r.totals }

func (r fairShuffle) Inputs(destination int) int {
	return r.reads[destination].Sources * r.reads[destination].Partitions
}

func (r fairShuffle) Consumers(source int) int {
	started, _ := slices.BinarySearch(r.starts, source+1)
	stopped, _ := slices.BinarySearch(r.stops, source+1)
	return started - stopped
}

func (r fairShuffle) Route(source, output, destination int) (int, bool) {
	c := r.RouteComposite(source, destination)
	return c.FirstInput + output - c.FirstOutput, Range{c.FirstOutput, c.Count}.Contains(output)
}

func (r fairShuffle) RouteComposite(source, destination int) Composite {
	b := r.block(destination)
	if !b.Sources.Contains(source) {
		return Composite{}
	}
	return Composite{FirstOutput: b.Outputs.First, FirstInput: (source - b.Sources.First) * b.Outputs.Count, Count: b.Outputs.Count}
}

func (r fairShuffle) RouteSourceFailed(source, destination int) []Range {
	return r.RouteComposite(source, destination).inputs()
}

func (r fairShuffle) RouteInputError(destination, input int) int {
	return r.reads[destination].FirstSource + input/r.reads[destination].Partitions
}

func (r fairShuffle) Reads(destination int) []Block {
	if r.Inputs(destination) == 0 {
		return nil
	}
	return []Block{r.block(destination)}
}

func (r fairShuffle) Destinations(source int) (readers []Range) {
	for d := range r.reads {
		switch last := len(readers) - 1; {
		case r.RouteComposite(source, d).Count == 0:
		case last >= 0 && readers[last].End() == d:
			readers[last].Count++
		default:
			readers = append(readers, Range{d, 1})
		}
	}
	return readers
}

func (r fairShuffle) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes %s, however many tasks %s has.", from, humanize.Count(r.partitions, "partition"), to),
		fmt.Sprintf("Each %s task reads its own run of partitions from its own run of %s tasks, and has an input for each pair: %s.",
			to, from, r.totals.Inputs.count("input")),
		fmt.Sprintf("Each input is one connection, and those of the %s add up to %s.",
			humanize.Count(len(r.reads), "task"), humanize.Count(r.totals.Connections, "connection")))
}
