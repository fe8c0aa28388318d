package record

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// A pairing joins two rows into one: all columns of the left, then the non-key columns of the right.
type pairing struct {
	out         Schema
	left, right Key
	kept        []int // columns of the right
}

// newPairing renames a right column to "with.column" if the left has a column of the same name.
func newPairing(left, right Schema, with string, on []string) (p pairing, err error) {
	leftKey, rightKey := JoinColumns(on)
	if p.left, err = NewKey(left, leftKey); err != nil {
		return p, err
	}
	if p.right, err = NewKey(right, rightKey); err != nil {
		return p, diag.Refuse("missing-column", "In %s: %v", with, err)
	}
	columns := slices.Clone(left.Columns)
	for i, column := range right.Columns {
		if slices.ContainsFunc(p.right, func(c keyColumn) bool { return c.index == i }) {
			continue
		}
		if slices.Contains(left.Columns, column) {
			column = with + "." + column
		}
		p.kept = append(p.kept, i)
		columns = append(columns, column)
	}
	p.out, err = NewSchema(columns...)
	return p, err
}

// JoinColumns returns the key columns of each side of a join.
func JoinColumns(on []string) (leftKey, rightKey []string) {
	for _, term := range on {
		a, b, differ := strings.Cut(term, " = ")
		if !differ {
			b = a
		}
		leftKey = append(leftKey, strings.TrimSpace(a))
		rightKey = append(rightKey, strings.TrimSpace(b))
	}
	return leftKey, rightKey
}

func newJoin(left, right Schema, spec dag.Join) (pairing, error) {
	if len(spec.On) == 0 {
		return pairing{}, diag.Refuse(codeOperator, "A join needs a column to join on. To pair all records, use crossProduct.")
	}
	return newPairing(left, right, spec.With, spec.On)
}

// emitter returns a function that joins two rows and pushes the result to next.
func (p pairing) emitter(next Sink) func(left, right Row) error {
	cells := make([]Value, len(p.out.Columns))
	return func(left, right Row) error {
		n := copy(cells, left.Cells)
		for i, at := range p.kept {
			cells[n+i] = right.Cells[at]
		}
		return next.Push(Row{cells, left.Marked || right.Marked})
	}
}

// hashJoin is an inner join. As in SQL, Null matches nothing.
func hashJoin(left, right Schema, spec dag.Join) (Operator, error) {
	p, err := newJoin(left, right, spec)
	return streaming(p.out, func(next Sink, other *Batch) func(Row) error {
		emit, keys := p.emitter(next), newIndex()
		var matches [][]int32 // by key
		for i := range other.Len() {
			number, found := keys.find(p.right, other.Row(i), true)
			if !found {
				matches = append(matches, nil)
			}
			matches[number] = append(matches[number], int32(i))
		}
		return func(r Row) error {
			number, found := keys.find(p.left, r, false)
			if !found || p.left.hasNull(r) {
				return nil
			}
			for _, i := range matches[number] {
				if err := emit(r, other.Row(int(i))); err != nil {
					return err
				}
			}
			return nil
		}
	}), err
}

// mergeJoin gives the same result as hashJoin, by merging two sorted inputs.
func mergeJoin(left, right Schema, spec dag.Join) (Operator, error) {
	p, err := newJoin(left, right, spec)
	unsorted := func(s Schema, before, after Row) error {
		return diag.Refuse("not-sorted", "A merge join needs both inputs sorted by its key, but %s came after %s. Give both edges that key, and sorted: true.",
			s.Describe(after), s.Describe(before))
	}
	return streaming(p.out, func(next Sink, other *Batch) func(Row) error {
		emit, at := p.emitter(next), 0
		var previous Row
		return func(r Row) error {
			if previous.Cells == nil {
				for i := 1; i < other.Len(); i++ {
					if p.right.Compare(other.Row(i-1), other.Row(i)) > 0 {
						return unsorted(right, other.Row(i-1), other.Row(i))
					}
				}
			} else if p.left.Compare(previous, r) > 0 {
				return unsorted(left, previous, r)
			}
			previous.Cells = append(previous.Cells[:0], r.Cells...)
			for at < other.Len() && p.left.compareWith(r, p.right, other.Row(at)) > 0 {
				at++
			}
			for i := at; i < other.Len() && p.left.compareWith(r, p.right, other.Row(i)) == 0 && !p.left.hasNull(r); i++ {
				if err := emit(r, other.Row(i)); err != nil {
					return err
				}
			}
			return nil
		}
	}), err
}

func crossProduct(left, right Schema, with string) (Operator, error) {
	p, err := newPairing(left, right, with, nil)
	return streaming(p.out, func(next Sink, other *Batch) func(Row) error {
		emit := p.emitter(next)
		return func(r Row) error {
			for i := range other.Len() {
				if err := emit(r, other.Row(i)); err != nil {
					return err
				}
			}
			return nil
		}
	}), err
}
