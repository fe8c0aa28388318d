package grade

import (
	"errors"
	"regexp"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// grepPrefix is what grep -n puts before a line: its number, after a path if it searched several
// files. A line of context has hyphens for the colons.
var grepPrefix = regexp.MustCompile(`^(?:[^"{};=]*?\.[A-Za-z]+[:-])?(?:\d+(?:[:-]|\s))*`)

// A quoteKind takes one line of a real system's source, as grep prints it. No engine computes
// that, so its question must have a source.
type quoteKind struct {
	Line string `json:"line"`
}

func (*quoteKind) describe(*variant, diag.Path, *Field) {}

// read ignores the location, the spacing and a trailing { or ;, which differ between releases and pastes.
func (*quoteKind) read(_ *variant, _ diag.Path, answer string) (string, error) {
	if strings.ContainsAny(answer, "\r\n") {
		return "", errors.New("it has several lines; paste only the one that is asked for")
	}
	line := strings.Join(strings.Fields(grepPrefix.ReplaceAllString(answer+" ", "")), "")
	if line == "" {
		return "", errors.New("it is only a location, which changes between releases; paste the line's text too")
	}
	return strings.TrimRight(line, "{;"), nil
}

func (k *quoteKind) judge(v *variant, at diag.Path, canonical string) []Condition {
	right, err := k.read(v, at, strings.TrimSpace(k.Line))
	if err != nil {
		v.report(at.At("line"), "This must be one line of code.")
	}
	return condition(canonical == right, "")
}
