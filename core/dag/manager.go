package dag

import "cmp"

// ManagerType names a vertex manager.
type ManagerType string

// The types of vertex manager.
const (
	ImmediateStartManager ManagerType = "IMMEDIATE_START"         // ImmediateStartVertexManager
	RootInputManager      ManagerType = "ROOT_INPUT"              // RootInputVertexManager
	InputReadyManager     ManagerType = "INPUT_READY"             // InputReadyVertexManager
	ConcurrentManager     ManagerType = "CONCURRENT"              // VertexManagerWithConcurrentInput
	ShuffleManager        ManagerType = "SHUFFLE"                 // ShuffleVertexManager
	FairShuffleManager    ManagerType = "FAIR_SHUFFLE"            // FairShuffleVertexManager
	CartesianManager      ManagerType = "CARTESIAN"               // CartesianProductVertexManagerPartitioned
	FairCartesianManager  ManagerType = "FAIR_CARTESIAN"          // FairCartesianProductVertexManager
	BucketManager         ManagerType = "BUCKET"                  // Hive's CustomPartitionVertex
	ScriptManager                     = ManagerType(ScriptRouter) // a Starlark script
	PluginManager                     = ManagerType(PluginRouter) // a manager.Plugin written in Go
)

// Choices lists the values that a ManagerType may have.
func (ManagerType) Choices() []string {
	return names(ImmediateStartManager, RootInputManager, InputReadyManager, ConcurrentManager, ShuffleManager,
		FairShuffleManager, CartesianManager, FairCartesianManager, BucketManager, ScriptManager, PluginManager)
}

// A Manager describes a vertex manager, as Tez's VertexManagerPluginDescriptor does. Package
// manager builds the vertex manager from it.
type Manager struct {
	Type       ManagerType    `json:"type,omitempty" shorthand:"true" doc:"Which vertex manager decides when the tasks start. A script or a plugin needs none."`
	Partitions map[string]int `json:"partitions,omitempty" doc:"CARTESIAN: how many partitions each source writes, by its name."`
	Exclude    [][]int        `json:"exclude,omitzero" doc:"CARTESIAN: the cells of the grid that get no task."`
	Plugin
}

// Typed returns m with an empty Type filled in from its script or plugin.
func (m Manager) Typed() Manager {
	m.Type = cmp.Or(m.Type, ManagerType(m.impliedType()))
	return m
}

func (v *verifier) checkManagers() {
	for _, node := range v.Nodes {
		if node.Manager != nil {
			v.checkPlugin("manager", string(node.Manager.Type), node.Manager.Plugin, node.Path.At("manager"))
		}
	}
}
