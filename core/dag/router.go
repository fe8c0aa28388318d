package dag

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/biplane-dag/biplane/core/diag"
)

// RouterType names an edge manager.
type RouterType string

// The types of edge manager. Each movement except CUSTOM has one of the same name.
const (
	OneToOneRouter                 = RouterType(OneToOne)
	BroadcastRouter                = RouterType(Broadcast)
	ScatterGatherRouter            = RouterType(ScatterGather)
	RangeRouter         RouterType = "RANGE"          // CustomShuffleEdgeManager, which auto-parallelism installs
	FairShuffleRouter   RouterType = "FAIR_SHUFFLE"   // FairShuffleEdgeManager
	CartesianRouter     RouterType = "CARTESIAN"      // CartesianProductEdgeManagerPartitioned
	FairCartesianRouter RouterType = "FAIR_CARTESIAN" // FairCartesianProductEdgeManager
	BucketRouter        RouterType = "BUCKET"         // Hive's CustomPartitionEdge
	ScriptRouter        RouterType = "SCRIPT"         // a Starlark script
	PluginRouter        RouterType = "PLUGIN"         // a route.Plugin written in Go
)

// Choices lists the values that a RouterType may have.
func (RouterType) Choices() []string {
	return names(OneToOneRouter, BroadcastRouter, ScatterGatherRouter, RangeRouter, FairShuffleRouter,
		CartesianRouter, FairCartesianRouter, BucketRouter, ScriptRouter, PluginRouter)
}

// A Router describes an edge manager, as Tez's EdgeManagerPluginDescriptor does: which one, and
// with what parameters. Package route builds the edge manager from it.
type Router struct {
	Type       RouterType `json:"type,omitempty" shorthand:"true" doc:"Which edge manager routes this edge. A script or a plugin needs none."`
	Grid       []int      `json:"grid,omitempty" doc:"CARTESIAN and FAIR_CARTESIAN: the size of each factor of the product."`
	Axis       *int       `json:"axis,omitempty" doc:"CARTESIAN and FAIR_CARTESIAN: which factor this edge supplies, from 0."`
	Exclude    [][]int    `json:"exclude,omitzero" doc:"CARTESIAN: the cells of the grid that get no task."`
	Partitions int        `json:"partitions,omitempty" doc:"How many outputs each source task writes."`
	Range      int        `json:"range,omitempty" doc:"RANGE: how many consecutive partitions each destination task reads."`
	Reads      []Read     `json:"reads,omitzero" doc:"FAIR_SHUFFLE: what each destination task reads."`
	Buckets    []int      `json:"buckets,omitzero" doc:"BUCKET: the bucket that each destination task reads."`
	Plugin
}

// MarshalJSON always writes the partitions of a FAIR_SHUFFLE router, the only type for which 0 is valid.
func (r Router) MarshalJSON() ([]byte, error) {
	type plain Router
	if r.Type != FairShuffleRouter {
		return json.Marshal(plain(r))
	}
	return json.Marshal(struct {
		plain
		Partitions int `json:"partitions"`
	}{plain(r), r.Partitions})
}

// A Read is what one task of a fair shuffle reads: a range of partitions from a range of source tasks.
type Read struct {
	FirstPartition int `json:"firstPartition" doc:"The first partition that the task reads."`
	Partitions     int `json:"partitions" doc:"How many partitions it reads."`
	FirstSource    int `json:"firstSource" doc:"The first source task that it reads them from."`
	Sources        int `json:"sources" doc:"How many source tasks it reads them from."`
}

// A Plugin describes an edge manager or a vertex manager that is not built in.
type Plugin struct {
	Script  string         `json:"script,omitempty" doc:"Your own rule, in Starlark."`
	Name    string         `json:"plugin,omitempty" doc:"The name under which a Go program has registered a plugin with the engine."`
	Payload map[string]any `json:"payload,omitempty" doc:"The parameters of the script or plugin."`
}

// impliedType returns SCRIPT if p has a script, PLUGIN if it names a plugin, and "" otherwise.
func (p Plugin) impliedType() string {
	switch {
	case p.Script != "":
		return string(ScriptRouter)
	case p.Name != "":
		return string(PluginRouter)
	}
	return ""
}

// Typed returns r with an empty Type filled in from its script or plugin.
func (r Router) Typed() Router {
	r.Type = cmp.Or(r.Type, RouterType(r.impliedType()))
	return r
}

// Yields reports whether a vertex manager may replace r with its own router without contradicting
// the DAG file. It may if r is empty, gives only the type of own, or equals own.
func (r Router) Yields(own Router) bool {
	return r.Type == "" || reflect.DeepEqual(r, Router{Type: own.Type}) || reflect.DeepEqual(r, own)
}

// checkPlugin checks that the written type of a router or manager agrees with its script or plugin.
func (v *verifier) checkPlugin(what, written string, p Plugin, path diag.Path) {
	implied := p.impliedType()
	custom := written == string(ScriptRouter) || written == string(PluginRouter)
	switch {
	case written == "" && implied == "", custom && implied == "":
		v.report(diag.Errorf("bad-"+what, path, "A %s needs the type of a built-in one, a script or the name of a plugin.", what))
	case p.Script != "" && p.Name != "", written != "" && implied != "" && written != implied:
		v.report(diag.Errorf("bad-"+what, path, "A %s must be only one of these: a built-in type, a script or a plugin.", what))
	}
}

func (v *verifier) checkRouters() {
	for i, edge := range v.DAG.Edges {
		if edge.Router == nil {
			continue
		}
		path := diag.At("edges", i)
		v.checkPlugin("router", string(edge.Router.Type), edge.Router.Plugin, path.At("router"))
		if edge.Movement != Custom {
			v.report(diag.Errorf("bad-router", path.At("movement"), "Only a CUSTOM edge takes a router: %s has its own.", edge.Movement).
				WithFix("Change to CUSTOM", path.At("movement"), string(Custom)))
		}
	}
}
