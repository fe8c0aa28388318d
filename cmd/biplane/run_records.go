package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
)

const (
	previewRows  = 10 // records printed of each output
	pathRows     = 5  // records printed at each task of a record's path
	previewWidth = 40 // characters printed of each cell
)

// A followFlag names a record that a task wrote, as in "B.1:0".
type followFlag struct {
	task   taskFlag
	record int
}

func (f *followFlag) Set(name string) error {
	colon := strings.LastIndex(name, ":")
	record, err := strconv.Atoi(name[colon+1:])
	if colon < 0 || err != nil || record < 0 || f.task.Set(name[:colon]) != nil {
		return errors.New("name a task and one of the records that it wrote, from 0, as in B.1:0")
	}
	f.record = record
	return nil
}

func (*followFlag) String() string { return "" }

func (*followFlag) Type() string { return "VERTEX.TASK:N" }

func (f *followFlag) choice() core.RecordChoice {
	return core.RecordChoice{Vertex: f.task.vertex, Task: f.task.index, Record: f.record}
}

// printOutputs says where each output was written, and previews those that were not saved.
func printOutputs(p *term.Printer, run *core.Run, bound []*output, spreadsheet bool) {
	for _, page := range run.Outputs {
		p.Blank()
		records := count(page.Total) + " records"
		if page.Total == 1 {
			records = "1 record"
		}
		i := slices.IndexFunc(bound, func(o *output) bool { return o.name == page.Name })
		if i < 0 {
			p.Line("The output %s has %s. To save it, add --output %[1]s=FILE.", page.Name, records)
			printPage(p, page, previewRows)
			continue
		}
		o, where := bound[i], bound[i].path
		if o.file == nil {
			where = "standard output"
		}
		p.Line("Wrote %s of %s to %s.", records, o.name, where)
		if o.written.Formulas > 0 && !spreadsheet {
			p.Paragraph("", fmt.Sprintf("A spreadsheet would run %s of its cells as a formula. To escape them, add --spreadsheet.", count(o.written.Formulas)))
		}
	}
}

func printPage(p *term.Printer, page core.Page, limit int) {
	columns := make([]term.Column, len(page.Columns))
	for i, name := range page.Columns {
		columns[i] = term.Left(shorten(name))
	}
	table, rows := term.NewTable(columns...), page.Rows[:min(limit, len(page.Rows))]
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = shorten(cell)
		}
		table.Add(cells...)
	}
	p.Tables(table)
	if more := page.Total - len(rows); more > 0 {
		p.Line("… and %s more", count(more))
	}
}

func shorten(cell string) string {
	if start := fmt.Sprintf("%.*s", previewWidth, cell); len(start) < len(cell) {
		return start + "…"
	}
	return cell
}

func printPath(p *term.Printer, path *core.RecordPath) {
	for i, stop := range path.Stops {
		p.Blank()
		p.Paragraph(fmt.Sprintf("%d. ", i+1), stop.Text)
		printPage(p, stop.Written, pathRows)
	}
	if path.MoreStops > 0 {
		p.Blank()
		p.Line("… and %s more", count(path.MoreStops))
	}
}
