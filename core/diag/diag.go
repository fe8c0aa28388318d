// Package diag describes problems as data: what is wrong, where, and how to mend it.
//
// The stages that find a problem know a Path into the document, not its text. The reader of the
// document turns paths into ranges afterwards, so a DAG built in Go gets the same diagnostics as
// one read from a file.
package diag

import (
	"fmt"
	"slices"
)

// Severity says whether a diagnostic stops the operation.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// A Position is a place in a text. Both numbers count from 1, and columns count code points.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// A Range is the text from Start up to, but not including, End. The zero Range is nowhere.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// A Location is a place in a named file.
type Location struct {
	File string `json:"file"`
	Position
}

// A Diagnostic is one problem.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code names the rule, as in "one-to-one-mismatch".
	Code    string `json:"code"`
	Message string `json:"message"`
	Path    Path   `json:"path,omitempty"`
	Range   Range  `json:"range,omitzero"`
	// Within, if set, is the place of the problem inside the text at Path, such as a script.
	Within Position `json:"-"`
	// Data is set if the problem lies in a file that is bound to the document. Range is then the input.
	Data *Location `json:"data,omitempty"`
	// Upstream is what the real system says when it refuses the same thing, in its own words.
	Upstream string `json:"upstream,omitempty"`
	Notes    []Note `json:"notes,omitempty"`
	Fix      *Fix   `json:"fix,omitempty"`
}

// A Note points at another place that has a part in a problem.
type Note struct {
	Message string `json:"message"`
	Path    Path   `json:"path,omitempty"`
	Range   Range  `json:"range,omitzero"`
}

// A Fix is a change that would mend a problem: the value at Path becomes Value.
type Fix struct {
	Title string `json:"title"`
	Path  Path   `json:"path,omitempty"`
	Value string `json:"value,omitempty"`
	// Edits make the change in the document's text.
	Edits []Edit `json:"edits,omitempty"`
}

// An Edit replaces a range of a text. The edits of one change never overlap.
type Edit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

// Errorf returns an error about the value at path.
func Errorf(code string, path Path, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: SeverityError, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning about the value at path.
func Warningf(code string, path Path, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: SeverityWarning, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// WithUpstream returns d with the real system's own message.
func (d Diagnostic) WithUpstream(format string, args ...any) Diagnostic {
	d.Upstream = fmt.Sprintf(format, args...)
	return d
}

// WithNote returns d with one more note.
func (d Diagnostic) WithNote(path Path, format string, args ...any) Diagnostic {
	d.Notes = append(slices.Clip(d.Notes), Note{Path: path, Message: fmt.Sprintf(format, args...)})
	return d
}

// WithFix returns d with the offer to set the value at path.
func (d Diagnostic) WithFix(title string, path Path, value string) Diagnostic {
	d.Fix = &Fix{Title: title, Path: path, Value: value}
	return d
}

// Err returns d alone as an *Error.
func (d Diagnostic) Err() error { return List{d}.Err() }

// A List holds diagnostics in the order in which the real system would meet them.
type List []Diagnostic

// Err returns an *Error named after the list's first error, or nil if it holds only warnings.
func (l List) Err() error {
	for _, d := range l {
		if d.Severity == SeverityError {
			return &Error{Code: d.Code, Message: d.Message, Diagnostics: l}
		}
	}
	return nil
}
