package diag

import (
	"errors"
	"fmt"
	"slices"
)

// The codes of errors that come from Biplane itself, rather than from a rule of Tez, Hive or Numaflow.
const (
	CodeBadRequest = "bad-request" // a malformed request
	CodeUnknownOp  = "unknown-op"  // no such operation
	CodeLimit      = "limit"       // an input exceeds one of the engine's limits
	CodeCanceled   = "canceled"    // the caller's context ended
	CodeInternal   = "internal"    // a bug in Biplane
)

// An Error says why an operation failed.
type Error struct {
	// Code identifies the error for programs. Message is for people.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Diagnostics are all the problems found, if the input was a document.
	Diagnostics List `json:"diagnostics,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Refuse returns an *Error that is not tied to a place in a document.
func Refuse(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// From returns the diagnostics of err. Those without a location get path.
// An error that is not an *Error gets the given code.
func From(err error, code string, path Path) List {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return List{Errorf(code, path, "%v", err)}
	}
	if len(e.Diagnostics) == 0 {
		return List{Errorf(e.Code, path, "%s", e.Message)}
	}
	placed := slices.Clone(e.Diagnostics)
	for i, d := range placed {
		if d.Path == "" && d.Range == (Range{}) {
			placed[i].Path = path
		}
	}
	return placed
}
