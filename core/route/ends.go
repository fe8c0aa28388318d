package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// ends are the task counts of an edge's two vertices.
type ends struct{ sources, destinations int }

// allToAll has the answers that hold wherever every destination has one input from every source.
type allToAll struct{ ends }

func (r allToAll) Inputs(int) int                        { return r.sources }
func (r allToAll) Consumers(int) int                     { return r.destinations }
func (r allToAll) Destinations(int) []Range              { return nonEmpty(Range{0, r.destinations}) }
func (allToAll) RouteInputError(_, input int) int        { return input }
func (allToAll) RouteSourceFailed(source, _ int) []Range { return []Range{{source, 1}} }

// totals are those of an edge on which all sources are alike, and all destinations too.
func (e ends) totals(outputs, inputs int) Totals {
	return Totals{Bounds{outputs, outputs}, Bounds{inputs, inputs}, int64(inputs) * int64(e.destinations)}
}

// fromAll is the reading of the same outputs from every source.
func (e ends) fromAll(outputs Range) []Block {
	if e.sources == 0 || outputs.Count == 0 {
		return nil
	}
	return []Block{{Sources: Range{0, e.sources}, Outputs: outputs}}
}

func nonEmpty(r Range) []Range {
	if r.Count == 0 {
		return nil
	}
	return []Range{r}
}

// explain gives the three steps of every router. Each text is a whole sentence about its count.
func explain(r Router, outputs, inputs, connections string) why.Steps {
	t := r.Totals()
	step := func(rule, text string, value int64, method string) why.Step {
		return why.Step{Rule: rule, Text: text, Values: []why.Value{{Name: rule, Value: value}}, Upstream: r.Class() + method}
	}
	return why.Steps{
		step("outputs", outputs, int64(t.Outputs.Max), ".getNumSourceTaskPhysicalOutputs"),
		step("inputs", inputs, int64(t.Inputs.Max), ".getNumDestinationTaskPhysicalInputs"),
		step("connections", connections, t.Connections, ""),
	}
}

// product words the connections of an edge whose destinations are all alike.
func (e ends) product(inputs int) string {
	return fmt.Sprintf("Each input is one connection: %s × %s = %s.",
		humanize.Count(inputs, "input"), humanize.Count(e.destinations, "task"),
		humanize.Count(int64(inputs)*int64(e.destinations), "connection"))
}

// count words b as "3 inputs" or "2 to 3 inputs".
func (b Bounds) count(noun string) string {
	if b.Min == b.Max {
		return humanize.Count(b.Max, noun)
	}
	return humanize.Number(b.Min) + " to " + humanize.Count(b.Max, noun)
}

// inputs returns those that c feeds.
func (c Composite) inputs() []Range { return nonEmpty(Range{c.FirstInput, c.Count}) }
