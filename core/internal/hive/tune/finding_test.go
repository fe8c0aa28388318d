package tune_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func review(t *testing.T, w core.WhatIf) *core.Review {
	t.Helper()
	r, err := core.New(core.Options{}).Review(t.Context(), w)
	require.NoError(t, err)
	return r
}

func whatIf(text string) core.WhatIf { return core.WhatIf{Document: core.Text(text)} }

func TestEachCountNamesItsCause(t *testing.T) {
	const (
		slots   = "cluster: {slots: 10}\n"
		mapper  = "\nvertices: [{name: M, input: t}]"
		shuffle = "\nedges: [{from: A, to: R, movement: scatter-gather}]\nvertices: [{name: A, parallelism: 2}, "
		auto    = "settings: {hive.tez.auto.reducer.parallelism: true}"
	)
	for _, c := range []struct{ text, cause, evidence string }{
		{slots + "inputs: [{name: t, size: 100GiB}]" + mapper, "max-size, 1 GiB per task", "computed"},
		{slots + "inputs: [{name: t, size: 200MiB, fileCount: 100}]" + mapper, "min-size, 50 MiB per task", "computed"},
		{slots + "inputs: [{name: t, size: 10GiB}]" + mapper, "10 slots × 1.7 waves", "computed"},
		{"inputs: [{name: t, size: 20GiB}]" + mapper, "35 slots × 1.7 waves", "assumed"},
		{slots + "inputs: [{name: t, size: 10GiB, storage: orc}]" + mapper, "10 slots × 1.7 waves", "assumed"},
		{slots + "inputs: [{name: t, size: 10GiB, fileCount: 3, splittable: false}]" + mapper, "One task per raw split", "computed"},
		{slots + "settings: {tez.grouping.split-count: 4}\ninputs: [{name: t, size: 10GiB}]" + mapper, "split-count is 4", "computed"},
		{"vertices: [{name: R, reducer: 1GB}]", "bytes.per.reducer, 244.1 MiB", "computed"},
		{"vertices: [{name: R, reducer: 602GB, observed: 1009}]", "reducers.max, down from 2,352", "observed"},
		{"vertices: [{name: R, reducer: {count: 1}}]", "Fixed by the query", "computed"},
		{"settings: {mapreduce.job.reduces: 7}\nvertices: [{name: R, reducer: 1GB, assumed: Guess.}]", "Fixed by mapreduce.job.reduces", "computed"},
		{auto + shuffle + "{name: R, reducer: 10GB}]", "Auto-parallelism, from 80", "computed"},
		{auto + shuffle + "{name: R, reducer: 300MB}]", "Auto-reduce raised it from 2", "computed"},
		{"vertices: [{name: A, parallelism: 2}, {name: B}]\nedges: [{from: A, to: B, movement: one-to-one}]", "One-to-one from A", "computed"},
		{"vertices: [{name: R, reducer: 1GB, observed: 9}]", "", "observed"},
		{"vertices: [{name: A, parallelism: 9, observed: 9, assumed: Copied.}]", "", "observed"},
		{"vertices: [{name: A, parallelism: 9, observed: 9}]", "", "observed"},
	} {
		rows := review(t, whatIf(c.text)).Vertices
		last := rows[len(rows)-1]
		assert.Equal(t, c.cause, last.Cause, c.text)
		assert.EqualValues(t, c.evidence, last.Evidence, c.text)
	}
}

func TestTheFindingPutsTheRunFirstAndMarksAGuess(t *testing.T) {
	const large = "vertices:\n- {name: Large, reducer: 100GB}\n"
	for text, want := range map[string]string{
		large: "Large should get 391 reducers, because Hive gives",
		large + "- {name: R, reducer: 1GB, observed: 4}":                                           "R ran with 4 reducers, because",
		large + "- {name: R, reducer: 1GB, observed: 4, assumed: Guess.}":                          "R ran with 4 reducers, probably because",
		large + "- {name: R, reducer: 1GB, observed: 2}\n- {name: S, reducer: 10GB, observed: 40}": "R ran with 2 reducers, but the sizes and settings here give 4.",
		large + "- {name: R, parallelism: 3, observed: 3, assumed: Copied.}":                       "R ran with 3 tasks, and nothing here says why.",
		large + "- {name: R, reducer: 200GB, assumed: Guess.}":                                     "If the assumptions hold, R gets 782 reducers",
	} {
		assert.Contains(t, review(t, whatIf(text)).Finding, want, text)
	}

	guessed := review(t, whatIf("inputs: [{name: t, size: 1GB, assumed: Guess.}]\nvertices: [{name: M, input: t}]"))
	assert.Equal(t, "No count here is from a real run. The prediction for M rests on an assumption. The size of t is assumed.", guessed.Support)
	assert.True(t, guessed.Vertices[0].SizeAssumed)
}

func TestAnEditDoesNotContradictTheRun(t *testing.T) {
	w := whatIf("settings: {mapreduce.job.reduces: 7}\nvertices: [{name: R, reducer: 1GB, observed: 4}, {name: S, reducer: {count: 1}, observed: 1}]")
	assert.Equal(t, new(false), review(t, w).Vertices[0].Agrees)

	w.Edited = true
	r := review(t, w)
	assert.Equal(t, "With these changes, R would get 7 reducers, where the real run had 4.", r.Finding)
	assert.Nil(t, r.Vertices[0].Agrees)
	assert.EqualValues(t, "computed", r.Vertices[0].Evidence)
	assert.Equal(t, new(true), r.Vertices[1].Agrees)
}
