package dag

// RouterType names an edge manager.
type RouterType string

// The built-in routers. Each movement has the router of its own name.
const (
	OneToOneRouter                 = RouterType(OneToOne)
	BroadcastRouter                = RouterType(Broadcast)
	ScatterGatherRouter            = RouterType(ScatterGather)
	RangeRouter         RouterType = "RANGE"
)

// A Router describes an edge manager, as Tez's EdgeManagerPluginDescriptor does: which one, and
// with what parameters. Package route makes the edge manager itself.
type Router struct {
	Type       RouterType `json:"type" doc:"Which edge manager routes this edge."`
	Partitions int        `json:"partitions,omitempty" doc:"How many outputs each source task writes."`
	Range      int        `json:"range,omitempty" doc:"RANGE: how many consecutive partitions each destination task reads."`
}
