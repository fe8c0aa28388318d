// Schemagen prints the JSON Schema that the editor uses for completion and help in a Numaflow
// Pipeline. It finds the keys that Biplane reads by reflection on package pipeline. It is a separate
// program so that the help texts are not compiled into the engine.
package main

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/format/schema"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

func main() {
	text, err := json.Marshal(describe(pipeline.DeclaredType(), ""))
	if err != nil {
		panic(err)
	}
	fmt.Println(string(text)) //nolint:forbidigo // This is a build tool, not part of the engine.
}

// describe returns the schema of the value at a path of keys, such as "/spec/edges/onFull".
func describe(t reflect.Type, path string) *schema.Schema {
	if t.Kind() == reflect.Pointer {
		return describe(t.Elem(), path)
	}
	s := &schema.Schema{Type: []string{"object"}, Examples: lookUp(choices, path)}
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		s.Type, s.Title = []string{"string"}, "Seconds" // The editor recognises a duration by this title.
	case kind == reflect.Struct || kind == reflect.Map:
		s.Properties = properties(t, path)
	case kind == reflect.Slice:
		s.Type, s.Items = []string{"array"}, describe(t.Elem(), path)
	case kind == reflect.String:
		s.Type = []string{"string"}
	case kind == reflect.Bool:
		s.Type = []string{"boolean"}
	default:
		s.Type = []string{"integer"}
	}
	return s
}

func properties(t reflect.Type, path string) map[string]*schema.Schema {
	types := map[string]reflect.Type{}
	maps.Copy(types, lookUp(extraKeys, path))
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
				types[key] = field.Type
			}
		}
	}
	described := map[string]*schema.Schema{}
	for key, t := range types {
		if !slices.Contains(lookUp(ignored, path), key) {
			described[key] = describe(t, path+"/"+key)
			described[key].Description = lookUp(help, path+"/"+key)
		}
	}
	return described
}

// lookUp returns the table's entry for the longest suffix of path.
func lookUp[T any](table map[string]T, path string) T {
	entry, found := table[path]
	if _, rest, more := strings.Cut(path, "/"); more && !found {
		return lookUp(table, rest)
	}
	return entry
}
