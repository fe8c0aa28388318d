package route

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// New returns the built-in router that d describes, for an edge with the given task counts.
// It refuses what Tez's class would throw on.
func New(d dag.Router, sources, destinations int) (Router, error) {
	if sources < 0 || destinations < 0 {
		return nil, diag.Refuse("unknown-parallelism",
			"A router needs both task counts, and got %d and %d.", sources, destinations)
	}
	e := ends{sources, destinations}
	switch d.Type {
	case dag.OneToOneRouter:
		return newOneToOne(e)
	case dag.BroadcastRouter:
		return broadcast{allToAll{e}}, nil
	case dag.ScatterGatherRouter:
		return scatterGather{allToAll{e}}, nil
	case dag.RangeRouter:
		return newRanged(d, e)
	}
	return nil, diag.Refuse("unknown-router", "There is no router of the type %q.", d.Type)
}

// Class returns the Tez or Hive class of the built-in router that d describes.
func Class(d dag.Router) string {
	switch d.Type {
	case dag.OneToOneRouter:
		return oneToOne{}.Class()
	case dag.BroadcastRouter:
		return broadcast{}.Class()
	case dag.ScatterGatherRouter:
		return scatterGather{}.Class()
	case dag.RangeRouter:
		return ranged{}.Class()
	}
	return string(d.Type)
}

// FixedOutputs returns the physical outputs of every source, if d alone decides them. Such a
// source can start before its destination knows its own task count.
func FixedOutputs(d dag.Router) (outputs int, ok bool) {
	switch d.Type {
	case dag.OneToOneRouter, dag.BroadcastRouter:
		return 1, true
	case dag.RangeRouter:
		return d.Partitions, true
	default:
		return 0, false
	}
}
