package core_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
)

func document(t require.TestingT, d dag.DAG) core.Document {
	data, err := json.Marshal(d)
	require.NoError(t, err)
	return core.Document{DAG: data}
}

// randomDAG draws a valid DAG that can recover from all its faults. Its vertices are in topological order.
func randomDAG(t *rapid.T, autoParallel bool) dag.DAG {
	d := dag.DAG{Settings: dag.Settings{"tez.am.task.max.failed.attempts": "10"}}
	for i := range rapid.IntRange(1, 5).Draw(t, "vertices") {
		v := dag.Vertex{
			Name: fmt.Sprint("V", i), Parallelism: new(rapid.IntRange(1, 8).Draw(t, "tasks")),
			OutputBytes: dag.Bytes(rapid.IntRange(0, 200e6).Draw(t, "bytes")),
		}
		if autoParallel && rapid.Bool().Draw(t, "auto") {
			v.Settings = dag.Settings{"tez.shuffle-vertex-manager.enable.auto-parallel": "true"}
		}
		movements := []dag.Movement{"", dag.Broadcast, dag.ScatterGather, dag.ScatterGather, dag.OneToOne}
		for _, source := range d.Vertices {
			movement := rapid.SampledFrom(movements).Draw(t, "movement")
			if movement == dag.OneToOne {
				v.Parallelism, movements = nil, movements[:len(movements)-1]
			}
			if movement != "" {
				d.Edges = append(d.Edges, dag.Edge{From: source.Name, To: v.Name, Movement: movement})
			}
		}
		if rapid.Bool().Draw(t, "faulty") {
			d.Faults = append(d.Faults, dag.Fault{
				Vertex: v.Name, Task: rapid.IntRange(0, 2).Draw(t, "task"),
				Fail: rapid.IntRange(0, 2).Draw(t, "fail"), LoseOutput: rapid.Bool().Draw(t, "lose"),
			})
		}
		d.Vertices = append(d.Vertices, v)
	}
	if rapid.Bool().Draw(t, "clustered") {
		d.Cluster = &dag.Cluster{Slots: rapid.IntRange(1, 9).Draw(t, "slots"), Nodes: 3, Racks: 2}
		d.Faults = append(d.Faults,
			dag.Fault{Node: "n2", LostAt: new(dag.Seconds(rapid.IntRange(0, 30).Draw(t, "lost at")))},
			dag.Fault{Node: "n3", Slow: 2})
	}
	return d
}

func TestEachTaskReceivesOneEventForEachOfItsLinks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		engine, d := core.New(core.Options{}), document(t, randomDAG(t, false))
		run, err := engine.Run(t.Context(), core.RunRequest{Document: d})
		require.NoError(t, err)
		require.Equal(t, core.Succeeded, run.State, run.Diagnostics)

		for i, e := range run.Edges {
			links, err := engine.Links(t.Context(), core.LinksRequest{Document: d, Windows: []core.EdgeWindow{{Edge: i}}})
			require.NoError(t, err)
			tasks := run.Vertices[slices.IndexFunc(run.Vertices, func(v core.RunVertex) bool { return v.Name == e.To })].Tasks
			naive := make([]int, len(tasks))
			for _, link := range links.Links[0] {
				naive[link[2]]++
			}
			for task, want := range naive {
				require.Equal(t, want, tasks[task].Events[e.From])
			}
			if e.Class != "BroadcastEdgeManager" {
				require.Equal(t, e.Written, e.Read, "each byte moves once")
			}
		}
	})
}

func TestRunsSurviveTheirFaultsOnAnyNumberOfSlots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		engine, source := core.New(core.Options{}), randomDAG(t, true)
		d := document(t, source)
		run, err := engine.Run(t.Context(), core.RunRequest{Document: d})
		require.NoError(t, err)
		require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
		again, err := core.New(core.Options{}).Run(t.Context(), core.RunRequest{Document: d})
		require.NoError(t, err)
		require.Equal(t, run, again)

		trace, err := engine.Trace(t.Context(), core.TraceRequest{Document: d, TraceWindow: core.TraceWindow{Limit: 100_000}})
		require.NoError(t, err)
		require.True(t, slices.IsSortedFunc(trace.Events, func(a, b core.Event) int { return int(a.Time - b.Time) }))
		for _, a := range trace.Attempts {
			require.True(t, slices.IsSorted([]int64{a.Scheduled, a.Launched, a.Ready, a.Ended, run.Duration}), a)
			busy, shared := 0, 0
			for _, other := range trace.Attempts {
				if other.Launched <= a.Launched && a.Launched < other.Ended {
					busy++
					if other.Container == a.Container && a.Launched < a.Ended {
						shared++
					}
				}
			}
			require.LessOrEqual(t, shared, 1, "a container runs one attempt at a time")
			if source.Cluster != nil {
				require.LessOrEqual(t, busy, source.Cluster.Slots)
			}
		}
	})
}
