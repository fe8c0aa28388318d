package yamldoc

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// A field is a key that a struct accepts.
type field struct {
	key      string
	index    []int
	required bool
	// shorthand is true if a scalar given for the whole struct fills this field.
	shorthand bool
}

// fieldsOf lists a struct's keys. As in encoding/json, an embedded struct's keys count as its own,
// and the shallowest field of a key hides the others.
func fieldsOf(t reflect.Type) []field {
	var fields []field
	add := func(f field) {
		if i := slices.IndexFunc(fields, func(old field) bool { return old.key == f.key }); i < 0 {
			fields = append(fields, f)
		} else if len(f.index) < len(fields[i].index) {
			fields[i] = f
		}
	}
	for f := range t.Fields() {
		tag, inner := f.Tag.Get("json"), f.Type
		key, flags, _ := strings.Cut(tag, ",")
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if f.Anonymous && key == "" && inner.Kind() == reflect.Struct {
			for _, promoted := range fieldsOf(inner) {
				promoted.index = slices.Concat(f.Index, promoted.index)
				add(promoted)
			}
		} else if f.IsExported() && tag != "-" {
			optional := strings.Contains(flags, "omitempty") || strings.Contains(flags, "omitzero")
			add(field{key: cmp.Or(key, f.Name), index: f.Index, required: !optional, shorthand: f.Tag.Get("shorthand") != ""})
		}
	}
	return fields
}

// in returns the field within v, allocating any embedded structs that lead to it.
func (f field) in(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v
}

// match returns the index of the field for a key, in any letter case and with any separators, or -1.
func match(fields []field, key string) int {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		return i
	}
	folded := spell.Fold(key)
	return slices.IndexFunc(fields, func(f field) bool { return spell.Fold(f.key) == folded })
}

// keysOf lists the keys of the fields whose index keep accepts.
func keysOf(fields []field, keep func(int) bool) []string {
	var keys []string
	for i, f := range fields {
		if keep(i) {
			keys = append(keys, f.key)
		}
	}
	return keys
}

func allKeys(fields []field) []string { return keysOf(fields, func(int) bool { return true }) }

func (d *decoder) structure(n *Node, v reflect.Value) {
	fields, ok := d.fields[v.Type()]
	if !ok {
		fields = fieldsOf(v.Type())
		d.fields[v.Type()] = fields
	}
	if short := slices.IndexFunc(fields, func(f field) bool { return f.shorthand }); short >= 0 && n.Kind == Scalar {
		n.shorthand = fields[short].key
		n = n.longhand()
	}
	if n.Kind != Mapping {
		keys := keysOf(fields, func(i int) bool { return fields[i].required })
		what := aMapping
		if len(keys) > 0 {
			what = "a mapping with " + humanize.List("and", quoteAll(keys)...)
		}
		d.mismatch(n, what)
		return
	}
	given := make([]*Entry, len(fields))
	var unknown []*Entry
	for i := range n.Entries {
		e := &n.Entries[i]
		switch at := match(fields, e.Key.Text); {
		case d.stopped:
			return
		case at < 0 && d.AllowUnknown:
			d.strayKey(n, e, fields, v)
		case at < 0:
			unknown = append(unknown, e)
		case d.AllowUnknown && fields[at].key != e.Key.Text:
			d.ignoredKey(e, fields[at].key)
		case given[at] == nil:
			f := fields[at]
			given[at] = e
			n.rename(i, f.key)
			if e.Value.Kind != Null || f.required {
				d.descend(f.key, e.Value, f.in(v))
			}
		case !e.merged || given[at].merged && given[at].Key.Text == e.Key.Text:
			d.duplicate(*e, *given[at])
		}
	}
	for _, e := range unknown {
		d.unknownKey(e, fields, given)
	}
	if missing := keysOf(fields, func(i int) bool { return fields[i].required && given[i] == nil }); len(missing) > 0 {
		d.report(d.errorf(CodeMissingKey, n.head(), "%s has no %s", d.subject(), humanize.List("or", quoteAll(missing)...)))
	}
}

// longhand expands a shorthand scalar to its mapping.
func (n *Node) longhand() *Node {
	value := *n
	value.shorthand = ""
	key := &Node{Kind: Scalar, Text: n.shorthand, span: n.span}
	return &Node{Kind: Mapping, span: n.span, Entries: []Entry{{Key: key, Value: &value, name: key.Text}}}
}

// unknownKey reports e. The field that e was probably meant for counts as given, so that one typo
// causes one message.
func (d *decoder) unknownKey(e *Entry, fields []field, given []*Entry) {
	if d.stopped {
		return
	}
	var problem diag.Diagnostic
	free := keysOf(fields, func(i int) bool { return given[i] == nil })
	before, after, hasColon := strings.Cut(e.Key.Text, ":")
	if meant := match(fields, before); hasColon && meant >= 0 && e.Key.style == plain && e.Value.Kind == Null {
		given[meant] = e
		problem = d.errorf(CodeUnknownKey, e.Key.span, "a space is missing after the colon in %s", quote(e.Key.Text))
		problem.Fix = &diag.Fix{Title: "Add the space", Edits: []diag.Edit{d.source.edit(e.Key.span, before+": "+after)}}
	} else if nearest, ok := spell.Nearest(e.Key.Text, free); ok {
		given[match(fields, nearest)] = e
		problem = d.errorf(CodeUnknownKey, e.Key.span, "unknown key %s. Did you mean %s?", quote(e.Key.Text), quote(nearest))
		problem.Fix = d.respell(e.Key, nearest)
	} else {
		problem = d.errorf(CodeUnknownKey, e.Key.span, "unknown key %s; %s takes %s", quote(e.Key.Text), d.subject(), humanize.List("and", allKeys(fields)...))
	}
	problem.Path = problem.Path.At(e.Key.Text)
	d.report(problem)
}

// strayKey warns about a key that Kubernetes would ignore, if it looks like a mistake.
func (d *decoder) strayKey(n *Node, e *Entry, fields []field, v reflect.Value) {
	if d.warnings >= maxProblems {
		return
	}
	// Most unknown keys here are intentional, so require a closer match than elsewhere.
	free := keysOf(fields, func(i int) bool { return n.child(fields[i].key) == nil })
	if nearest, ok := spell.Within(e.Key.Text, free, min(2, (len(e.Key.Text)+1)/4)); ok {
		d.ignoredKey(e, nearest)
	} else if _, ok := reflect.TypeAssert[interface{ Complete() }](v.Addr()); ok {
		problem := d.errorf(CodeUnknownKey, e.Key.span, "the key %s is ignored here; %s takes %s", quote(e.Key.Text), d.subject(), humanize.List("and", allKeys(fields)...))
		problem.Severity, problem.Path = diag.SeverityWarning, problem.Path.At(e.Key.Text)
		d.report(problem)
	}
}

func (d *decoder) ignoredKey(e *Entry, meant string) {
	problem := d.errorf(CodeUnknownKey, e.Key.span, "the key %s is ignored. Did you mean %s?", quote(e.Key.Text), quote(meant))
	problem.Severity, problem.Path, problem.Fix = diag.SeverityWarning, problem.Path.At(e.Key.Text), d.respell(e.Key, meant)
	d.report(problem)
}
