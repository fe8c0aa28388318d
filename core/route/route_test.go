package route_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/route"
)

// An edge is a router descriptor with task counts that match it.
type edge struct {
	dag.Router
	sources, destinations int
}

var count = rapid.IntRange(0, 7)

var generators = map[string]func(*rapid.T) edge{
	"one-to-one": func(t *rapid.T) edge {
		n := count.Draw(t, "tasks")
		return edge{dag.Router{Type: dag.OneToOneRouter}, n, n}
	},
	"broadcast": func(t *rapid.T) edge {
		return edge{dag.Router{Type: dag.BroadcastRouter}, count.Draw(t, "sources"), count.Draw(t, "destinations")}
	},
	"scatter-gather": func(t *rapid.T) edge {
		return edge{dag.Router{Type: dag.ScatterGatherRouter}, count.Draw(t, "sources"), count.Draw(t, "destinations")}
	},
	"range": func(t *rapid.T) edge {
		partitions, width := rapid.IntRange(1, 20).Draw(t, "partitions"), rapid.IntRange(1, 8).Draw(t, "range")
		return edge{dag.Router{Type: dag.RangeRouter, Partitions: partitions, Range: width}, count.Draw(t, "sources"), (partitions + width - 1) / width}
	},
	"fair shuffle": func(t *rapid.T) edge {
		e := edge{Router: dag.Router{Type: dag.FairShuffleRouter, Partitions: count.Draw(t, "partitions")}, sources: count.Draw(t, "sources")}
		within := func(n int) (first, count int) {
			first = rapid.IntRange(0, n).Draw(t, "first")
			return first, rapid.IntRange(0, n-first).Draw(t, "count")
		}
		e.destinations = count.Draw(t, "destinations")
		e.Reads = make([]dag.Read, e.destinations)
		for d := range e.Reads {
			e.Reads[d].FirstPartition, e.Reads[d].Partitions = within(e.Partitions)
			e.Reads[d].FirstSource, e.Reads[d].Sources = within(e.sources)
		}
		return e
	},
	"cartesian": func(t *rapid.T) edge {
		e, cells := drawProduct(t, dag.CartesianRouter)
		if len(cells) == 1 {
			t.Skip("a grid of ones is refused")
		}
		e.Exclude = rapid.SliceOfNDistinct(rapid.SampledFrom(cells), 0, 2, func(cell []int) string { return fmt.Sprint(cell) }).Draw(t, "exclude")
		e.sources, e.destinations = count.Draw(t, "sources"), len(cells)-len(e.Exclude)
		return e
	},
	"fair cartesian": func(t *rapid.T) edge {
		e, cells := drawProduct(t, dag.FairCartesianRouter)
		e.sources, e.destinations = rapid.IntRange(1, 7).Draw(t, "sources"), len(cells)
		e.Partitions = rapid.IntRange((e.Grid[*e.Axis]+e.sources-1)/e.sources, 5).Draw(t, "partitions")
		return e
	},
	"bucket": func(t *rapid.T) edge {
		n := rapid.IntRange(1, 5).Draw(t, "partitions")
		buckets := rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 8).Draw(t, "buckets")
		return edge{dag.Router{Type: dag.BucketRouter, Partitions: n, Buckets: buckets}, count.Draw(t, "sources"), len(buckets)}
	},
}

// drawProduct draws a grid and an axis, and lists the grid's cells.
func drawProduct(t *rapid.T, kind dag.RouterType) (e edge, cells [][]int) {
	e.Type, e.Grid = kind, rapid.SliceOfN(rapid.IntRange(1, 4), 2, 3).Draw(t, "grid")
	e.Axis, cells = new(rapid.IntRange(0, len(e.Grid)-1).Draw(t, "axis")), [][]int{nil}
	for _, size := range e.Grid {
		var longer [][]int
		for _, cell := range cells {
			for c := range size {
				longer = append(longer, append(slices.Clone(cell), c))
			}
		}
		cells = longer
	}
	return e, cells
}

func TestErrorCodesDistinguishBadDescriptorsFromMismatchedCounts(t *testing.T) {
	const bad, mismatch = "bad-router", "router-mismatch"
	grid, axis := []int{2, 3}, new(1)
	for name, c := range map[string]struct {
		dag.Router
		code string
	}{
		"no axis":           {dag.Router{Type: dag.CartesianRouter, Grid: grid}, bad},
		"cell outside":      {dag.Router{Type: dag.CartesianRouter, Grid: grid, Axis: axis, Exclude: [][]int{{2, 0}}}, bad},
		"too many cells":    {dag.Router{Type: dag.CartesianRouter, Grid: []int{1 << 32, 1 << 32}, Axis: axis}, bad},
		"too few cells":     {dag.Router{Type: dag.CartesianRouter, Grid: grid, Axis: axis, Exclude: [][]int{{1, 0}}}, mismatch},
		"no partitions":     {dag.Router{Type: dag.FairCartesianRouter, Grid: grid, Axis: axis}, bad},
		"too few items":     {dag.Router{Type: dag.FairCartesianRouter, Grid: grid, Axis: axis, Partitions: 1}, mismatch},
		"partition outside": {dag.Router{Type: dag.FairShuffleRouter, Partitions: 1, Reads: []dag.Read{{Partitions: 2}}}, bad},
		"source outside":    {dag.Router{Type: dag.FairShuffleRouter, Reads: slices.Repeat([]dag.Read{{Sources: 3}}, 6)}, mismatch},
		"bucket outside":    {dag.Router{Type: dag.BucketRouter, Partitions: 2, Buckets: []int{2}}, bad},
		"too few buckets":   {dag.Router{Type: dag.BucketRouter, Partitions: 2, Buckets: []int{1}}, mismatch},
		"too many outputs":  {dag.Router{Type: dag.RangeRouter, Partitions: 1 << 40, Range: 1}, bad},
	} {
		_, err := route.New(c.Router, 2, 6)
		require.Error(t, err, name)
		require.Equal(t, c.code, diag.From(err, "", "")[0].Code, name)
	}
}

