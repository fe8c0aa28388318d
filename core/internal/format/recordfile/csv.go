package recordfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
)

// A column is what the reader has seen under one name of the header.
type column struct {
	name   string
	asText bool
	// numbers holds once a cell was a number, and pointed once one had a point that can only be decimal.
	numbers, pointed bool
	// text is its first cell that is not a number, and doubt its first like 1.234.
	text, doubt field
}

type csvReader struct {
	*reader
	scanner scanner
	columns []column
	// width counts the header's cells, with the empty ones at its end, which make no columns.
	width int
}

func (r *reader) readCSV() error {
	l, err := r.findLayout()
	if err != nil {
		return err
	}
	c := &csvReader{reader: r, scanner: l.header}
	if l.title >= 0 {
		r.warn("title-skipped", l.title, "is taken for a title, and line %d for the header.", l.header.line)
	}
	if err := c.readHeader(); err != nil {
		return err
	}
	if err := c.admitRows(); err != nil {
		return err
	}
	s, cells := &c.scanner, make([]record.Value, len(c.columns))
	for offset, line := s.at, s.line; s.next(); offset, line = s.at, s.line {
		if c.blank(s.row) {
			continue
		}
		if n := filled(s.row); n > len(cells) || len(s.row) < len(cells) {
			return c.ragged(offset, max(n, min(len(s.row), len(cells))))
		}
		if err := c.readRow(cells); err != nil {
			return err
		}
		r.add(offset, line, cells)
	}
	if s.fault != "" {
		return r.problem(codeRecord, s.at, "%s", s.fault).Err()
	}
	return c.review()
}

// blank holds for a row that is no record. In a table of one column, "" is one.
func (c *csvReader) blank(row []field) bool {
	return filled(row) == 0 && (len(c.columns) > 1 || !row[0].quoted)
}

// admitRows refuses a table past the limits before any of it is kept.
func (c *csvReader) admitRows() (err error) {
	if c.admit(c.lineCount(), len(c.columns)) == nil {
		return nil
	}
	for s, rows := c.scanner, 0; err == nil && s.next(); {
		if !c.blank(s.row) {
			rows++
			err = c.admit(rows, len(c.columns))
		}
	}
	return err
}

func (c *csvReader) ragged(offset, cells int) error {
	if len(c.columns) < cells && cells <= c.width {
		return c.problem("ragged-row", offset, "has a value in column %d, which has no name in the header. Name it, or remove what stands above the real header.", cells).Err()
	}
	advice := ""
	if cells > len(c.columns) {
		advice = fmt.Sprintf(" A cell that holds %q needs quotes around it.", string(rune(c.scanner.delimiter)))
	}
	return c.problem("ragged-row", offset, "has %s, but the header has %s.%s", humanize.Count(cells, "cell"), humanize.Number(len(c.columns)), advice).Err()
}

func (c *csvReader) readHeader() error {
	s := &c.scanner
	for filled(s.row) == 0 {
		if !s.next() && s.fault != "" {
			return c.problem(codeHeader, s.at, "%s", s.fault).Err()
		} else if s.at >= len(s.text) && filled(s.row) == 0 {
			return diag.Refuse(codeHeader, "%s is empty, but CSV needs a header that names its columns.", c.Name)
		}
	}
	header := s.row[:filled(s.row)]
	c.width = len(s.row)
	if err := c.admit(0, len(s.row)); err != nil {
		return err
	}
	names, seen := make([]string, len(header)), make(map[string]bool, len(header))
	for i, f := range header {
		if names[i] = strings.TrimSpace(f.text); names[i] == "" {
			names[i] = fmt.Sprint("column", i+1)
		}
		if seen[names[i]] {
			return c.problem(codeHeader, f.offset, "names two columns %s.", quote(names[i])).Err()
		}
		seen[names[i]] = true
		c.columns = append(c.columns, column{name: names[i]})
	}
	if i := slices.IndexFunc(header, numeric); i >= 0 {
		c.warn("number-in-header", header[i].offset, "is taken for the header, though %s is a number. If it is a record, add a header above it.", names[i])
	}
	c.begin(c.lineCount(), names...)
	for _, name := range c.TextColumns {
		i, err := c.table.Index(name)
		if err != nil {
			return err
		}
		c.columns[i].asText = true
	}
	return nil
}

