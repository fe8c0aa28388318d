package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

// The limit on records bounds a run's work, here to far less than the 1,000,000 pairs of tasks.
func TestAWideEdgeCostsByItsRecords(t *testing.T) {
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
