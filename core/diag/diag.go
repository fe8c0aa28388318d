// Package diag describes problems as data: what is wrong, where, and how to fix it.
//
// Code that finds a problem locates it by a Path into the document. The parser turns paths into
// text ranges afterwards, so a DAG built in Go gets the same diagnostics as one read from a file.
//
// An operation fails with an [*Error]. Use errors.As to get its code and its diagnostics.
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

// A Position is a place in a text. Line and Column count from 1, and Column counts code points.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// A Range is the text from Start up to, but not including, End. The zero Range means no location.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// A Location is a Position in the named File.
type Location struct {
	File string `json:"file"`
	Position
}

// A Diagnostic is one error or warning.
type Diagnostic struct {
	// Severity is SeverityError or SeverityWarning.
	Severity Severity `json:"severity"`
	// Code identifies the rule for programs, as in "one-to-one-mismatch". Message is for people.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Path is the value at fault. Range is its text, if the document was parsed from text.
	Path  Path  `json:"path,omitempty"`
	Range Range `json:"range,omitzero"`
	// Within, if set, is the position of the problem inside the string at Path, such as a script.
	Within Position `json:"-"`
	// Data is set if the problem is in a data file bound to an input. Range then covers the input.
	Data *Location `json:"data,omitempty"`
	// Upstream is the exact message that Tez, Hive or Numaflow gives for the same problem.
	Upstream string `json:"upstream,omitempty"`
	// Notes point to related places, and Fix, if set, is a suggested correction.
	Notes []Note `json:"notes,omitempty"`
	Fix   *Fix   `json:"fix,omitempty"`
}

// A Note points to a place related to a problem. Message, Path and Range are as in a Diagnostic.
type Note struct {
	Message string `json:"message"`
	Path    Path   `json:"path,omitempty"`
	Range   Range  `json:"range,omitzero"`
}

// A Fix is a suggested correction: set the value at Path to Value.
type Fix struct {
	// Title is a short label, such as "Change to CUSTOM".
	Title string `json:"title"`
	Path  Path   `json:"path,omitempty"`
	Value string `json:"value,omitempty"`
	// Edits apply the fix to the document's text.
	Edits []Edit `json:"edits,omitempty"`
}

// An Edit replaces a Range of a document with Text. The edits of one change never overlap.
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

// WithUpstream returns d with Upstream set.
func (d Diagnostic) WithUpstream(format string, args ...any) Diagnostic {
	d.Upstream = fmt.Sprintf(format, args...)
	return d
}

// WithNote returns d with one more note.
func (d Diagnostic) WithNote(path Path, format string, args ...any) Diagnostic {
	d.Notes = append(slices.Clip(d.Notes), Note{Path: path, Message: fmt.Sprintf(format, args...)})
	return d
}

// WithFix returns d with a Fix that sets the value at path.
func (d Diagnostic) WithFix(title string, path Path, value string) Diagnostic {
	d.Fix = &Fix{Title: title, Path: path, Value: value}
	return d
}

// Err returns an *Error that holds only d, or nil if d is a warning.
func (d Diagnostic) Err() error { return List{d}.Err() }

// A List holds diagnostics in the order in which the real system would find them.
type List []Diagnostic

// Err returns an *Error with the code and message of the first error in l, or nil if there is none.
func (l List) Err() error {
	for _, d := range l {
		if d.Severity == SeverityError {
			return &Error{Code: d.Code, Message: d.Message, Diagnostics: l}
		}
	}
	return nil
}
