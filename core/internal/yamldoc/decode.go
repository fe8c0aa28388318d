package yamldoc

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// Options adjust Decode.
type Options struct {
	// AllowUnknown ignores keys that match no field. Keys must then match exactly, as in Kubernetes.
	// A near miss gets a warning, as does any unknown key in a struct that has a method Complete().
	AllowUnknown bool
	// ScalarAsList accepts a single value where a list of strings is expected. A value with a comma
	// is still rejected, since it may be a list that lacks its brackets.
	ScalarAsList bool
	// Hooks parse the types that have a notation of their own, such as sizes.
	Hooks []Hook
}

// A Hook parses the scalars of one type.
type Hook struct {
	target reflect.Type
	what   string
	parse  func(string) (any, error)
}

// NewHook returns a Hook that parses every T. Messages describe a T with what, such as "a size".
func NewHook[T any](what string, parse func(text string) (T, error)) Hook {
	return Hook{reflect.TypeFor[T](), what, func(text string) (any, error) { return parse(text) }}
}

// Decode fills the value that into points to. It returns warnings, or an error with all problems.
//
// A struct's keys are its json tags, in any letter case and with any separators. A field without
// omitempty or omitzero is required. A string accepts any scalar as written. In addition:
//
//   - A string type with a method Choices() []string accepts those, in any case and with any separators.
//   - A struct accepts a single scalar as the value of its field tagged shorthand:"true".
//   - An encoding.TextUnmarshaler parses a scalar itself.
//   - any and json.RawMessage accept any value. In an any, a number is a json.Number.
//   - *Node keeps any value undecoded, for a later DecodeAt.
func (d *Document) Decode(into any, options Options) (diag.List, error) {
	return d.DecodeAt("", into, options)
}

// DecodeAt is Decode for the value at path, which must exist.
func (d *Document) DecodeAt(path diag.Path, into any, options Options) (diag.List, error) {
	dec := decoder{Document: d, Options: options, steps: path.Steps(), fields: map[reflect.Type][]Field{}}
	if n, ok := d.Find(path); ok {
		dec.value(n, reflect.ValueOf(into).Elem())
	} else {
		dec.report(dec.errorf(CodeMissingKey, n.head(), "%s is missing", dec.subject()))
	}
	slices.SortStableFunc(dec.problems, func(a, b diag.Diagnostic) int { return comparePositions(a.Range.Start, b.Range.Start) })
	if dec.stopped {
		more := diag.Errorf(diag.CodeLimit, "", "There are more problems; only the first %d are listed.", maxProblems)
		more.Range = dec.problems[len(dec.problems)-1].Range
		dec.problems = append(dec.problems, more)
	}
	if err := dec.problems.Err(); err != nil {
		return nil, err
	}
	return dec.problems, nil
}

// maxProblems limits the errors of one Decode, and separately its warnings.
const maxProblems = 50

// Messages show what a collection looks like, for readers who do not know YAML's terms.
const (
	aList    = `a list (in [ ], or with "- " before each item)`
	aMapping = `a mapping of "key: value" pairs`
)

type decoder struct {
	*Document
	Options
	// steps is the path of the value being decoded. It becomes a diag.Path only when there is a problem.
	steps  []string
	fields map[reflect.Type][]Field

	problems         diag.List
	errors, warnings int
	stopped          bool
}

// descend reads n into v one step further down the path.
func (d *decoder) descend(step string, n *Node, v reflect.Value) {
	d.steps = append(d.steps, step)
	d.value(n, v)
	d.steps = d.steps[:len(d.steps)-1]
}

func (d *decoder) value(n *Node, v reflect.Value) {
	if d.stopped {
		return
	}
	for _, hook := range d.Hooks {
		if hook.target == v.Type() {
			d.hooked(n, v, hook)
			return
		}
	}
	switch target := v.Addr().Interface().(type) {
	case **Node:
		*target = n
	case *any:
		*target = d.untyped(n)
	case *json.RawMessage:
		raw, err := json.Marshal(d.untyped(n))
		*target = raw
		d.check(n, err)
	case encoding.TextUnmarshaler:
		if d.expect(n, Scalar, "a single value") {
			d.check(n, target.UnmarshalText([]byte(n.Text)))
		}
	case interface{ Choices() []string }:
		d.choice(n, v, target.Choices())
	default:
		d.byKind(n, v)
	}
}

func (d *decoder) byKind(n *Node, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem())
	case kind == reflect.Struct:
		d.structure(n, v)
	case kind == reflect.Slice, kind == reflect.Array:
		d.list(n, v)
	case kind == reflect.Map:
		d.mapping(n, v)
	case kind == reflect.String:
		if d.expect(n, Scalar, "a single value") {
			v.SetString(n.Text)
		}
	case kind == reflect.Bool:
		d.boolean(n, v)
	case v.CanInt(), v.CanUint():
		d.integer(n, v)
	case v.CanFloat():
		d.float(n, v)
	default:
		d.report(d.errorf(diag.CodeInternal, n.span, "%s is of a kind that Biplane cannot read", d.subject()))
	}
}

func (d *decoder) list(n *Node, v reflect.Value) {
	if names, ok := reflect.TypeAssert[*[]string](v.Addr()); ok && d.ScalarAsList && n.Kind == Scalar && !strings.Contains(n.Text, ",") {
		*names = []string{n.Text}
		return
	}
	if !d.expect(n, List, aList) {
		return
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(n.Items), len(n.Items)))
	} else if v.Len() != len(n.Items) {
		d.report(d.errorf(CodeBadValue, n.span, "%s must have %s, not %d", d.subject(), humanize.Count(v.Len(), "item"), len(n.Items)))
		return
	}
	for i, item := range n.Items {
		d.descend(strconv.Itoa(i), item, v.Index(i))
	}
}

func (d *decoder) mapping(n *Node, v reflect.Value) {
	if !d.expect(n, Mapping, aMapping) {
		return
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Entries)))
	for _, e := range n.Entries {
		if d.stopped {
			return
		}
		if first := n.Entries[n.indexOf(e.Key.Text)]; first.Key != e.Key {
			d.duplicate(e, first)
			continue
		}
		element := reflect.New(v.Type().Elem()).Elem()
		d.descend(e.Key.Text, e.Value, element)
		v.SetMapIndex(reflect.ValueOf(e.Key.Text).Convert(v.Type().Key()), element)
	}
}

// untyped converts n as encoding/json would, but keeps every digit of a number.
func (d *decoder) untyped(n *Node) any {
	switch {
	case n.Kind == Null:
		return nil
	case n.Kind == List:
		var items []any
		d.list(n, reflect.ValueOf(&items).Elem())
		return items
	case n.Kind == Mapping:
		var entries map[string]any
		d.mapping(n, reflect.ValueOf(&entries).Elem())
		return entries
	case n.IsText():
		return n.Text
	case isJSONNumber(n.Text):
		return json.Number(n.Text)
	}
	return strings.EqualFold(n.Text, "true")
}
