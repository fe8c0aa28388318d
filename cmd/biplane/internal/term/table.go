package term

import "strings"

// maxColumnWidth keeps one huge name from padding every other row. A wider cell is printed whole,
// and pushes only the rest of its own row out of line.
const maxColumnWidth = 60

// A Column is a heading and an alignment.
type Column struct {
	heading string
	right   bool
}

// Left returns a column for text.
func Left(heading string) Column { return Column{heading: heading} }

// Right returns a column for numbers.
func Right(heading string) Column { return Column{heading: heading, right: true} }

// A Table aligns cells by their width on the screen. text/tabwriter only counts code points.
type Table struct {
	columns []Column
	widths  []int
	rows    [][]string // the headings first
}

// NewTable returns a table without rows.
func NewTable(columns ...Column) *Table {
	t := &Table{columns: columns, widths: make([]int, len(columns))}
	headings := make([]string, len(columns))
	for i, column := range columns {
		headings[i] = column.heading
	}
	t.Add(headings...)
	return t
}

// Add appends a row, which has one cell for each column.
func (t *Table) Add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = escape(cell)
		if w := width(row[i]); w <= maxColumnWidth {
			t.widths[i] = max(t.widths[i], w)
		}
	}
	t.rows = append(t.rows, row)
}

// Tables prints each table that has rows, after a blank line.
func (p *Printer) Tables(tables ...*Table) {
	for _, t := range tables {
		if len(t.rows) == 1 {
			continue
		}
		p.Blank()
		for _, row := range t.rows {
			p.line(t.layOut(row))
		}
	}
}

func (t *Table) layOut(row []string) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		padding := strings.Repeat(" ", max(0, t.widths[i]-width(cell)))
		if t.columns[i].right {
			cells[i] = padding + cell
		} else {
			cells[i] = cell + padding
		}
	}
	return strings.Join(cells, "  ")
}
