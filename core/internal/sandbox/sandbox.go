// Package sandbox runs all the Starlark in the engine, within a budget of steps.
//
// Starlark counts only its own instructions, and one of those can copy a gigabyte. So the sandbox
// rewrites each script to pay for its operators, and wraps the built-in functions and methods to do
// the same. It looks at no clock and no heap: a script stops at the same place on every platform.
package sandbox

import (
	"errors"
	"fmt"
	"maps"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The limits that do not depend on a Budget.
const (
	mostSourceBytes = 100_000
	mostRangeItems  = 10_000_000
	mostIntBits     = 1024
	// These two keep Go's recursion within a browser's stack. No function can call itself, so their
	// number bounds the depth of calls.
	mostFunctions = 200
	mostDepth     = 100
)

// fileName marks the frames of a script among those of built-in functions.
const fileName = "script"

// ceiling is the step count at which every thread stops. A call starts as far below it as the Box
// has steps left, so that a guard needs nothing but the thread to charge for its work.
const ceiling = 1 << 40

// A Budget bounds the work in a Box. A step is an instruction, an item or 16 bytes of text.
type Budget struct {
	// Steps is what a Box starts with, and the most that it can hold.
	Steps int
	// Refill is added before each call. A million cheap calls thus pass, and a few dear ones, but
	// not a million dear ones.
	Refill int
}

// A Box runs scripts, one call at a time. It is not safe for concurrent use.
type Box struct {
	thread starlark.Thread
	budget Budget
	left   int
}

// New returns a Box whose scripts print to log, or to nowhere if that is nil.
func New(budget Budget, log func(line string)) *Box {
	b := &Box{budget: budget, left: budget.Steps}
	b.thread.SetMaxExecutionSteps(ceiling)
	b.thread.Print = func(_ *starlark.Thread, line string) {
		if log != nil {
			log(line)
		}
	}
	return b
}

// SetLocal gives the host's built-in functions a value to find in their thread.
func (b *Box) SetLocal(key string, value any) { b.thread.SetLocal(key, value) }

func dialect() *syntax.FileOptions {
	return &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
}

// Load runs the top level of a script that sees the given names, and returns what it defines.
func (b *Box) Load(source string, names starlark.StringDict) (globals starlark.StringDict, err error) {
	defer b.end(&err)
	b.begin()
	if err := checkLength(source); err != nil {
		return nil, err
	}
	file, err := dialect().Parse(fileName, source, 0)
	if err != nil {
		return nil, err
	}
	var r rewriter
	if file.Stmts = r.block(file.Stmts); r.err != nil {
		return nil, r.err
	}
	names = withGuards(names)
	program, err := starlark.FileProgram(file, names.Has)
	if err != nil {
		return nil, err
	}
	return program.Init(&b.thread, names)
}

// Eval returns the value of one expression over the given names.
func (b *Box) Eval(source string, names starlark.StringDict) (value starlark.Value, err error) {
	defer b.end(&err)
	b.begin()
	if err := checkLength(source); err != nil {
		return nil, err
	}
	expr, err := dialect().ParseExpr(fileName, source, 0)
	if err != nil {
		return nil, err
	}
	var r rewriter
	if r.visit(&expr); r.err != nil {
		return nil, r.err
	}
	return starlark.EvalExprOptions(dialect(), &b.thread, expr, withGuards(names))
}

// Call calls a function that came from Load or Eval. It does not keep args.
func (b *Box) Call(function starlark.Value, args ...starlark.Value) (value starlark.Value, err error) {
	defer b.end(&err)
	b.begin()
	return starlark.Call(&b.thread, function, args, nil)
}

// Freeze makes a value unchangeable. It refuses one that is too large or deep to walk, so the host
// may walk or print what it accepts.
func (b *Box) Freeze(value starlark.Value) (err error) {
	defer b.end(&err)
	b.begin()
	m := meter{thread: &b.thread, closures: true}
	if m.deep(value); m.err == nil {
		value.Freeze()
	}
	return m.err
}

func (b *Box) begin() {
	b.left = min(b.budget.Steps, b.left+b.budget.Refill)
	b.thread.Steps = ceiling - uint64(b.left)
}

// end settles the account of a call, and turns whatever ended it into an *Error.
func (b *Box) end(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the interpreter gave up: %v", cause)
	}
	b.left = int(ceiling - min(b.thread.Steps, ceiling))
	if *err == nil {
		return
	}
	e := describe(*err)
	if b.left == 0 {
		e.Spent, e.Message = true, "it takes more than "+humanize.Count(b.budget.Steps, "step")+"; look for an endless loop or a huge value"
		b.thread.Uncancel()
	}
	*err = e
}

func checkLength(source string) error {
	if len(source) > mostSourceBytes {
		return errors.New("a script has at most " + humanize.Count(mostSourceBytes, "byte"))
	}
	return nil
}

func withGuards(names starlark.StringDict) starlark.StringDict {
	all := maps.Clone(guards)
	maps.Copy(all, names)
	return all
}

// Print returns the print function that scripts have, for a host that offers it under another name.
func Print() starlark.Value { return guards["print"] }
