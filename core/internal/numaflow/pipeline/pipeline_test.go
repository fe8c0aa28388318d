package pipeline

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/vectors"
)

func planText(text string) (*Plan, error) {
	file, err := Read(text, Bounds{Vertices: 100, Edges: 1000, Partitions: 1000})
	if err != nil {
		return nil, err
	}
	return file.Plan("")
}

func TestDefaultsAreResolved(t *testing.T) {
	p, err := planText(`
kind: Pipeline
metadata: {name: p}
spec:
  limits: {readBatchSize: 10, bufferMaxLength: 100}
  watermark: {maxDelay: 1m30s, idleSource: {threshold: 5s, incrementBy: 3s}}
  vertices:
    - name: in
      source: {generator: {keyCount: 2}}
      metadata: {annotations: {biplane/note: hello, other: thing}}
    - name: sum
      limits: {readBatchSize: 3, bufferUsageLimit: 50, readTimeout: 20ms}
      udf:
        groupBy:
          window: {sliding: {length: 1m, slide: 10s, timeout: 1s}}
          allowedLateness: 2s
          storage: {emptyDir: {}}
    - {name: out, sink: {}, ordered: {enabled: true}, limits: {concurrency: 7}}
  edges: [{from: in, to: sum}, {from: sum, to: out}]
`)
	require.NoError(t, err)
	require.Empty(t, p.Diagnostics)
	in, sum, out := p.Vertices[0], p.Vertices[1], p.Vertices[2]
	assert.Equal(t, Watermark{MaxDelay: 90_000, IdleSource: &IdleSource{Threshold: 5000, IncrementBy: 3000}}, p.Watermark)
	assert.Equal(t, &Generator{RPU: 5, Duration: 1000, KeyCount: 2, MsgSize: 8}, in.Generator)
	assert.Equal(t, Annotations{{"note", "hello", "/spec/vertices/0/metadata/annotations/biplane~1note"}}, in.Annotations)
	assert.Equal(t, Limits{BufferMaxLength: 100, BufferUsageLimit: 80, ReadBatchSize: 10, ReadTimeout: 1000, Concurrency: 10}, in.Limits)
	assert.Equal(t, Limits{BufferMaxLength: 100, BufferUsageLimit: 50, ReadBatchSize: 3, ReadTimeout: 20, Concurrency: 10}, sum.Limits)
	assert.Equal(t, &GroupBy{Window: Sliding, Length: 60_000, Slide: 10_000, AllowedLateness: 2000}, sum.GroupBy)
	assert.Equal(t, [][]int{{0}, {1}}, [][]int{sum.In, sum.Out})
	assert.EqualValues(t, 1, out.Limits.Concurrency)
}

func TestConditions(t *testing.T) {
	messages := [][]string{nil, {"a"}, {"b", "a"}, {"c"}}
	for operator, want := range map[Operator][]bool{
		Or:    {false, true, true, false},
		And:   {false, false, true, false},
		"xor": {false, false, false, false},
		Not:   {true, false, false, true},
	} {
		for i, tags := range messages {
			assert.Equal(t, want[i], (&Condition{operator, []string{"a", "b"}}).Holds(tags), "%s %v", operator, tags)
		}
	}
	assert.True(t, (*Condition)(nil).Holds(nil))
}

func TestDurationsAreReadAsGoReadsThem(t *testing.T) {
	for _, text := range []string{
		"0", "-0", "+5s", "-1.5h", "1h30m", ".5s", "5.s", "3ms", "7µs", "1ns", "2562047h",
		"", "5", "s", ".s", "1d", "5 s", "5S", "1h30", "--1s", "2562048h",
	} {
		want, wantErr := time.ParseDuration(text)
		var got duration
		err := got.UnmarshalText([]byte(text))
		assert.Equal(t, wantErr != nil, err != nil, text)
		assert.EqualValues(t, want, got, text)
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]bool{
		"": false,
		"vertices:\n  - {name: A}\n  - kind: Pipeline":       false,
		"kind: job\nvertices: []":                            false,
		`{"name": "\", kind:", "vertices": [{"spec": 1}]}`:   false,
		"kind: Pipeline\nspec: [":                            true,
		"\uFEFF# note\r---\rapiVersion: v1\r":                true,
		"  kind: Pipeline\n  spec:\n    vertices: []":        true,
		"kind: Pipeline\nspec:\nvertices: []":                true,
		"--- {kind: Pipeline, spec: {vertices: [], edges: [": true,
		"{\n  \"kind\": \"Pipeline\"\n}":                     true,
	} {
		assert.Equal(t, want, Detect(text), text)
	}
}

func TestCycleRuleAgainstTheTransitiveClosure(t *testing.T) {
	const n = 6
	rapid.Check(t, func(t *rapid.T) {
		var leads [n][n]bool
		var edges []string
		for _, pair := range rapid.SliceOfN(rapid.IntRange(0, n*(n-1)-1), 1, 9).Draw(t, "edges") {
			from, to := pair%n, 1+pair/n
			leads[from][to] = true
			edges = append(edges, fmt.Sprintf("{from: v%d, to: v%d}", from, to))
		}
		for via := range n {
			for from := range n {
				for to := range n {
					leads[from][to] = leads[from][to] || leads[from][via] && leads[via][to]
				}
			}
		}
		vertices, want := []string{"{name: v0, source: {}}"}, false
		for v := 1; v < n; v++ {
			udf := rapid.SampledFrom([]string{"container", "groupBy"}).Draw(t, "udf")
			vertices = append(vertices, fmt.Sprintf("{name: v%d, udf: {%s: {}}}", v, udf))
			for on := range n {
				want = want || udf == "groupBy" && leads[0][on] && leads[on][on] && leads[on][v]
			}
		}
		p, err := planText("kind: Pipeline\nspec: {vertices: [" + strings.Join(vertices, ", ") + "], edges: [" + strings.Join(edges, ", ") + "]}")
		require.NoError(t, err)
		assert.Equal(t, want, slices.ContainsFunc(p.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "cycle-reduce" }))
	})
}

func FuzzPlan(f *testing.F) {
	cases, err := vectors.Load("pipeline")
	require.NoError(f, err)
	for _, c := range cases {
		var input struct{ YAML string }
		require.NoError(f, json.Unmarshal(c.Input, &input))
		f.Add(input.YAML)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Detect(text)
		p, err := planText(text)
		if err != nil {
			assert.NotEqual(t, diag.CodeInternal, diag.From(err, diag.CodeInternal, "")[0].Code)
			return
		}
		assert.Equal(t, p.Valid, p.Diagnostics.Err() == nil)
		for _, d := range p.Diagnostics {
			assert.NotZero(t, d.Range, d.Message)
		}
		buffers, buckets := 0, len(p.Edges)
		for _, v := range p.Vertices {
			if v.Kind != Source {
				buffers += v.Partitions
			}
			if v.Kind == Source || v.Kind == Sink {
				buckets++
			}
		}
		assert.Len(t, p.Buffers, buffers)
		assert.Len(t, p.Buckets, buckets)
	})
}
