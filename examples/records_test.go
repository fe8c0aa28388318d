package examples_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func runOf(t *testing.T, d core.Document) *core.Run {
	t.Helper()
	run, err := core.New(core.Options{}).Run(t.Context(), core.RunRequest{Document: d})
	require.NoError(t, err)
	require.Empty(t, run.Diagnostics)
	return run
}

func TestWordCounts(t *testing.T) {
	plain, ordered := runOf(t, open(t, "wordcount.yaml")), runOf(t, open(t, "ordered-wordcount.yaml"))
	assert.Greater(t, plain.Vertices[0].Parallelism, 1)
	assert.Equal(t, []string{"word", "count"}, plain.Outputs[0].Columns)
	assert.ElementsMatch(t, plain.Outputs[0].Rows, ordered.Outputs[0].Rows)
	assert.Equal(t, [][]string{{"the", "5"}, {"wing", "4"}, {"and", "2"}, {"is", "2"}}, ordered.Outputs[0].Rows[:4])
}

func TestBothJoinsMatchEverySale(t *testing.T) {
	run := runOf(t, open(t, "joins.yaml"))
	assert.Equal(t, []int{20000, 20000}, []int{run.Outputs[0].Total, run.Outputs[1].Total})
	assert.EqualValues(t, 4*run.Vertices[1].Parallelism, run.Edges[0].Read.Records, "four shops to each task")
	assert.EqualValues(t, 20000, run.Edges[1].Read.Records)
}

func TestACombinerFixesSkew(t *testing.T) {
	assert.Greater(t, runOf(t, open(t, "skew.yaml")).Edges[0].Skew, 2.5)
	fixed := runOf(t, core.Text(strings.Replace(*open(t, "skew.yaml").Text, "# - aggregate", "- aggregate", 1)))
	assert.Less(t, fixed.Edges[0].Skew, 1.5)
}

func TestUnionAndCrossJoin(t *testing.T) {
	assert.ElementsMatch(t, [][]string{{"map", "2", "13"}, {"scarf", "2", "29"}, {"goggles", "1", "45"}},
		runOf(t, open(t, "union.yaml")).Outputs[0].Rows)
	assert.Equal(t, 3*4, runOf(t, open(t, "cross-join.yaml")).Outputs[0].Total)
}

func TestReducersShrinkToWhatWasWritten(t *testing.T) {
	assert.Equal(t, 3, runOf(t, open(t, "shrink-records.yaml")).Vertices[1].Parallelism)
}

func TestALostOutputChangesNoTotal(t *testing.T) {
	file := *open(t, "lost-output.yaml").Text
	whole, _, _ := strings.Cut(file, "faults:")
	lost := runOf(t, core.Text(file))
	assert.Equal(t, 2, lost.Vertices[0].Tasks[1].Attempts)
	assert.Equal(t, runOf(t, core.Text(whole)).Outputs, lost.Outputs)
}

func TestTheMergeKeepsItsRangesInOrder(t *testing.T) {
	run := runOf(t, open(t, "merge-records.yaml"))
	require.Equal(t, 30, run.Outputs[0].Total)
	for i, row := range run.Outputs[0].Rows {
		assert.Equal(t, []string{strconv.Itoa(i + 1)}, row)
	}
	for _, task := range run.Vertices[2].Tasks {
		assert.EqualValues(t, 10, task.Read.Records)
	}
}
