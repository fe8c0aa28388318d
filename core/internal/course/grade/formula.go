package grade

import (
	"math/big"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// formulaTrials is how many variants a formula is tried on, besides the learner's own.
const formulaTrials = 8

// A formulaKind takes arithmetic over some of the parameters. A formula is right if it agrees with
// the engine on several variants, so any equivalent formula passes and a lucky number does not.
type formulaKind struct {
	Over []string `json:"over"`
	Is   expr     `json:"is"`
}

func (k *formulaKind) describe(_ *variant, _ diag.Path, field *Field) { field.Names = k.Over }

// read returns the formula's values on the trials.
func (k *formulaKind) read(v *variant, at diag.Path, answer string) (string, error) {
	var values []string
	for _, trial := range v.trials(formulaTrials) {
		var names []namedValue
		for i, name := range k.Over {
			names = append(names, namedValue{name, trial.number(at.At("over", i), expr(name))})
		}
		value, err := calculate(answer, names)
		if err != nil {
			return "", err
		}
		values = append(values, value.RatString())
	}
	return strings.Join(values, " "), nil
}

func (k *formulaKind) judge(v *variant, at diag.Path, canonical string) []Condition {
	values := strings.Fields(canonical)
	for i, trial := range v.trials(formulaTrials) {
		if values[i] == trial.number(at.At("is"), k.Is).RatString() {
			continue
		}
		if trial == v {
			return condition(false, "")
		}
		return condition(false, "That fits these numbers, but not all. Try it with "+trial.describe(k.Over)+".")
	}
	return condition(true, "")
}

// A namedValue is a parameter that a formula may use.
type namedValue struct {
	name  string
	value *big.Rat
}
