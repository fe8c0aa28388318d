package route

import (
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Rule is the minimum needed to define an edge manager: the physical output and input counts,
// and on-demand routing. Enumerate derives the rest. Its methods must be deterministic.
type Rule interface {
	// Outputs is getNumSourceTaskPhysicalOutputs.
	Outputs(source int) (int, error)
	// Inputs is getNumDestinationTaskPhysicalInputs.
	Inputs(destination int) (int, error)
	// Route is routeDataMovementEventToDestination. It returns the physical input of destination
	// that the output feeds, or false if it feeds none.
	Route(source, output, destination int) (input int, ok bool, err error)
}

// A Blamer is a Rule that routes InputReadErrorEvents itself. If a Rule is not a Blamer, a read
// error blames the source task that feeds the input.
type Blamer interface {
	// Blame is routeInputErrorEventToSource.
	Blame(destination, input int) (source int, err error)
}

// An Edge describes the edge that a Plugin builds a Rule for.
type Edge struct {
	// From and To name the two vertices, and Sources and Destinations are their task counts.
	From, To              string
	Sources, Destinations int
	// Payload holds the router's parameters from the DAG file. A number in it is a json.Number.
	Payload map[string]any
}

// A Plugin builds the Rule for an edge. It is called again for each new pair of task counts.
type Plugin func(Edge) (Rule, error)

// Enumerate calls rule for every output and destination task, and returns the results as a Router.
// It fails as soon as the counts show that this would take more than maxCalls calls. An index out
// of range is returned as a *Flaw error. Flaws that still let the edge run are in [Table.Flaws].
func Enumerate(rule Rule, e Edge, maxCalls int) (*Table, error) {
	if err := checkTaskCounts(e.Sources, e.Destinations); err != nil {
		return nil, err
	}
	t := &Table{edge: e}
	if err := t.count(rule, min(maxCalls, math.MaxInt32)); err != nil {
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

// count gets each task's number of outputs and inputs, and checks the total against maxCalls. Each
// output costs one Route call for each destination task, and each input one Blame call.
func (t *Table) count(rule Rule, maxCalls int) error {
	e := t.edge
	tooMany := diag.Refuse(diag.CodeLimit,
		"A custom router is called for each output and each destination task, at most %s per edge. "+
			"From %s to %s, this one needs more. Use fewer tasks, or a built-in router.",
		humanize.Count(maxCalls, "time"), humanize.Count(e.Sources, "task"), humanize.Number(e.Destinations))
	left := maxCalls - min(e.Sources, maxCalls+1) - min(e.Destinations, maxCalls+1)
	if left < 0 {
		return tooMany
	}
	t.outputs, t.inputs = make([]int, e.Sources), make([]int, e.Destinations)
	callsPerOutput := max(1, e.Destinations)
	for s := range t.outputs {
		n, err := rule.Outputs(s)
		switch {
		case err != nil:
			return err
		case n < 0:
			return t.flaw(OutOfRange, "outputs", Link{s, none, none, none}, "%s would have %d outputs.", t.source(s), n)
		case n > left/callsPerOutput:
			return tooMany
		}
		if n > 0 {
			t.writers = append(t.writers, s)
		}
		t.outputs[s] = n
		left -= n * callsPerOutput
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
		t.inputs[d] = n
		left -= n
	}
	t.calls = maxCalls - left
	t.totals.Outputs, t.totals.Inputs = boundsOf(t.outputs), boundsOf(t.inputs)
	return nil
}

// route records the outputs that feed destination d. It must be called in ascending order of d.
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
			t.readers[s] = appendIndex(t.readers[s], d)
			t.totals.Connections++
		}
	}
	return nil
}

// appendIndex adds i to a sorted list of ranges, none of which contains a greater index.
func appendIndex(ranges []Range, i int) []Range {
	last := len(ranges) - 1
	if last < 0 || ranges[last].End() < i {
		return append(ranges, Range{i, 1})
	}
	ranges[last].Count = i + 1 - ranges[last].First
	return ranges
}

func boundsOf(counts []int) Bounds {
	if len(counts) == 0 {
		return Bounds{}
	}
	return Bounds{slices.Min(counts), slices.Max(counts)}
}
