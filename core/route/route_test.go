package route_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/route"
)

// An edge is a router's description with task counts that suit it.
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
}

// The recorded cases pin Route. This holds every other answer, and above all those in ranges,
// against asking Route about every output and every destination.
func TestEveryAnswerAgreesWithANaiveEnumeration(t *testing.T) {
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
