// Package explain reads the output of Hive's EXPLAIN, in all its forms, and makes a DAG of each Tez
// stage.
//
// A reader for each form (classic.go, user.go, json.go) fills in the same stage, which holds only
// what the text says. Plan.DAG then draws the conclusions, and words each one that is a guess.
package explain

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The forms of EXPLAIN. VECTORIZATION and ANALYZE add to a form, and are none of their own.
const (
	Classic  = "classic"
	Extended = "extended"
	User     = "user"
	JSON     = "json"
)

// A Plan is one Tez stage of an EXPLAIN, which Hive submits as one DAG.
type Plan struct {
	// Form is Classic, Extended, User or JSON.
	Form string
	// Query counts the EXPLAINs of the text that have a Tez stage, from 1.
	Query int
	// Stage is a name such as "Stage-1", or empty if the text starts below it.
	Stage string
	Line  int
	// Scans has one entry for each vertex that reads an input.
	Scans []Scan

	stage *stage
}

// A Scan is a vertex's reading of a table.
type Scan struct {
	Vertex string
	// Table is as in "sales.orders", or empty: the classic form prints only the Alias.
	Table, Alias string
	// Input is the name of the DAG's input.
	Input string
	// Rows is the optimizer's count, or 0. Under two aliases, it is all that tells of one table.
	Rows int64
}

const (
	// mostParts bounds what a Reader keeps: stages, vertices, edges and operators together.
	mostParts = 200_000
	mostLinks = 2000
	// patience is how many lines in a row may say nothing of use before a plan counts as over.
	patience = 2000
)

// A Reader picks the plans out of a text. Its zero value is ready.
type Reader struct {
	line int
	// form reads the lines of the open EXPLAIN, and is nil between two.
	form    form
	unused  int // lines in a row that form had no use for
	wrapped wrappedLine
	json    jsonText

	stages  []*stage
	queries int
	// others is the first EXPLAIN without a Tez stage.
	others   *diag.Diagnostic
	problems diag.List
	parts    int
	// refused is set once the text has passed a limit. Nothing more is read, and no plan returned.
	refused bool
}

// A form reads one EXPLAIN in one of the text forms.
type form interface {
	// read reports whether it had any use for a line.
	read(indent int, text []byte) bool
	// ends reports whether a line cannot be of this EXPLAIN, but may start another.
	ends(text []byte) bool
	close()
}

// Read takes the next line.
func (r *Reader) Read(line paste.Line) {
	indent, text := undress(line.Text)
	if len(text) == 0 || r.refused {
		return
	}
	r.line = line.Number
	if r.readJSON(text) {
		return
	}
	if r.form != nil && (r.unused > patience || isEpilogue(text) || r.form.ends(text)) {
		r.close()
	}
	if r.form == nil {
		if r.form = r.open(text); r.form == nil {
			return
		}
	}
	if indent, text = r.wrapped.join(indent, text); text == nil {
		return
	}
	if r.unused++; r.form.read(indent, text) {
		r.unused = 0
	}
}

// open returns the reader of the form that a line starts, or nil.
func (r *Reader) open(text []byte) form {
	switch text[0] {
	case 'S', 'P', 'V', 'E', 'M', 'R':
	default:
		return nil
	}
	switch {
	case startsUser(text) || isStageName(text) || startsEdge(text):
		return newUser(r)
	case startsClassic(text) || has(text, "Stage: Stage-") || string(text) == "Edges:":
		return &classic{Reader: r, first: r.line}
	}
	return nil
}

func (r *Reader) close() {
	if r.form != nil {
		r.form.close()
	}
	r.form, r.unused, r.wrapped.lines = nil, 0, 0
}

// keep counts one more part against the limit.
func (r *Reader) keep() {
	if r.parts++; r.parts > mostParts {
		r.refuse("The plans of one text have at most %s vertices, edges and operators. Keep the EXPLAIN that matters.", humanize.Number(mostParts))
	}
}

func (r *Reader) refuse(format string, limit string) {
	if !r.refused {
		r.refused, r.stages, r.problems = true, nil, diag.List{paste.Errorf(diag.CodeLimit, r.line, format, limit)}
	}
}

// finish takes the Tez stages of one EXPLAIN. Engine names what runs its other stages, if it says.
func (r *Reader) finish(stages []*stage, line int, engine string) {
	if r.refused {
		return
	}
	before := len(r.stages)
	for _, s := range stages {
		r.problems = append(r.problems, s.check()...)
		if s.hasTasks() {
			slices.SortStableFunc(s.vertices, func(a, b *vertex) int { return cmp.Compare(serial(a), serial(b)) })
			s.query, r.stages = r.queries+1, append(r.stages, s)
		}
	}
	if len(r.stages) > before {
		r.queries++
	} else if r.others == nil && len(stages) == 0 {
		r.others = new(withoutTez(line, engine))
	}
}

// Found reports whether the text holds an EXPLAIN, even one that gives no Plan.
func (r *Reader) Found() bool {
	r.flush()
	return len(r.stages) > 0 || r.others != nil || len(r.problems) > 0
}

// Result returns the plans in the order of the text. If it Found an EXPLAIN but has no plan to
// return, an error says why.
func (r *Reader) Result() ([]Plan, diag.List) {
	r.flush()
	plans := make([]Plan, len(r.stages))
	for i, s := range r.stages {
		plans[i] = Plan{Form: s.form, Query: s.query, Stage: s.name, Line: s.line, stage: s}
		for _, t := range s.tables() {
			plans[i].Scans = append(plans[i].Scans, t.scans...)
		}
	}
	problems := append(diag.List(nil), r.problems...)
	switch {
	case len(plans) > 0:
	case len(problems) > 0:
		problems[0].Severity = diag.SeverityError
	case r.others != nil:
		problems = append(problems, *r.others)
	}
	return plans, problems
}

func (r *Reader) flush() {
	r.closeJSON()
	r.close()
}

// undress removes a line's indentation, and what a mail reply or Beeline's log puts before it.
func undress(line []byte) (indent int, text []byte) {
	if has(line, "INFO  : ") {
		line = line[len("INFO  : "):]
	}
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t' || line[indent] == '>') {
		indent++
	}
	return indent, line[indent:]
}

// isEpilogue reports whether a line is one that Hive's shells and tests print after a result.
func isEpilogue(text []byte) bool {
	return has(text, "PREHOOK: ") || has(text, "Time taken: ") || has(text, "0: jdbc:") || has(text, "hive>") ||
		isDigit(text[0]) && bytes.Contains(text, []byte(" selected ("))
}
