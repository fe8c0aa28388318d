package dag

// RouterType names an edge manager.
type RouterType string

// The built-in routers. Each movement has the router of its own name.
const (
	OneToOneRouter      = RouterType(OneToOne)
	BroadcastRouter     = RouterType(Broadcast)
	ScatterGatherRouter = RouterType(ScatterGather)
)

// A Router describes an edge manager, as Tez's EdgeManagerPluginDescriptor does: which one, and
// with what parameters. Package route makes the edge manager itself.
type Router struct {
	Type RouterType `json:"type" doc:"Which edge manager routes this edge."`
}
