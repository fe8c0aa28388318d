// Package status reads the task counts that Hive shows while a query runs: the table that it
// redraws in place, and the line that it prints where it cannot.
package status

import (
	"bytes"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	// mostTables bounds the runs that are kept: the last ones.
	mostTables   = 100
	mostVertices = 10_000
	mostName     = 200
)

// A Table is the last that Hive showed of one DAG's run.
type Table struct {
	Line     int
	Vertices []Vertex
	// promised is the number of vertices in the table's footer, and open holds until that footer.
	promised int
	open     bool
}

// A Vertex is one row.
type Vertex struct {
	Name string
	// Total is -1 while Tez has not decided.
	Total, Completed int
	LLAP             bool
}

func (v Vertex) finished() bool { return v.Completed == v.Total }

func (t Table) finished() bool {
	return !slices.ContainsFunc(t.Vertices, func(v Vertex) bool { return !v.finished() })
}

// Problems says what the table lacks.
func (t Table) Problems() (problems diag.List) {
	if t.promised > len(t.Vertices) {
		problems = append(problems, paste.Warningf("cut-short", t.Line, "The progress table counts %s vertices, but has rows for only %s. Paste all of it.",
			humanize.Number(t.promised), humanize.Number(len(t.Vertices))))
	} else if t.open {
		problems = append(problems, paste.Warningf("cut-short", t.Line,
			"The progress table lacks its last line, which starts with VERTICES:, so rows may be missing too."))
	}
	if i := slices.IndexFunc(t.Vertices, func(v Vertex) bool { return !v.finished() }); i >= 0 {
		problems = append(problems, paste.Warningf("unfinished-run", t.Line,
			"The progress ends before %s has finished. Auto-reduce may still have changed a reducer's count after that.", t.Vertices[i].Name))
	}
	return problems
}

// A Reader picks progress out of a paste. The zero value is ready.
type Reader struct {
	tables []Table
	// frame is the drawing that is being read, and rows finds its vertices by name.
	frame Table
	rows  map[string]bool
	// launched holds from the line that announces a new DAG until its first frame.
	launched bool
	// header is the line of the last header.
	header int
}

// Read takes one line.
func (r *Reader) Read(line paste.Line) {
	text := paste.Unindent(line.Text)
	if len(text) == 0 {
		return
	}
	if vertices := parseLine(text); vertices != nil {
		r.endFrame()
		r.frame = Table{Line: line.Number, Vertices: vertices}
		r.endFrame()
		return
	}
	if paste.IsLogged(text) {
		return
	}
	text = paste.Unindent(bytes.TrimPrefix(text, []byte("INFO  :")))
	switch {
	case paste.Starts(text, "VERTICES: 0"):
		counts, _ := paste.Word(text[len("VERTICES: "):])
		all, _ := paste.Digits(counts[bytes.IndexByte(counts, '/')+1:])
		r.frame.promised, r.frame.open = int(all), false
		r.endFrame()
	case paste.Starts(text, "VERTICES") && paste.Has(text, "TOTAL"):
		r.endFrame()
		r.frame.Line, r.frame.open, r.header = line.Number, true, line.Number
	case paste.Starts(text, "Status: Running"), paste.Starts(text, "Query ID"):
		r.endFrame()
		r.launched = true
	default:
		if v, ok := parseRow(text, r.frame.open); ok {
			r.add(v, line.Number)
		}
	}
}

func (r *Reader) add(v Vertex, line int) {
	if r.rows[v.Name] {
		r.endFrame()
	}
	if r.rows == nil {
		r.rows = map[string]bool{}
	}
	if r.frame.Line == 0 {
		r.frame.Line = line
	}
	if len(r.frame.Vertices) < mostVertices {
		r.rows[v.Name], r.frame.Vertices = true, append(r.frame.Vertices, v)
	}
}

// endFrame draws the frame over the table of its run, or starts another run's with it.
func (r *Reader) endFrame() {
	frame := r.frame
	r.frame = Table{}
	clear(r.rows)
	if len(frame.Vertices) == 0 {
		return
	}
	if last := len(r.tables) - 1; last >= 0 && !r.launched && frame.redraws(r.tables[last]) {
		copy(r.tables[last].Vertices, frame.Vertices)
		r.tables[last].Line = frame.Line
		return
	}
	r.tables, r.launched = append(r.tables[max(0, len(r.tables)+1-mostTables):], frame), false
}

// redraws reports whether t shows the same run as old. If t is cut short, old has the rest.
func (t Table) redraws(old Table) bool {
	if len(t.Vertices) > len(old.Vertices) || len(t.Vertices) < len(old.Vertices) && !t.open {
		return false
	}
	rows := old.Vertices[:len(t.Vertices)]
	return slices.Equal(t.Vertices, rows) ||
		!old.finished() && slices.EqualFunc(t.Vertices, rows, func(a, b Vertex) bool { return a.Name == b.Name })
}

// Found reports whether the paste had progress, or at least the table's header.
func (r *Reader) Found() bool { return len(r.tables) > 0 || len(r.frame.Vertices) > 0 || r.header > 0 }

// Result returns a Table for each run, in order. Each has its own Problems.
func (r *Reader) Result() ([]Table, diag.List) {
	r.endFrame()
	if len(r.tables) == 0 && r.header > 0 {
		return nil, diag.List{paste.Warningf("cut-short", r.header, "This is the header of a progress table, but no whole row follows it.")}
	}
	return r.tables, nil
}
