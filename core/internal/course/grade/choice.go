package grade

import (
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A choiceKind takes one of a list of options.
type choiceKind struct {
	Options []Option `json:"options"`
	// Is gives the right option's ID.
	Is expr `json:"is"`
}

// An Option is one of the answers to choose from.
type Option struct {
	ID   string `json:"id"`             // what is submitted as the answer
	Text string `json:"text,omitempty"` // Markdown; if a file omits it, the ID is shown as code
}

// options checks that the IDs are unique, and fills in the text templates.
func (v *variant) options(at diag.Path, options []Option) (filled []Option) {
	seen := map[string]bool{}
	for i, option := range options {
		if seen[strings.ToLower(option.ID)] {
			v.report(at.At(i, "id"), "Two options have the id %q.", option.ID)
		}
		seen[strings.ToLower(option.ID)] = true
		text := "`" + option.ID + "`"
		if option.Text != "" {
			text = v.prose(at.At(i, "text"), template(option.Text))
		}
		filled = append(filled, Option{ID: option.ID, Text: text})
	}
	return filled
}

func idsOf(options []Option) (ids []string) {
	for _, option := range options {
		ids = append(ids, option.ID)
	}
	return ids
}

func (k *choiceKind) describe(v *variant, at diag.Path, field *Field) {
	field.Options = v.options(at.At("options"), k.Options)
}

func (k *choiceKind) read(_ *variant, _ diag.Path, answer string) (string, error) {
	for _, option := range k.Options {
		if strings.EqualFold(option.ID, answer) {
			return option.ID, nil
		}
	}
	return "", fmt.Errorf("the choices are %s", humanize.List("and", idsOf(k.Options)...))
}

func (k *choiceKind) judge(v *variant, at diag.Path, canonical string) []Condition {
	return condition(canonical == v.rightAnswer(at, k, k.Is), "")
}
