package mask

import (
	"errors"
	"regexp"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

var number = regexp.MustCompile(`^\d+(?:[,.]\d+)*`)

// oneToOne is how Tez's messages name that movement. Its digits count nothing.
const oneToOne = "1-1 "

// Error returns err, which is about g, as far as m shows it.
func Error(m Mask, err error, g *dag.Graph) error {
	refusal, ok := errors.AsType[*diag.Error](err)
	if !ok || len(m.Vertices) == 0 {
		return err
	}
	return &diag.Error{Code: refusal.Code, Message: blot(refusal.Message, g), Diagnostics: m.problems(refusal.Diagnostics, g)}
}

// problems keeps only the errors. If a task count is hidden they lose their numbers and their fixes.
func (m Mask) problems(all diag.List, g *dag.Graph) diag.List {
	shown := diag.List{}
	for _, d := range all {
		if d.Severity != diag.SeverityError {
			continue
		}
		if len(m.Vertices) > 0 {
			d.Message, d.Upstream, d.Notes, d.Fix = blot(d.Message, g), blot(d.Upstream, g), nil, nil
		}
		shown = append(shown, d)
	}
	return shown
}

// blot puts a question mark for each number but those in the names of vertices, such as "Map 1".
func blot(text string, g *dag.Graph) string {
	var blotted strings.Builder
	for text != "" {
		if rest, ok := strings.CutPrefix(text, oneToOne); ok {
			blotted.WriteString(oneToOne)
			text = rest
			continue
		}
		if digits := number.FindString(text); digits != "" {
			blotted.WriteByte('?')
			text = text[len(digits):]
			continue
		}
		kept := 1
		for _, n := range g.Nodes {
			if strings.HasPrefix(text, n.Name) {
				kept = max(kept, len(n.Name))
			}
		}
		blotted.WriteString(text[:kept])
		text = text[kept:]
	}
	return blotted.String()
}
