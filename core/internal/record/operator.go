package record

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// An Operator is a dag.Operator compiled for one input schema.
type Operator struct {
	// Schema describes its output records.
	Schema Schema
	// Open starts it for one task. The other batch holds the task's records from the input that Side names.
	Open func(next Sink, other *Batch) Sink
}

// Side returns the name of the other input that an operator reads, if it reads one.
func Side(op dag.Operator) string {
	switch {
	case op.HashJoin != nil:
		return op.HashJoin.With
	case op.MergeJoin != nil:
		return op.MergeJoin.With
	}
	return op.CrossProduct
}

// Compile checks an operator against the schemas of its input and of its Side. The paths in its
// error are below path.
func Compile(op dag.Operator, path diag.Path, in, side Schema, scripts Scripts) (Operator, error) {
	type kind struct {
		key     string
		set     bool
		compile func() (Operator, error)
	}
	given := slices.DeleteFunc([]kind{
		{"splitWords", op.SplitWords != "", func() (Operator, error) { return splitWords(in, op.SplitWords) }},
		{"select", op.Select != nil, func() (Operator, error) { return project(in, op.Select) }},
		{"filter", op.Filter != "", func() (Operator, error) { return filter(scripts, op.Filter, path.At("filter"), in) }},
		{"map", op.Map != "", func() (Operator, error) { return mapper(scripts, op.Map, path.At("map"), in, op.Columns, false) }},
		{"flatMap", op.FlatMap != "", func() (Operator, error) { return mapper(scripts, op.FlatMap, path.At("flatMap"), in, op.Columns, true) }},
		{"aggregate", op.Aggregate != nil, func() (Operator, error) { return aggregate(in, *op.Aggregate) }},
		{"sort", op.Sort != nil, func() (Operator, error) { return sortBy(in, op.Sort) }},
		{"limit", op.Limit != nil, func() (Operator, error) { return limit(in, *op.Limit) }},
		{"hashJoin", op.HashJoin != nil, func() (Operator, error) { return hashJoin(in, side, *op.HashJoin) }},
		{"mergeJoin", op.MergeJoin != nil, func() (Operator, error) { return mergeJoin(in, side, *op.MergeJoin) }},
		{"crossProduct", op.CrossProduct != "", func() (Operator, error) { return crossProduct(in, side, op.CrossProduct) }},
	}, func(k kind) bool { return !k.set })
	switch {
	case len(given) > 1:
		return Operator{}, diag.Errorf(codeOperator, path, "An operator does one thing. Give %s and %s a list item each.", given[0].key, given[1].key).Err()
	case len(given) == 0:
		return Operator{}, diag.Errorf(codeOperator, path, "This operator does nothing. Give it a key such as filter, aggregate or sort.").Err()
	case op.Columns != nil && op.Map == "" && op.FlatMap == "":
		return Operator{}, diag.Errorf(codeOperator, path.At("columns"), "Only map and flatMap take columns. To keep some columns, use select.").Err()
	}
	compiled, err := given[0].compile()
	if err != nil {
		return Operator{}, diag.From(err, codeOperator, path.At(given[0].key)).Err()
	}
	return compiled, nil
}

const codeOperator = "bad-operator"

// A stage is the Sink of an operator that does not buffer rows.
type stage struct {
	Sink
	push func(Row) error
}

func (s stage) Push(r Row) error { return s.push(r) }

// streaming builds an Operator that does not buffer rows. For each task, open returns its Push function.
func streaming(out Schema, open func(next Sink, other *Batch) func(Row) error) Operator {
	return Operator{Schema: out, Open: func(next Sink, other *Batch) Sink { return stage{next, open(next, other)} }}
}

func splitWords(in Schema, column string) (Operator, error) {
	at, err := in.Index(column)
	return streaming(Schema{Columns: []string{"word"}}, func(next Sink, _ *Batch) func(Row) error {
		cells := make([]Value, 1)
		return func(r Row) error {
			for word := range strings.FieldsSeq(r.Cells[at].String()) {
				cells[0] = Text(word)
				if err := next.Push(Row{cells, r.Marked}); err != nil {
					return err
				}
			}
			return nil
		}
	}), err
}

// alias splits "a as b" into a and b. Without "as", both are the whole text.
func alias(text string) (source, name string) {
	for _, as := range []string{" as ", " AS "} {
		if at := strings.LastIndex(text, as); at > 0 {
			return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+len(as):])
		}
	}
	return text, text
}

func project(in Schema, columns []string) (Operator, error) {
	from, names := make([]int, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		names[i] = column
		if !slices.Contains(in.Columns, column) {
			column, names[i] = alias(column)
		}
		var err error
		if from[i], err = in.Index(column); err != nil {
			return Operator{}, err
		}
	}
	out, err := NewSchema(names...)
	return streaming(out, func(next Sink, _ *Batch) func(Row) error {
		cells := make([]Value, len(from))
		return func(r Row) error {
			for i, at := range from {
				cells[i] = r.Cells[at]
			}
			return next.Push(Row{cells, r.Marked})
		}
	}), err
}

func limit(in Schema, maxRows int) (Operator, error) {
	if maxRows < 0 {
		return Operator{}, diag.Refuse(codeOperator, "A limit cannot be negative.")
	}
	return streaming(in, func(next Sink, _ *Batch) func(Row) error {
		left := maxRows
		return func(r Row) error {
			if left == 0 {
				return nil
			}
			left--
			return next.Push(r)
		}
	}), nil
}

func sortBy(in Schema, columns []string) (Operator, error) {
	key, err := NewKey(in, columns)
	return Operator{Schema: in, Open: func(next Sink, _ *Batch) Sink { return &sorter{NewBatch(in), key, next} }}, err
}

// A sorter buffers its rows, and pushes them in sorted order when it is closed.
type sorter struct {
	*Batch
	key  Key
	next Sink
}

func (s *sorter) Close() error {
	rows := make([]Row, s.Len())
	for i := range rows {
		rows[i] = s.Row(i)
	}
	for _, i := range s.key.Sorted(rows) {
		if err := s.next.Push(rows[i]); err != nil {
			return err
		}
	}
	return s.next.Close()
}
