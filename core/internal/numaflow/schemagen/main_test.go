package main

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/internal/format/schema"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

func keys(s *schema.Schema, path string, all map[string]*schema.Schema) map[string]*schema.Schema {
	if s.Items != nil {
		return keys(s.Items, path, all)
	}
	for key, value := range s.Properties {
		all[path+"/"+key] = value
		keys(value, path+"/"+key, all)
	}
	return all
}

func TestEveryKeyHasHelpAndAllHelpHasAKey(t *testing.T) {
	all := keys(describe(pipeline.DeclaredType(), ""), "", map[string]*schema.Schema{})
	used := map[string]bool{}
	for path, s := range all {
		assert.NotEmpty(t, s.Description, path)
		used[s.Description] = true
	}
	for end, text := range help {
		assert.True(t, used[text], end)
	}
	assert.Equal(t, []string{"integer"}, all["/spec/vertices/partitions"].Type)
	assert.Equal(t, "Seconds", all["/spec/vertices/udf/groupBy/window/fixed/length"].Title)
	assert.NotContains(t, all, "/spec/vertices/udf/groupBy/window/fixed/slide")
}

// constants returns the values of the string constants in file whose declarations match a pattern.
func constants(t *testing.T, file, declaration string) (values []string) {
	t.Helper()
	source, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(declaration+` += "(.+)"`).FindAllStringSubmatch(string(source), -1) {
		values = append(values, match[1])
	}
	return values
}

func TestSchemaListsEveryAnnotationThatARunReads(t *testing.T) {
	read := []string{pipeline.AnnotationPrefix + pipeline.RulesAnnotation, pipeline.AnnotationPrefix + pipeline.TitleAnnotation}
	for _, name := range constants(t, "../sim/program.go", `\w+Key`) {
		read = append(read, pipeline.AnnotationPrefix+name)
	}
	offered := slices.Collect(maps.Keys(extraKeys["/metadata/annotations"]))
	offered = slices.AppendSeq(offered, maps.Keys(extraKeys["vertices/metadata/annotations"]))
	assert.ElementsMatch(t, read, offered)
	assert.ElementsMatch(t, constants(t, "../sim/function.go", `\w+ +builtin`), choices["biplane/function"])
}
