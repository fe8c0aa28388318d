package grade

import (
	"maps"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// A Verdict is the grade of one set of answers. Until it is a pass, it gives no answer away.
type Verdict struct {
	Passed bool `json:"passed"`
	// Summary is the verdict in a sentence: "2 of 3 are right."
	Summary    string      `json:"summary"`
	Conditions []Condition `json:"conditions"`
	// Steps are the engine's own, and Debrief is Markdown. Both come only with a pass.
	Steps   why.Steps `json:"steps,omitempty"`
	Debrief string    `json:"debrief,omitempty"`
}

// A Condition is one thing that is ticked. A question has one or more.
type Condition struct {
	Question string `json:"question"`
	// Part is the id of the cell or item that it is about, if it is about one.
	Part string `json:"part,omitempty"`
	// Text tells apart the conditions of a question that has several.
	Text    string  `json:"text,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Cause is the likely cause of a wrong answer, in Markdown, or why one is unreadable, as plain text.
	Cause string `json:"cause,omitempty"`
}

// An Outcome is how an answer fared against a condition.
type Outcome string

// The outcomes. Only Right counts towards a pass.
const (
	Right      Outcome = "right"
	Wrong      Outcome = "wrong"
	Blank      Outcome = "blank"
	Unreadable Outcome = "unreadable"
)

// condition returns the conditions of a question that has only one.
func condition(met bool, cause string) []Condition {
	if met {
		return []Condition{{Outcome: Right}}
	}
	return []Condition{{Outcome: Wrong, Cause: cause}}
}

func countRight(conditions []Condition) (n int) {
	for _, c := range conditions {
		if c.Outcome == Right {
			n++
		}
	}
	return n
}

func allRight(conditions []Condition) bool { return countRight(conditions) == len(conditions) }

// Grade judges answers, which are keyed by the IDs of their questions.
func (x *Exercise) Grade(seed int, answers map[string]string) (*Verdict, error) {
	var ids []string
	for _, q := range x.file.Questions {
		ids = append(ids, q.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		if !slices.Contains(ids, id) {
			return nil, diag.Refuse("unknown-question", "There is no question %q. The exercise asks %s.", id, humanize.List("and", ids...))
		}
	}
	verdict := x.variant(seed).grade(answers)
	if err := x.err(); err != nil {
		return nil, err
	}
	return verdict, nil
}

func (v *variant) grade(answers map[string]string) *Verdict {
	verdict := &Verdict{}
	for i, q := range v.file.Questions {
		for _, c := range v.judge(i, answers[q.ID]) {
			c.Question = q.ID
			verdict.Conditions = append(verdict.Conditions, c)
		}
	}
	right, all := countRight(verdict.Conditions), len(verdict.Conditions)
	verdict.Summary = humanize.Number(right) + " of " + humanize.Number(all) + " right."
	if right < all {
		return verdict
	}
	verdict.Passed = true
	verdict.Debrief = v.prose(diag.At("debrief"), v.file.Debrief)
	for i, q := range v.file.Questions {
		if q.Why != "" {
			subject := v
			if q.Edit != nil {
				subject = v.about(answers[q.ID])
			}
			verdict.Steps = append(verdict.Steps, subject.steps(diag.At("questions", i, "why"), q.Why)...)
		}
	}
	return verdict
}

// judge returns the conditions of the question with that index.
func (v *variant) judge(index int, answer string) []Condition {
	if v.file.Questions[index].Edit != nil && answer == "" {
		answer = v.scenario
	}
	if q := &v.file.Questions[index]; answer == "" && (q.Table != nil || q.Groups != nil) {
		answer = "{}" // each part is blank, so the number of conditions stays the same
	}
	if strings.TrimSpace(answer) == "" && v.file.Questions[index].graded() {
		return []Condition{{Outcome: Blank}}
	}
	meaning, err := v.meaning(index, answer)
	if err != nil {
		return []Condition{unreadable(err)}
	}
	key, kind := v.file.Questions[index].kind()
	conditions := kind.judge(v, diag.At("questions", index, key), meaning)
	if !allRight(conditions) {
		// Backwards, so that the first mistake to fit is the one that is told.
		for _, m := range slices.Backward(v.misconceptions(index)) {
			for _, part := range v.file.Questions[index].shows(v, meaning, m.meaning) {
				if i := slices.IndexFunc(conditions, func(c Condition) bool { return c.Outcome == Wrong && c.Part == part }); i >= 0 {
					conditions[i].Cause = m.cause
				}
			}
		}
	}
	return conditions
}

func unreadable(err error) Condition {
	return Condition{Outcome: Unreadable, Cause: "This cannot be read: " + err.Error() + "."}
}

func (v *variant) meaning(index int, answer string) (string, error) {
	key, kind := v.file.Questions[index].kind()
	if v.file.Questions[index].Edit == nil {
		answer = strings.TrimSpace(answer)
	}
	return kind.read(v, diag.At("questions", index, key), answer)
}

// A misconception is a mistake, worked out for one variant.
type misconception struct {
	at                     diag.Path
	answer, meaning, cause string
}

// misconceptions returns those mistakes of a question that apply to this variant.
func (v *variant) misconceptions(index int) []misconception {
	all, known := v.mistakes[index]
	if known {
		return all
	}
	for i, m := range v.file.Questions[index].Mistakes {
		at := diag.At("questions", index, "mistakes", i)
		if m.When != "" && !v.holds(at.At("when"), m.When) {
			continue
		}
		answer := v.answer(at.At("gives"), m.Gives)
		meaning, err := v.meaning(index, answer)
		if err != nil {
			v.fault(at.At("gives"), "This gives %q, which is no answer: %v.", answer, err)
			continue
		}
		all = append(all, misconception{at, answer, meaning, v.prose(at.At("say"), m.Say)})
	}
	v.mistakes[index] = all
	return all
}
