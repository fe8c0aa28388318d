package route

import (
	"fmt"
	"iter"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
	"github.com/biplane-dag/biplane/core/why"
)

// fairCartesian numbers the outputs of all source tasks consecutively (Tez calls them items) and
// divides them evenly into chunks. A destination task reads the chunk at its grid coordinate.
type fairCartesian struct {
	factor
	partitions int
	chunks     strictmath.EvenSplit
}

func newFairCartesian(d dag.Router, e ends) (Router, error) {
	g, err := cartesian.New(d.Grid, nil, codeBad)
	if err != nil {
		return nil, err
	}
	if err := checkPartitions(d); err != nil {
		return nil, err
	}
	if len(d.Exclude) > 0 {
		return nil, diag.Refuse(codeBad, "A FAIR_CARTESIAN router cannot exclude cells: any record may be in any chunk. Use CARTESIAN.")
	}
	f, err := newFactor(g, d, e.destinations)
	if err != nil {
		return nil, err
	}
	chunks := strictmath.EvenSplit{Items: e.sources * d.Partitions, Pieces: f.size()}
	if chunks.Items < chunks.Pieces {
		return nil, diag.Refuse(codeMismatch, "The source writes %s × %s = %s, too few to cut into %s.",
			humanize.Count(e.sources, "task"), humanize.Count(d.Partitions, "partition"), humanize.Count(chunks.Items, "output"), humanize.Count(chunks.Pieces, "chunk"))
	}
	return fairCartesian{f, d.Partitions, chunks}, nil
}

// items returns the items in the chunk that destination reads.
func (r fairCartesian) items(destination int) Range {
	chunk := r.coordinate(destination)
	return Range{r.chunks.First(chunk), r.chunks.Size(chunk)}
}

// chunksOf returns the chunks that hold an output of source.
func (r fairCartesian) chunksOf(source int) Range {
	first := r.chunks.Piece(source * r.partitions)
	return Range{first, r.chunks.Piece((source+1)*r.partitions-1) - first + 1}
}

// readers returns how many destinations read each chunk.
func (r fairCartesian) readers() int { return r.grid.Cells / r.size() }

func (fairCartesian) Class() string                { return "FairCartesianProductEdgeManager" }
func (r fairCartesian) Outputs(int) int            { return r.partitions }
func (r fairCartesian) Inputs(destination int) int { return r.items(destination).Count }
func (r fairCartesian) Consumers(source int) int   { return r.chunksOf(source).Count * r.readers() }

func (r fairCartesian) Route(source, output, destination int) (int, bool) {
	item, items := source*r.partitions+output, r.items(destination)
	return item - items.First, output < r.partitions && items.Contains(item)
}

func (r fairCartesian) RouteComposite(source, destination int) Composite {
	written, items := Range{source * r.partitions, r.partitions}, r.items(destination)
	shared := written.Intersect(items)
	if shared.Count == 0 {
		return Composite{}
	}
	return Composite{FirstOutput: shared.First - written.First, FirstInput: shared.First - items.First, Count: shared.Count}
}

func (r fairCartesian) RouteSourceFailed(source, destination int) []Range {
	return r.RouteComposite(source, destination).inputs()
}

func (r fairCartesian) RouteInputError(destination, input int) int {
	return (r.items(destination).First + input) / r.partitions
}

// Reads returns at most three blocks: the end of one source task, some whole tasks, and the start of another.
func (r fairCartesian) Reads(destination int) (blocks []Block) {
	items := r.items(destination)
	for item := items.First; item < items.End(); {
		source, output, left := item/r.partitions, item%r.partitions, items.End()-item
		block := Block{Sources: Range{source, 1}, Outputs: Range{output, min(left, r.partitions-output)}}
		if block.Outputs.Count == r.partitions {
			block.Sources.Count = left / r.partitions
		}
		blocks = append(blocks, block)
		item += block.Sources.Count * block.Outputs.Count
	}
	return blocks
}

func (r fairCartesian) Destinations(source int) []Range {
	return slices.Collect(r.destinationsIn(source, Range{0, r.grid.Cells}))
}

// destinationsIn yields the ranges of tasks inside window that read from source. The coordinate on
// this axis is periodic in the task index, so there is one range for each period.
func (r fairCartesian) destinationsIn(source int, window Range) iter.Seq[Range] {
	chunks, stride := r.chunksOf(source), r.grid.Strides[r.axis]
	period, run := stride*r.size(), Range{chunks.First * stride, chunks.Count * stride}
	if run.Count == period {
		period, run = r.grid.Cells, Range{0, r.grid.Cells}
	}
	return func(yield func(Range) bool) {
		for start := window.First / period * period; start < window.End(); start += period {
			if readers := (Range{start + run.First, run.Count}).Intersect(window); readers.Count > 0 && !yield(readers) {
				return
			}
		}
	}
}

func (r fairCartesian) Totals() Totals {
	return Totals{
		Outputs:     Bounds{r.partitions, r.partitions},
		Inputs:      Bounds{r.chunks.Size(0), r.chunks.Size(r.size() - 1)},
		Connections: strictmath.Mul(int64(r.chunks.Items), int64(r.readers())),
	}
}

func (r fairCartesian) Explain(from, to string) why.Steps {
	t := r.Totals()
	return explain(r,
		fmt.Sprintf("Each %s task spreads its records over %s, which makes %s in all.",
			from, humanize.Count(r.partitions, "partition"), humanize.Count(r.chunks.Items, "output")),
		fmt.Sprintf("These are cut into %s, one side of the %s grid. Each %s task is a cell of the grid and reads one chunk: %s.",
			humanize.Count(r.size(), "chunk"), r.grid, to, t.Inputs.format("input")),
		fmt.Sprintf("Each chunk has a reader for every combination of the other factors' chunks: %s × %s = %s.",
			humanize.Count(r.chunks.Items, "output"), humanize.Count(r.readers(), "reader"), humanize.Count(t.Connections, "connection")))
}
