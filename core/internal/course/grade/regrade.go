package grade

import (
	"maps"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
)

// A Standing is a learner's status on an exercise.
type Standing string

// The standings, from best to worst.
const (
	Solved  Standing = "solved"  // some variant was passed without opening its worked solution
	Seen    Standing = "seen"    // a worked solution was opened, and no variant is solved
	Failed  Standing = "failed"  // there are answers, but none pass
	Untried Standing = "untried" // there are no answers
)

// A Mark is the result of grading a learner's saved answers to one exercise.
type Mark struct {
	Standing Standing `json:"standing"` // the best over all attempts
}

// Regrade grades saved answers again. It does not trust a saved pass.
func (x *Exercise) Regrade(record Record) (*Mark, error) {
	if err := record.check(diag.At("record"), "page").Err(); err != nil {
		return nil, err
	}
	mark := &Mark{Untried}
	for _, key := range slices.Sorted(maps.Keys(record.Attempts)) {
		seed, _ := strconv.Atoi(key) // check has checked it
		for _, work := range record.Attempts[key].submissions() {
			if work.Hints == HintCount {
				mark.Standing = Seen
				continue
			}
			// Answers to questions that the exercise no longer has are ignored.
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
