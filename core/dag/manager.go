package dag

// ManagerType names a vertex manager.
type ManagerType string

// The built-in vertex managers.
const (
	ImmediateStartManager ManagerType = "IMMEDIATE_START"
	InputReadyManager     ManagerType = "INPUT_READY"
	ShuffleManager        ManagerType = "SHUFFLE"
)

// A Manager describes a vertex manager, as Tez's VertexManagerPluginDescriptor does. Package
// manager makes the vertex manager itself.
type Manager struct {
	Type ManagerType `json:"type" doc:"Which vertex manager decides when this vertex's tasks start."`
}
