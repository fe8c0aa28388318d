package route

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The codes of a Flaw.
const (
	OutOfRange = "index-out-of-range" // the rule returned a negative count or an index that does not exist
	FedTwice   = "input-fed-twice"    // two outputs are routed to one physical input
	NeverFed   = "input-never-fed"    // no output is routed to a physical input
	Unread     = "output-unread"      // a physical output is routed to no task
	WrongBlame = "wrong-blame"        // Blame returns a task other than the one that feeds the input
)

// none marks an index that does not apply to a Flaw, or an input that no source feeds.
const none = -1

// A Flaw is a mistake in a Rule, with one example of it.
type Flaw struct {
	// Code identifies the mistake for programs, such as FedTwice. Message is for people.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Question names the method that returned the wrong value: "outputs", "inputs", "route" or "blame".
	Question string `json:"question"`
	// Sources and Destinations are the task counts of the example.
	Sources      int `json:"sources"`
	Destinations int `json:"destinations"`
	// Link holds the indexes of the example, with -1 for those that do not apply.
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

func (t *Table) hasFlaw(code string) bool {
	return slices.ContainsFunc(t.flaws, func(f Flaw) bool { return f.Code == code })
}

func (t *Table) addFlaw(f *Flaw) { t.flaws = append(t.flaws, *f) }

// check finds the flaws, and fills in t.blame and t.unfed.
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
		} else if !t.hasFlaw(FedTwice) {
			earlier := t.links[d][slices.IndexFunc(t.links[d], func(other link) bool { return other.input == l.input })]
			t.addFlaw(t.flaw(FedTwice, "route", Link{int(l.source), int(l.output), d, int(l.input)},
				"Input %d of %s is fed twice: by output %d of %s and by output %d of %s.",
				l.input, t.destination(d), earlier.output, t.source(int(earlier.source)), l.output, t.source(int(l.source))))
		}
	}
	t.blame[d], t.unfed[d] = feeders, slices.Index(feeders, none)
	if input, ok := t.Unfed(d); ok && !t.hasFlaw(NeverFed) {
		t.addFlaw(t.flaw(NeverFed, "route", Link{none, none, d, input},
			"No output feeds input %d of %s, so that task would wait forever.", input, t.destination(d)))
	}
}

func (t *Table) checkBlame(blamer Blamer, d int) error {
	for input, feeder := range t.blame[d] {
		blamed, err := blamer.Blame(d, input)
		at := Link{blamed, none, d, input}
		switch {
		case err != nil:
			return err
		case feeder == none: // the input is never read, so it cannot have a read error
			continue
		case blamed < 0 || blamed >= len(t.outputs):
			return t.flaw(OutOfRange, "blame", at, "Input %d of %s is blamed on task %d of %s, which has %s, numbered from 0.",
				input, t.destination(d), blamed, t.edge.From, humanize.Count(len(t.outputs), "task"))
		case blamed != int(feeder) && !t.hasFlaw(WrongBlame):
			t.addFlaw(t.flaw(WrongBlame, "blame", at, "Input %d of %s comes from %s but is blamed on %s, so the wrong task would run again if it were lost.",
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
			t.addFlaw(t.flaw(Unread, "route", Link{s, output, none, none},
				"Output %d of %s goes nowhere, so its data would be lost silently.", output, t.source(s)))
			return
		}
	}
}
