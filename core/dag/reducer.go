package dag

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
)

// A Reducer has Hive's compiler decide a vertex's parallelism. Give either a DataSize or a Count.
type Reducer struct {
	DataSize *Bytes `json:"dataSize,omitempty" shorthand:"true" doc:"How much Hive's optimizer expects to reach this vertex: the Data size of its reduce sinks in EXPLAIN, added up."`
	Count    int    `json:"count,omitempty" doc:"A count that the query itself fixes, such as 1 for ORDER BY. No setting changes it."`
	Uniform  bool   `json:"uniform,omitempty" doc:"Whether the shuffle's keys are also its partition columns. Only LLAP uses this."`
}

func (v *verifier) checkReducers() {
	for _, node := range v.Nodes {
		r, path := node.Reducer, node.Path.At("reducer")
		switch {
		case r == nil:
		case node.Input != "":
			v.report(diag.Errorf("bad-reducer", path, "%s cannot be both a mapper and a reducer. Remove its input or its reducer.", node.Name))
		case node.Declared() != Unknown:
			v.report(diag.Errorf("bad-reducer", node.Path.At("parallelism"),
				"Hive works out how many tasks a reducer has, so %s cannot declare a parallelism. "+
					"Remove it. To force a count, set mapreduce.job.reduces.", node.Name))
		case r.DataSize == nil && r.Count == 0:
			v.report(diag.Errorf("bad-reducer", path, "A reducer needs a dataSize, such as 10GB, or a count of 1 or more."))
		default:
			v.checkRange(path, "count", int64(r.Count), math.MaxInt32)
			if r.DataSize != nil {
				v.checkRange(path, "dataSize", int64(*r.DataSize), math.MaxInt64)
			}
		}
	}
}

func (v *verifier) checkSorted() {
	for i, edge := range v.DAG.Edges {
		if edge.Sorted != nil && *edge.Sorted && (edge.Movement == Broadcast || edge.Movement == OneToOne) {
			v.report(diag.Errorf("bad-value", diag.At("edges", i, "sorted"), "Only a scatter-gather or a custom edge can be sorted."))
		}
	}
}

// estimated reports, for each node, whether Hive sets its task count before Tez sees the DAG. That
// is true of a reducer, and of a vertex that inherits a reducer's count over one-to-one edges.
func (v *verifier) estimated() []bool {
	estimated := make([]bool, len(v.Nodes))
	var visit func(i int)
	visit = func(i int) {
		if estimated[i] || v.Nodes[i].Tasks != Unknown {
			return
		}
		estimated[i] = true
		for _, a := range v.Nodes[i].Out {
			if v.Arcs[a].Movement == OneToOne {
				visit(v.Arcs[a].Destination)
			}
		}
	}
	for i, node := range v.Nodes {
		if node.Reducer != nil {
			visit(i)
		}
	}
	return estimated
}
