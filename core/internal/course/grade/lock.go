package grade

import (
	"path"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// newItem in place of a name matches any item that the starter does not have.
const newItem = "+"

// nouns are what the items of a DAG's lists are called.
var nouns = map[string]string{"inputs": "input", "vertices": "vertex", "groups": "group", "edges": "edge", "faults": "fault"}

// A lock forbids changes to the starter scenario, except at or below the free paths.
type lock struct {
	starter facts
	free    []diag.Path
}

// violation describes the first change that is not allowed, or returns "" if there is none.
func (l lock) violation(answer facts) string {
	for _, at := range l.starter.differences(answer) {
		if slices.ContainsFunc(l.free, func(free diag.Path) bool { return l.allows(free.Steps(), at.Steps()) }) {
			continue
		}
		if steps := at.Steps(); len(steps) > 2 && nouns[steps[0]] != "" {
			if item := diag.At(steps[0], steps[1]); !answer.has(item) || !l.starter.has(item) {
				at = item
			}
		}
		switch {
		case !answer.has(at):
			return "You removed " + describePath(at) + ", which must stay."
		case !l.starter.has(at):
			return "You added " + describePath(at) + ", which is not among the things that may change."
		}
		return "You changed " + describePath(at) + ", which is locked."
	}
	return ""
}

func (l lock) allows(pattern, steps []string) bool {
	// A setting that may change for the DAG may also change on any vertex.
	if pattern[0] == "settings" && steps[0] == "vertices" {
		steps = steps[2:]
	}
	if len(pattern) > len(steps) {
		return false
	}
	var at diag.Path
	for i, want := range pattern {
		at = at.At(steps[i])
		matches, _ := path.Match(want, steps[i]) // a malformed pattern matches nothing
		if !matches && (want != newItem || l.starter.has(at)) {
			return false
		}
	}
	return true
}

// describe tells the learner what may change.
func (l lock) describe() string {
	var things []string
	nextOwner := ""
	for _, free := range slices.Backward(l.free) {
		key, owner := splitOwner(free)
		thing := describePath(free)
		switch {
		case key == "":
			owner = ""
		case owner == nextOwner:
			thing = key // consecutive keys of one owner name it only once
		}
		things = append(things, thing)
		nextOwner = owner
	}
	slices.Reverse(things)
	return "You may change only " + humanize.List("and", things...) + ". Everything else is locked."
}

// describePath describes a path in Markdown: "`movement` of the edge A → B".
func describePath(at diag.Path) string {
	key, owner := splitOwner(at)
	if key == "" || owner == "" {
		return key + owner
	}
	return key + " of " + owner
}

// splitOwner describes the key at a path and the list item that owns it. Either may be empty.
func splitOwner(at diag.Path) (key, owner string) {
	steps := at.Steps()
	if noun := nouns[steps[0]]; noun != "" && len(steps) > 1 {
		switch name := steps[1]; name {
		case "*":
			owner = "any " + noun
		case newItem:
			owner = "any new " + noun
		default:
			owner = "the " + noun + " " + escapeMarkdown(strings.Replace(name, "->", " → ", 1))
		}
		steps = steps[2:]
	}
	switch {
	case len(steps) == 0:
		return "", owner
	case steps[0] == "settings" && len(steps) > 1:
		return "the setting " + code(steps[1]), owner
	}
	return code(strings.Join(steps, ".")), owner
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }

// escapeMarkdown keeps text from being read as Markdown.
var escapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`,
).Replace
