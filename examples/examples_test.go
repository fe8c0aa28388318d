package examples_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/examples"
)

func open(t testing.TB, name string) core.Document {
	t.Helper()
	text, err := fs.ReadFile(examples.FS, name)
	require.NoError(t, err)
	return core.Text(string(text))
}

func TestEachExampleAsksAQuestionAndRuns(t *testing.T) {
	names, err := fs.Glob(examples.FS, "*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			engine := core.New(core.Options{})
			text := *open(t, name).Text
			detected, err := engine.Detect(t.Context(), core.DetectRequest{Text: text})
			require.NoError(t, err)
			if detected.Kind == core.KindPipeline {
				assert.Regexp(t, `(?m)^    biplane/title: \w.*\?$`, text)
				stream(t, name)
				return
			}
			plan, err := engine.Plan(t.Context(), open(t, name))
			require.NoError(t, err)
			assert.Regexp(t, `\?$`, plan.Name)
			run, err := engine.Run(t.Context(), core.RunRequest{Document: open(t, name), Brief: true})
			require.NoError(t, err)
			assert.Equal(t, core.Succeeded, run.State, run.Diagnostics)
		})
	}
}
