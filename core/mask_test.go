package core_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func askMasked(t *testing.T, engine *core.Engine, op, text, mask, rest string) string {
	t.Helper()
	quoted, err := json.Marshal(text)
	require.NoError(t, err)
	return string(engine.Call(t.Context(), fmt.Appendf(nil, `{"op":%q,"input":{"text":%s,"mask":%s%s}}`, op, quoted, mask, rest)))
}

// Whatever a mask lets through must be the same for two DAGs that differ only in what it hides.
func TestAHiddenTaskCountLeavesNoTrace(t *testing.T) {
	const dag = "vertices: [{name: A, parallelism: 3}, {name: B, parallelism: %d}]\nedges: [{from: A, to: B, movement: scatter-gather}]"
	engine := core.New(core.Options{})
	for _, request := range [][2]string{
		{"plan", ""},
		{"task", `,"vertex":"A","task":0`},
		{"task", `,"vertex":"B","task":5`},
		{"links", `,"windows":[{"edge":0}]`},
		{"run", ""},
		{"trace", `,"buckets":4`},
	} {
		answer := func(tasks int, mask string) string {
			return askMasked(t, engine, request[0], fmt.Sprintf(dag, tasks), mask, request[1])
		}
		const mask = `{"vertices":["B"]}`
		assert.Equal(t, answer(4, mask), answer(7, mask), request)
		assert.NotEqual(t, answer(4, "{}"), answer(7, "{}"), "the mask must not stay in the engine's memory: %s", request)
	}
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
	assert.Len(t, trace.Attempts, 23+19+2)
	require.Len(t, trace.Events, 1)
	assert.Contains(t, trace.Events[0].Text, "hidden")
}
