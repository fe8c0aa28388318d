package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// An Audit says how hard a sound exercise was tried.
type Audit struct {
	Variants int `json:"variants"`
	// Distinct counts the different sets of numbers among the variants.
	Distinct int `json:"distinct"`
	// Scenarios counts the different scenarios among the variants.
	Scenarios int `json:"scenarios"`
	// Rejected counts the blank and mistaken answers that failed, as they should.
	Rejected int `json:"rejected"`
}

// Audit proves an exercise sound on its first variants, or returns the faults of the first one
// that is not.
func (x *Exercise) Audit(variants int) (*Audit, error) {
	a := &auditor{scenarios: map[string]bool{}, tried: map[diag.Path]bool{}}
	for range x.file.Questions {
		a.answers = append(a.answers, map[string]int{})
	}
	seeds, times := x.distinct(variants)
	if err := x.err(); err != nil {
		return nil, err
	}
	var before memory
	for i, seed := range seeds {
		v := x.variant(seed)
		v.inherited, before = before.asked, v.memory // an edit's cases are often the same DAGs in every variant
		a.times = times[i]
		a.audit(v)
		if err := x.err(); err != nil {
			return nil, err
		}
	}
	for i, q := range x.file.Questions {
		x.faults = append(x.faults, a.conclude(i, &q, variants)...)
	}
	if err := x.err(); err != nil {
		return nil, err
	}
	return &Audit{Variants: variants, Distinct: len(seeds), Scenarios: len(a.scenarios), Rejected: a.rejected}, nil
}

// distinct returns the first seed of each different draw, and how many of the variants have it.
func (x *Exercise) distinct(variants int) (seeds, times []int) {
	places := map[string]int{}
	for seed := 0; seed < variants && len(x.faults) == 0; seed++ {
		v, draw := x.variant(seed), ""
		for _, p := range x.file.Parameters {
			draw += fmt.Sprintln(v.names[p.Name])
		}
		if _, seen := places[draw]; !seen {
			places[draw] = len(seeds)
			seeds, times = append(seeds, seed), append(times, 0)
		}
		times[places[draw]]++
	}
	return seeds, times
}

type auditor struct {
	// times is how many variants the one in hand stands for.
	times     int
	scenarios map[string]bool
	// answers counts, for each question, how often each answer was the right one.
	answers []map[string]int
	// tried holds the mistakes that applied to some variant.
	tried    map[diag.Path]bool
	rejected int
}

func (a *auditor) audit(v *variant) {
	v.sheet(Rungs)
	if len(v.faults) > 0 {
		return
	}
	a.scenarios[v.scenario] = true
	auditMask(v)
	worked := map[string]string{}
	for i, q := range v.file.Questions {
		if !q.graded() {
			continue
		}
		at := diag.At("questions", i, "worked")
		known := len(v.faults)
		worked[q.ID] = v.answer(at, q.Worked)
		conditions := v.judge(i, worked[q.ID])
		if len(v.faults) > known {
			continue
		}
		if !allRight(conditions) {
			v.fault(at, "The worked solution gives %s, which does not pass.%s", cite(worked[q.ID]), unmet(conditions))
			continue
		}
		a.answers[i][worked[q.ID]] += a.times
		a.auditMistakes(v, i, worked[q.ID])
		if q.Edit != nil {
			a.auditEdit(v, i, worked[q.ID])
		}
	}
	v.grade(worked) // works out the steps and the debrief
	if v.grade(nil).Passed {
		v.fault(diag.At("questions"), "An empty answer passes.")
	}
	a.rejected += a.times
}

func (a *auditor) auditMistakes(v *variant, question int, worked string) {
	q := &v.file.Questions[question]
	right, _ := v.meaning(question, worked) // it has passed
	var earlier []string
	for _, m := range v.misconceptions(question) {
		a.tried[m.at] = true
		switch {
		case allRight(v.judge(question, m.answer)) || len(q.shows(v, right, m.meaning)) > 0:
			v.fault(m.at, "This mistake gives %s, which passes. Add to require, or give the mistake a when.", cite(m.answer))
		case slices.ContainsFunc(earlier, func(other string) bool { return len(q.shows(v, m.meaning, other)) > 0 }):
			v.fault(m.at, "An earlier mistake also gives %s, so this one is never told. Add to require, or give the mistake a when.", cite(m.answer))
		}
		earlier = append(earlier, m.meaning)
		a.rejected += a.times
	}
}

// cite quotes an answer, unless it is a whole file.
func cite(answer string) string {
	if strings.HasSuffix(answer, "\n") {
		return "a text of " + humanize.Count(strings.Count(answer, "\n"), "line")
	}
	return fmt.Sprintf("%q", answer)
}

// unmet names the first of several conditions that is not met, with its cause.
func unmet(conditions []Condition) string {
	for _, c := range conditions {
		if c.Outcome != Right && c.Text != "" {
			return strings.TrimRight(" It fails \""+c.Text+"\". "+c.Cause, " ")
		}
	}
	return ""
}

// auditMask finds a misspelt name, which would hide nothing.
func auditMask(v *variant) {
	for i, name := range v.file.Mask.Vertices {
		v.eval(diag.At("mask", "vertices", i), expr(fmt.Sprintf("vertex(%q)", name)))
	}
	for i, e := range v.file.Mask.Edges {
		v.eval(diag.At("mask", "edges", i), expr(fmt.Sprintf("edge(%q, %q)", e.From, e.To)))
	}
}

// conclude returns the faults of a question that only show over all the variants.
func (a *auditor) conclude(index int, q *question, variants int) (faults diag.List) {
	at := diag.At("questions", index)
	for i := range q.Mistakes {
		if path := at.At("mistakes", i); !a.tried[path] {
			faults = append(faults, diag.Errorf(codeExercise, path.At("when"), "This holds in none of %s.", humanize.Count(variants, "variant")))
		}
	}
	for answer, times := range a.answers[index] {
		// At most one answer can be past three quarters, so the map's order does not show.
		if !q.Constant && 4*times > 3*variants {
			faults = append(faults, diag.Errorf(codeExercise, at.At("worked"),
				"The answer is %s in %d of %s. Vary it more, or mark the question constant: true.", cite(answer), times, humanize.Count(variants, "variant")))
		}
	}
	return faults
}
