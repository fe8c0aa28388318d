package sandbox

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/biplane-dag/biplane/core/diag"
)

// An Error is why a script stopped. Every error of a Box is one.
type Error struct {
	// Message is a clause: "floored division by zero".
	Message string
	// At is the place in the script, or zero if the fault has none.
	At diag.Position
	// Spent holds if the script ran out of steps.
	Spent bool

	cause error
}

func (e *Error) Error() string { return e.Message }

// Unwrap leads to the error of the host's built-in function, if that is what stopped the script.
func (e *Error) Unwrap() error { return e.cause }

// Position returns a place in a script as diagnostics have it.
func Position(p syntax.Position) diag.Position {
	return diag.Position{Line: int(p.Line), Column: int(p.Col)}
}

func describe(err error) *Error {
	e := &Error{Message: err.Error(), cause: err}
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(failure.CallStack) {
			if frame.Pos.Filename() == fileName && frame.Pos.Line > 0 {
				e.At = Position(frame.Pos)
				break
			}
		}
	} else if slip, ok := errors.AsType[syntax.Error](err); ok {
		e.Message, e.At = slip.Msg, Position(slip.Pos)
		// The parser reports the place after a token, which for a line's end is on the next line.
		if strings.HasPrefix(slip.Msg, "got newline") && e.At.Column == 1 && e.At.Line > 1 {
			e.At = diag.Position{Line: e.At.Line - 1, Column: mostSourceBytes}
		}
	} else if slips, ok := errors.AsType[resolve.ErrorList](err); ok {
		e.Message, e.At = slips[0].Msg, Position(slips[0].Pos)
	}
	e.Message = Clip(e.Message)
	return e
}

// Clip cuts a text that a script has made to a length that people read.
func Clip(text string) string {
	const most = 500
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
