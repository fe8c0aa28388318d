// Package recordfile reads and writes records as text, CSV and JSON Lines, and generates them.
//
// A cell that is read is a substring of the file's text wherever it can be, so a table costs little
// more than its file.
package recordfile

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
)

// The codes of the problems that a file can have.
const (
	codeEncoding  = "bad-encoding"
	codeRecord    = "bad-record"
	codeHeader    = "bad-header"
	codeAmbiguous = "ambiguous-data"
	codeMixed     = "text-among-numbers"
)

// A wide table has room for fewer records, since it is cells that fill memory.
const (
	cellsPerRecord = 10
	mostColumns    = 10_000
)

// Options say how to read a file.
type Options struct {
	// Name is the file's, or the input's if the text is Inline in a DAG file.
	Name   string
	Inline bool
	// Format is text if left out. The three fields after it are for CSV, as in dag.Input.
	Format      dag.Format
	Delimiter   dag.Delimiter
	Decimal     dag.Decimal
	TextColumns []string
	// Records is the most that the file may hold.
	Records int
}

// A File is the records that were read, and what their reader had to assume.
type File struct {
	*record.Table
	Warnings diag.List
}

// Read reads a file's bytes. A diagnostic about one place of the text has that place as its Data.
// Offsets and sizes are those of the text in UTF-8 with LF line ends, however it was saved.
func Read(data string, options Options) (*File, error) {
	r := &reader{Options: options}
	if err := r.decode(data); err != nil {
		return nil, err
	}
	r.table = &record.Table{File: r.Name, Bytes: int64(len(r.text))}
	var err error
	switch r.Format {
	case dag.FormatCSV:
		err = r.readCSV()
	case dag.FormatJSONL:
		err = r.readJSONL()
	default:
		err = r.readText()
	}
	if err != nil {
		return nil, err
	}
	if r.Inline {
		r.table.Lines = nil // they would be taken for lines of the DAG file
	}
	return &File{Table: r.table, Warnings: r.warnings}, nil
}

// FormatOf returns the format that a file's extension names, or "" if it names none but text.
func FormatOf(name string) dag.Format {
	switch extension(name) {
	case "csv", "tsv":
		return dag.FormatCSV
	case "jsonl", "ndjson", "json":
		return dag.FormatJSONL
	}
	return ""
}

func extension(name string) string {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return strings.ToLower(name[dot+1:])
	}
	return ""
}

// Called returns a file's name for the start of a sentence, even if it has none.
func Called(name string) string { return cmp.Or(name, "The file") }

type reader struct {
	Options
	text     string
	table    *record.Table
	warnings diag.List
}

// begin sets the table's columns, and makes room for about so many records.
func (r *reader) begin(records int, columns ...string) {
	r.table.Schema = record.Schema{Columns: columns}
	r.table.Rows = record.NewBatch(r.table.Schema)
	records = min(records, r.Records)
	r.table.Offsets, r.table.Lines = make([]int64, 0, records), make([]int32, 0, records)
}

func (r *reader) add(offset, line int, cells []record.Value) {
	r.table.Rows.Add(record.Row{Cells: cells})
	r.table.Offsets, r.table.Lines = append(r.table.Offsets, int64(offset)), append(r.table.Lines, int32(line))
}

// admit holds a table of some size against the limits.
func (r *reader) admit(records, columns int) error {
	switch cells := int64(r.Records) * cellsPerRecord; {
	case records > r.Records:
		return diag.Refuse(diag.CodeLimit, "%s has more than %s, the limit for an input.", r.Name, humanize.Count(r.Records, "record"))
	case columns > mostColumns:
		return diag.Refuse(diag.CodeLimit, "%s has more than %s, the limit for an input.", r.Name, humanize.Count(mostColumns, "column"))
	case int64(records)*int64(columns) > cells:
		return diag.Refuse(diag.CodeLimit, "%s has more than %s, the limit for an input.", r.Name, humanize.Count(cells, "cell"))
	}
	return nil
}

// problem is about the line that holds an offset of the text, which is the subject of its sentence.
func (r *reader) problem(code string, offset int, format string, args ...any) diag.Diagnostic {
	before := r.text[:offset]
	at := diag.Position{
		Line:   1 + strings.Count(before, "\n"),
		Column: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
	}
	d := diag.Errorf(code, "", "Line %d of %s %s", at.Line, r.Name, fmt.Sprintf(format, args...))
	d.Data = &diag.Location{File: r.Name, Position: at}
	return d
}

func (r *reader) warn(code string, offset int, format string, args ...any) {
	const few = 10
	if len(r.warnings) < few {
		d := r.problem(code, offset, format, args...)
		d.Severity = diag.SeverityWarning
		r.warnings = append(r.warnings, d)
	}
}

// quote returns the start of some text of the user's, for a message.
func quote(text string) string {
	const few = 40
	if utf8.RuneCountInString(text) > few {
		text = fmt.Sprintf("%.*s…", few, text)
	}
	return fmt.Sprintf("%q", text)
}

// lineCount returns the lines of the text, of which the last may lack its line end.
func (r *reader) lineCount() int {
	if r.text == "" {
		return 0
	}
	return 1 + strings.Count(r.text[:len(r.text)-1], "\n")
}

// readText makes a record of every line, blank ones too, as Hadoop's TextInputFormat does.
func (r *reader) readText() error {
	lines := r.lineCount()
	if err := r.admit(lines, 1); err != nil {
		return err
	}
	r.begin(lines, "line")
	offset, cell := 0, make([]record.Value, 1)
	for line := range strings.Lines(r.text) {
		cell[0] = record.Text(strings.TrimSuffix(line, "\n"))
		r.add(offset, r.table.Rows.Len()+1, cell)
		offset += len(line)
	}
	return nil
}
