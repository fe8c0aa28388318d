package dagfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
)

func withPayload(value any) *dag.DAG {
	manager := &dag.Manager{Plugin: dag.Plugin{Payload: map[string]any{"p": value}}}
	return &dag.DAG{Vertices: []dag.Vertex{{Name: "A", Manager: manager}}}
}

func TestValueRejectsWhatAFileCannotHold(t *testing.T) {
	for path, d := range map[diag.Path]*dag.DAG{
		"/edges/0/movement": {Edges: []dag.Edge{{}}},
		"/vertices/0/name":  {Vertices: []dag.Vertex{{Name: "caf\xE9"}}},
		"/inputs/0/text":    {Inputs: []dag.Input{{Name: "in", Text: new("\xFF\xFEa\x00")}}},
		"/settings":         {Settings: dag.Settings{"\xE9": "1"}},
		"/faults/0/lostAt":  {Faults: []dag.Fault{{LostAt: new(dag.Seconds(-1))}}},
	} {
		_, err := dagfile.NewValue(d).File(dagfile.Limits{})
		var problem *diag.Error
		require.ErrorAs(t, err, &problem, path)
		assert.Equal(t, "bad-value", problem.Code, path)
		assert.Equal(t, path, problem.Diagnostics[0].Path)
	}
}

func TestValueHasTheLimitsOfAFile(t *testing.T) {
	limits := dagfile.Limits{Bytes: 1000, Depth: 7}
	for _, c := range []struct {
		payload any
		fits    bool
	}{
		{[][]int{{1}}, true},
		{[][][]int{{{1}}}, false},
		{strings.Repeat("x", 800), true},
		{strings.Repeat("x", 1001), false},
		{make([]any, 1001), false},
	} {
		d := withPayload(c.payload)
		text, err := json.Marshal(d)
		require.NoError(t, err)
		_, fileErr := dagfile.Read(string(text), limits)
		_, valueErr := dagfile.NewValue(d).File(limits)
		for _, err := range []error{fileErr, valueErr} {
			if c.fits {
				assert.NoError(t, err, "%T", c.payload)
			} else if assert.Error(t, err, "%T", c.payload) {
				assert.Equal(t, diag.CodeLimit, diag.From(err, "", "")[0].Code)
			}
		}
	}
}

func TestValueKeysDistinguishPayloads(t *testing.T) {
	keys := map[string]any{}
	for _, payload := range []any{nil, "", "1", 1, false, []any{}, []any{nil}, map[string]any{}} {
		key := dagfile.NewValue(withPayload(payload)).Key()
		assert.NotContains(t, keys, key, "%#v", payload)
		keys[key] = payload
	}
	assert.Contains(t, keys, dagfile.NewValue(withPayload(1.0)).Key(), "1 and 1.0 are the same JSON")
}
