package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

// The record limit also limits a run's work, here to far less than the 1,000,000 pairs of tasks.
func TestWideEdgeCostDependsOnRecordsNotTaskPairs(t *testing.T) {
	for edge, records := range map[string]int{
		"movement: scatter-gather, key: word":                   6,
		"movement: scatter-gather, key: word, partition: range": 6,
		"movement: broadcast":                                   6000,
	} {
		run, err := core.New(core.Options{Limits: core.Limits{Records: 6000}}).Run(t.Context(), core.RunRequest{Document: core.Text(`
inputs: [{name: lines, text: a b c d e a}]
vertices:
  - {name: Split, input: lines, operators: [{splitWords: line}]}
  - {name: A, parallelism: 1000}
  - {name: B, parallelism: 1000, output: words}
edges:
  - {from: Split, to: A, movement: scatter-gather}
  - {from: A, to: B, ` + edge + "}")})
		require.NoError(t, err, edge)
		require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
		assert.EqualValues(t, records, run.Edges[1].Read.Records, edge)
	}
}

// runRecords runs a DAG, and returns the rows of its output and the codes of its warnings.
func runRecords(t *testing.T, text string) (rows, codes []string) {
	t.Helper()
	run, err := core.New(core.Options{}).Run(t.Context(), core.RunRequest{Document: core.Text(text)})
	require.NoError(t, err)
	require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
	for _, row := range run.Outputs[0].Rows {
		rows = append(rows, strings.Join(row, "="))
	}
	for _, d := range run.Diagnostics {
		codes = append(codes, d.Code)
	}
	return rows, codes
}

const twoTables = `
inputs:
  - {name: x, format: csv, text: "k,v\na,1\nb,1\nc,1\nd,1"}
  - {name: y, format: csv, text: "k,v\nc,1\nd,1\ne,1\nf,1\ng,1\nh,1"}
groups: [{name: U, members: [X, Y]}]
vertices:
  - {name: X, input: x}
  - {name: Y, input: y}
`

func TestTheMembersOfAGroupShareTheirRanges(t *testing.T) {
	rows, codes := runRecords(t, twoTables+`
  - {name: C, parallelism: 2, operators: [{aggregate: {by: k, compute: count}}], output: out}
edges: [{from: U, to: C, movement: scatter-gather, key: k, partition: range}]`)
	assert.Equal(t, strings.Fields("a=1 b=1 c=2 d=2 e=1 f=1 g=1 h=1"), rows)
	assert.Empty(t, codes)
}

func TestEdgesThatPartitionDifferentlyGetAWarning(t *testing.T) {
	for _, operator := range []string{"aggregate: {by: [k, v], compute: count}", "hashJoin: {with: Y, on: [k, v]}"} {
		for edges, warned := range map[[2]string]bool{
			{"key: k", "key: k"}:                   false,
			{"key: k", "key: [k, v]"}:              true,
			{"key: k, partition: range", "key: k"}: true,
			{"key: k", "key: k, partition: range"}: true,
		} {
			_, codes := runRecords(t, twoTables+fmt.Sprintf(`
  - {name: C, parallelism: 2, operators: [{%s}], output: out}
edges: [{from: X, to: C, movement: scatter-gather, %s}, {from: Y, to: C, movement: scatter-gather, %s}]`, operator, edges[0], edges[1]))
			assert.Equal(t, warned, slices.Contains(codes, "scattered-key"), "%s over %s", operator, edges)
		}
	}
}

func TestARouterThatMisroutesOnePartitionChangesTheOutput(t *testing.T) {
	const text = twoTables + `
  - {name: C, parallelism: 2, operators: [{aggregate: {by: k, compute: count}}], output: out}
edges:
  - {from: X, to: C, movement: scatter-gather, key: k}
  - from: Y
    to: C
    movement: custom
    key: k
    router:
      script: |
        def outputs(edge, source): return 2
        def inputs(edge, destination): return len([o for o in range(2) if target(o) == destination])
        def route(edge, source, output, destination):
            if target(output) == destination: return output - destination
        def target(output): return %s`
	right, _ := runRecords(t, fmt.Sprintf(text, "output"))
	assert.ElementsMatch(t, strings.Fields("a=1 b=1 c=2 d=2 e=1 f=1 g=1 h=1"), right)
	wrong, _ := runRecords(t, fmt.Sprintf(text, "0"))
	assert.Greater(t, len(wrong), len(right), "a key of partition 1 comes out of both tasks")
}
