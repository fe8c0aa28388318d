package grade

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// This file is the only one that runs Starlark.

const (
	// mostSteps bounds one expression. It counts neither the engine's work nor that of a builtin.
	mostSteps = 200_000
	// longestRange keeps max(range(n)) and its like, which take one step, short.
	longestRange = 100_000
)

//go:embed prelude.star
var prelude string

// dialect has no recursion and no while loop.
func dialect() *syntax.FileOptions { return &syntax.FileOptions{Set: true} }

func newThread(v *variant) *starlark.Thread {
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(mostSteps)
	thread.SetLocal("variant", v)
	return thread
}

// library returns the names that every expression sees.
func library() (starlark.StringDict, error) {
	names := starlark.StringDict{
		"range":    starlark.NewBuiltin("range", shortRange),
		"ask":      builtin("ask", (*variant).askBuiltin),
		"scenario": builtin("scenario", (*variant).scenarioBuiltin),
		"grouped":  builtin("grouped", groupedBuiltin),
	}
	defined, err := starlark.ExecFileOptions(dialect(), newThread(nil), "prelude.star", prelude, names)
	maps.Copy(names, defined)
	return names, err
}

func builtin(name string, f func(*variant, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return f(thread.Local("variant").(*variant), args, named)
	})
}

func shortRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	r, err := starlark.Call(thread, starlark.Universe["range"], args, named)
	if err == nil && starlark.Len(r) > longestRange {
		return nil, fmt.Errorf("a range may have at most %d items", longestRange)
	}
	return r, err
}

func evaluate(v *variant, e expr) (starlark.Value, error) {
	value, err := starlark.EvalOptions(dialect(), newThread(v), "", strings.TrimSpace(string(e)), v.names)
	if syntaxError, ok := errors.AsType[syntax.Error](err); ok {
		return nil, errors.New(syntaxError.Msg)
	}
	if resolveErrors, ok := errors.AsType[resolve.ErrorList](err); ok {
		return nil, errors.New(resolveErrors[0].Msg)
	}
	if err == nil {
		value.Freeze()
	}
	return value, err
}
