// Package route holds the edge managers, which turn one logical edge into connections between tasks.
//
// A source task writes numbered physical outputs and a destination task has numbered physical
// inputs. A router says how many of each there are, and which output feeds which input. As in Tez,
// it knows nothing but the two task counts and its own parameters.
package route

import "github.com/biplane-dag/biplane/core/why"

// A Router answers all that Tez asks of an EdgeManagerPluginOnDemand, for one pair of task counts.
// It also answers in ranges, so that nobody has to ask about every pair of tasks.
//
// Task and input indexes must be in range. No method keeps or changes state.
type Router interface {
	// Outputs is getNumSourceTaskPhysicalOutputs.
	Outputs(source int) int
	// Inputs is getNumDestinationTaskPhysicalInputs.
	Inputs(destination int) int
	// Consumers is getNumDestinationConsumerTasks: how many tasks read from source.
	Consumers(source int) int

	// Route is routeDataMovementEventToDestination: the input of destination that one output
	// feeds, if any.
	Route(source, output, destination int) (input int, ok bool)
	// RouteComposite is routeCompositeDataMovementEventToDestination: what destination takes from
	// an event that stands for all the outputs of source. Its Count is 0 if nothing.
	RouteComposite(source, destination int) Composite
	// RouteSourceFailed is routeInputSourceTaskFailedEventToDestination: the inputs of destination
	// that lose their data with source, in ascending order.
	RouteSourceFailed(source, destination int) []Range
	// RouteInputError is routeInputErrorEventToSource: the source to blame for an unreadable input.
	RouteInputError(destination, input int) (source int)

	// Reads returns all that destination reads, in ascending order of source.
	Reads(destination int) []Block
	// Destinations returns the tasks that read from source, in ascending order.
	Destinations(source int) []Range
	// Totals returns the edge's counts, in time that does not grow with them.
	Totals() Totals
	// Explain returns the steps behind the Totals of an edge between the named vertices.
	Explain(from, to string) why.Steps
	// Class is the Tez or Hive class that this router answers as.
	Class() string
}

// A Range is Count consecutive indexes.
type Range struct {
	First int `json:"first"`
	Count int `json:"count"`
}

// End returns the index after the last.
func (r Range) End() int { return r.First + r.Count }

// Contains reports whether i is in r.
func (r Range) Contains(i int) bool { return r.First <= i && i < r.End() }

// Intersect returns the indexes that are in both r and other.
func (r Range) Intersect(other Range) Range {
	first := max(r.First, other.First)
	return Range{First: first, Count: max(0, min(r.End(), other.End())-first)}
}

// A Block stands for a connection from each of the Outputs of each of the Sources. It is never empty.
type Block struct {
	Sources Range `json:"sources"`
	Outputs Range `json:"outputs"`
}

// A Composite feeds Count consecutive inputs from as many consecutive outputs.
type Composite struct {
	FirstOutput, FirstInput, Count int
}

// A Link is one connection: source task, its output, destination task, its input.
type Link [4]int

// Bounds are the least and the most that any task of a vertex has of something.
type Bounds struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Totals sum up an edge.
type Totals struct {
	// Outputs and Inputs are the physical outputs of a source and inputs of a destination.
	Outputs Bounds `json:"outputs"`
	Inputs  Bounds `json:"inputs"`
	// Connections counts the links, which is the sum of all inputs.
	Connections int64 `json:"connections"`
}
