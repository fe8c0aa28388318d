// Package script runs users' Starlark as edge managers, vertex managers, record operators,
// partitioners and the functions of pipeline vertices.
package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// The codes of a script's errors.
const (
	CodeError      = "script-error"
	CodeOutOfSteps = "script-limit"
)

// The budget of one router at one pair of task counts, or of one manager in one run.
const maxSteps, stepsPerCall = 5_000_000, 1000

// A Source is the text of a script, and the path of that text in the DAG file.
type Source struct {
	Text string
	Path diag.Path
}

// A signature is a function that the engine calls.
type signature struct {
	name       string
	parameters []string
}

func (s signature) String() string { return s.name + "(" + strings.Join(s.parameters, ", ") + ")" }

// A module is a script whose top level has run.
type module struct {
	Source
	box     *sandbox.Box
	globals starlark.StringDict
}

func load(source Source, log func(string)) (*module, error) {
	m := &module{Source: source, box: sandbox.New(sandbox.Budget{Steps: maxSteps, Refill: stepsPerCall}, log)}
	var err error
	if m.globals, err = m.box.Load(source.Text, nil); err != nil {
		return nil, m.wrapError(err, nil, "The script cannot start")
	}
	return m, nil
}

// functions returns the script's function for each signature, or nil where it has none. It rejects
// a name that looks like a misspelling of a missing one, which would otherwise never be called.
func (m *module) functions(signatures []signature) ([]*starlark.Function, error) {
	found := make([]*starlark.Function, len(signatures))
	var missing []string
	for i, s := range signatures {
		value, defined := m.globals[s.name]
		f, _ := value.(*starlark.Function)
		switch {
		case !defined:
			missing = append(missing, s.name)
		case f == nil || !f.HasVarargs() && f.NumParams() < len(s.parameters):
			return nil, m.errorf(f, "Write %s as def %s.", s.name, s).Err()
		}
		found[i] = f
	}
	for _, name := range m.globals.Keys() {
		f, ok := m.globals[name].(*starlark.Function)
		// A helper's name appears again in the text, where it is called.
		if !ok || slices.Contains(found, f) || strings.Count(m.Text, name) > 1 {
			continue
		}
		if meant, ok := spell.Nearest(name, missing); ok {
			return nil, m.errorf(f, "Nothing calls %s. Did you mean %s?", name, meant).Err()
		}
		if isCallback(name) && slices.ContainsFunc(signatures, func(s signature) bool { return isCallback(s.name) }) {
			return nil, m.errorf(f, "Nothing calls %s. The engine calls %s.", name, listSignatures(signatures)).Err()
		}
	}
	return found, nil
}

func isCallback(name string) bool { return strings.HasPrefix(name, "on_") }

func listSignatures(signatures []signature) string {
	words := make([]string, len(signatures))
	for i, s := range signatures {
		words[i] = s.String()
	}
	return humanize.List("and", words...)
}

// place positions d at the definition of f, or at the script as a whole if f is nil.
func (m *module) place(d diag.Diagnostic, f *starlark.Function) diag.Diagnostic {
	d.Path = m.Path
	if f != nil {
		d.Within = sandbox.Position(f.Position())
	}
	return d
}

func (m *module) errorf(f *starlark.Function, format string, args ...any) diag.Diagnostic {
	return m.place(diag.Errorf(CodeError, "", format, args...), f)
}

// wrapError turns an error from a call of f into a diagnostic with a position. An error from the
// engine itself, such as one of Tez's precondition checks, keeps its code and message.
func (m *module) wrapError(err error, f *starlark.Function, format string, args ...any) error {
	d := m.errorf(f, "%s: %s.", fmt.Sprintf(format, args...), strings.TrimSuffix(err.Error(), "."))
	refusal, refused := errors.AsType[*diag.Error](err)
	if refused {
		if d = diag.From(refusal, "", "")[0]; d.Path != "" {
			return refusal // it already has a position, such as in a router's script
		}
		d = m.place(d, f)
	}
	if stop, ok := errors.AsType[*sandbox.Error](err); ok {
		if stop.At != (diag.Position{}) {
			d.Within = stop.At
		}
		if stop.OutOfSteps {
			d.Code = CodeOutOfSteps
		}
	}
	if refused {
		return errors.Join(d.Err(), refusal)
	}
	return d.Err()
}
