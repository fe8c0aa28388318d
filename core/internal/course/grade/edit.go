package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
)

// An editKind takes the scenario as edited by the learner. Any edit passes if it meets the goals
// and changes nothing that is locked.
type editKind struct {
	// MayChange lists paths by name, such as vertices/B/parallelism. Everything else is locked.
	MayChange []template `json:"mayChange"`
	Goals     []goal     `json:"goals"`
	// Cases, if set, checks the goals on variations of the learner's DAG.
	Cases *cases `json:"cases,omitempty"`
}

// A goal is a condition that an edit must meet. Holds, Cause and Praise are evaluated on the learner's DAG.
type goal struct {
	Text  template `json:"text"`
	Holds expr     `json:"holds"`
	Cause template `json:"cause,omitempty"`
	// Praise is shown once all the edit's goals are met.
	Praise template `json:"praise,omitempty"`
}

// cases are DAGs derived from the learner's. Each returns the list of cases, smallest first. Patch,
// Text and the goals see the current one as "case".
type cases struct {
	Each  expr     `json:"each"`
	Patch expr     `json:"patch"`
	Text  template `json:"text"`
}

const lockGoal = "Nothing that is locked has changed"

func (k *editKind) describe(v *variant, at diag.Path, field *Field) {
	if len(k.Goals) == 0 || len(k.MayChange) == 0 {
		v.report(at, "An edit needs a goal, and something that may change.")
	}
	for i, g := range k.Goals {
		field.Goals = append(field.Goals, v.prose(at.At("goals", i, "text"), g.Text))
	}
	field.Goals = append(field.Goals, lockGoal)
	field.Lock = k.lock(v, at).describe()
}

func (k *editKind) lock(v *variant, at diag.Path) lock {
	starter, err := v.facts(v.scenario)
	if err != nil {
		v.report(diag.At("scenario"), "A starter may be invalid, but it must read as a DAG file or a Pipeline. %s", firstError(err))
	}
	l := lock{starter: starter}
	for i, free := range k.MayChange {
		l.free = append(l.free, diag.Path("/"+v.fill(at.At("mayChange", i), free, plain)))
	}
	return l
}

// read does not trim the text, so that line numbers match the editor's.
func (*editKind) read(v *variant, _ diag.Path, answer string) (string, error) {
	if _, err := v.facts(answer); err != nil {
		return "", errors.New(strings.TrimSuffix(firstError(err), "."))
	}
	return answer, nil
}

func (k *editKind) judge(v *variant, at diag.Path, text string) (conditions []Condition) {
	field := Field{}
	k.describe(v, at, &field)
	trials, reported := k.trials(v, at, text), map[string]bool{}
	for i, g := range k.Goals {
		c := Condition{Text: field.Goals[i], Outcome: Right}
		for _, t := range trials {
			if met, cause := t.meets(at.At("goals", i), g); !met {
				c.Outcome = Wrong
				// One problem may fail every goal. Report it only once.
				cause = strings.TrimSpace(t.label + " " + cause)
				if !reported[cause] {
					c.Cause = cause
					reported[cause] = true
				}
				break
			}
		}
		conditions = append(conditions, c)
	}
	if allRight(conditions) {
		for i, g := range k.Goals {
			conditions[i].Cause = v.withScenario(text).prose(at.At("goals", i, "praise"), g.Praise)
		}
	}
	answer, _ := v.facts(text)
	cause := k.lock(v, at).violation(answer)
	kept := condition(cause == "", cause)[0]
	kept.Text = lockGoal
	return append(conditions, kept)
}

// A trial is one DAG on which the goals are checked.
type trial struct {
	*variant
	label string
}

func (k *editKind) trials(v *variant, at diag.Path, text string) (all []trial) {
	if k.Cases == nil {
		return []trial{{variant: v.withScenario(text)}}
	}
	for _, item := range k.listCases(v, at) {
		t := trial{variant: v.withScenario(text)}
		t.names["case"] = item
		t.label = t.prose(at.At("cases", "text"), k.Cases.Text)
		t.scenario = t.answer(at.At("cases", "patch"), k.Cases.Patch)
		all = append(all, t)
	}
	return all
}

func (k *editKind) listCases(v *variant, at diag.Path) []starlark.Value {
	if k.Cases == nil {
		return nil
	}
	value, _ := v.eval(at.At("cases", "each"), k.Cases.Each)
	list, ok := value.(*starlark.List)
	if !ok || list.Len() == 0 {
		v.report(at.At("cases", "each"), "This must be a list of cases, but is %s.", value)
		return nil
	}
	return slices.Collect(list.Elements())
}

// meets checks one goal. An evaluation error is blamed on the learner's DAG, so the goal is not met.
func (t trial) meets(at diag.Path, g goal) (met bool, cause string) {
	if len(t.problems) > 0 {
		return false, escapeMarkdown(t.problems[0].Message)
	}
	value, err := evaluate(t.variant, g.Holds)
	if value == starlark.True {
		return true, ""
	}
	if refusal := t.engine.validate(t.scenario); refusal != nil {
		return false, escapeMarkdown(firstError(refusal))
	}
	if err == nil && g.Cause != "" {
		w := t.withScenario(t.scenario)
		cause = w.prose(at.At("cause"), g.Cause)
		if len(w.problems) == 0 && cause != "" {
			return false, cause
		}
		err = w.problems.Err()
	}
	problem, refusal := evaluate(t.variant, "problem()")
	switch {
	case refusal != nil:
		return false, escapeMarkdown(firstError(refusal))
	case problem.Truth() == starlark.True:
		return false, escapeMarkdown(plain(problem))
	case err != nil:
		return false, escapeMarkdown("This goal cannot be checked on your file: " + strings.TrimSuffix(err.Error(), ".") + ".")
	}
	return false, ""
}

// firstError returns the message of the first error in err, with its line number.
func firstError(err error) string {
	if refusal, ok := errors.AsType[*diag.Error](err); ok {
		for _, d := range refusal.Diagnostics {
			if d.Severity == diag.SeverityError && d.Range.Start.Line > 0 {
				return fmt.Sprintf("Line %d: %s", d.Range.Start.Line, d.Message)
			}
		}
		return refusal.Message
	}
	return err.Error()
}
