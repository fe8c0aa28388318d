package route

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Rule is the least that makes a router: the two counts, and Tez's on-demand question. Enumerate
// works out the rest. The same question must always get the same answer.
type Rule interface {
	// Outputs is getNumSourceTaskPhysicalOutputs.
	Outputs(source int) (int, error)
	// Inputs is getNumDestinationTaskPhysicalInputs.
	Inputs(destination int) (int, error)
	// Route is routeDataMovementEventToDestination: the input of destination that one output
	// feeds, if any.
	Route(source, output, destination int) (input int, ok bool, err error)
}

// A Blamer is a Rule that says itself whom to blame. Under any other, an unreadable input is
// blamed on the source that feeds it.
type Blamer interface {
	// Blame is routeInputErrorEventToSource.
	Blame(destination, input int) (source int, err error)
}

// An Edge is all that a Rule may know.
type Edge struct {
	// From and To name the two vertices, and Sources and Destinations are their task counts.
	From, To              string
	Sources, Destinations int
	// Payload holds the router's parameters from the DAG file. A number in it is a json.Number.
	Payload map[string]any
}

// A Plugin makes the Rule for an edge. It is called anew for each pair of task counts.
type Plugin func(Edge) (Rule, error)

// Enumerate puts every question to a rule, and returns its answers as a Router. It refuses an edge
// that takes more than mostCalls questions as soon as the counts tell. An answer that is out of
// range ends it with a *Flaw; the Table lists the flaws with which an edge can still run.
func Enumerate(rule Rule, e Edge, mostCalls int) (*Table, error) {
	if e.Sources < 0 || e.Destinations < 0 {
		return nil, diag.Refuse("unknown-parallelism", "A router needs both task counts, and got %d and %d.", e.Sources, e.Destinations)
	}
	t := &Table{edge: e}
	if err := t.count(rule, min(mostCalls, math.MaxInt32)); err != nil {
		return nil, err
	}
	t.links, t.readers = make([][]link, e.Destinations), make([][]Range, e.Sources)
	for d := range e.Destinations {
		if err := t.route(rule, d); err != nil {
			return nil, err
		}
	}
	if err := t.check(rule); err != nil {
		return nil, err
	}
	return t, nil
}

// count asks for the outputs and inputs of each task. Each output will cost a question for each
// destination, and each input one about blame.
func (t *Table) count(rule Rule, mostCalls int) error {
	e := t.edge
	tooMany := diag.Refuse(diag.CodeLimit,
		"A router of your own is asked about each output and each destination task, at most %s an edge. "+
			"From %s to %s, this one needs more. Use fewer tasks, or a built-in router.",
		humanize.Count(mostCalls, "time"), humanize.Count(e.Sources, "task"), humanize.Number(e.Destinations))
	left := mostCalls - min(e.Sources, mostCalls+1) - min(e.Destinations, mostCalls+1)
	if left < 0 {
		return tooMany
	}
	t.outputs, t.inputs = make([]int, e.Sources), make([]int, e.Destinations)
	for s := range t.outputs {
		n, err := rule.Outputs(s)
		switch each := max(1, e.Destinations); {
		case err != nil:
			return err
		case n < 0:
			return t.flaw(OutOfRange, "outputs", Link{s, none, none, none}, "%s would have %d outputs.", t.source(s), n)
		case n > left/each:
			return tooMany
		default:
			t.outputs[s], left = n, left-n*each
		}
	}
	for d := range t.inputs {
		n, err := rule.Inputs(d)
		switch {
		case err != nil:
			return err
		case n < 0:
			return t.flaw(OutOfRange, "inputs", Link{none, none, d, none}, "%s would have %d inputs.", t.destination(d), n)
		case n > left:
			return tooMany
		}
		t.inputs[d], left = n, left-n
	}
	t.calls = mostCalls - left
	for s, n := range t.outputs {
		if n > 0 {
			t.writers = append(t.writers, s)
		}
	}
	t.totals.Outputs, t.totals.Inputs = boundsOfCounts(t.outputs), boundsOfCounts(t.inputs)
	return nil
}

// route asks which outputs feed one destination. The destinations come in order.
func (t *Table) route(rule Rule, d int) error {
	for _, s := range t.writers {
		for o := range t.outputs[s] {
			input, ok, err := rule.Route(s, o, d)
			switch {
			case err != nil:
				return err
			case !ok:
				continue
			case input < 0 || input >= t.inputs[d]:
				return t.flaw(OutOfRange, "route", Link{s, o, d, input}, "Output %d of %s goes to input %d of %s, which has %s, numbered from 0.",
					o, t.source(s), input, t.destination(d), humanize.Count(t.inputs[d], "input"))
			}
			t.links[d] = append(t.links[d], link{int32(s), int32(o), int32(input)})
			t.readers[s] = including(t.readers[s], d)
			t.totals.Connections++
		}
	}
	return nil
}

// including adds an index to ascending ranges that hold no greater one.
func including(ranges []Range, i int) []Range {
	last := len(ranges) - 1
	if last < 0 || ranges[last].End() < i {
		return append(ranges, Range{i, 1})
	}
	ranges[last].Count = i + 1 - ranges[last].First
	return ranges
}

func boundsOfCounts(counts []int) (b Bounds) {
	for i, n := range counts {
		if i == 0 {
			b.Min = n
		}
		b = Bounds{min(b.Min, n), max(b.Max, n)}
	}
	return b
}
