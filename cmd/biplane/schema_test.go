package main

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/biplane-dag/biplane/examples"
)

func TestAValidatorTakesTheSchemaAndEveryDAGExample(t *testing.T) {
	printed, err := jsonschema.UnmarshalJSON(strings.NewReader(invoke(t, nil, "schema").stdout))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("dag.schema.json", printed))
	schema, err := compiler.Compile("dag.schema.json") // which holds it against its dialect's own schema
	require.NoError(t, err)
	validate := func(text string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		return schema.Validate(value)
	}

	names, err := fs.Glob(examples.FS, "*.yaml")
	require.NoError(t, err)
	dags := 0
	for _, name := range names {
		text, err := fs.ReadFile(examples.FS, name)
		require.NoError(t, err)
		if !strings.Contains(string(text), "kind: Pipeline") {
			assert.NoError(t, validate(string(text)), name)
			dags++
		}
	}
	assert.Greater(t, dags, 15)

	assert.ErrorContains(t, validate("vertices: [{name: A, paralelism: 1}]"), "/vertices/0/paralelism")
	assert.ErrorContains(t, validate("vertices: [{name: A}]\nedges: [{from: A, to: A, movement: sideways}]"), "/edges/0/movement")
}
