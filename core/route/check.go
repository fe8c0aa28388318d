package route

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The codes of a Flaw.
const (
	OutOfRange = "index-out-of-range"
	FedTwice   = "input-fed-twice"
	NeverFed   = "input-never-fed"
	Unread     = "output-unread"
	WrongBlame = "wrong-blame"
)

// none is an index that has no part in a Flaw, or a source that does not exist.
const none = -1

// A Flaw is a mistake of a Rule, with one case that shows it.
type Flaw struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Question is the one whose answer shows it: "outputs", "inputs", "route" or "blame".
	Question string `json:"question"`
	// Sources and Destinations are the task counts of the case.
	Sources      int `json:"sources"`
	Destinations int `json:"destinations"`
	// Link holds its indexes, with -1 for those that have no part in it.
	Link Link `json:"link"`
}

func (f *Flaw) Error() string { return f.Message }

// Flaws returns the first flaw of each kind that the rule has at the table's task counts.
func (t *Table) Flaws() []Flaw { return slices.Clone(t.flaws) }

// Unfed returns the first input of a destination that no output feeds, if it has one.
func (t *Table) Unfed(destination int) (input int, ok bool) {
	return t.unfed[destination], t.unfed[destination] != none
}

func (t *Table) source(task int) string      { return humanize.Task(t.edge.From, task) }
func (t *Table) destination(task int) string { return humanize.Task(t.edge.To, task) }

func (t *Table) flaw(code, question string, at Link, format string, args ...any) *Flaw {
	return &Flaw{
		Code: code, Message: fmt.Sprintf(format, args...), Question: question,
		Sources: t.edge.Sources, Destinations: t.edge.Destinations, Link: at,
	}
}

// lacks reports whether no flaw of that kind has been noted yet.
func (t *Table) lacks(code string) bool {
	return !slices.ContainsFunc(t.flaws, func(f Flaw) bool { return f.Code == code })
}

func (t *Table) note(f *Flaw) { t.flaws = append(t.flaws, *f) }

// check finds the flaws, and on the way settles whom to blame for each input.
func (t *Table) check(rule Rule) error {
	t.blame, t.unfed = make([][]int32, len(t.inputs)), make([]int, len(t.inputs))
	for d := range t.inputs {
		t.checkInputs(d)
		if blamer, ok := rule.(Blamer); ok {
			if err := t.checkBlame(blamer, d); err != nil {
				return err
			}
		}
	}
	t.checkOutputs()
	return nil
}

func (t *Table) checkInputs(d int) {
	feeders := slices.Repeat([]int32{none}, t.inputs[d])
	for _, l := range t.links[d] {
		if feeders[l.input] == none {
			feeders[l.input] = l.source
		} else if t.lacks(FedTwice) {
			earlier := t.links[d][slices.IndexFunc(t.links[d], func(other link) bool { return other.input == l.input })]
			t.note(t.flaw(FedTwice, "route", Link{int(l.source), int(l.output), d, int(l.input)},
				"Input %d of %s is fed twice: by output %d of %s and by output %d of %s.",
				l.input, t.destination(d), earlier.output, t.source(int(earlier.source)), l.output, t.source(int(l.source))))
		}
	}
	t.blame[d], t.unfed[d] = feeders, slices.Index(feeders, none)
	if input, ok := t.Unfed(d); ok && t.lacks(NeverFed) {
		t.note(t.flaw(NeverFed, "route", Link{none, none, d, input},
			"No output feeds input %d of %s, so that task would wait for ever.", input, t.destination(d)))
	}
}

func (t *Table) checkBlame(blamer Blamer, d int) error {
	for input, feeder := range t.blame[d] {
		blamed, err := blamer.Blame(d, input)
		at := Link{blamed, none, d, input}
		switch {
		case err != nil:
			return err
		case feeder == none: // it never gets as far as a read
			continue
		case blamed < 0 || blamed >= len(t.outputs):
			return t.flaw(OutOfRange, "blame", at, "Input %d of %s is blamed on task %d of %s, which has %s, numbered from 0.",
				input, t.destination(d), blamed, t.edge.From, humanize.Count(len(t.outputs), "task"))
		case blamed != int(feeder) && t.lacks(WrongBlame):
			t.note(t.flaw(WrongBlame, "blame", at, "Input %d of %s comes from %s but is blamed on %s, so the wrong task would run again if it were lost.",
				input, t.destination(d), t.source(int(feeder)), t.source(blamed)))
		}
		t.blame[d][input] = int32(blamed)
	}
	return nil
}

func (t *Table) checkOutputs() {
	read := make([][]bool, len(t.outputs))
	for s, n := range t.outputs {
		read[s] = make([]bool, n)
	}
	for _, links := range t.links {
		for _, l := range links {
			read[l.source][l.output] = true
		}
	}
	for s := range read {
		if output := slices.Index(read[s], false); output >= 0 {
			t.note(t.flaw(Unread, "route", Link{s, output, none, none},
				"Output %d of %s goes nowhere, so its data would be lost without a word.", output, t.source(s)))
			return
		}
	}
}
