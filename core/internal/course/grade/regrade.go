package grade

import (
	"maps"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
)

// A Standing is how far a learner has come with an exercise.
type Standing string

// The standings, from the best down.
const (
	// Solved means that the answers to some variant pass, and were given without its solution.
	Solved Standing = "solved"
	// Seen means that a solution was opened, and no variant was solved without one.
	Seen Standing = "seen"
	// Failed means that there are answers, and none pass.
	Failed  Standing = "failed"
	Untried Standing = "untried"
)

// A Mark is what a learner's saved answers to one exercise earn.
type Mark struct {
	Standing Standing `json:"standing"`
}

// Regrade grades saved answers anew. That they were saved as a pass counts for nothing.
func (x *Exercise) Regrade(record Record) (*Mark, error) {
	if err := record.faults(diag.At("record"), "page").Err(); err != nil {
		return nil, err
	}
	mark := &Mark{Untried}
	for _, key := range slices.Sorted(maps.Keys(record.Attempts)) {
		seed, _ := strconv.Atoi(key) // faults has checked it
		for _, work := range record.Attempts[key].works() {
			if work.Hints == Rungs {
				mark.Standing = Seen
				continue
			}
			// Answers to questions that the exercise has since lost are passed over.
			verdict := x.variant(seed).grade(work.Answers)
			if err := x.err(); err != nil {
				return nil, err
			}
			if verdict.Passed {
				return &Mark{Solved}, nil
			}
			if mark.Standing == Untried && slices.ContainsFunc(verdict.Conditions, func(c Condition) bool { return c.Outcome != Blank }) {
				mark.Standing = Failed
			}
		}
	}
	return mark, nil
}
