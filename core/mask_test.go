package core_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
)

func askMasked(t *testing.T, engine *core.Engine, op, text, mask, rest string) string {
	t.Helper()
	quoted, err := json.Marshal(text)
	require.NoError(t, err)
	return string(engine.Call(t.Context(), fmt.Appendf(nil, `{"op":%q,"input":{"text":%s,"mask":%s%s}}`, op, quoted, mask, rest)))
}

// drawMaskedDAG draws a DAG downstream of the vertex V0, with %d for the number that sets V0's task count.
func drawMaskedDAG(t *rapid.T) (text string, vertices int) {
	vertices = rapid.IntRange(2, 5).Draw(t, "vertices")
	text = rapid.SampledFrom([]string{"", "cluster: {slots: 4}\n"}).Draw(t, "cluster") +
		rapid.SampledFrom([]string{"", "faults: [{vertex: V0, task: 1, fail: 1}]\n", "faults: [{vertex: V0, task: 1, fail: 9}]\n"}).Draw(t, "faults") +
		rapid.SampledFrom([]string{
			"vertices:\n- {name: V0, outputBytes: 100MB, parallelism: %d}\n",
			"inputs: [{name: logs, files: [{size: 9GB}]}]\nvertices:\n" +
				"- {name: V0, outputBytes: 100MB, input: logs, settings: {tez.grouping.max-size: 9GB, tez.grouping.split-count: %d}}\n",
		}).Draw(t, "root")
	var edges strings.Builder
	for i := 1; i < vertices; i++ {
		kind := rapid.SampledFrom([][2]string{
			{"scatter-gather", "parallelism: 3"},
			{"broadcast", "parallelism: 2"},
			{"one-to-one", "parallelism: -1"},
			{"scatter-gather", "reducer: {count: 4}"},
			{"scatter-gather", "parallelism: 40, settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}"},
		}).Draw(t, "kind")
		text += fmt.Sprintf("- {name: V%d, outputBytes: 50MB, %s}\n", i, kind[1])
		fmt.Fprintf(&edges, "- {from: V%d, to: V%d, movement: %s}\n", rapid.IntRange(0, i-1).Draw(t, "source"), i, kind[0])
	}
	return text + "edges:\n" + edges.String(), vertices
}

// Whatever a mask lets through must be the same for two DAGs that differ only in what it hides.
func TestAHiddenTaskCountLeavesNoTrace(t *testing.T) {
	engine := core.New(core.Options{})
	rapid.Check(t, func(r *rapid.T) {
		dag, vertices := drawMaskedDAG(r)
		few, many := rapid.IntRange(2, 4).Draw(r, "few"), rapid.IntRange(7, 9).Draw(r, "many")
		answer := func(tasks int, op, mask, rest string) string {
			return askMasked(t, engine, op, fmt.Sprintf(dag, tasks), mask, rest)
		}
		arguments := map[string][]string{
			"export": {`,"to":"json"`, `,"to":"dot"`, `,"to":"text"`, `,"to":"tez"`},
			"trace":  {`,"buckets":4,"from":1500,"status":true`},
		}
		for i := range vertices {
			vertex := fmt.Sprintf(`,"vertex":"V%d"`, i)
			arguments["task"] = append(arguments["task"], vertex, vertex+`,"task":5`)
			arguments["splits"] = append(arguments["splits"], vertex, vertex+`,"trace":{"groups":{"count":2}}`)
			arguments["records"] = append(arguments["records"], vertex)
			arguments["links"] = append(arguments["links"], fmt.Sprintf(`,"windows":[{"edge":%d}]`, i))
		}
		const mask = `{"vertices":["V0"]}`
		for _, op := range core.Operations() {
			if op.MaskPolicy() == core.TakesNoMask {
				continue
			}
			for _, rest := range append(arguments[op.Name], "") {
				require.Equal(r, answer(few, op.Name, mask, rest), answer(many, op.Name, mask, rest), op.Name+rest)
			}
		}
		require.Contains(r, answer(few, "plan", mask, ""), `"result"`)
		for _, op := range []string{"plan", "run"} {
			require.NotEqual(r, answer(few, op, "{}", ""), answer(many, op, "{}", ""), "the cache must not keep a masked answer")
		}
	})
}

