package core_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

func TestEditNeedsOnlyValidSyntax(t *testing.T) {
	vertex := json.RawMessage(`{"name":"A"}`)
	for name, c := range map[string]struct {
		request core.EditRequest
		want    string
	}{
		"a wrong value": {
			core.EditRequest{Text: "vertices: [{name: A, outputBytes: 100M}]", Path: "/vertices/0/outputBytes", Value: "100MB"},
			"vertices: [{name: A, outputBytes: 100MB}]",
		},
		"a key in another spelling, after an unknown key": {
			core.EditRequest{Text: "vertices: [{nme: A, Parallelism: 2.5}]", Path: "/vertices/0/parallelism", Value: "4"},
			"vertices: [{nme: A, Parallelism: 4}]",
		},
		"a misspelt kind": {
			core.EditRequest{Text: "kind: Pipline\nspec: {vertices: []}", Path: "/spec/vertices", Append: vertex},
			"kind: Pipline\nspec: {vertices: [{name: A}]}",
		},
		"an empty text": {core.EditRequest{Path: "/vertices", Append: vertex}, "vertices:\n  - {name: A}\n"},
		"only a comment": {
			core.EditRequest{Text: "# mine", Path: "/vertices", Append: vertex},
			"# mine\nvertices:\n  - {name: A}\n",
		},
		"blank lines from Windows": {core.EditRequest{Text: "\r\n", Path: "/name", Value: "x"}, "\r\nname: x\r\n"},
	} {
		result, err := core.Edit(core.New(core.Options{}), t.Context(), c.request)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, yamldoc.Apply(c.request.Text, result.Edits), name)
	}
}

func TestEditRefusesWhatItCannotRead(t *testing.T) {
	for cause, request := range map[string]core.EditRequest{
		"newer Biplane": {Text: "version: 2\nvertices: []", Path: "/name", Value: "x"},
		"is missing":    {Text: "vertices: [", Path: "/name", Value: "x"},
		"not there":     {Path: "/name", Remove: true},
	} {
		_, err := core.Edit(core.New(core.Options{}), t.Context(), request)
		assert.ErrorContains(t, err, cause)
	}
}
