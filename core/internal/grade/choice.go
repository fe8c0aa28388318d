package grade

import (
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/say"
)

// A choiceKind takes one of a list of options.
type choiceKind struct {
	Options []Option `json:"options"`
	// Is gives the right option's ID.
	Is expr `json:"is"`
}

// An Option is one thing to choose. Its ID is the answer.
type Option struct {
	ID string `json:"id"`
	// Text is Markdown. A file may leave it out, and the ID is then shown as code.
	Text string `json:"text,omitempty"`
}

func (k *choiceKind) describe(v *variant, at diag.Path, field *Field) {
	seen := map[string]bool{}
	for i, option := range k.Options {
		path := at.At("options", i)
		if seen[strings.ToLower(option.ID)] {
			v.fault(path.At("id"), "Two options have the id %q.", option.ID)
		}
		seen[strings.ToLower(option.ID)] = true
		text := "`" + option.ID + "`"
		if option.Text != "" {
			text = v.prose(path.At("text"), template(option.Text))
		}
		field.Options = append(field.Options, Option{ID: option.ID, Text: text})
	}
}

func (k *choiceKind) read(_ *variant, _ diag.Path, answer string) (string, error) {
	var ids []string
	for _, option := range k.Options {
		if strings.EqualFold(option.ID, answer) {
			return option.ID, nil
		}
		ids = append(ids, option.ID)
	}
	return "", fmt.Errorf("the choices are %s", say.List("and", ids...))
}

func (k *choiceKind) judge(v *variant, at diag.Path, meaning string) []Condition {
	is := v.answer(at.At("is"), k.Is)
	right, err := k.read(v, at, is)
	if err != nil {
		v.fault(at.At("is"), "This gives %q, but %v.", is, err)
	}
	return condition(meaning == right, "")
}
