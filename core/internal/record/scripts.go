package record

import "github.com/biplane-dag/biplane/core/diag"

// Scripts compiles the functions that users write. An error points into the script at path.
type Scripts interface {
	// Filter returns a test of rows.
	Filter(source string, path diag.Path, in Schema) (func(Row) (bool, error), error)
	// Map returns a function that calls emit once for each row, or any number of times if many is set.
	Map(source string, path diag.Path, in, out Schema, many bool) (func(r Row, emit func([]Value) error) error, error)
	// Partitioner returns a rule that picks outputs.
	Partitioner(source string, path diag.Path, in Schema) (Partitioner, error)
}

// A Partitioner gives the rule by which one source task picks one of its outputs for each row.
type Partitioner func(source, outputs, sources, destinations int) func(Row) (int, error)

func filter(scripts Scripts, source string, path diag.Path, in Schema) (Operator, error) {
	keep, err := scripts.Filter(source, path, in)
	return streaming(in, func(next Sink, _ *Batch) func(Row) error {
		return func(r Row) error {
			if kept, err := keep(r); err != nil || !kept {
				return err
			}
			return next.Push(r)
		}
	}), err
}

func mapper(scripts Scripts, source string, path diag.Path, in Schema, columns []string, many bool) (Operator, error) {
	if columns == nil {
		columns = in.Columns
	}
	out, err := NewSchema(columns...)
	if err != nil {
		return Operator{}, err
	}
	apply, err := scripts.Map(source, path, in, out, many)
	return streaming(out, func(next Sink, _ *Batch) func(Row) error {
		marked := false
		emit := func(cells []Value) error { return next.Push(Row{cells, marked}) }
		return func(r Row) error {
			marked = r.Marked
			return apply(r, emit)
		}
	}), err
}
