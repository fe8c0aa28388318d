package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// maxProblems bounds the errors, and apart from them the warnings, of one pipeline.
const maxProblems = 50

// problems collects diagnostics in the order in which Numaflow would meet them.
type problems struct {
	errors, warnings diag.List
}

// fail records an error, and returns it for a note or a fix to be added before the next is
// recorded. It returns nil once there are enough. Upstream is Numaflow's own message, if that is short.
func (p *problems) fail(code string, path diag.Path, upstream, format string, args ...any) *diag.Diagnostic {
	if len(p.errors) == maxProblems {
		return nil
	}
	problem := diag.Errorf(code, path, format, args...)
	problem.Upstream = upstream
	p.errors = append(p.errors, problem)
	return &p.errors[len(p.errors)-1]
}

// warn is fail for a warning.
func (p *problems) warn(code string, path diag.Path, format string, args ...any) *diag.Diagnostic {
	if len(p.warnings) == maxProblems {
		return nil
	}
	p.warnings = append(p.warnings, diag.Warningf(code, path, format, args...))
	return &p.warnings[len(p.warnings)-1]
}

func note(d *diag.Diagnostic, path diag.Path, message string) {
	if d != nil {
		*d = d.WithNote(path, "%s", message)
	}
}

// offer adds the fix that gives the value of a problem another.
func offer(d *diag.Diagnostic, value string) {
	if d != nil {
		*d = d.WithFix("Change it to "+value, d.Path, value)
	}
}

// suggest offers the candidate that name was probably meant to be.
func suggest(d *diag.Diagnostic, name string, candidates []string) {
	if d == nil {
		return
	}
	if nearest, ok := spell.Nearest(name, candidates); ok {
		d.Message += " Did you mean " + quote(nearest) + "?"
		offer(d, nearest)
	}
}

// choice returns the value of a key, or the first of its choices if it has none. Only the resource's
// schema refuses another value, so that gets a warning, which tells its effect.
func (p *problems) choice(owner diag.Path, key, value, effect string, choices ...string) string {
	if value != "" && !slices.Contains(choices, value) {
		suggest(p.warn("unknown-choice", owner.At(key), "The %s must be one of: %s. Kubernetes may refuse %s, and if it does not, %s.",
			key, strings.Join(choices, ", "), quote(value), effect), value, choices)
	}
	return cmp.Or(value, choices[0])
}
