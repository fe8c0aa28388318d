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

// fairShuffle gives each destination task a range of partitions from a range of source tasks, so
// several tasks can share one large partition.
type fairShuffle struct {
	blockFunc
	partitions int
	reads      []dag.Read
	totals     Totals
	// starts and stops are the sorted first and end indexes of the non-empty reads' source ranges.
	starts, stops []int
}

func newFairShuffle(d dag.Router, e ends) (Router, error) {
	if err := checkReads(d, e); err != nil {
		return nil, err
	}
	r := fairShuffle{partitions: d.Partitions, reads: d.Reads, totals: Totals{Outputs: Bounds{d.Partitions, d.Partitions}}}
	r.blockFunc = func(task int) Block {
		read := d.Reads[task]
		return Block{Range{read.FirstSource, read.Sources}, Range{read.FirstPartition, read.Partitions}}
	}
	inputsByTask := make([]int, len(d.Reads))
	for task, read := range d.Reads {
		inputsByTask[task] = r.Inputs(task)
		r.totals.Connections = strictmath.Add(r.totals.Connections, int64(inputsByTask[task]))
		if inputsByTask[task] > 0 {
			r.starts, r.stops = append(r.starts, read.FirstSource), append(r.stops, read.FirstSource+read.Sources)
		}
	}
	r.totals.Inputs = boundsOf(inputsByTask)
	slices.Sort(r.starts)
	slices.Sort(r.stops)
	return r, nil
}

func checkReads(d dag.Router, e ends) error {
	if d.Partitions < 0 {
		return checkPartitions(d)
	}
	for task, read := range d.Reads {
		switch {
		case min(read.FirstPartition, read.Partitions, read.FirstSource, read.Sources) < 0:
			return diag.Refuse(codeBad, "The reads entry of task %d has a negative number.", task)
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

func (fairShuffle) Class() string     { return "FairShuffleEdgeManager" }
func (r fairShuffle) Outputs(int) int { return r.partitions }
func (r fairShuffle) Totals() Totals  { return r.totals }

func (r fairShuffle) Consumers(source int) int {
	started, _ := slices.BinarySearch(r.starts, source+1)
	stopped, _ := slices.BinarySearch(r.stops, source+1)
	return started - stopped
}

func (r fairShuffle) Destinations(source int) (readers []Range) {
	for d, read := range r.reads {
		if read.Partitions > 0 && (Range{read.FirstSource, read.Sources}).Contains(source) {
			readers = appendIndex(readers, d)
		}
	}
	return readers
}

func (r fairShuffle) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes %s, however many tasks %s has.", from, humanize.Count(r.partitions, "partition"), to),
		fmt.Sprintf("Each %s task reads its own range of partitions from its own range of %s tasks, and has an input for each pair: %s.",
			to, from, r.totals.Inputs.format("input")),
		fmt.Sprintf("Each input is one connection, and the inputs of the %s add up to %s.",
			humanize.Count(len(r.reads), "task"), humanize.Count(r.totals.Connections, "connection")))
}
