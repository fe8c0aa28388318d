package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
	"github.com/biplane-dag/biplane/core/why"
)

// A factor is the axis of a grid that one edge supplies.
type factor struct {
	grid cartesian.Grid
	axis int
}

func newFactor(g cartesian.Grid, d dag.Router, destinations int) (factor, error) {
	if !hasAxis(d) {
		return factor{}, diag.Refuse(codeBad, "A %s router needs an axis from 0 to %d: the factor of the grid that this edge supplies.", d.Type, len(d.Grid)-1)
	}
	if g.Tasks() != destinations {
		excluded := ""
		if g.Tasks() < g.Cells {
			excluded = ", less " + humanize.Count(g.Cells-g.Tasks(), "excluded cell") + ","
		}
		return factor{}, diag.Refuse(codeMismatch, "A grid of %s%s makes %s, but the destination has %s.",
			g, excluded, humanize.Count(g.Tasks(), "task"), humanize.Number(destinations))
	}
	return factor{g, *d.Axis}, nil
}

func hasAxis(d dag.Router) bool { return d.Axis != nil && Range{0, len(d.Grid)}.Contains(*d.Axis) }

func axisOutputs(d dag.Router) int {
	if !hasAxis(d) {
		return 0
	}
	return d.Grid[*d.Axis]
}

func (f factor) size() int                      { return f.grid.Sizes[f.axis] }
func (f factor) coordinate(destination int) int { return f.grid.Coordinate(destination, f.axis) }

// cartesianRouter gives each destination task one partition from every source task: the task's
// coordinate on this edge's axis of the grid.
type cartesianRouter struct {
	allToAll
	factor
}

func newCartesian(d dag.Router, e ends) (Router, error) {
	g, err := cartesian.NewPartitioned(d.Grid, d.Exclude, codeBad)
	if err != nil {
		return nil, err
	}
	f, err := newFactor(g, d, e.destinations)
	if err != nil {
		return nil, err
	}
	return cartesianRouter{allToAll{e, f.size(), func(task int) Block { return e.fromAll(f.coordinate(task)) }}, f}, nil
}

func (cartesianRouter) Class() string { return "CartesianProductEdgeManagerPartitioned" }

func (r cartesianRouter) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes %s, which is its side of the %s grid.", from, humanize.Count(r.size(), "partition"), r.grid),
		fmt.Sprintf("Each %s task is one cell of the grid, and reads that cell's partition from each %s task: %s.", to, from, humanize.Count(r.sources, "input")),
		r.describeConnections(r.sources))
}