func TestHugeProductIsNotEnumerated(t *testing.T) {
	const billion = 1_000_000_000
	r, err := route.New(dag.Router{Type: dag.FairCartesianRouter, Grid: []int{billion, 2}, Axis: new(1), Partitions: 1}, 2, 2*billion)
	require.NoError(t, err)
	require.EqualValues(t, 2*billion, r.Totals().Connections)
	require.Equal(t, []route.Link{{1, 0, billion + 1, 0}, {1, 0, billion + 3, 0}},
		slices.Collect(route.Links(r, route.Range{First: 1, Count: 1}, route.Range{First: billion, Count: 4})))
}

func TestABucketsOutputGoesToEveryTaskOfThatBucket(t *testing.T) {
	e := edge{dag.Router{Type: dag.BucketRouter, Partitions: 3, Buckets: []int{0, 2, 2}}, 2, 3}
	r, err := route.New(e.Router, e.sources, e.destinations)
	require.NoError(t, err)
	require.Equal(t, []route.Link{{0, 0, 0, 0}, {0, 2, 1, 0}, {0, 2, 2, 0}, {1, 0, 0, 1}, {1, 2, 1, 1}, {1, 2, 2, 1}}, enumerate(r, e))
}

// The recorded cases cover Route. This checks every other method, especially those that return
// ranges, against calling Route for every output and every destination.
func TestEveryMethodAgreesWithANaiveEnumeration(t *testing.T) {
	for name, generate := range generators {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			e := generate(t)
			r, err := route.New(e.Router, e.sources, e.destinations)
			require.NoError(t, err)
			checkRouter(t, r, e)
		}))
	}
}

func enumerate(r route.Router, e edge) (links []route.Link) {
	for s := range e.sources {
		for o := range r.Outputs(s) {
			for d := range e.destinations {
				if i, ok := r.Route(s, o, d); ok {
					links = append(links, route.Link{s, o, d, i})
				}
			}
		}
	}
	return links
}

func indexes(ranges ...route.Range) (all []int) {
	for _, r := range ranges {
		for i := r.First; i < r.End(); i++ {
			all = append(all, i)
		}
	}
	return all
}

// column returns the sorted, distinct values of one field of the links that keep accepts.
func column(links []route.Link, field int, keep func(route.Link) bool) (values []int) {
	for _, link := range links {
		if keep(link) {
			values = append(values, link[field])
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func checkRouter(t *rapid.T, r route.Router, e edge) {
	const source, output, destination, input = 0, 1, 2, 3
	links, totals := enumerate(r, e), r.Totals()
	require.EqualValues(t, len(links), totals.Connections)
	connections, _ := r.Explain("A", "B").Lookup("connections")
	require.Equal(t, totals.Connections, connections)

	var inputs []int
	for d := range e.destinations {
		inputs = append(inputs, r.Inputs(d))
		require.Equal(t, indexes(route.Range{Count: r.Inputs(d)}), column(links, input, func(l route.Link) bool { return l[destination] == d }))
	}
	if len(inputs) > 0 {
		require.Equal(t, route.Bounds{Min: slices.Min(inputs), Max: slices.Max(inputs)}, totals.Inputs)
	}
	for _, link := range links {
		require.Equal(t, link[source], r.RouteInputError(link[destination], link[input]))
	}
	for s := range e.sources {
		if outputs, fixed := route.FixedOutputs(e.Router); fixed {
			require.Equal(t, outputs, r.Outputs(s))
		}
		readers := column(links, destination, func(l route.Link) bool { return l[source] == s })
		require.Equal(t, readers, indexes(r.Destinations(s)...))
		require.Len(t, readers, r.Consumers(s))
		for d := range e.destinations {
			pair := func(l route.Link) bool { return l[source] == s && l[destination] == d }
			c := r.RouteComposite(s, d)
			require.Equal(t, column(links, input, pair), indexes(route.Range{First: c.FirstInput, Count: c.Count}))
			require.Equal(t, column(links, output, pair), indexes(route.Range{First: c.FirstOutput, Count: c.Count}))
			require.Equal(t, column(links, input, pair), indexes(r.RouteSourceFailed(s, d)...))
		}
	}

	window := func(name string, tasks int) route.Range {
		return route.Range{First: count.Draw(t, name), Count: rapid.IntRange(0, 30).Draw(t, name)}.Intersect(route.Range{Count: tasks})
	}
	all, sources, destinations := route.Range{Count: e.sources}, window("from", e.sources), window("to", e.destinations)
	require.ElementsMatch(t, links, slices.Collect(route.Links(r, all, route.Range{Count: e.destinations})))
	inside := slices.DeleteFunc(links, func(l route.Link) bool {
		return !sources.Contains(l[source]) || !destinations.Contains(l[destination])
	})
	require.ElementsMatch(t, inside, slices.Collect(route.Links(r, sources, destinations)))
}
