package plan

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/why"
)

// chooseManager follows VertexImpl.assignVertexManager: the first match wins.
func (p *Plan) chooseManager(i int) {
	node, v := p.Graph.Nodes[i], &p.Vertices[i]
	var reason string
	switch {
	case node.Manager != nil:
		v.Descriptor, reason = node.Manager.Typed(), "names its manager"
	case v.Reducers.AutoReduces():
		v.Descriptor.Type, reason = dag.ShuffleManager, "is a reducer with Hive's auto-reduce on"
	case v.Input != nil && v.Input.RootInput.Buckets > 0 && p.hasInEdge(node, dag.Custom):
		v.Descriptor.Type, reason = dag.BucketManager, "reads a bucketed table and has a custom in-edge, as in Hive's bucket map join"
	case v.Input != nil:
		v.Descriptor.Type, reason = dag.RootInputManager, "has an input with an initializer"
	case p.hasInEdge(node, dag.Custom):
		v.Descriptor.Type, reason = dag.ImmediateStartManager, "has a custom in-edge, about which Tez assumes nothing"
	case p.hasInEdge(node, dag.OneToOne):
		v.Descriptor.Type, reason = dag.InputReadyManager, "has a one-to-one in-edge"
	case p.hasInEdge(node, dag.ScatterGather):
		v.Descriptor.Type, reason = dag.ShuffleManager, "has a scatter-gather in-edge"
	case len(node.In) > 0:
		v.Descriptor.Type, reason = dag.ImmediateStartManager, "has only broadcast in-edges"
	default:
		v.Descriptor.Type, reason = dag.ImmediateStartManager, "has no in-edge"
	}
	class, behaviour := DescribeManager(v.Descriptor.Type)
	v.Manager = class
	v.ManagerWhy = why.Steps{{
		Rule:     "manager",
		Text:     fmt.Sprintf("%s %s, so it gets %s, which %s.", node.Name, reason, class, behaviour),
		Upstream: "VertexImpl.assignVertexManager",
	}}
}

func (p *Plan) hasInEdge(node dag.Node, movement dag.Movement) bool {
	return slices.ContainsFunc(node.In, func(a int) bool { return p.Graph.Arcs[a].Movement == movement })
}

// managers gives each built-in manager its class, and its behaviour as a clause that can follow "which".
var managers = map[dag.ManagerType]struct{ class, behaviour string }{
	dag.ImmediateStartManager: {"ImmediateStartVertexManager", "schedules all tasks without waiting for any source task"},
	dag.RootInputManager:      {"RootInputVertexManager", "makes one task of each grouped split"},
	dag.InputReadyManager:     {"InputReadyVertexManager", "schedules each task when all of its inputs are complete"},
	dag.ShuffleManager:        {"ShuffleVertexManager", "schedules more and more tasks as the source tasks finish"},
	dag.FairShuffleManager:    {"FairShuffleVertexManager", "schedules more and more tasks as the source tasks finish, and can size them partition by partition"},
	dag.ConcurrentManager:     {"VertexManagerWithConcurrentInput", "schedules all tasks to run at the same time as the source tasks"},
	dag.CartesianManager:      {"CartesianProductVertexManagerPartitioned", "makes a task for each combination of the sources' partitions"},
	dag.FairCartesianManager:  {"FairCartesianProductVertexManager", "cuts each source's output into chunks, and makes a task for each combination of them"},
	dag.BucketManager:         {"CustomPartitionVertex", "makes one task of each grouped split, and routes each bucket of the small tables to the tasks of that bucket"},
}

// DescribeManager returns the Tez or Hive class that a manager models, and what it does.
func DescribeManager(t dag.ManagerType) (class, behaviour string) {
	if m, ok := managers[t]; ok {
		return m.class, m.behaviour
	}
	return "VertexManagerPlugin", "follows a rule of your own"
}
