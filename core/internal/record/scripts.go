package record

import "github.com/biplane-dag/biplane/core/diag"

// Scripts loads the functions that users write. Each call gives a fresh one, for one task to use.
// An error points into the script at path.
type Scripts interface {
	// Filter returns a test of rows.
	Filter(source string, path diag.Path, in Schema) (func(Row) (bool, error), error)
	// Map returns a function that calls emit once for each row, or any number of times if many is set.
	Map(source string, path diag.Path, in, out Schema, many bool) (func(r Row, emit func([]Value) error) error, error)
	// Partitioner returns the rule by which a task picks one of its outputs for each row.
	Partitioner(source string, path diag.Path, in Schema, task Writer) (func(Row) (int, error), error)
}

// A Writer is a source task on an edge between so many Sources and Destinations.
type Writer struct {
	Source, Outputs, Sources, Destinations int
}

// scripted makes an Operator that loads its script for each task. Loading it once now shows any
// fault in it before the run, and the same text loads alike ever after.
func scripted(out Schema, load func(next Sink) (func(Row) error, error)) (Operator, error) {
	_, err := load(nil)
	return streaming(out, func(next Sink, _ *Batch) func(Row) error {
		push, _ := load(next)
		return push
	}), err
}

func filter(scripts Scripts, source string, path diag.Path, in Schema) (Operator, error) {
	return scripted(in, func(next Sink) (func(Row) error, error) {
		keep, err := scripts.Filter(source, path, in)
		return func(r Row) error {
			if kept, err := keep(r); err != nil || !kept {
				return err
			}
			return next.Push(r)
		}, err
	})
}

func mapper(scripts Scripts, source string, path diag.Path, in Schema, columns []string, many bool) (Operator, error) {
	if columns == nil {
		columns = in.Columns
	}
	out, err := NewSchema(columns...)
	if err != nil {
		return Operator{}, err
	}
	return scripted(out, func(next Sink) (func(Row) error, error) {
		apply, err := scripts.Map(source, path, in, out, many)
		marked := false
		emit := func(cells []Value) error { return next.Push(Row{cells, marked}) }
		return func(r Row) error {
			marked = r.Marked
			return apply(r, emit)
		}, err
	})
}