func TestOnlyWhatFollowsFromAHiddenCountIsHiddenWithIt(t *testing.T) {
	document := core.Text(`
vertices:
  - {name: A, parallelism: 7}
  - {name: B, parallelism: 3}
  - {name: Follower}
  - {name: Fixed, parallelism: 5}
  - {name: Product, manager: {type: cartesian}}
edges:
  - {from: A, to: Follower, movement: one-to-one}
  - {from: Follower, to: Fixed, movement: scatter-gather}
  - {from: A, to: Product, movement: custom, router: {type: cartesian}}
  - {from: B, to: Product, movement: custom, router: {type: cartesian}}`)
	document.Mask.Vertices = []string{"A"}
	plan, err := core.New(core.Options{}).Plan(t.Context(), document)
	require.NoError(t, err)
	counts := map[string]int{}
	for _, v := range plan.Vertices {
		counts[v.Name] = v.Parallelism
	}
	assert.Equal(t, map[string]int{"A": -1, "B": 3, "Follower": -1, "Fixed": 5, "Product": -1}, counts)
}

func TestTheRouterOfAHiddenEdgeIsNotChecked(t *testing.T) {
	const dag = `
vertices: [{name: A, parallelism: 3}, {name: B, parallelism: 2}]
edges: [{from: A, to: B, movement: custom, router: {script: "x = 1"}}]`
	engine := core.New(core.Options{})
	assert.Contains(t, askMasked(t, engine, "check", dag, "{}", ""), `"result"`)
	assert.Contains(t, askMasked(t, engine, "check", dag, `{"vertices":["B"]}`, ""), `"code":"masked"`)
}

func TestAnErrorKeepsItsNamesAndLosesAHiddenCount(t *testing.T) {
	const dag = `
vertices:
  - {name: Map 1, parallelism: 7, outputBytes: 100MiB}
  - {name: Reducer 2, parallelism: 40, settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}}
  - {name: Map 3, parallelism: 40}
  - {name: Join, parallelism: 40}
edges:
  - {from: Map 1, to: Reducer 2, movement: scatter-gather}
  - {from: Reducer 2, to: Join, movement: one-to-one}
  - {from: Map 3, to: Join, movement: one-to-one}`
	failure := func(hidden ...string) string {
		document := core.Text(dag)
		document.Mask.Vertices = hidden
		run, err := core.New(core.Options{}).Run(t.Context(), core.RunRequest{Document: document})
		require.NoError(t, err)
		require.Equal(t, core.Failed, run.State)
		return run.Diagnostics[0].Message + run.Diagnostics[0].Upstream
	}
	assert.Regexp(t, `\b8\b`, failure())
	assert.Contains(t, failure("Reducer 2"), "Reducer 2")
	assert.NotRegexp(t, `\b8\b`, failure("Reducer 2"))
}

func TestAHiddenEdgeHidesItsCountsAndNoOthers(t *testing.T) {
	const dag = `
vertices: [{name: A, parallelism: 23}, {name: B, parallelism: 19}, {name: C, parallelism: 2}]
edges: [{from: A, to: B, movement: scatter-gather}, {from: B, to: C, movement: broadcast}]`
	engine, open := core.New(core.Options{}), core.Text(dag)
	masked := open
	masked.Mask = core.Mask{Edges: []core.MaskedEdge{{From: "A", To: "B"}}}

	plan, err := engine.Plan(t.Context(), masked)
	require.NoError(t, err)
	assert.Equal(t, []int64{-1, 38}, []int64{plan.Edges[0].Connections, plan.Edges[1].Connections})

	task, err := engine.Task(t.Context(), core.TaskRequest{Document: masked, Vertex: "B"})
	require.NoError(t, err)
	assert.Equal(t, []int{-1, 1}, []int{task.Inputs[0].PhysicalEdgeCount, task.Outputs[0].PhysicalEdgeCount})
	assert.Empty(t, task.Inputs[0].Reads)

	links, err := engine.Links(t.Context(), core.LinksRequest{Document: masked, Windows: []core.EdgeWindow{{Edge: 0}, {Edge: 1}}})
	require.NoError(t, err)
	assert.Equal(t, []int{0, 38}, []int{len(links.Links[0]), len(links.Links[1])})

	const mask = `{"edges":[{"from":"A","to":"B"}]}`
	for _, op := range []string{"plan", "run"} {
		assert.Regexp(t, `\b437\b`, askMasked(t, engine, op, dag, "{}", ""), op)
		assert.NotRegexp(t, `\b(437|475)\b`, askMasked(t, engine, op, dag, mask, ""), op)
	}
	assert.Contains(t, askMasked(t, engine, "run", dag, mask, ""), `"events":{"A":-1}`)

	trace, err := engine.Trace(t.Context(), core.TraceRequest{Document: masked})
	require.NoError(t, err)
	assert.Empty(t, trace.Attempts)
	require.Len(t, trace.Events, 1)
	assert.Contains(t, trace.Events[0].Text, "hidden")
}
