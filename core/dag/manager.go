package dag

// ManagerType names a vertex manager.
type ManagerType string

// The types of vertex manager.
const (
	ImmediateStartManager ManagerType = "IMMEDIATE_START"
	RootInputManager      ManagerType = "ROOT_INPUT"
	InputReadyManager     ManagerType = "INPUT_READY"
	ConcurrentManager     ManagerType = "CONCURRENT"
	ShuffleManager        ManagerType = "SHUFFLE"
	FairShuffleManager    ManagerType = "FAIR_SHUFFLE"
	CartesianManager      ManagerType = "CARTESIAN"
	FairCartesianManager  ManagerType = "FAIR_CARTESIAN"
	BucketManager         ManagerType = "BUCKET"
	ScriptManager                     = ManagerType(ScriptRouter)
	PluginManager                     = ManagerType(PluginRouter)
)

// Choices lists the values that a ManagerType may have.
func (ManagerType) Choices() []string {
	return names(ImmediateStartManager, RootInputManager, InputReadyManager, ConcurrentManager, ShuffleManager,
		FairShuffleManager, CartesianManager, FairCartesianManager, BucketManager, ScriptManager, PluginManager)
}

// A Manager describes a vertex manager, as Tez's VertexManagerPluginDescriptor does. Package
// manager makes the vertex manager itself.
type Manager struct {
	Type       ManagerType    `json:"type,omitempty" shorthand:"true" doc:"Which vertex manager decides when the tasks start. A script or a plugin needs none."`
	Partitions map[string]int `json:"partitions,omitempty" doc:"CARTESIAN: how many partitions each source writes, by its name."`
	Exclude    [][]int        `json:"exclude,omitzero" doc:"CARTESIAN: the cells of the grid that get no task."`
	Plugin
}

// Typed returns m with the Type that its script or plugin implies.
func (m Manager) Typed() Manager {
	if m.Type == "" {
		m.Type = ManagerType(m.impliedType())
	}
	return m
}

func (v *verifier) checkManagers() {
	for _, node := range v.Nodes {
		if node.Manager != nil {
			v.checkPlugin("manager", string(node.Manager.Type), node.Manager.Plugin, node.Path.At("manager"))
		}
	}
}
