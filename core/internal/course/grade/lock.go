package grade

import (
	"path"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// newItem, in place of a name, stands for any that the starter does not have.
const newItem = "+"

// nouns are what the items of a DAG's lists are called.
var nouns = map[string]string{"inputs": "input", "vertices": "vertex", "groups": "group", "edges": "edge", "faults": "fault"}

// A lock holds all of a starter still, but for what lies at or below its free paths.
type lock struct {
	starter facts
	free    []diag.Path
}

// broken tells of the first change that is not allowed, or returns "" if there is none.
func (l lock) broken(answer facts) string {
	for _, at := range l.starter.differences(answer) {
		if slices.ContainsFunc(l.free, func(free diag.Path) bool { return l.frees(free.Steps(), at.Steps()) }) {
			continue
		}
		if steps := at.Steps(); len(steps) > 2 && nouns[steps[0]] != "" {
			if item := diag.At(steps[0], steps[1]); !answer.has(item) || !l.starter.has(item) {
				at = item
			}
		}
		switch {
		case !answer.has(at):
			return "You removed " + naming(at) + ", which must stay."
		case !l.starter.has(at):
			return "You added " + naming(at) + ", which is not among the things that may change."
		}
		return "You changed " + naming(at) + ", which is locked."
	}
	return ""
}

func (l lock) frees(pattern, steps []string) bool {
	// A setting that is free for the DAG is free for each vertex.
	if pattern[0] == "settings" && steps[0] == "vertices" {
		steps = steps[2:]
	}
	if len(pattern) > len(steps) {
		return false
	}
	var at diag.Path
	for i, want := range pattern {
		at = at.At(steps[i])
		matches, _ := path.Match(want, steps[i]) // a malformed pattern frees nothing
		if !matches && (want != newItem || l.starter.has(at)) {
			return false
		}
	}
	return true
}

// describe words what may change.
func (l lock) describe() string {
	var things []string
	last := ""
	for _, free := range slices.Backward(l.free) {
		// Neighbours share the words for their owner.
		thing := naming(free)
		key, owner, owned := strings.Cut(thing, "` of ")
		if owned && owner == last {
			thing = key + "`"
		}
		things, last = append(things, thing), owner
	}
	slices.Reverse(things)
	return "You may change only " + humanize.List("and", things...) + ". All else is locked."
}

// naming words a path in Markdown: "`movement` of the edge A → B".
func naming(at diag.Path) string {
	steps, owner := at.Steps(), ""
	if noun := nouns[steps[0]]; noun != "" && len(steps) > 1 {
		switch name := steps[1]; name {
		case "*":
			owner = "any " + noun
		case newItem:
			owner = "any new " + noun
		default:
			owner = "the " + noun + " " + literal(strings.Replace(name, "->", " → ", 1))
		}
		if steps = steps[2:]; len(steps) == 0 {
			return owner
		}
		owner = " of " + owner
	}
	if steps[0] == "settings" && len(steps) > 1 {
		return "the setting " + code(steps[1]) + owner
	}
	return code(strings.Join(steps, ".")) + owner
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }

// literal keeps text from being read as Markdown.
func literal(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<&~", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
