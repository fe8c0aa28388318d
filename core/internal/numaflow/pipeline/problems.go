package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// maxProblems limits a pipeline's errors, and separately its warnings.
const maxProblems = 50

// problems collects diagnostics in the order in which Numaflow would find them.
type problems struct {
	errors, warnings diag.List
}

// fail records an error; upstream is Numaflow's own message, if that is short. The result is for
// adding a note or a fix, and is valid until the next call. It is nil once maxProblems is reached.
func (p *problems) fail(code string, path diag.Path, upstream, format string, args ...any) *diag.Diagnostic {
	if len(p.errors) == maxProblems {
		return nil
	}
	problem := diag.Errorf(code, path, format, args...)
	problem.Upstream = upstream
	p.errors = append(p.errors, problem)
	return &p.errors[len(p.errors)-1]
}

// warn is like fail, but records a warning.
func (p *problems) warn(code string, path diag.Path, format string, args ...any) *diag.Diagnostic {
	if len(p.warnings) == maxProblems {
		return nil
	}
	p.warnings = append(p.warnings, diag.Warningf(code, path, format, args...))
	return &p.warnings[len(p.warnings)-1]
}

func addNote(d *diag.Diagnostic, path diag.Path, message string) {
	if d != nil {
		*d = d.WithNote(path, "%s", message)
	}
}

// addFix adds a fix that sets the value at d.Path.
func addFix(d *diag.Diagnostic, value string) {
	if d != nil {
		*d = d.WithFix("Change it to "+value, d.Path, value)
	}
}

// suggest offers the closest candidate to a misspelt name.
func suggest(d *diag.Diagnostic, name string, candidates []string) {
	if d == nil {
		return
	}
	if nearest, ok := spell.Nearest(name, candidates); ok {
		d.Message += " Did you mean " + humanize.Quote(nearest) + "?"
		addFix(d, nearest)
	}
}

// choice returns value, or the first choice if value is empty. Only the resource's schema rejects
// an unknown value, so that gets a warning, which describes its effect.
func (p *problems) choice(owner diag.Path, key, value, effect string, choices ...string) string {
	if value != "" && !slices.Contains(choices, value) {
		suggest(p.warn("unknown-choice", owner.At(key), "The %s must be one of: %s. Kubernetes may refuse %s, and if it does not, %s.",
			key, strings.Join(choices, ", "), humanize.Quote(value), effect), value, choices)
	}
	return cmp.Or(value, choices[0])
}
