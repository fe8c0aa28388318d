package core_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/internal/vectors"
)

func recorded(t *testing.T, op string) []vectors.Case {
	t.Helper()
	cases, err := vectors.Load(op)
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	return cases
}

func TestRecordedCases(t *testing.T) {
	engine := core.New(core.Options{})
	for _, op := range []string{"verify", "route", "shuffle", "cartesian", "run", "group", "reducers", "pipeline", "partition"} {
		t.Run(op, func(t *testing.T) {
			for _, c := range recorded(t, op) {
				answer := engine.Call(t.Context(), c.Request)
				assert.NoError(t, c.Compare(answer), c.ID)
			}
		})
	}
}

// Tez stops at its first problem, so ours must name the same rule first.
func TestVerifyNamesTheRuleThatTezDid(t *testing.T) {
	engine := core.New(core.Options{})
	for _, c := range recorded(t, "verify") {
		var document core.Document
		require.NoError(t, json.Unmarshal(c.Input, &document))
		verdict, err := engine.Verify(t.Context(), document)
		require.NoError(t, err)
		if c.Rule != "" {
			require.Error(t, verdict.Diagnostics.Err(), c.ID)
			assert.Equal(t, c.Rule, verdict.Diagnostics[0].Code, c.ID)
			assert.NotZero(t, verdict.Diagnostics[0].Range, c.ID)
		}
	}
}

// Numaflow too stops at its first problem.
func TestPipelineNamesTheRuleThatNumaflowDid(t *testing.T) {
	engine := core.New(core.Options{})
	for _, c := range recorded(t, "pipeline") {
		var document core.PipelineDocument
		require.NoError(t, json.Unmarshal(c.Input, &document))
		plan, err := engine.Pipeline(t.Context(), document)
		require.NoError(t, err)
		if c.Rule != "" {
			require.Error(t, plan.Diagnostics.Err(), c.ID)
			assert.Equal(t, c.Rule, plan.Diagnostics[0].Code, c.ID)
			assert.NotZero(t, plan.Diagnostics[0].Range, c.ID)
		}
	}
}
