package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// ranged gives each destination task a range of consecutive partitions from every source task. It
// is the edge manager that auto-parallelism installs.
type ranged struct {
	ends
	partitions, width int
}

func newRanged(d dag.Router, e ends) (Router, error) {
	if d.Partitions < 1 || d.Range < 1 {
		return nil, diag.Refuse(codeBad, "A RANGE router needs partitions and a range of 1 or more, and has %d and %d.", d.Partitions, d.Range)
	}
	if want := strictmath.CeilDiv(d.Partitions, d.Range); e.destinations != want {
		return nil, diag.Refuse(codeMismatch, "%s in ranges of %s make %s, but the destination has %s.",
			humanize.Count(d.Partitions, "partition"), humanize.Number(d.Range), humanize.Count(want, "task"), humanize.Number(e.destinations))
	}
	return ranged{e, d.Partitions, d.Range}, nil
}

// owned returns the partitions that destination reads. Only the last task can have fewer than width.
func (r ranged) owned(destination int) Range {
	return Range{destination * r.width, r.width}.Intersect(Range{0, r.partitions})
}

func (ranged) Class() string                   { return "CustomShuffleEdgeManager" }
func (r ranged) Outputs(int) int               { return r.partitions }
func (r ranged) Inputs(destination int) int    { return r.sources * r.owned(destination).Count }
func (r ranged) Consumers(int) int             { return r.destinations }
func (r ranged) Destinations(int) []Range      { return []Range{{0, r.destinations}} }
func (r ranged) Reads(destination int) []Block { return r.fromAll(r.owned(destination)) }

// Route takes the output modulo the task's own partition count, as Tez does. If the last task has
// fewer partitions, they may reach its inputs rotated, in a different order from RouteComposite's.
func (r ranged) Route(source, output, destination int) (int, bool) {
	owned := r.owned(destination)
	return source*owned.Count + output%owned.Count, owned.Contains(output)
}

func (r ranged) RouteComposite(source, destination int) Composite {
	owned := r.owned(destination)
	return Composite{FirstOutput: owned.First, FirstInput: source * owned.Count, Count: owned.Count}
}

func (r ranged) RouteSourceFailed(source, destination int) []Range {
	return r.RouteComposite(source, destination).inputs()
}

func (r ranged) RouteInputError(destination, input int) int {
	return input / r.owned(destination).Count
}

func (r ranged) Totals() Totals {
	return Totals{
		Outputs:     Bounds{r.partitions, r.partitions},
		Inputs:      Bounds{r.Inputs(r.destinations - 1), r.Inputs(0)},
		Connections: int64(r.sources) * int64(r.partitions),
	}
}

func (r ranged) Explain(from, to string) why.Steps {
	t := r.Totals()
	inputs := fmt.Sprintf("Each %s task reads %s from each of the %s of %s: %s.",
		to, humanize.Count(r.owned(0).Count, "partition"), humanize.Count(r.sources, "task"), from, humanize.Count(t.Inputs.Max, "input"))
	if t.Inputs.Min != t.Inputs.Max {
		inputs += fmt.Sprintf(" The last gets the %s left over: %s.",
			humanize.Count(r.owned(r.destinations-1).Count, "partition"), humanize.Count(t.Inputs.Min, "input"))
	}
	return explain(r,
		fmt.Sprintf("Each %s task writes %s, however many tasks %s has.", from, humanize.Count(r.partitions, "partition"), to),
		inputs,
		fmt.Sprintf("Each partition has one reader: %s × %s = %s.",
			humanize.Count(r.sources, "task"), humanize.Count(r.partitions, "partition"), humanize.Count(t.Connections, "connection")))
}
