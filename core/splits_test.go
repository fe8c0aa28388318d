package core_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

const selfJoin = `
settings: {tez.grouping.split-count: 2}
inputs:
  - name: t
    files: [{path: a, size: 10, hosts: [n2], count: 2}, {path: b, size: 12, hosts: [n1]}, {path: c, size: 8, hosts: [n1]}]
vertices:
  - {name: A, input: t}
  - {name: B, input: t, settings: {hive.exec.reducers.max: 3}}
  - {name: C, input: t, settings: {tez.grouping.split-count: 4}}
`

func TestSplitsListsAWindow(t *testing.T) {
	engine := core.New(core.Options{})
	request := core.SplitsRequest{Document: core.Text(selfJoin), Vertex: "A", Groups: &route.Range{First: 1, Count: 99}}
	splits, err := core.Splits(engine, t.Context(), request)
	require.NoError(t, err)
	n2 := []string{"n2"}
	assert.Equal(t, []plan.GroupedSplit{{
		Index: 1, Offset: 20, Bytes: 20, Hint: manager.Hint{Hosts: n2}, RawSplits: 2,
		Splits: []plan.RawSplit{{File: "a", Length: 10, Hosts: n2}, {File: "a_copy_1", Length: 10, Hosts: n2}},
	}}, splits.Groups)

	request.Each = new(1)
	splits, err = core.Splits(engine, t.Context(), request)
	require.NoError(t, err)
	assert.Len(t, splits.Groups[0].Splits, 1)

	spec, err := engine.Task(t.Context(), core.TaskRequest{Document: request.Document, Vertex: "A", Task: 1})
	require.NoError(t, err)
	assert.Equal(t, "A.1 reads 2 splits of t, 20 B in all, best on n2", spec.RootInput.Summary)

	_, err = core.Splits(core.New(core.Options{Limits: core.Limits{Links: 1}}), t.Context(), request)
	assert.ErrorContains(t, err, "the limit is 1.")
}

func TestVerticesShareAGroupingOnlyIfItsSettingsAgree(t *testing.T) {
	plan, err := core.New(core.Options{}).Plan(t.Context(), core.Text(selfJoin))
	require.NoError(t, err)
	assert.Same(t, plan.Vertices[0].Input, plan.Vertices[1].Input)
	assert.Equal(t, 2, plan.Vertices[1].Parallelism)
	assert.Equal(t, 4, plan.Vertices[2].Parallelism)
}

func TestTheLimitOnSplitsIsForTheWholeDAG(t *testing.T) {
	const needed = 4 + 2 + 4 // B counts only the groups that it shares with A
	_, err := core.New(core.Options{Limits: core.Limits{Splits: needed}}).Plan(t.Context(), core.Text(selfJoin))
	require.NoError(t, err)
	_, err = core.New(core.Options{Limits: core.Limits{Splits: needed - 1}}).Plan(t.Context(), core.Text(selfJoin))
	assert.ErrorContains(t, err, "the limit is 9")
}

func TestAMaskHidesTheGrouping(t *testing.T) {
	engine, document := core.New(core.Options{}), core.Text(selfJoin)
	document.Mask = core.Mask{Vertices: []string{"A"}}
	plan, err := engine.Plan(t.Context(), document)
	require.NoError(t, err)
	input := plan.Vertices[0].Input
	assert.Equal(t, []int{4, -1, -1, -1}, []int{input.Files, input.RawSplits, input.Desired, input.Groups})
	assert.Empty(t, input.Log)
	_, err = core.Splits(engine, t.Context(), core.SplitsRequest{Document: document, Vertex: "A"})
	assert.ErrorContains(t, err, "hidden")
}

func TestSplitsTracesAGrouping(t *testing.T) {
	engine := core.New(core.Options{Limits: core.Limits{Links: 10}})
	request := core.SplitsRequest{Document: core.Text(selfJoin), Vertex: "A", Trace: &estimate.GroupingWindow{Step: new(1)}}
	splits, err := core.Splits(engine, t.Context(), request)
	require.NoError(t, err)
	assert.Empty(t, splits.Groups)
	assert.Contains(t, splits.Trace.Step.Text, "Round 1, host n1: the last 2 splits make 20 B")

	for refusal, window := range map[string]estimate.GroupingWindow{
		"negative":    {Round: new(-1)},
		"limit of 10": {Groups: estimate.GroupingPage{Count: math.MaxInt}, PerGroup: math.MaxInt},
	} {
		_, err = core.Splits(engine, t.Context(), core.SplitsRequest{Document: request.Document, Vertex: "A", Trace: &window})
		assert.ErrorContains(t, err, refusal)
	}

	request.Mask = core.Mask{Vertices: []string{"A"}}
	_, err = core.Splits(engine, t.Context(), request)
	assert.ErrorContains(t, err, "hidden")
}
