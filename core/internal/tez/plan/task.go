package plan

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/core/why"
)

// Task returns the TaskSpec of one task.
func (p *Plan) Task(vertex string, task int) (*TaskSpec, error) {
	index, ok := p.Graph.Lookup(vertex)
	if !ok {
		return nil, diag.Refuse("unknown-vertex", "No vertex is named %s.", vertex)
	}
	v, node := p.Vertices[index], p.Graph.Nodes[index]
	if v.Parallelism == dag.Unknown {
		return nil, diag.Refuse("unknown-task", "%s has no tasks until the run decides how many.", vertex)
	}
	if task < 0 || task >= v.Parallelism {
		return nil, diag.Refuse("unknown-task", "There is no %s: %s has %s, numbered from 0.",
			humanize.Task(vertex, task), vertex, humanize.Count(v.Parallelism, "task"))
	}
	spec := &TaskSpec{
		DAGName: p.Name, VertexName: vertex, TaskIndex: task, VertexParallelism: v.Parallelism, Settings: v.Settings,
		Inputs: []InputSpec{}, Outputs: []OutputSpec{}, GroupInputs: []GroupInputSpec{}, RootInput: v.rootInputSpec(task),
	}
	var lastGroup *dag.Group // the arcs of one group edge are neighbours
	for _, a := range node.In {
		spec.Inputs = append(spec.Inputs, p.inputSpec(a, task))
		if group := p.Graph.Arcs[a].Group; group != nil && group != lastGroup {
			spec.GroupInputs = append(spec.GroupInputs, GroupInputSpec{
				GroupName: group.Name, GroupVertices: distinct(group), MergedInputClass: p.classes(a).merged,
			})
			lastGroup = group
		}
	}
	for _, a := range node.Out {
		spec.Outputs = append(spec.Outputs, p.outputSpec(a, task))
	}
	return spec, nil
}

func (p *Plan) inputSpec(edge, task int) InputSpec {
	e := p.Edges[edge]
	spec := InputSpec{
		SourceVertexName: e.From, Edge: edge, InputClass: p.classes(edge).input,
		PhysicalEdgeCount: dag.Unknown, Why: e.Why, Reads: []route.Block{}, Summary: e.Summary,
	}
	if e.Router != nil {
		spec.PhysicalEdgeCount = e.Router.Inputs(task)
		spec.Reads = append(spec.Reads, e.Router.Reads(task)...)
		spec.Why = explainEdgeCount(e.Why, "inputs", "InputSpec", humanize.Task(e.To, task), spec.PhysicalEdgeCount, "Edge.getDestinationSpec")
		spec.Summary = humanize.Task(e.To, task) + " reads " + FormatBlocks(e.From, spec.Reads)
	}
	return spec
}

// maxScatteredReaders limits the readers listed for a fair cartesian product, where each may need a
// range of its own.
const maxScatteredReaders = 100_000

func (p *Plan) outputSpec(edge, task int) OutputSpec {
	e := p.Edges[edge]
	spec := OutputSpec{
		DestinationVertexName: e.To, Edge: edge, OutputClass: p.classes(edge).output,
		PhysicalEdgeCount: e.Outputs.Max, Why: e.Why, Consumers: dag.Unknown, Destinations: []route.Range{}, Summary: e.Summary,
	}
	if e.Router != nil {
		spec.PhysicalEdgeCount, spec.Consumers = e.Router.Outputs(task), e.Router.Consumers(task)
		spec.Why = explainEdgeCount(e.Why, "outputs", "OutputSpec", humanize.Task(e.From, task), spec.PhysicalEdgeCount, "Edge.getSourceSpec")
		readers := humanize.Count(spec.Consumers, "task") + " of " + e.To
		if e.Descriptor.Type != dag.FairCartesianRouter || spec.Consumers <= maxScatteredReaders {
			spec.Destinations = append(spec.Destinations, e.Router.Destinations(task)...)
			readers = FormatTasks(e.To, spec.Destinations...)
		}
		spec.Summary = fmt.Sprintf("%s writes %s, read by %s", humanize.Task(e.From, task), humanize.Count(spec.PhysicalEdgeCount, "output"), readers)
	}
	return spec
}

// explainEdgeCount returns the router's step for a count, and then the step that puts it into a TaskSpec.
func explainEdgeCount(steps why.Steps, rule, spec, task string, count int, upstream string) why.Steps {
	kept := slices.DeleteFunc(slices.Clone(steps), func(s why.Step) bool { return s.Rule != rule })
	return append(kept, why.Step{
		Rule: "physicalEdgeCount",
		Text: fmt.Sprintf("When %s is scheduled, the edge asks its manager and writes %s into the task's %s.",
			task, humanize.Number(count), spec),
		Values:   []why.Value{{Name: "physicalEdgeCount", Value: int64(count)}},
		Upstream: upstream,
	})
}

type ioClasses struct{ output, input, merged string }

// classes returns the pair from Tez's runtime library that is usually configured for such an edge.
func (p *Plan) classes(edge int) ioClasses {
	switch e := p.Graph.Arcs[edge]; {
	case e.IsSorted():
		return ioClasses{"OrderedPartitionedKVOutput", "OrderedGroupedKVInput", "OrderedGroupedMergedKVInput"}
	case e.Movement == dag.ScatterGather:
		return ioClasses{"UnorderedPartitionedKVOutput", "UnorderedKVInput", "ConcatenatedMergedKeyValueInput"}
	default:
		return ioClasses{"UnorderedKVOutput", "UnorderedKVInput", "ConcatenatedMergedKeyValueInput"}
	}
}

// OutputClass returns the class that writes to an edge.
func (p *Plan) OutputClass(edge int) string { return p.classes(edge).output }

// InputClass returns the class that reads from an edge.
func (p *Plan) InputClass(edge int) string { return p.classes(edge).input }
