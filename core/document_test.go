package core_test

import (
	"encoding/json"
	"io/fs"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
	"github.com/biplane-dag/biplane/examples"
)

func typedPair() *dag.DAG {
	return &dag.DAG{
		Vertices: []dag.Vertex{{Name: "A", Parallelism: new(3)}, {Name: "B", Parallelism: new(2)}},
		Edges:    []dag.Edge{{From: "A", To: "B", Movement: dag.ScatterGather}},
	}
}

var positions = regexp.MustCompile(`,"range":\{"start":\{[^}]*\},"end":\{[^}]*\}\}|,"edits":\[.*?"\}\]`)

func TestATypedDAGPlansAndRunsAsItsFileDoes(t *testing.T) {
	names, err := fs.Glob(examples.FS, "*.yaml")
	require.NoError(t, err)
	engine := core.New(core.Options{})
	answers := func(d core.Document) string {
		plan, err := engine.Plan(t.Context(), d)
		require.NoError(t, err)
		run, err := engine.Run(t.Context(), core.RunRequest{Document: d, Brief: true})
		require.NoError(t, err)
		data, err := json.Marshal([]any{plan, run})
		require.NoError(t, err)
		return positions.ReplaceAllString(string(data), "")
	}
	for _, name := range names {
		if text := example(t, name); !strings.Contains(text, "kind: Pipeline") {
			file, err := dagfile.Read(text, dagfile.Limits{})
			require.NoError(t, err)
			assert.Equal(t, answers(core.Text(text)), answers(core.FromDAG(file.DAG)), name)
		}
	}
}

func TestFromDAGTakesACopy(t *testing.T) {
	engine, d := core.New(core.Options{}), typedPair()
	before := core.FromDAG(d)
	*d.Vertices[1].Parallelism = 5
	for connections, document := range map[int64]core.Document{6: before, 15: core.FromDAG(d)} {
		plan, err := engine.Plan(t.Context(), document)
		require.NoError(t, err)
		assert.Equal(t, connections, plan.Connections.Int64())
	}
}

func TestBindingAFileLeavesATypedDAGAsItWas(t *testing.T) {
	engine := core.New(core.Options{})
	document := core.FromDAG(&dag.DAG{Inputs: []dag.Input{{Name: "in"}}, Vertices: []dag.Vertex{{Name: "A", Input: "in"}}})
	for name, columns := range map[string][]string{"a.csv": {"x", "y"}, "a.txt": {"line"}} {
		document.Inputs = map[string]core.Binding{"in": {Name: name, Text: new("x,y\n1,2\n")}}
		plan, err := engine.Plan(t.Context(), document)
		require.NoError(t, err)
		assert.Equal(t, columns, plan.Vertices[0].Columns)
	}
}

func TestATypedDAGIsCheckedAsAFileIs(t *testing.T) {
	for _, c := range []struct {
		code   string
		path   diag.Path
		change func(*dag.DAG)
	}{
		{"bad-value", "/edges/0/movement", func(d *dag.DAG) { d.Edges[0].Movement = "" }},
		{"bad-value", "/edges/0/durability", func(d *dag.DAG) { d.Edges[0].Durability = "FOREVER" }},
		{"bad-value", "/vertices/0/outputBytes", func(d *dag.DAG) { d.Vertices[0].OutputBytes = -1 }},
		{"bad-value", "/inputs/0/generate/hot", func(d *dag.DAG) { d.Inputs = []dag.Input{{Name: "in", Generate: &dag.Generator{Hot: math.NaN()}}} }},
		{"bad-value", "/edges/0/router/payload", func(d *dag.DAG) {
			d.Edges[0].Router = &dag.Router{Plugin: dag.Plugin{Payload: map[string]any{"f": func() {}}}}
		}},
		{"unknown-version", "/version", func(d *dag.DAG) { d.Version = 2 }},
		{"limit", "/vertices/2000", func(d *dag.DAG) { d.Vertices = make([]dag.Vertex, 2001) }},
		{"one-to-one-mismatch", "/edges/0", func(d *dag.DAG) { d.Edges[0].Movement = dag.OneToOne }},
		{"empty-dag", "/vertices", func(d *dag.DAG) { *d = dag.DAG{} }},
	} {
		d := typedPair()
		c.change(d)
		_, err := core.New(core.Options{}).Plan(t.Context(), core.FromDAG(d))
		var problem *diag.Error
		require.ErrorAs(t, err, &problem, c.path)
		assert.Equal(t, c.code, problem.Code, c.path)
		assert.Equal(t, c.path, problem.Diagnostics[0].Path)
	}
}

func TestLinksWithoutWindowsListsEveryEdge(t *testing.T) {
	d := typedPair()
	d.Vertices = append(d.Vertices, dag.Vertex{Name: "C"})
	d.Edges = append(d.Edges, dag.Edge{From: "B", To: "C", Movement: dag.OneToOne})
	request := core.LinksRequest{Document: core.FromDAG(d)}
	links, err := core.New(core.Options{}).Links(t.Context(), request)
	require.NoError(t, err)
	require.Len(t, links.Links, 2)
	assert.Equal(t, []int{6, 2}, []int{len(links.Links[0]), len(links.Links[1])})

	_, err = core.New(core.Options{Limits: core.Limits{Links: 7}}).Links(t.Context(), request)
	assert.ErrorContains(t, err, "7 links")
}

func TestASummaryMarksItsTotals(t *testing.T) {
	engine := core.New(core.Options{})
	plan, err := engine.Plan(t.Context(), core.FromDAG(typedPair()))
	require.NoError(t, err)
	assert.Equal(t, []core.SummaryPart{
		{Text: "You write one edge. Tez makes "}, {Text: "6", Total: "connections"}, {Text: " connections."},
	}, plan.SummaryParts)

	document := core.PipelineDocument{Text: new(example(t, "even-odd-sum.yaml"))}
	pipeline, err := engine.Pipeline(t.Context(), document)
	require.NoError(t, err)
	assert.Contains(t, pipeline.SummaryParts, core.SummaryPart{Text: strconv.Itoa(len(pipeline.Buffers)), Total: "buffers"})
	assert.Contains(t, pipeline.SummaryParts, core.SummaryPart{Text: strconv.Itoa(len(pipeline.Buckets)), Total: "buckets"})

	document.Mask.Vertices = []string{pipeline.Vertices[0].Name}
	pipeline, err = engine.Pipeline(t.Context(), document)
	require.NoError(t, err)
	assert.Empty(t, pipeline.SummaryParts)
}
