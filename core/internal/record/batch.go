package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// A Schema lists the columns of a set of records.
type Schema struct {
	Columns []string
	// partial identifies the aggregate whose combiner produced these records, or is empty.
	partial string
}

// Equal reports whether records of the two schemas can be read as one input.
func (s Schema) Equal(other Schema) bool {
	return slices.Equal(s.Columns, other.Columns) && s.partial == other.partial
}

// Index returns the index of a column. Its error lists the columns that exist.
func (s Schema) Index(column string) (int, error) {
	if i := slices.Index(s.Columns, column); i >= 0 {
		return i, nil
	}
	hint := ""
	if nearest, ok := spell.Nearest(column, s.Columns); ok {
		hint = fmt.Sprintf(" Did you mean %q?", nearest)
	}
	return 0, diag.Refuse("missing-column", "There is no column %q here, only %s.%s", column, s, hint)
}

// String lists the columns, for use in a message.
func (s Schema) String() string {
	const maxListed = 12
	var quoted []string
	for _, column := range s.Columns[:min(maxListed, len(s.Columns))] {
		quoted = append(quoted, fmt.Sprintf("%q", column))
	}
	if len(s.Columns) > maxListed {
		quoted = append(quoted, humanize.Number(len(s.Columns)-maxListed)+" more")
	}
	return humanize.List("and", quoted...)
}

// NewSchema returns a schema. It needs at least one column, and distinct names.
func NewSchema(columns ...string) (Schema, error) {
	if len(columns) == 0 {
		return Schema{}, diag.Refuse("bad-columns", "A record needs at least one column.")
	}
	seen := make(map[string]bool, len(columns))
	for _, column := range columns {
		if seen[column] {
			return Schema{}, diag.Refuse("bad-columns", "Two columns would be named %q.", column)
		}
		seen[column] = true
	}
	return Schema{Columns: columns}, nil
}

// A Row is one record. Its Cells may be reused once Push returns, so copy them to keep them.
type Row struct {
	Cells []Value
	// Marked traces one chosen record through a run. A row derived from a marked row is marked too.
	Marked bool
}

// Bytes returns the size of r's cells.
func (r Row) Bytes() (n int64) {
	for _, v := range r.Cells {
		n += v.Bytes()
	}
	return n
}

// Describe formats a row for a message: {word: "the", count: 3}.
func (s Schema) Describe(r Row) string {
	const maxListed = 6
	var cells []string
	for i, v := range r.Cells[:min(maxListed, len(r.Cells))] {
		text, _ := v.MarshalJSON()
		cells = append(cells, fmt.Sprintf("%s: %.40s", s.Columns[i], text))
	}
	if len(r.Cells) > maxListed {
		cells = append(cells, "…")
	}
	return "{" + strings.Join(cells, ", ") + "}"
}

// A Sink receives rows, and is closed after the last one.
type Sink interface {
	Push(Row) error
	Close() error
}

// A Batch holds rows of one width in memory. It is also a Sink that collects them.
type Batch struct {
	width int
	// Each chunk but the last holds chunkRows rows, so that growing a large batch does not copy it.
	chunks [][]Value
	rows   int
	bytes  int64
	marked bitset.Set
}

const chunkRows = 1 << 10

// NewBatch returns an empty Batch for rows of a schema.
func NewBatch(s Schema) *Batch { return &Batch{width: len(s.Columns)} }

// Len returns the number of rows.
func (b *Batch) Len() int { return b.rows }

// Bytes returns the size of all rows.
func (b *Batch) Bytes() int64 { return b.bytes }

// Row returns one row.
func (b *Batch) Row(i int) Row {
	return Row{Cells: b.cells(i), Marked: b.marked.Len() > 0 && b.marked.Has(i)}
}

func (b *Batch) cells(i int) []Value {
	at := i % chunkRows * b.width
	return b.chunks[i/chunkRows][at : at+b.width : at+b.width]
}

// Add appends a copy of a row.
func (b *Batch) Add(r Row) {
	if b.rows%chunkRows == 0 {
		// The first chunk grows as it fills, since most batches are small.
		b.chunks = append(b.chunks, make([]Value, 0, min(b.rows, chunkRows)*b.width))
	}
	last := &b.chunks[len(b.chunks)-1]
	*last = append(*last, r.Cells...)
	b.bytes += r.Bytes()
	if r.Marked {
		b.marked.Add(b.rows)
	}
	b.rows++
}

// Push is Add.
func (b *Batch) Push(r Row) error {
	b.Add(r)
	return nil
}

// Close does nothing.
func (*Batch) Close() error { return nil }

// A Table holds the records of a root input.
type Table struct {
	Schema
	Rows *Batch
	// File is the name of the source, for messages, and Bytes is its size.
	File  string
	Bytes int64
	// Offsets has the byte offset in the file of each row, in ascending order. A row belongs to the
	// split that contains its first byte.
	Offsets []int64
	// Lines has the line, from 1, on which each row starts. It is nil if the rows are not from a file.
	Lines []int32
}

// Within returns the rows [first, end) that start in the given byte range of the file.
func (t *Table) Within(offset, length int64) (first, end int) {
	first, _ = slices.BinarySearch(t.Offsets, offset)
	end, _ = slices.BinarySearch(t.Offsets, offset+length)
	return first, end
}
