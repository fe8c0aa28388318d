package core_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/route"
)

const autoParallelDAG = `
vertices:
  - {name: Map, parallelism: 10, outputBytes: 160MiB}
  - {name: Reduce, parallelism: 100, settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}}
  - {name: Store, parallelism: 100}
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
  - {from: Reduce, to: Store, movement: one-to-one}
`

func TestPlanAtReflectsReconfigurations(t *testing.T) {
	e, d, ctx := core.New(core.Options{}), core.Text(autoParallelDAG), t.Context()
	ran, err := e.Run(ctx, core.RunRequest{Document: d})
	require.NoError(t, err)
	decisions, err := e.Trace(ctx, core.TraceRequest{Document: d, TraceWindow: core.TraceWindow{Decisions: true}})
	require.NoError(t, err)
	planAt := func(time int64) *core.Plan {
		d.At = &time
		p, err := e.Plan(ctx, d)
		require.NoError(t, err)
		return p
	}
	decided := decisions.Events[0].Time

	after := planAt(decided)
	for i, v := range after.Vertices {
		assert.Equal(t, ran.Vertices[i].Parallelism, v.Parallelism)
		assert.False(t, v.Dynamic)
	}
	for i, edge := range after.Edges {
		assert.Equal(t, ran.Edges[i].Connections, edge.Connections)
		assert.Equal(t, ran.Edges[i].Class, edge.Class)
	}
	spec, err := e.Task(ctx, core.TaskRequest{Document: d, Vertex: "Reduce", Task: 16})
	require.NoError(t, err)
	assert.Equal(t, "Reduce.16 reads outputs 96–99 of Map.0–Map.9", spec.Inputs[0].Summary)
	links, err := e.Links(ctx, core.LinksRequest{Document: d, Windows: []core.EdgeWindow{{Edge: 1}}})
	require.NoError(t, err)
	assert.Len(t, links.Links[0], 17)

	assert.Equal(t, 100, planAt(decided - 1).Vertices[1].Parallelism)

	d.Mask = core.Mask{Vertices: []string{"Reduce"}}
	_, err = e.Plan(ctx, d)
	assert.ErrorContains(t, err, "hidden until you answer")

	d.At = new(int64(-1))
	_, err = e.Plan(ctx, d)
	assert.ErrorContains(t, err, "0 or more")
}

func TestTraceByContainerAndNeighbours(t *testing.T) {
	e, d := core.New(core.Options{}), core.Text("cluster: {slots: 2}\nvertices: [{name: A, parallelism: 6}]")
	trace := func(w core.TraceWindow) *core.Trace {
		got, err := e.Trace(t.Context(), core.TraceRequest{Document: d, TraceWindow: w})
		require.NoError(t, err)
		return got
	}
	second := core.TraceWindow{Containers: &route.Range{First: 2, Count: 1}}
	assert.Equal(t, 2, trace(second).Containers)
	assert.Len(t, trace(second).Attempts, 3)

	now := core.TraceWindow{From: 1500, To: new(int64(1500)), Neighbours: true}
	assert.Equal(t, &core.Neighbours{Before: 1000, After: 2000}, trace(now).Neighbours)
	now.Decisions = true
	assert.Equal(t, &core.Neighbours{Before: 0, After: 2500}, trace(now).Neighbours)

	d.Mask = core.Mask{Edges: []core.MaskedEdge{{From: "A", To: "B"}}}
	assert.Nil(t, trace(now).Neighbours)
	assert.Zero(t, trace(second).Containers)
}

func TestEngineReportsProgress(t *testing.T) {
	var reported [][2]int
	e := core.New(core.Options{Progress: func(completed, tasks int) { reported = append(reported, [2]int{completed, tasks}) }})
	d := core.Text("vertices: [{name: A, parallelism: 2}]")
	_, err := e.Run(t.Context(), core.RunRequest{Document: d})
	require.NoError(t, err)
	assert.Equal(t, [][2]int{{1, 2}, {2, 2}}, reported)
}

func TestInputsNeedNoPlan(t *testing.T) {
	got, err := core.New(core.Options{}).Inputs(t.Context(), core.Text("inputs: [{name: a, format: csv}]\nvertices: [{name: A, input: a}]"))
	require.NoError(t, err)
	assert.Equal(t, []string{"a"}, got.Names)
}

func TestEditRejectsTwoActions(t *testing.T) {
	r := core.EditRequest{Text: autoParallelDAG, Path: "/edges", Append: json.RawMessage("1"), Remove: true}
	_, err := core.Edit(core.New(core.Options{}), t.Context(), r)
	assert.ErrorContains(t, err, "only one of")
}
