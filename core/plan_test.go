package core_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func TestEdgeSummaryShowsOnlySourcesTimesDestinations(t *testing.T) {
	const roundRobin = `
def outputs(e, s): return 1
def inputs(e, d): return e.sources // e.destinations
def route(e, s, o, d): return s // e.destinations if s % e.destinations == d else None
`
	for _, c := range []struct {
		sources, destinations int
		edge, want            string
	}{
		{6, 2, "movement: scatter-gather", "6 × 2 = 12 connections"},
		{6, 2, "movement: broadcast", "6 × 2 = 12 connections"},
		{3, 3, "movement: one-to-one", "3 connections"},
		{2, 6, "movement: custom, router: {type: cartesian, grid: [2, 3], axis: 0}", "2 × 6 = 12 connections"},
		{6, 2, "movement: custom, router: {type: range, partitions: 4, range: 2}", "24 connections"},
		{6, 2, fmt.Sprintf("movement: custom, router: {script: %q}", roundRobin), "6 connections"},
	} {
		text := fmt.Sprintf("vertices: [{name: A, parallelism: %d}, {name: B, parallelism: %d}]\nedges: [{from: A, to: B, %s}]",
			c.sources, c.destinations, c.edge)
		plan, err := core.New(core.Options{}).Plan(t.Context(), core.Document{Text: &text})
		require.NoError(t, err, c.edge)
		require.Equal(t, c.want, plan.Edges[0].Summary, c.edge)
	}
}

func TestWeights(t *testing.T) {
	const text = `
vertices:
  - {name: A, parallelism: 1000}
  - {name: B, parallelism: 150}
  - {name: C, parallelism: 20}
  - {name: D, parallelism: 2}
  - {name: E, parallelism: 1}
edges:
  - {from: A, to: B, movement: scatter-gather}
  - {from: B, to: C, movement: scatter-gather}
  - {from: C, to: D, movement: scatter-gather}
  - {from: D, to: E, movement: scatter-gather}
`
	weightsOf := func(mask string) (vertices, edges []int) {
		var answer struct{ Result core.Plan }
		reply := askMasked(t, core.New(core.Options{}), "plan", text, mask, "")
		require.NoError(t, json.Unmarshal([]byte(reply), &answer))
		for _, v := range answer.Result.Vertices {
			vertices = append(vertices, v.Weight)
		}
		for _, e := range answer.Result.Edges {
			edges = append(edges, e.Weight)
		}
		return vertices, edges
	}

	vertices, edges := weightsOf("{}")
	require.Equal(t, []int{2, 1, 0, 0, 0}, vertices)
	require.Equal(t, []int{2, 0, 0, 0}, edges)

	// A hidden count has no weight, and the others are weighed as if it were not there.
	vertices, edges = weightsOf(`{"vertices": ["A"]}`)
	require.Equal(t, []int{0, 2, 1, 0, 0}, vertices)
	require.Equal(t, []int{0, 2, 0, 0}, edges)
}
