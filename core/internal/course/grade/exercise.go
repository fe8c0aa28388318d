// Package grade deals exercises with fresh numbers and judges answers to them.
//
// An exercise holds a scenario, parameters to vary and questions. It holds no answer: a question
// is an expression that is put to the engine. The types in this file are the schema of its file.
package grade

import (
	"encoding/json"

	"github.com/biplane-dag/biplane/core/internal/course/mask"
)

// FormatVersion is the newest version of a course's files that this release reads.
const FormatVersion = 1

// An Engine answers one of the engine's operations, with input and result in JSON.
type Engine func(op string, input map[string]any) (json.RawMessage, error)

// An expr is one Starlark expression over the parameters and the functions of prelude.star.
type expr string

// A template is text in which each ${expr} stands for its value.
type template string

type exerciseFile struct {
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Covers names the questions of a reading text that this exercise grades.
	Covers []string `json:"covers,omitempty"`
	// Symptom is the error or the surprise that the scenario shows, as a user meets it.
	Symptom string `json:"symptom,omitempty"`
	// Needs names the lessons that teach what it asks.
	Needs      []string    `json:"needs,omitempty"`
	Parameters []parameter `json:"parameters,omitempty"`
	// Functions is Starlark that defines helpers for the expressions.
	Functions string `json:"functions,omitempty"`
	// Require holds for every variant but variant 0, whose numbers are given.
	Require   []expr     `json:"require,omitempty"`
	Scenario  template   `json:"scenario"`
	Mask      mask.Mask  `json:"mask,omitzero"`
	Prompt    template   `json:"prompt"`
	Questions []question `json:"questions"`
	Hints     hints      `json:"hints"`
	// Debrief is shown after a pass.
	Debrief template `json:"debrief,omitempty"`
}

// A parameter is First in variant 0. In the others it is drawn from From to To, inclusive, or from
// OneOf. Each expression sees the parameters before it.
type parameter struct {
	Name  string `json:"name"`
	First expr   `json:"first"`
	From  expr   `json:"from,omitempty"`
	To    expr   `json:"to,omitempty"`
	OneOf []expr `json:"oneOf,omitempty"`
}

type hints struct {
	Look     template `json:"look"`
	Rule     template `json:"rule"`
	Solution template `json:"solution"`
}

// A question takes one answer. Every answer is text, whatever its kind, so that saved progress
// keeps its format when a kind is added.
type question struct {
	ID  string   `json:"id"`
	Ask template `json:"ask"`

	// Exactly one kind is set. Each has a file of its own, a field here and a line in kinds.
	Number  *numberKind  `json:"number,omitempty"`
	Formula *formulaKind `json:"formula,omitempty"`
	Choice  *choiceKind  `json:"choice,omitempty"`
	Edit    *editKind    `json:"edit,omitempty"`
	Quote   *quoteKind   `json:"quote,omitempty"`

	Table     *tableKind     `json:"table,omitempty"`
	Pick      *pickKind      `json:"pick,omitempty"`
	Groups    *groupsKind    `json:"groups,omitempty"`
	Order     *orderKind     `json:"order,omitempty"`
	Paragraph *paragraphKind `json:"paragraph,omitempty"`

	// Source is set if the answer is a fact about a real system's code, not one the engine computes.
	Source *Source `json:"source,omitempty"`
	// Worked is the answer by the lesson's rule. The audit holds it against the engine, and the
	// grader never reads it.
	Worked expr `json:"worked,omitempty"`
	// Constant says that the answer is meant to be the same in every variant.
	Constant bool      `json:"constant,omitempty"`
	Mistakes []mistake `json:"mistakes,omitempty"`
	// Why gives the engine's steps that are shown after a pass.
	Why expr `json:"why,omitempty"`
}

// A Source is the place in a real system's code against which an answer was checked.
type Source struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// A mistake is a misconception: the answer that it leads to, and what to tell whoever gives it.
type mistake struct {
	Gives expr `json:"gives"`
	// When leaves the mistake out of variants in which it happens to be right.
	When expr     `json:"when,omitempty"`
	Say  template `json:"say"`
}

// kinds returns the kinds that are set, by their keys.
func (q *question) kinds() map[string]kind {
	set := map[string]kind{}
	addKind(set, "edit", q.Edit)
	addKind(set, "quote", q.Quote)
	addKind(set, "table", q.Table)
	addKind(set, "pick", q.Pick)
	addKind(set, "groups", q.Groups)
	addKind(set, "order", q.Order)
	addKind(set, "paragraph", q.Paragraph)
	addKind(set, "number", q.Number)
	addKind(set, "formula", q.Formula)
	addKind(set, "choice", q.Choice)
	return set
}
