package main

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheGeneratedFileIsUpToDate(t *testing.T) {
	want, err := generate(os.DirFS("../../core"))
	require.NoError(t, err)
	got, err := os.ReadFile("../../core/aliases.go")
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got), `run "go generate ./core"`)
}

func TestAnAliasIsDocumentedWithPublicNames(t *testing.T) {
	source, err := generate(fstest.MapFS{
		"aliases.txt": {Data: []byte("# Runs\nExecution tez/am Result\nRunState tez/am State\n")},
		"internal/tez/am/am.go": {Data: []byte(`package am
// A Result sums up a run.
type Result struct {
	// Start and End are in
	// milliseconds.
	Start int64
	End int64
	States []State
	cache int
}
// State is how it ended.
type State string
const (
	// Failed means that a task failed.
	Failed State = "FAILED"
)
// Last returns the last state.
func (r Result) Last() State { return Failed }`)},
	})
	require.NoError(t, err)
	assert.Contains(t, string(source), `
// An Execution sums up a run.
//   - Start int64; End int64: Start and End are in milliseconds.
//   - States []RunState
//   - Last() RunState: Last returns the last state.
type Execution = am.Result

// RunState is how it ended.
//   - "FAILED": means that a task failed.
type RunState = am.State
`)
}
