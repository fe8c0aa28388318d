package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/internal/format/schema"
)

func TestTheSchemaFollowsTheTags(t *testing.T) {
	file := schema.DAG()
	assert.Equal(t, []string{"vertices"}, file.Required)

	edge := file.Properties["edges"].Items
	assert.Equal(t, []string{"from", "to", "movement"}, edge.Required)
	assert.NotNil(t, edge.AdditionalProperties.Not, "an unknown key is refused")
	assert.Subset(t, edge.Properties["movement"].Enum, []string{"SCATTER_GATHER", "scatter-gather"})
	assert.NotContains(t, edge.Properties["movement"].Examples, "SCATTER_GATHER")
	assert.Equal(t, []string{"array", "string"}, edge.Properties["key"].Type, "a lone name is a list of one")

	router := edge.Properties["router"].AnyOf
	require.Len(t, router, 2)
	assert.Contains(t, router[0].Enum, "range", "the shorthand")
	assert.Contains(t, router[1].Properties, "script", "an embedded struct's key")

	assert.Equal(t, []string{"integer", "string"}, file.Properties["vertices"].Items.Properties["outputBytes"].Type)
	assert.Equal(t, []string{"number", "string"}, file.Properties["faults"].Items.Properties["lostAt"].Type)
	assert.Equal(t, "Settings", file.Properties["settings"].Title)
}

func TestEveryKeyHasHelp(t *testing.T) {
	var visit func(path string, s *schema.Schema)
	visit = func(path string, s *schema.Schema) {
		if s == nil {
			return
		}
		for key, value := range s.Properties {
			assert.NotEmpty(t, value.Description, "%s/%s has no doc tag", path, key)
			visit(path+"/"+key, value)
		}
		for _, inner := range append([]*schema.Schema{s.Items, s.AdditionalProperties}, s.AnyOf...) {
			visit(path, inner)
		}
	}
	visit("", schema.DAG())
}
