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
type ranged struct{ allToAll }

func newRanged(d dag.Router, e ends) (Router, error) {
	if d.Partitions < 1 || d.Range < 1 {
		return nil, diag.Refuse(codeBad, "A RANGE router needs partitions and a range of 1 or more, and has %d and %d.", d.Partitions, d.Range)
	}
	if want := strictmath.CeilDiv(d.Partitions, d.Range); e.destinations != want {
		return nil, diag.Refuse(codeMismatch, "%s in ranges of %s make %s, but the destination has %s.",
			humanize.Count(d.Partitions, "partition"), humanize.Number(d.Range), humanize.Count(want, "task"), humanize.Number(e.destinations))
	}
	return ranged{allToAll{e, d.Partitions, func(task int) Block {
		return Block{Range{0, e.sources}, Range{task * d.Range, d.Range}.Intersect(Range{0, d.Partitions})}
	}}}, nil
}

// owned returns the partitions that destination reads. Only the last task can have fewer than the others.
func (r ranged) owned(destination int) Range { return r.blockFunc(destination).Outputs }

func (ranged) Class() string { return "CustomShuffleEdgeManager" }

// Route takes the output modulo the task's own partition count, as Tez does. If the last task has
// fewer partitions, they may reach its inputs rotated, in a different order from RouteComposite's.
func (r ranged) Route(source, output, destination int) (int, bool) {
	owned := r.owned(destination)
	return source*owned.Count + output%owned.Count, owned.Contains(output)
}

func (r ranged) Totals() Totals {
	return Totals{
		Outputs:     Bounds{r.outputs, r.outputs},
		Inputs:      Bounds{r.Inputs(r.destinations - 1), r.Inputs(0)},
		Connections: int64(r.sources) * int64(r.outputs),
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
		fmt.Sprintf("Each %s task writes %s, however many tasks %s has.", from, humanize.Count(r.outputs, "partition"), to),
		inputs,
		fmt.Sprintf("Each partition has one reader: %s × %s = %s.",
			humanize.Count(r.sources, "task"), humanize.Count(r.outputs, "partition"), humanize.Count(t.Connections, "connection")))
}
