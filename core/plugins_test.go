package core_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/examples"
)

// resizer gives its vertex a fixed number of tasks when it starts.
type resizer struct {
	manager.Base
	tasks int
}

func (r *resizer) Initialize(c manager.Context) error {
	r.Context = c
	return c.AnnounceReconfiguration()
}

func (r *resizer) OnVertexStarted() error {
	if err := r.Context.Reconfigure(manager.Reconfiguration{Parallelism: r.tasks}); err != nil {
		return err
	}
	return r.Context.Schedule(0, 1)
}

func TestAnEdgeIsEnumeratedOnceForEachPairOfCounts(t *testing.T) {
	var enumerated []int
	engine := core.New(core.Options{
		Routers: map[string]route.Plugin{"round-robin": func(e route.Edge) (route.Rule, error) {
			enumerated = append(enumerated, e.Destinations)
			assert.Equal(t, map[string]any{"note": "hello"}, e.Payload)
			return roundRobin{e}, nil
		}},
		Managers: map[string]manager.Plugin{"resize": func(payload map[string]any) (manager.Manager, error) {
			tasks, err := payload["tasks"].(json.Number).Int64()
			return &resizer{tasks: int(tasks)}, err
		}},
	})
	run, err := engine.Run(t.Context(), core.RunRequest{Document: core.Text(`
vertices: [{name: A, parallelism: 5}, {name: B, parallelism: 4, manager: {plugin: resize, payload: {tasks: 2}}}]
edges: [{from: A, to: B, movement: custom, router: {plugin: round-robin, payload: {note: hello}}}]`)})
	require.NoError(t, err)
	assert.Equal(t, core.Succeeded, run.State, run.Diagnostics)
	assert.Equal(t, []int{4, 2}, enumerated)
}

func example(t testing.TB, name string) string {
	text, err := fs.ReadFile(examples.FS, name)
	require.NoError(t, err)
	return string(text)
}

func TestTheScriptedExamples(t *testing.T) {
	engine := core.New(core.Options{})
	check, err := engine.Check(t.Context(), core.CheckRequest{Document: core.Text(example(t, "range-merge.yaml"))})
	require.NoError(t, err)
	assert.True(t, check.Sound, check.Diagnostics)

	run, err := engine.Run(t.Context(), core.RunRequest{Document: core.Text(example(t, "own-manager.yaml"))})
	require.NoError(t, err)
	assert.Equal(t, 3, run.Vertices[1].Parallelism, "300 MB in shares of 100 MB")
	assert.Equal(t, run.Edges[0].Written, run.Edges[0].Read)
}

func TestEachKeyThatTakesStarlarkCountsAsAScript(t *testing.T) {
	for file, want := range map[string]bool{
		"vertices: [{name: A, manager: {script: x}}]":                                                true,
		"vertices: [{name: A, operators: [{filter: x}]}]":                                            true,
		"vertices: [{name: A, operators: [{map: x}]}]":                                               true,
		"vertices: [{name: A, operators: [{flatMap: x}]}]":                                           true,
		"vertices: [{name: A}]\nedges: [{from: A, to: A, movement: custom, router: {script: x}}]":    true,
		"vertices: [{name: A}]\nedges: [{from: A, to: A, movement: custom, partition: {script: x}}]": true,
		"vertices: [{name: A, operators: [{limit: 1}]}]":                                             false,
	} {
		assert.Equal(t, want, core.New(core.Options{}).HoldsScript(core.Text(file)), file)
	}
}

func TestRouteTakesAScript(t *testing.T) {
	const script = `def outputs(e, s): return 1\ndef inputs(e, d): return 1\ndef route(e, s, o, d): return 0 if s + d == e.payload['sum'] else None`
	reply := core.New(core.Options{}).Call(t.Context(),
		[]byte(`{"op": "route", "input": {"sources": 2, "destinations": 2, "router": {"payload": {"sum": 1}, "script": "`+script+`"}}}`))
	assert.JSONEq(t, `{"result": {"outputs": [1, 1], "inputs": [1, 1], "consumers": [1, 1], "links": [[0, 0, 1, 0], [1, 0, 0, 0]], "blame": [[1], [0]]}}`, string(reply))
}

func TestScriptedRoutersShareALimit(t *testing.T) {
	// Each edge takes 10 + 10 calls for its counts, 100 for its routes and 100 for blame.
	fan := func(edges int, route string) core.Document {
		script := `def outputs(e, s): return 1\ndef inputs(e, d): return e.sources\ndef route(e, s, o, d): return ` + route
		var vertices, arcs strings.Builder
		for i := range edges {
			fmt.Fprintf(&vertices, "- {name: B%d, parallelism: 10}\n", i)
			fmt.Fprintf(&arcs, "- {from: A, to: B%d, movement: custom, router: {script: \"%s\"}}\n", i, script)
		}
		return core.Text("edges:\n" + arcs.String() + "vertices:\n- {name: A, parallelism: 10}\n" + vertices.String())
	}
	engine := core.New(core.Options{Limits: core.Limits{RouterCalls: 220}})
	run, err := engine.Run(t.Context(), core.RunRequest{Document: fan(10, "s")})
	require.NoError(t, err)
	assert.Equal(t, core.Succeeded, run.State)

	_, err = engine.Run(t.Context(), core.RunRequest{Document: fan(30, "s")})
	problems := diag.From(err, "", "")
	require.Len(t, problems, 1)
	assert.Equal(t, diag.CodeLimit, problems[0].Code)
	assert.Contains(t, problems[0].Message, "2,200 times in all")
	assert.Equal(t, 12, problems[0].Range.Start.Line, "the eleventh edge")

	run, err = engine.Run(t.Context(), core.RunRequest{Document: fan(30, "-1")})
	require.NoError(t, err)
	assert.Len(t, run.Diagnostics, 10, "routers that fail are not all tried")
}

// BenchmarkScriptedEdge enumerates an edge that needs almost the maximum number of calls.
func BenchmarkScriptedEdge(b *testing.B) {
	file := core.Text(strings.NewReplacer("parallelism: 5", "parallelism: 990", "parallelism: 3", "parallelism: 660").Replace(example(b, "range-merge.yaml")))
	for b.Loop() {
		_, err := core.New(core.Options{}).Plan(b.Context(), file)
		require.NoError(b, err)
	}
}
