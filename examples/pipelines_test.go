package examples_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

// edited returns an example with each old text replaced by the new one after it.
func edited(t testing.TB, name string, edits ...string) core.StreamRequest {
	t.Helper()
	text := *open(t, name).Text
	for i := 0; i < len(edits); i += 2 {
		require.Contains(t, text, edits[i])
		text = strings.ReplaceAll(text, edits[i], edits[i+1])
	}
	return core.StreamRequest{PipelineDocument: core.PipelineDocument{Text: &text}}
}

func stream(t *testing.T, name string, edits ...string) *core.Stream {
	t.Helper()
	run, err := core.New(core.Options{}).Stream(t.Context(), edited(t, name, edits...))
	require.NoError(t, err)
	require.Equal(t, core.StreamFinished, run.Ending, run.Diagnostics)
	return run
}

func results(run *core.Stream) (lines []string) {
	for _, w := range run.Windows {
		lines = append(lines, fmt.Sprintf("%d s %s: %s", w.Start/1000, w.Keys[0], w.Values[0]))
	}
	return lines
}

func assertStuck(t *testing.T, run *core.Stream, start int64, input, cause string) {
	t.Helper()
	require.NotEmpty(t, run.Open)
	w := run.Open[0]
	assert.Equal(t, []any{start, input, cause, true}, []any{w.Start, w.HeldBy.Input, string(w.HeldBy.Cause), w.HeldBy.Never})
	require.Len(t, run.Diagnostics, 1)
	assert.Equal(t, "window-never-closes", run.Diagnostics[0].Code)
	assert.NotZero(t, run.Diagnostics[0].Range)
}

func TestEvenOddSum(t *testing.T) {
	assert.Equal(t, []string{"0 s even: 930", "0 s odd: 900", "60 s even: 2730", "60 s odd: 2700"}, results(stream(t, "even-odd-sum.yaml")))
}

func TestTheLastWindowStaysOpenOnceTheDataStops(t *testing.T) {
	assertStuck(t, stream(t, "data-stopped.yaml"), 20_000, "in", "data-stopped")
	assert.Contains(t, results(stream(t, "data-stopped.yaml", "until: 25s", "until: 30s")), "20 s clicks: 2")
}

func TestIdleSourceFixesAJoinWithAnIdleInput(t *testing.T) {
	assertStuck(t, stream(t, "silent-join.yaml"), 10_000, "refunds", "data-stopped")
	fixed := stream(t, "silent-join.yaml", "\n  # ", "\n  ")
	assert.Equal(t, []string{"0 s shop: 6", "10 s shop: 6", "20 s shop: 5", "30 s shop: 5", "40 s shop: 5"}, results(fixed))
	assert.Empty(t, fixed.Diagnostics)
}

func TestASourceThatNeverEmitsNeedsInitSourceDelay(t *testing.T) {
	assertStuck(t, stream(t, "never-emits.yaml"), 0, "backup", "never-emitted")
	fixed := stream(t, "never-emits.yaml", "# initSourceDelay", "initSourceDelay")
	assert.Len(t, fixed.Windows, 5)
	assert.Empty(t, fixed.Diagnostics)
}

func TestASlowSinkStallsItsSibling(t *testing.T) {
	run := stream(t, "slow-sink.yaml")
	archive, dashboard := run.Vertices[1], run.Vertices[2]
	assert.Equal(t, run.Buffers[0].Name, run.Vertices[0].StalledOn)
	assert.Equal(t, archive.Read+run.Buffers[0].Capacity, dashboard.Read, "the sibling is only a buffer ahead")

	run = stream(t, "slow-sink.yaml", "onFull: retryUntilSuccess", "onFull: discardLatest")
	assert.EqualValues(t, 600, run.Vertices[2].Read)
	assert.Greater(t, run.Edges[0].Discarded, int64(300))
}

func TestThreeKeysLandOnOnePartition(t *testing.T) {
	written := func(run *core.Stream) (counts []int64) {
		for _, b := range run.Buffers[:len(run.Buffers)-1] {
			counts = append(counts, b.Written)
		}
		return counts
	}
	assert.Equal(t, []int64{30, 0}, written(stream(t, "one-partition.yaml")))
	assert.Equal(t, []int64{10, 10, 10}, written(stream(t, "one-partition.yaml", "partitions: 2", "partitions: 3")))
}

func TestAnUntaggedMessagePassesNoAndEdge(t *testing.T) {
	outcomes := func(run *core.Stream) (outcomes []string) {
		for _, e := range run.Events {
			if e.Kind == "deliver" || e.Kind == "drop" {
				outcomes = append(outcomes, strings.TrimSpace(fmt.Sprint(e.Message, " ", e.Kind, " ", e.Reason)))
			}
		}
		return outcomes
	}
	assert.Equal(t, []string{"1 deliver", "2 drop no-edge", "3 drop no-edge"}, outcomes(stream(t, "untagged.yaml")))
	assert.Equal(t, []string{"1 drop no-edge", "2 drop no-edge", "3 deliver"}, outcomes(stream(t, "untagged.yaml", "operator: and", "operator: not")))
}

// BenchmarkMillionMessages runs within a limit of 2,000 messages in memory, or it would be cut short.
func BenchmarkMillionMessages(b *testing.B) {
	request := edited(b, "even-odd-sum.yaml", "rpu: 1,", "rpu: 1000,", "150s", "1000s", "spec:", "spec:\n  limits: {bufferMaxLength: 1000}")
	for b.Loop() {
		run, err := core.New(core.Options{Limits: core.Limits{StreamMessages: 2000}}).Stream(b.Context(), request)
		require.NoError(b, err)
		require.Equal(b, core.StreamFinished, run.Ending)
		require.EqualValues(b, 1_000_000, run.Vertices[2].Read)
	}
}
