package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// ends are the task counts of an edge's two vertices.
type ends struct{ sources, destinations int }

// allToAll gives every destination task one physical input from every source task. The routers
// that embed it differ only in which output that is.
type allToAll struct {
	ends
	outputs  int // per source task
	outputOf func(destination int) int
}

func (r allToAll) Outputs(int) int                       { return r.outputs }
func (r allToAll) Totals() Totals                        { return r.totals(r.outputs, r.sources) }
func (r allToAll) Reads(d int) []Block                   { return r.fromAll(Range{r.outputOf(d), 1}) }
func (r allToAll) Inputs(int) int                        { return r.sources }
func (r allToAll) Consumers(int) int                     { return r.destinations }
func (r allToAll) Destinations(int) []Range              { return nonEmpty(Range{0, r.destinations}) }
func (allToAll) RouteInputError(_, input int) int        { return input }
func (allToAll) RouteSourceFailed(source, _ int) []Range { return []Range{{source, 1}} }

func (r allToAll) Route(source, output, destination int) (int, bool) {
	return source, output == r.outputOf(destination)
}

func (r allToAll) RouteComposite(source, destination int) Composite {
	return Composite{FirstOutput: r.outputOf(destination), FirstInput: source, Count: 1}
}

// totals returns the Totals of an edge whose tasks all have the same number of outputs, or of inputs.
func (e ends) totals(outputs, inputs int) Totals {
	return Totals{Bounds{outputs, outputs}, Bounds{inputs, inputs}, int64(inputs) * int64(e.destinations)}
}

// fromAll returns the blocks of a task that reads the same outputs from every source task.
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

// explain builds the three steps that every router has, from one sentence about each count.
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

// describeConnections explains the connection count when all destination tasks have the same number of inputs.
func (e ends) describeConnections(inputs int) string {
	return fmt.Sprintf("Each input is one connection: %s × %s = %s.",
		humanize.Count(inputs, "input"), humanize.Count(e.destinations, "task"),
		humanize.Count(int64(inputs)*int64(e.destinations), "connection"))
}

// format returns b as "3 inputs" or "2 to 3 inputs".
func (b Bounds) format(noun string) string {
	if b.Min == b.Max {
		return humanize.Count(b.Max, noun)
	}
	return humanize.Number(b.Min) + " to " + humanize.Count(b.Max, noun)
}

// inputs returns the physical inputs that c feeds.
func (c Composite) inputs() []Range { return nonEmpty(Range{c.FirstInput, c.Count}) }
