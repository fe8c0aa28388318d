// Pipelineschema prints the JSON Schema from which the editor helps with a Numaflow Pipeline: the keys
// that Biplane reads, by reflection on package pipeline. It is a program of its own so that the
// engine does not carry the texts.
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
	text, err := json.Marshal(describe(resourceType(), ""))
	if err != nil {
		panic(err)
	}
	fmt.Println(string(text)) //nolint:forbidigo // The build runs this program, which is no part of the engine.
}

func resourceType() reflect.Type {
	file, err := pipeline.Read("kind: Pipeline", pipeline.Bounds{})
	if err != nil {
		panic(err)
	}
	resource, err := file.Declared()
	if err != nil {
		panic(err)
	}
	return reflect.TypeOf(resource)
}

// describe gives the schema of the value at a path of keys, such as "/spec/edges/onFull".
func describe(t reflect.Type, path string) *schema.Schema {
	if t.Kind() == reflect.Pointer {
		return describe(t.Elem(), path)
	}
	s := &schema.Schema{Type: []string{"object"}, Examples: lookUp(choices, path)}
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		s.Type, s.Title = []string{"string"}, "Seconds" // The editor knows a time by this title.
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
	maps.Copy(types, lookUp(further, path))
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

// lookUp returns the entry for the longest end of a path that has one.
func lookUp[T any](table map[string]T, path string) (entry T) {
	for found, more := false, true; more && !found; _, path, more = strings.Cut(path, "/") {
		entry, found = table[path]
	}
	return entry
}
