package main

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// A field is one key of a struct's JSON object.
type field struct {
	key      string
	typ      reflect.Type
	doc      string
	optional bool // the key may be missing
	quoted   bool // the value is encoded as a JSON string
	// rank decides which of two fields with one key is encoded. The lower wins, as in
	// encoding/json: the less deeply embedded, and then the one whose tag gives the key.
	rank int
}

// jsonFields returns the fields that encoding/json encodes for the struct t, in its order.
func jsonFields(t reflect.Type) []field {
	all := candidates(t, 0, false)
	var encoded []field
	for i, f := range all {
		rival := func(g field) bool { return g.key == f.key && g.rank <= f.rank }
		if !slices.ContainsFunc(all[:i], rival) && !slices.ContainsFunc(all[i+1:], rival) {
			encoded = append(encoded, f)
		}
	}
	return encoded
}

func candidates(t reflect.Type, depth int, optional bool) []field {
	var fields []field
	for f := range t.Fields() {
		tag := f.Tag.Get("json")
		parts := strings.Split(tag, ",")
		name, options := parts[0], parts[1:]
		embedded := f.Anonymous && pointee(f.Type).Kind() == reflect.Struct
		switch {
		case tag == "-" || !f.IsExported() && !embedded:
		case embedded && name == "":
			fields = append(fields, candidates(pointee(f.Type), depth+1, optional || f.Type.Kind() == reflect.Pointer)...)
		default:
			rank := 2 * depth
			if name == "" {
				rank++
			}
			fields = append(fields, field{
				key:      cmp.Or(name, f.Name),
				typ:      f.Type,
				doc:      f.Tag.Get("doc"),
				optional: optional || slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
				quoted:   slices.Contains(options, "string"),
				rank:     rank,
			})
		}
	}
	return fields
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
