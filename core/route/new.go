package route

import (
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	// codeBad is for a descriptor that is invalid whatever the task counts.
	codeBad = "bad-router"
	// codeMismatch is for one that does not match the task counts, which may still change at run time.
	codeMismatch = "router-mismatch"
)

// A builtin is one of Tez's or Hive's own edge managers.
type builtin struct {
	class string
	make  func(dag.Router, ends) (Router, error)
	// outputs returns the number of physical outputs per source task, or 0 if the descriptor does not fix it.
	outputs func(dag.Router) int
}

var builtins = map[dag.RouterType]builtin{
	dag.OneToOneRouter:      {oneToOne{}.Class(), newOneToOne, oneOutput},
	dag.BroadcastRouter:     {broadcast{}.Class(), newBroadcast, oneOutput},
	dag.ScatterGatherRouter: {scatterGather{}.Class(), newScatterGather, func(dag.Router) int { return 0 }},
	dag.RangeRouter:         {ranged{}.Class(), newRanged, partitionOutputs},
	dag.FairShuffleRouter:   {fairShuffle{}.Class(), newFairShuffle, partitionOutputs},
	dag.CartesianRouter:     {cartesianRouter{}.Class(), newCartesian, axisOutputs},
	dag.FairCartesianRouter: {fairCartesian{}.Class(), newFairCartesian, partitionOutputs},
	dag.BucketRouter:        {bucket{}.Class(), newBucket, partitionOutputs},
}

func oneOutput(dag.Router) int          { return 1 }
func partitionOutputs(d dag.Router) int { return d.Partitions }

// New returns the built-in router that d describes, for an edge with the given task counts.
// It returns an error wherever Tez's class would throw.
func New(d dag.Router, sources, destinations int) (Router, error) {
	if err := checkTaskCounts(sources, destinations); err != nil {
		return nil, err
	}
	b, ok := builtins[d.Type]
	switch {
	case !ok:
		return nil, diag.Refuse("unknown-router", "There is no router of the type %q.", d.Type)
	case b.outputs(d) > math.MaxInt32:
		return nil, diag.Refuse(codeBad, "A task writes at most %s.", humanize.Count(math.MaxInt32, "partition"))
	}
	return b.make(d, ends{sources, destinations})
}

// Class returns the Tez or Hive class of the router that d describes.
func Class(d dag.Router) string {
	if b, ok := builtins[d.Type]; ok {
		return b.class
	}
	if d.Type == dag.ScriptRouter || d.Type == dag.PluginRouter {
		return new(Table).Class()
	}
	return string(d.Type)
}

// FixedOutputs returns the number of physical outputs per source task, if it depends only on d.
// The source tasks can then start before the destination's parallelism is known.
func FixedOutputs(d dag.Router) (outputs int, ok bool) {
	if b, ok := builtins[d.Type]; ok {
		outputs = max(0, b.outputs(d))
	}
	return outputs, outputs > 0
}

func checkTaskCounts(sources, destinations int) error {
	if sources < 0 || destinations < 0 {
		return diag.Refuse("unknown-parallelism", "A router needs both task counts, and got %d and %d.", sources, destinations)
	}
	return nil
}

func checkPartitions(d dag.Router) error {
	if d.Partitions < 1 {
		return diag.Refuse(codeBad, "A %s router needs partitions, 1 or more: how many outputs each source task writes.", d.Type)
	}
	return nil
}
