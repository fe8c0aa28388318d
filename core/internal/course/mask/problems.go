package mask

import (
	"errors"
	"regexp"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

var number = regexp.MustCompile(`^\d+(?:[,.]\d+)*`)

// oneToOne is how Tez's messages name a one-to-one edge. Its digits are not counts.
const oneToOne = "1-1 "

// Error applies m to an error about g.
func Error(m Mask, err error, g *dag.Graph) error {
	refusal, ok := errors.AsType[*diag.Error](err)
	if !ok || len(m.Vertices) == 0 {
		return err
	}
	return &diag.Error{Code: refusal.Code, Message: redact(refusal.Message, g), Diagnostics: m.problems(refusal.Diagnostics, g)}
}

// problems keeps only the errors. If a task count is hidden, it removes their numbers, notes and fixes.
func (m Mask) problems(all diag.List, g *dag.Graph) diag.List {
	shown := diag.List{}
	for _, d := range all {
		if d.Severity != diag.SeverityError {
			continue
		}
		if len(m.Vertices) > 0 {
			d.Message, d.Upstream, d.Notes, d.Fix = redact(d.Message, g), redact(d.Upstream, g), nil, nil
		}
		shown = append(shown, d)
	}
	return shown
}

// redact replaces each number with a question mark, except in vertex names such as "Map 1".
func redact(text string, g *dag.Graph) string {
	var redacted strings.Builder
	for text != "" {
		kept := 1
		if strings.HasPrefix(text, oneToOne) {
			kept = len(oneToOne)
		} else if digits := number.FindString(text); digits != "" {
			text = "?" + text[len(digits):]
		} else {
			for _, n := range g.Nodes {
				if strings.HasPrefix(text, n.Name) {
					kept = max(kept, len(n.Name))
				}
			}
		}
		redacted.WriteString(text[:kept])
		text = text[kept:]
	}
	return redacted.String()
}
