package dagfile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// A Value is an immutable copy of a DAG that was built in Go rather than read from a file.
type Value struct {
	dag  dag.DAG
	hash hash.Hash
	// problems are the values that Read would not have let through, which dag.Verify therefore does not expect.
	problems diag.List
	// bytes is a lower bound on the size of the DAG as a file, and depth is how deeply that file would nest.
	bytes, depth int
}

// NewValue copies d. Nil is an empty DAG.
func NewValue(d *dag.DAG) *Value {
	v := &Value{hash: sha256.New()}
	v.dag = v.copy(reflect.ValueOf(*cmp.Or(d, &dag.DAG{})), "").Interface().(dag.DAG)
	return v
}

// Key is equal for equal DAGs.
func (v *Value) Key() string { return string(v.hash.Sum(nil)) }

// File is Read for a Value, with the checks in the same order. The caller may change the DAG's
// inputs, and nothing else of it.
func (v *Value) File(limits Limits) (*File, error) {
	switch file := limits.file(); {
	case v.bytes > file.Bytes:
		return nil, diag.Errorf(diag.CodeLimit, "", "As a file, the DAG would exceed the limit of %s.", humanize.Bytes(file.Bytes)).Err()
	case v.depth > file.Depth:
		return nil, diag.Errorf(diag.CodeLimit, "", "The DAG's values nest deeper than the limit of %d levels.", file.Depth).Err()
	}
	d := v.dag
	d.Inputs = slices.Clone(d.Inputs)
	version := int64(cmp.Or(d.Version, dag.FormatVersion))
	if err := slices.Concat(checkVersion(version, "version"), limits.checkVertices(len(d.Vertices), "vertices"), v.problems).Err(); err != nil {
		return nil, err
	}
	return &File{DAG: &d}, nil
}

// copy makes a deep copy of a value of package dag, and hashes, measures and checks it on the way.
func (v *Value) copy(in reflect.Value, path diag.Path) reflect.Value {
	out := reflect.New(in.Type()).Elem()
	fmt.Fprint(v.hash, "(", in.Kind())
	defer fmt.Fprint(v.hash, ")")
	if kind := in.Kind(); kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Map {
		v.depth = max(v.depth, 1+strings.Count(string(path), "/"))
	}
	switch kind := in.Kind(); {
	case kind == reflect.Struct:
		for _, f := range yamldoc.Fields(in.Type()) {
			if field := in.FieldByIndex(f.Index); f.Required || !field.IsZero() {
				fmt.Fprint(v.hash, f.Key)
				out.FieldByIndex(f.Index).Set(v.copy(v.normalize(field, path.At(f.Key)), path.At(f.Key)))
			}
		}
	case in.IsZero() && (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice || kind == reflect.Map):
		fmt.Fprint(v.hash, "nil")
	case kind == reflect.Pointer:
		out.Set(v.copy(in.Elem(), path).Addr())
	case kind == reflect.Interface:
		fmt.Fprint(v.hash, in.Elem().Type())
		out.Set(v.copy(in.Elem(), path))
	case kind == reflect.Slice:
		v.bytes += in.Len()
		out.Set(reflect.MakeSlice(in.Type(), in.Len(), in.Len()))
		for i := range in.Len() {
			out.Index(i).Set(v.copy(in.Index(i), path.At(i)))
		}
	case kind == reflect.Map:
		out.Set(reflect.MakeMap(in.Type()))
		keys := in.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			out.SetMapIndex(v.copy(key, path), v.copy(in.MapIndex(key), path.At(key.String())))
		}
	default:
		fmt.Fprintf(v.hash, "%#v", in)
		if kind == reflect.String {
			v.bytes += in.Len()
		}
		if want := requirement(in); want != "" {
			v.reject(path, "%s must be %s, not %s.", path, want, humanize.Quote(fmt.Sprint(in)))
		}
		out.Set(in)
	}
	return out
}

// normalize gives a plugin's payload the types that it has in a file: json.Number, []any and so on.
// It returns any other field as it is.
func (v *Value) normalize(field reflect.Value, path diag.Path) reflect.Value {
	payload, ok := reflect.TypeAssert[map[string]any](field)
	if !ok {
		return field
	}
	var decoded map[string]any
	data, err := json.Marshal(payload)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err = decoder.Decode(&decoded)
	}
	if err != nil {
		v.reject(path, "%s must hold only JSON values: %v.", path, err)
	}
	return reflect.ValueOf(decoded)
}

// reject records a problem. Like Read, it lists only the first ones.
func (v *Value) reject(path diag.Path, format string, args ...any) {
	const maxProblems = 50
	if len(v.problems) < maxProblems {
		v.problems = append(v.problems, diag.Errorf(yamldoc.CodeBadValue, path, format, args...))
	}
}

// requirement says what a scalar must be, or is empty if it is valid.
func requirement(v reflect.Value) string {
	enum, isEnum := reflect.TypeAssert[interface{ Choices() []string }](v)
	switch t := v.Type(); {
	case isEnum && !slices.Contains(enum.Choices(), v.String()):
		return humanize.List("or", enum.Choices()...)
	case v.Kind() == reflect.String && !utf8.ValidString(v.String()):
		return "valid UTF-8"
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return "a finite number"
	case t == reflect.TypeFor[dag.Bytes]() && v.Int() < 0, t == reflect.TypeFor[dag.Seconds]() && v.Float() < 0:
		return "0 or more"
	}
	return ""
}
