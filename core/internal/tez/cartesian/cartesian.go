// Package cartesian numbers the tasks of a cartesian product, as Tez's CartesianProductCombination does.
package cartesian

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Grid has an axis for each factor of the product, and a task for each cell that is not excluded.
// Cells are numbered in row-major order.
type Grid struct {
	// Sizes and Strides are indexed by axis. A stride is the difference between adjacent cells' numbers.
	Sizes, Strides []int
	Cells          int   // including the excluded ones
	excluded       []int // sorted cell numbers
}

// New validates and returns a grid. An error has the given diagnostic code.
func New(sizes []int, exclude [][]int, code string) (Grid, error) {
	if len(sizes) < 2 {
		return Grid{}, diag.Refuse(code, "A cartesian product needs a grid of 2 or more factors, and this one has %d.", len(sizes))
	}
	g := Grid{Sizes: sizes, Strides: make([]int, len(sizes)), Cells: 1}
	for axis, size := range slices.Backward(sizes) {
		if size < 1 {
			return Grid{}, diag.Refuse(code, "Each factor of a grid needs a size of 1 or more, and factor %d has %d.", axis, size)
		}
		if size > math.MaxInt32/g.Cells {
			return Grid{}, diag.Refuse(code, "A grid of %s has more cells than the %s that a vertex can have.", g, humanize.Count(math.MaxInt32, "task"))
		}
		g.Strides[axis] = g.Cells
		g.Cells *= size
	}
	for _, coordinates := range exclude {
		cell, ok := g.cell(coordinates)
		if !ok {
			return Grid{}, diag.Refuse(code, "The excluded cell %v is not in a grid of %s. Give a coordinate for each factor, counted from 0.", coordinates, g)
		}
		g.excluded = append(g.excluded, cell)
	}
	slices.Sort(g.excluded)
	g.excluded = slices.Compact(g.excluded)
	return g, nil
}

// NewPartitioned is New for a partitioned product, in which some factor must have more than one partition.
func NewPartitioned(sizes []int, exclude [][]int, code string) (Grid, error) {
	g, err := New(sizes, exclude, code)
	if err == nil && g.Cells == 1 {
		return Grid{}, diag.Errorf(code, "", "Every factor has 1 partition, so there is nothing to combine. Use FAIR_CARTESIAN for unpartitioned data.").
			WithUpstream("every source has 1 partition in a partitioned case").Err()
	}
	return g, err
}

func (g Grid) cell(coordinates []int) (cell int, ok bool) {
	if len(coordinates) != len(g.Sizes) {
		return 0, false
	}
	for axis, c := range coordinates {
		if c < 0 || c >= g.Sizes[axis] {
			return 0, false
		}
		cell += c * g.Strides[axis]
	}
	return cell, true
}

// Tasks returns the number of cells that are not excluded.
func (g Grid) Tasks() int { return g.Cells - len(g.excluded) }

// Coordinate returns the coordinate of a task's cell on an axis.
func (g Grid) Coordinate(task, axis int) int {
	// excluded[i] - i tasks come before the i-th excluded cell.
	skipped := sort.Search(len(g.excluded), func(i int) bool { return g.excluded[i]-i > task })
	return (task + skipped) / g.Strides[axis] % g.Sizes[axis]
}

// String returns the sizes as in "2 × 3".
func (g Grid) String() string {
	sizes := make([]string, len(g.Sizes))
	for axis, size := range g.Sizes {
		sizes[axis] = humanize.Number(size)
	}
	return strings.Join(sizes, " × ")
}
