package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// ends are the task counts of an edge's two vertices.
type ends struct{ sources, destinations int }

// A blockFunc returns the one Block that a destination task reads, which here may be empty. That
// determines all routing, because a task's physical inputs are numbered by source and then by output.
type blockFunc func(destination int) Block

func (f blockFunc) Inputs(destination int) int {
	b := f(destination)
	return b.Sources.Count * b.Outputs.Count
}

func (f blockFunc) Reads(destination int) []Block {
	if b := f(destination); b.Sources.Count > 0 && b.Outputs.Count > 0 {
		return []Block{b}
	}
	return nil
}

func (f blockFunc) Route(source, output, destination int) (int, bool) {
	c := f.RouteComposite(source, destination)
	return c.FirstInput + output - c.FirstOutput, Range{c.FirstOutput, c.Count}.Contains(output)
}

func (f blockFunc) RouteComposite(source, destination int) Composite {
	b := f(destination)
	if !b.Sources.Contains(source) {
		return Composite{}
	}
	return Composite{FirstOutput: b.Outputs.First, FirstInput: (source - b.Sources.First) * b.Outputs.Count, Count: b.Outputs.Count}
}

func (f blockFunc) RouteSourceFailed(source, destination int) []Range {
	return f.RouteComposite(source, destination).inputs()
}

func (f blockFunc) RouteInputError(destination, input int) int {
	b := f(destination)
	return b.Sources.First + input/b.Outputs.Count
}

// allToAll is an edge manager in which every destination task reads from every source task.
type allToAll struct {
	ends
	outputs int // per source task
	blockFunc
}

func (r allToAll) Outputs(int) int          { return r.outputs }
func (r allToAll) Consumers(int) int        { return r.destinations }
func (r allToAll) Destinations(int) []Range { return nonEmpty(Range{0, r.destinations}) }
func (r allToAll) Totals() Totals           { return r.totals(r.outputs, r.sources) }

// totals returns the Totals of an edge whose tasks all have the same number of outputs, or of inputs.
func (e ends) totals(outputs, inputs int) Totals {
	return Totals{Bounds{outputs, outputs}, Bounds{inputs, inputs}, int64(inputs) * int64(e.destinations)}
}

// fromAll returns the block of a task that reads the given output of every source task.
func (e ends) fromAll(output int) Block { return Block{Range{0, e.sources}, Range{output, 1}} }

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