func (c *csvReader) readRow(cells []record.Value) (err error) {
	row, repeats := c.scanner.row, len(cells) > 1
	for i := range cells {
		if !row[i].quoted {
			row[i].text = strings.TrimSpace(row[i].text)
		}
		repeats = repeats && row[i].text == c.columns[i].name
		if cells[i], err = c.value(&c.columns[i], row[i]); err != nil {
			return err
		}
	}
	if repeats {
		return c.problem(codeRecord, row[0].offset, "repeats the header, as when files are joined end to end. Remove it.").Err()
	}
	return nil
}

// value goes by the cell alone, so that one key is read alike in both inputs of a join.
func (c *csvReader) value(col *column, f field) (record.Value, error) {
	if f.text == "" {
		return record.Null(), nil
	}
	if col.asText {
		return record.Text(f.text), nil
	}
	if first := f.text[0]; first-'0' <= 9 || first == '-' || first == '.' || first == ' ' {
		v, ok, err := c.number(col, f)
		if ok || err != nil {
			col.numbers = true
			return v, err
		}
	}
	if col.text.text == "" {
		col.text = f
	}
	return record.Text(f.text), nil
}

func (c *csvReader) number(col *column, f field) (v record.Value, ok bool, err error) {
	s := strings.TrimSpace(f.text)
	switch c.Decimal {
	case dag.DecimalComma:
		v, ok = markedNumber(s, ",", ".")
		return v, ok, nil
	case dag.DecimalPoint:
		v, ok = markedNumber(s, ".", ",")
		return v, ok, nil
	}
	if v, ok = plainNumber(s); ok {
		// Where cells end at a semicolon, it is most often because the comma is the decimal mark.
		if c.scanner.delimiter == ';' && !col.pointed && strings.Contains(s, ".") {
			if _, grouped := markedNumber(s, ",", "."); !grouped {
				col.pointed = true
			} else if col.doubt.text == "" {
				col.doubt = f
			}
		}
		return v, true, nil
	}
	if strings.Contains(s, ",") {
		_, decimal := markedNumber(s, ",", ".")
		if _, grouped := markedNumber(s, ".", ","); decimal || grouped {
			err = c.ambiguous(col, f, "comma")
		}
	}
	return v, false, err
}

func (c *csvReader) ambiguous(col *column, f field, mark string) error {
	return c.problem(codeAmbiguous, f.offset, `has %s under %s, whose %s may start a fraction or group thousands. `+
		`Beside the input's name, write "decimal: comma" or "decimal: point", or list the column under textColumns.`,
		quote(f.text), quote(col.name), mark).Err()
}

// review speaks of the cells that may not be what their author takes them for.
func (c *csvReader) review() error {
	if last := c.table.Rows.Len() - 1; last > 0 {
		label := c.table.Rows.Row(last).Cells[0].String()
		if len(c.columns) > 1 && slices.Contains([]string{"Total", "TOTAL", "Totals", "Grand Total"}, strings.TrimRight(label, ":")) {
			c.warn("total-row", int(c.table.Offsets[last]), "starts with %s, and is read as one more record. If it sums up the others, remove it.", quote(label))
		}
	}
	for i := range c.columns {
		switch col := &c.columns[i]; {
		case col.doubt.text != "" && !col.pointed:
			return c.ambiguous(col, col.doubt, "point")
		case col.text.text != "" && (col.numbers || dressedNumber(col.text.text)):
			c.warn(codeMixed, col.text.offset, "has %s under %s, which is read as text and not as a number. "+
				"Write it as a plain number or leave it empty, or list the column under textColumns.", quote(col.text.text), quote(col.name))
		}
	}
	return nil
}
