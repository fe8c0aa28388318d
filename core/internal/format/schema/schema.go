// Package schema describes the DAG file as a JSON Schema, by reflection on the types of package dag.
// It follows the rules by which yamldoc decodes those types.
package schema

import (
	"reflect"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// Draft 7 has all that is needed, and is the newest that some editors know.
const dialect = "http://json-schema.org/draft-07/schema#"

// A Schema is the part of JSON Schema that the DAG file needs.
type Schema struct {
	// Dialect identifies the JSON Schema draft. Only the root has it.
	Dialect string `json:"$schema,omitempty"`
	// Title is the name of the value's type in package dag, if it has one.
	Title string `json:"title,omitempty"`
	// Description is help text for an editor.
	Description string `json:"description,omitempty"`
	// Type lists the allowed JSON types. It is empty if any value is allowed.
	Type []string `json:"type,omitempty"`
	// Enum lists each choice in Tez's spelling and in the usual lower-case one. Examples has only the latter.
	Enum     []string `json:"enum,omitempty"`
	Examples []string `json:"examples,omitempty"`

	// Properties describes each key of an object, and Required lists the keys that must be present.
	Properties map[string]*Schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	// AdditionalProperties describes the values of keys that are not in Properties.
	AdditionalProperties *Schema `json:"additionalProperties,omitempty"`
	// Items describes the elements of an array.
	Items *Schema `json:"items,omitempty"`
	// AnyOf lists alternatives, such as a shorthand and its full form.
	AnyOf []*Schema `json:"anyOf,omitempty"`
	// Not is the empty schema where no value is allowed.
	Not *Schema `json:"not,omitempty"`
}

// DAG returns the schema of the DAG file. It is stricter than the reader, which also accepts any
// letter case and separators.
func DAG() *Schema {
	s := of(reflect.TypeFor[dag.DAG]())
	s.Dialect, s.Description = dialect, "A Biplane DAG file."
	return s
}

func of(t reflect.Type) *Schema {
	if t.Kind() == reflect.Pointer {
		return of(t.Elem())
	}
	s := shape(t)
	if t.PkgPath() != "" {
		s.Title = t.Name()
	}
	return s
}

func typed(types ...string) *Schema { return &Schema{Type: types} }

func shape(t reflect.Type) *Schema {
	v := reflect.New(t)
	if enum, ok := reflect.TypeAssert[interface{ Choices() []string }](v); ok {
		return choice(enum.Choices())
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[dag.Bytes]():
		return typed("integer", "string")
	case t == reflect.TypeFor[dag.Seconds]():
		return typed("number", "string")
	case t == reflect.TypeFor[dag.Settings]():
		return mapping(typed("string", "number", "boolean"))
	case t == reflect.TypeFor[[]string]():
		return &Schema{Type: []string{"array", "string"}, Items: typed("string")}
	case kind == reflect.Struct:
		return object(t)
	case kind == reflect.Map:
		return mapping(of(t.Elem()))
	case kind == reflect.Slice:
		return &Schema{Type: []string{"array"}, Items: of(t.Elem())}
	case kind == reflect.String:
		return typed("string")
	case kind == reflect.Bool:
		return typed("boolean")
	case v.Elem().CanInt():
		return typed("integer")
	case v.Elem().CanFloat():
		return typed("number")
	default:
		return &Schema{}
	}
}

func mapping(values *Schema) *Schema {
	return &Schema{Type: []string{"object"}, AdditionalProperties: values}
}

func choice(choices []string) *Schema {
	s := typed("string")
	s.Enum = slices.Clone(choices)
	for _, c := range choices {
		usual := strings.ToLower(strings.ReplaceAll(c, "_", "-"))
		s.Examples = append(s.Examples, usual)
		if usual != c {
			s.Enum = append(s.Enum, usual)
		}
	}
	return s
}

func object(t reflect.Type) *Schema {
	s := mapping(&Schema{Not: &Schema{}})
	s.Properties = map[string]*Schema{}
	var shorthand *Schema
	for _, f := range yamldoc.Fields(t) {
		declared := t.FieldByIndex(f.Index)
		property := of(declared.Type)
		property.Description = declared.Tag.Get("doc")
		s.Properties[f.Key] = property
		if f.Required {
			s.Required = append(s.Required, f.Key)
		}
		if f.Shorthand {
			shorthand = property
		}
	}
	if shorthand != nil {
		return &Schema{AnyOf: []*Schema{shorthand, s}}
	}
	return s
}
