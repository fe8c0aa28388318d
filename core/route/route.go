// Package route implements Tez's edge managers, which turn one logical edge into connections
// between tasks. This package and the DAG file call an edge manager a router.
//
// A source task writes numbered physical outputs, and a destination task reads numbered physical
// inputs. A router says how many of each there are, and which output feeds which input. As in Tez,
// it knows only the two task counts and its own parameters.
//
// [New] builds a built-in router from a dag.Router. [Enumerate] builds one from a [Rule] of your
// own; to use that in a DAG, register a [Plugin] in core.Options. [Links] lists a router's connections.
package route

import "github.com/biplane-dag/biplane/core/why"

// A Router is Tez's EdgeManagerPluginOnDemand for one pair of task counts. It also has methods
// that return ranges, so that callers need not loop over every pair of tasks.
//
// Task and input indexes must be in range. No method changes the router.
type Router interface {
	// Outputs is getNumSourceTaskPhysicalOutputs.
	Outputs(source int) int
	// Inputs is getNumDestinationTaskPhysicalInputs.
	Inputs(destination int) int
	// Consumers is getNumDestinationConsumerTasks: how many tasks read from source.
	Consumers(source int) int

	// Route is routeDataMovementEventToDestination. It returns the physical input of destination
	// that the output feeds, or false if it feeds none.
	Route(source, output, destination int) (input int, ok bool)
	// RouteComposite is routeCompositeDataMovementEventToDestination. It returns the part of
	// source's CompositeDataMovementEvent that goes to destination. Count is 0 if none does.
	RouteComposite(source, destination int) Composite
	// RouteSourceFailed is routeInputSourceTaskFailedEventToDestination. It returns the physical
	// inputs of destination that an InputFailedEvent from source applies to, in ascending order.
	RouteSourceFailed(source, destination int) []Range
	// RouteInputError is routeInputErrorEventToSource: the source task that an InputReadErrorEvent blames.
	RouteInputError(destination, input int) (source int)

	// Reads returns the outputs that destination reads, in ascending order of source.
	Reads(destination int) []Block
	// Destinations returns the tasks that read from source, in ascending order.
	Destinations(source int) []Range
	// Totals returns the edge's counts in constant time.
	Totals() Totals
	// Explain returns the steps behind the Totals of an edge between the named vertices.
	Explain(from, to string) why.Steps
	// Class returns the name of the Tez or Hive class that this router models.
	Class() string
}

// A Range is Count consecutive indexes, starting at First.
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

// A Block is a set of outputs: each of the Outputs of each of the Sources. It is never empty.
type Block struct {
	Sources Range `json:"sources"`
	Outputs Range `json:"outputs"`
}

// A Composite is Tez's CompositeEventRouteMetadata: Count consecutive outputs, starting at
// FirstOutput, feed as many consecutive inputs, starting at FirstInput.
type Composite struct {
	FirstOutput, FirstInput, Count int
}

// A Link is one connection: {source task, physical output, destination task, physical input}.
type Link [4]int

// Bounds are the Min and Max of a count over the tasks of a vertex.
type Bounds struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Totals summarize an edge.
type Totals struct {
	// Outputs is the number of physical outputs per source task, and Inputs of physical inputs per destination task.
	Outputs Bounds `json:"outputs"`
	Inputs  Bounds `json:"inputs"`
	// Connections is the number of links, which is the sum of all tasks' physical inputs.
	Connections int64 `json:"connections"`
}
