package core_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func TestMayRunScriptDetectsAPipelineScript(t *testing.T) {
	engine := core.New(core.Options{})
	for name, scripted := range map[string]bool{"untagged.yaml": true, "even-odd-sum.yaml": false} {
		for _, field := range []string{"text", "yaml"} {
			request, err := json.Marshal(map[string]any{"op": "snapshot", "input": map[string]string{field: example(t, name)}})
			require.NoError(t, err)
			assert.Equal(t, scripted, engine.MayRunScript(request), "%s as %s", name, field)
		}
	}
}

func TestAPipelineThatCannotRunIsAResultAndOnePastALimitAnError(t *testing.T) {
	ask := func(old, replacement string) (*core.Stream, error) {
		text := strings.Replace(example(t, "even-odd-sum.yaml"), old, replacement, 1)
		return core.New(core.Options{}).Stream(t.Context(), core.StreamRequest{PipelineDocument: core.PipelineDocument{Text: &text}})
	}
	for old, replacement := range map[string]string{"to: out": "to: nowhere", "function: sum": "function: mean", "spec:": "spec: ["} {
		run, err := ask(old, replacement)
		require.NoError(t, err)
		assert.Equal(t, core.StreamFailed, run.Ending, replacement)
		assert.NotZero(t, run.Diagnostics[0].Range, replacement)
	}
	_, err := ask("150s", "25h")
	require.ErrorContains(t, err, "A run lasts at most")
}

func TestAMaskHidesAPipelinesRun(t *testing.T) {
	engine, text := core.New(core.Options{}), example(t, "data-stopped.yaml")
	document := core.PipelineDocument{Text: &text, Mask: core.Mask{Buffers: true}}
	run, err := engine.Stream(t.Context(), core.StreamRequest{PipelineDocument: document})
	require.NoError(t, err)
	snapshot, err := core.Snapshot(engine, t.Context(), core.SnapshotRequest{PipelineDocument: document, At: 30_000, Series: true})
	require.NoError(t, err)
	shown, err := json.Marshal([]any{run, snapshot})
	require.NoError(t, err)
	assert.Equal(t, core.StreamFinished, run.Ending)
	assert.NotContains(t, string(shown), "count")
}
