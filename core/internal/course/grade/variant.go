package grade

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// mostDraws is how often the parameters are drawn before their requirements are given up on.
const mostDraws = 1000

// A variant is an exercise with its parameters settled.
type variant struct {
	*Exercise
	seed     int
	names    starlark.StringDict
	scenario string
	memory
	// mistakes holds the misconceptions that have been worked out, by question.
	mistakes map[int][]misconception
}

// A memory spares a variant, and its copies about other DAGs, from doing the same work twice.
type memory struct {
	// asked holds the engine's answers by request. inherited holds those of the variant before.
	asked, inherited map[string]starlark.Value
	read             map[string]facts
}

// facts is readFacts for a text that is likely to come again.
func (m memory) facts(text string) (facts, error) {
	if known, ok := m.read[text]; ok {
		return known, nil
	}
	f, err := readFacts(text)
	if err == nil {
		m.read[text] = f
	}
	return f, err
}

func (x *Exercise) variant(seed int) *variant {
	v := &variant{Exercise: x, seed: seed, names: maps.Clone(x.library), mistakes: map[int][]misconception{}}
	v.memory = memory{asked: map[string]starlark.Value{}, read: map[string]facts{}}
	if seed == 0 {
		for i, p := range x.file.Parameters {
			v.names[p.Name], _ = v.eval(diag.At("parameters", i, "first"), p.First)
		}
	} else {
		v.draw()
	}
	v.scenario = v.fill(diag.At("scenario"), x.file.Scenario, plain)
	return v
}

// about returns v with a learner's DAG for its scenario. What fails on that is no fault of the
// exercise, so the copy keeps its faults to itself.
func (v *variant) about(text string) *variant {
	x := *v.Exercise
	x.faults = nil
	return &variant{
		Exercise: &x, seed: v.seed, names: maps.Clone(v.names), scenario: text,
		memory: v.memory, mistakes: map[int][]misconception{},
	}
}

func (v *variant) draw() {
	random := strictmath.Random(v.seed)
	for range mostDraws {
		for i, p := range v.file.Parameters {
			v.names[p.Name] = v.drawOne(diag.At("parameters", i), p, &random)
		}
		if len(v.faults) > 0 || v.meetsRequirements() {
			return
		}
	}
	v.fault(diag.At("require"), "None of %s of the parameters meets these requirements.", humanize.Count(mostDraws, "draw"))
}

func (v *variant) drawOne(at diag.Path, p parameter, random *strictmath.Random) starlark.Value {
	if len(p.OneOf) > 0 {
		i := random.Below(uint64(len(p.OneOf)))
		value, _ := v.eval(at.At("oneOf", i), p.OneOf[i])
		return value
	}
	from, to := v.integer(at.At("from"), p.From), v.integer(at.At("to"), p.To)
	if to < from {
		v.fault(at, "There is no number from %d to %d.", from, to)
		return starlark.None
	}
	return starlark.MakeInt64(from + int64(random.Below(uint64(to-from+1))))
}

func (v *variant) meetsRequirements() bool {
	for i, requirement := range v.file.Require {
		if !v.holds(diag.At("require", i), requirement) {
			return false
		}
	}
	return true
}

// trials returns v and then the variants with the seeds 1 to n.
func (v *variant) trials(n int) []*variant {
	for len(v.others) < n {
		v.others = append(v.others, v.variant(len(v.others)+1))
	}
	return append([]*variant{v}, v.others[:n]...)
}

// describe words the named parameters: "S = 3 and D = 2".
func (v *variant) describe(names []string) string {
	var settled []string
	for _, name := range names {
		if value, ok := v.names[name]; ok {
			settled = append(settled, name+" = "+grouped(value))
		}
	}
	return humanize.List("and", settled...)
}

// fault reports a mistake of the exercise's author, once for each place. After one in a parameter
// it reports no more, since all else rests on the parameters.
func (v *variant) fault(at diag.Path, format string, args ...any) {
	if slices.ContainsFunc(v.faults, func(d diag.Diagnostic) bool { return d.Path == at || d.Path.Steps()[0] == "parameters" }) {
		return
	}
	var names []string
	for _, p := range v.file.Parameters {
		names = append(names, p.Name)
	}
	message := fmt.Sprintf(format, args...)
	if settled := v.describe(names); settled != "" {
		message += fmt.Sprintf(" (Variant %d, with %s.)", v.seed, settled)
	}
	v.faults = append(v.faults, diag.Errorf(codeExercise, at, "%s", message))
}
