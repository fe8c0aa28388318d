package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// A builtin is one of Tez's own managers.
type builtin struct {
	class string
	habit string
	make  func(dag.Manager) Manager
}

var builtins = map[dag.ManagerType]builtin{
	dag.ImmediateStartManager: {
		"ImmediateStartVertexManager", "schedules all tasks without waiting for any source task",
		func(dag.Manager) Manager { return &immediateStart{} },
	},
	dag.RootInputManager: {
		"RootInputVertexManager", "makes one task of each grouped split",
		func(dag.Manager) Manager { return &rootInput{} },
	},
	dag.InputReadyManager: {
		"InputReadyVertexManager", "schedules each task when all of its inputs are complete",
		func(dag.Manager) Manager { return &inputReady{} },
	},
	dag.ShuffleManager: {
		"ShuffleVertexManager", "schedules more and more tasks as the source tasks finish",
		func(dag.Manager) Manager { return &slowStart{policy: &shuffle{}} },
	},
	dag.FairShuffleManager: {
		"FairShuffleVertexManager", "schedules more and more tasks as the source tasks finish, and can size them partition by partition",
		func(dag.Manager) Manager { return &slowStart{policy: &fairShuffle{}} },
	},
	dag.ConcurrentManager: {
		"VertexManagerWithConcurrentInput", "schedules all tasks beside those of the sources",
		func(dag.Manager) Manager { return &concurrent{} },
	},
	dag.CartesianManager: {
		"CartesianProductVertexManagerPartitioned", "makes a task for each combination of the sources' partitions",
		func(d dag.Manager) Manager { return &cartesian{descriptor: d} },
	},
	dag.FairCartesianManager: {
		"FairCartesianProductVertexManager", "cuts each source's output into chunks, and makes a task for each combination of them",
		func(dag.Manager) Manager { return &fairCartesian{} },
	},
	dag.BucketManager: {
		"CustomPartitionVertex", "makes one task of each grouped split, and routes each bucket of the small tables to the tasks of that bucket",
		func(dag.Manager) Manager { return &bucket{} },
	},
}

// New returns the built-in manager that d describes.
func New(d dag.Manager) (Manager, error) {
	b, ok := builtins[d.Type]
	if !ok {
		return nil, diag.Refuse("unknown-manager", "There is no vertex manager of the type %q.", d.Type)
	}
	return b.make(d), nil
}

// Describe returns the class that a manager answers as, and what it does, as a clause that can
// follow "which".
func Describe(t dag.ManagerType) (class, habit string) {
	if b, ok := builtins[t]; ok {
		return b.class, b.habit
	}
	return "VertexManagerPlugin", "follows a rule of your own"
}
