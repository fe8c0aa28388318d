package grade

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
)

// An editKind takes the scenario as the learner has changed it. Any DAG that meets the goals and
// keeps the lock passes.
type editKind struct {
	// MayChange lists paths by name, such as vertices/B/parallelism. All else is locked.
	MayChange []template `json:"mayChange"`
	Goals     []goal     `json:"goals"`
	// Cases, if set, tries the goals on other numbers than the learner's.
	Cases *cases `json:"cases,omitempty"`
}

// A goal's Holds, Cause and Praise are about the learner's DAG.
type goal struct {
	Text  template `json:"text"`
	Holds expr     `json:"holds"`
	Cause template `json:"cause,omitempty"`
	// Praise is shown once all the edit's goals are met.
	Praise template `json:"praise,omitempty"`
}

// cases are DAGs made from the learner's. Each gives their list, smallest first, and the other
// expressions and the goals see one of its items as "case".
type cases struct {
	Each  expr     `json:"each"`
	Patch expr     `json:"patch"`
	Text  template `json:"text"`
}

const lockGoal = "Nothing that is locked has changed"

func (k *editKind) describe(v *variant, at diag.Path, field *Field) {
	if len(k.Goals) == 0 || len(k.MayChange) == 0 {
		v.fault(at, "An edit needs a goal, and something that may change.")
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
		v.fault(diag.At("scenario"), "A starter may be invalid, but it must read as a DAG file or a Pipeline. %s", placed(err))
	}
	l := lock{starter: starter}
	for i, free := range k.MayChange {
		l.free = append(l.free, diag.Path("/"+v.fill(at.At("mayChange", i), free, plain)))
	}
	return l
}

// read keeps the text as it is, so that a problem's line is the one in the editor.
func (*editKind) read(v *variant, _ diag.Path, answer string) (string, error) {
	if _, err := v.facts(answer); err != nil {
		return "", errors.New(strings.TrimSuffix(placed(err), "."))
	}
	return answer, nil
}

// shows finds a mistake however the learner has laid out its DAG.
func (*editKind) shows(v *variant, meaning, mistake string) []string {
	if meaning == mistake || v.sameDAG(meaning, mistake) {
		return []string{""}
	}
	return nil
}

// sameDAG reports whether two texts that read mean the same.
func (v *variant) sameDAG(a, b string) bool {
	first, _ := v.facts(a)
	second, _ := v.facts(b)
	return len(first.differences(second)) == 0
}

func (k *editKind) judge(v *variant, at diag.Path, text string) (conditions []Condition) {
	field := Field{}
	k.describe(v, at, &field)
	trials, told := k.trials(v, at, text), map[string]bool{}
	for i, g := range k.Goals {
		c := Condition{Text: field.Goals[i], Outcome: Right}
		for _, t := range trials {
			if met, cause := t.meets(at.At("goals", i), g); !met {
				c.Outcome = Wrong
				// One problem may fail every goal, and is told once.
				if cause = strings.TrimSpace(t.label + " " + cause); !told[cause] {
					c.Cause, told[cause] = cause, true
				}
				break
			}
		}
		conditions = append(conditions, c)
	}
	if allRight(conditions) {
		for i, g := range k.Goals {
			conditions[i].Cause = v.about(text).prose(at.At("goals", i, "praise"), g.Praise)
		}
	}
	answer, _ := v.facts(text)
	cause := k.lock(v, at).broken(answer)
	kept := condition(cause == "", cause)[0]
	kept.Text = lockGoal
	return append(conditions, kept)
}

// A trial is one DAG that the goals are tried on.
type trial struct {
	*variant
	label string
}

func (k *editKind) trials(v *variant, at diag.Path, text string) (all []trial) {
	if k.Cases == nil {
		return []trial{{variant: v.about(text)}}
	}
	value, _ := v.eval(at.At("cases", "each"), k.Cases.Each)
	list, ok := value.(*starlark.List)
	if !ok || list.Len() == 0 {
		v.fault(at.At("cases", "each"), "This must be a list of cases, but is %s.", value)
		return nil
	}
	for item := range list.Elements() {
		t := trial{variant: v.about(text)}
		t.names["case"] = item
		t.label = t.prose(at.At("cases", "text"), k.Cases.Text)
		t.scenario = t.answer(at.At("cases", "patch"), k.Cases.Patch)
		all = append(all, t)
	}
	return all
}

// meets tries one goal. An expression that fails does so on the learner's DAG, so the goal is not met.
func (t trial) meets(at diag.Path, g goal) (met bool, cause string) {
	if len(t.faults) > 0 {
		return false, literal(t.faults[0].Message)
	}
	value, err := evaluate(t.variant, g.Holds)
	if value == starlark.True {
		return true, ""
	}
	if refusal := t.engine.refusal(t.scenario); refusal != nil {
		return false, literal(placed(refusal))
	}
	if err == nil && g.Cause != "" {
		w := t.about(t.scenario)
		if cause = w.prose(at.At("cause"), g.Cause); len(w.faults) == 0 && cause != "" {
			return false, cause
		}
		err = w.faults.Err()
	}
	problem, refusal := evaluate(t.variant, "problem()")
	switch {
	case refusal != nil:
		return false, literal(placed(refusal))
	case problem.Truth() == starlark.True:
		return false, literal(plain(problem))
	case err != nil:
		return false, literal("This cannot be worked out for your text: " + strings.TrimSuffix(err.Error(), ".") + ".")
	}
	return false, ""
}

// placed words the first error of a refusal, with its line.
func placed(err error) string {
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
