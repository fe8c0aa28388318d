package dagfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// A Value is an immutable copy of a DAG that was built in Go rather than read from a file.
type Value struct {
	dag dag.DAG
	key string
	// problems are the values that Read would not have let through, which dag.Verify therefore does not expect.
	problems diag.List
}

// NewValue copies d. Nil is an empty DAG.
func NewValue(d *dag.DAG) *Value {
	if d == nil {
		d = &dag.DAG{}
	}
	hash := sha256.New()
	c := copier{hash: hash}
	v := &Value{dag: c.copy(reflect.ValueOf(*d), "").Interface().(dag.DAG)}
	v.key, v.problems = string(hash.Sum(nil)), c.problems
	return v
}

// Key is equal for equal DAGs.
func (v *Value) Key() string { return v.key }

// File is Read for a Value. The caller may change the DAG's inputs, and nothing else of it.
func (v *Value) File(limits Limits) (*File, error) {
	d := v.dag
	d.Inputs = slices.Clone(d.Inputs)
	problems := v.problems
	if d.Version != 0 {
		problems = slices.Concat(checkVersion(int64(d.Version), "version"), problems)
	}
	if err := slices.Concat(limits.checkVertices(len(d.Vertices), "vertices"), problems).Err(); err != nil {
		return nil, err
	}
	return &File{DAG: &d}, nil
}

// A copier makes a deep copy of a value of package dag, and hashes and checks it on the way.
type copier struct {
	hash     io.Writer
	problems diag.List
}

func (c *copier) copy(v reflect.Value, path diag.Path) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	if v.IsZero() {
		fmt.Fprint(c.hash, "zero;")
		return out
	}
	if payload, ok := reflect.TypeAssert[map[string]any](v); ok {
		return reflect.ValueOf(c.copyPayload(payload, path))
	}
	fmt.Fprint(c.hash, "(")
	defer fmt.Fprint(c.hash, ")")
	switch v.Kind() {
	case reflect.Pointer:
		out.Set(c.copy(v.Elem(), path).Addr())
	case reflect.Struct:
		for field, value := range v.Fields() {
			at := path // an embedded struct has no key of its own
			key, _, optional := strings.Cut(field.Tag.Get("json"), ",")
			if key != "" {
				at = path.At(key)
			}
			if !optional && value.IsZero() {
				c.check(value, at)
			}
			out.FieldByIndex(field.Index).Set(c.copy(value, at))
		}
	case reflect.Slice:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(c.copy(v.Index(i), path.At(i)))
		}
	case reflect.Map:
		out.Set(reflect.MakeMap(v.Type()))
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			out.SetMapIndex(c.copy(key, path), c.copy(v.MapIndex(key), path.At(key.String())))
		}
	default:
		fmt.Fprintf(c.hash, "%#v", v)
		c.check(v, path)
		out.Set(v)
	}
	return out
}

// copyPayload gives plugins the types that they get from a file: json.Number, []any and so on.
func (c *copier) copyPayload(payload map[string]any, path diag.Path) (out map[string]any) {
	data, err := json.Marshal(payload)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err = decoder.Decode(&out)
	}
	if err != nil {
		c.problems = append(c.problems, diag.Errorf(yamldoc.CodeBadValue, path, "%s must hold only JSON values: %v.", path, err))
	}
	fmt.Fprintf(c.hash, "%q", data)
	return out
}

func (c *copier) check(v reflect.Value, path diag.Path) {
	if want := requirement(v); want != "" {
		c.problems = append(c.problems, diag.Errorf(yamldoc.CodeBadValue, path, "%s must be %s, not %#v.", path, want, v))
	}
}

// requirement says what a scalar must be, or is empty if it is valid.
func requirement(v reflect.Value) string {
	if v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
		return "a finite number"
	}
	switch value := v.Interface().(type) {
	case dag.Bytes:
		if value < 0 {
			return "0 or more"
		}
	case dag.Seconds:
		if value < 0 {
			return "0 or more"
		}
	case interface{ Choices() []string }:
		if !slices.Contains(value.Choices(), v.String()) {
			return humanize.List("or", value.Choices()...)
		}
	}
	return ""
}
