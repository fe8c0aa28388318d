package yamldoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// errorf returns an error about the value being read.
func (d *decoder) errorf(code string, at span, format string, args ...any) diag.Diagnostic {
	problem := d.source.problem(code, at, format, args...)
	problem.Path = d.path()
	return problem
}

func (d *decoder) path() (path diag.Path) {
	for _, step := range d.steps {
		path = path.At(step)
	}
	return path
}

func (d *decoder) report(problem diag.Diagnostic) {
	// Aliases can reach the same node many times.
	if slices.ContainsFunc(d.problems, func(old diag.Diagnostic) bool { return old.Range == problem.Range && old.Code == problem.Code }) {
		return
	}
	count := &d.warnings
	if problem.Severity == diag.SeverityError {
		count = &d.errors
	}
	*count++
	if *count <= maxProblems {
		d.problems = append(d.problems, problem)
	}
	d.stopped = d.errors > maxProblems
}

// expect reports whether n is of a kind, and records a problem if it is not.
func (d *decoder) expect(n *Node, kind Kind, what string) bool {
	if n.Kind != kind {
		d.mismatch(n, what)
	}
	return n.Kind == kind
}

// mismatch records that n is not the expected kind of value.
func (d *decoder) mismatch(n *Node, what string) {
	isBlockMapping := n.Kind == Mapping && n.style == plain && len(n.Entries) > 0
	if isBlockMapping {
		// A list whose dashes are mistyped is a mapping to YAML.
		if mistake, ok := d.source.mistakeAt(n.Entries[0].Key.start); ok {
			mistake.Code, mistake.Path = CodeBadValue, d.path()
			d.report(mistake)
			return
		}
	}
	switch {
	case isBlockMapping && strings.HasPrefix(n.Entries[0].Key.Text, "-"):
		d.report(d.errorf(CodeBadValue, n.head(), "a space is missing after the dash in %s", humanize.Quote(n.Entries[0].Key.Text)))
	case n.Kind != Null:
		d.report(d.errorf(CodeBadValue, n.head(), "%s must be %s, not %s", d.subject(), what, describe(n)))
	case n.Text != "":
		d.report(d.errorf(CodeBadValue, n.span, "%s must be %s, but %s without quotes means no value", d.subject(), what, n.Text))
	default:
		// An empty range would leave nothing to underline, so include the colon or dash before it.
		at := span{max(n.start-1, 0), n.end}
		d.report(d.errorf(CodeBadValue, at, "%s is empty, but must be %s", d.subject(), what))
	}
}

// check records any err as a problem with n, and reports whether err is nil.
func (d *decoder) check(n *Node, err error) bool {
	if err != nil {
		d.report(d.errorf(CodeBadValue, n.span, "in %s, %v", d.subject(), err))
	}
	return err == nil
}

func (d *decoder) duplicate(again, first Entry) {
	problem := d.errorf(CodeDuplicateKey, again.Key.span, "%s has the key %s twice; keep one of them", d.subject(), humanize.Quote(first.name))
	problem.Path = problem.Path.At(first.name)
	problem.Notes = []diag.Note{{Message: "The first is here.", Path: problem.Path, Range: d.source.rangeOf(first.Key.span)}}
	d.report(problem)
}

// respell returns the fix that replaces a key or a scalar with word.
func (d *decoder) respell(n *Node, word string) *diag.Fix {
	return &diag.Fix{Title: "Change it to " + word, Edits: d.replace(n, d.scalarText(&Node{Kind: Scalar, Text: word, style: n.style}))}
}

// subject names the value being read: `"movement"`, or `item 2 of "edges"`.
func (d *decoder) subject() string {
	name, n := "the file", d.Root
	for _, step := range d.steps {
		if i := n.indexOf(step); n.Kind == List && i >= 0 {
			name = "item " + strconv.Itoa(i+1) + " of " + name
		} else if n.shorthand == "" {
			name = humanize.Quote(step)
		}
		if n = n.child(step); n == nil {
			n = &Node{}
		}
	}
	return name
}

// sentence adds the capital and full stop to a message, which may be assembled from phrases.
func sentence(text string) string {
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func describe(n *Node) string {
	switch n.Kind {
	case List:
		return "a list"
	case Mapping:
		return "a mapping"
	case Null:
		return "empty"
	}
	return humanize.Quote(n.Text)
}

func listQuoted(conjunction string, keys []string) string {
	return humanize.List(conjunction, humanize.QuoteAll(keys)...)
}
