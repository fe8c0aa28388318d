package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// bucket is the edge manager of Hive's bucket map join. Each source task writes one output for each
// bucket of the big table, and it goes to every task that reads that bucket.
type bucket struct{ allToAll }

func newBucket(d dag.Router, e ends) (Router, error) {
	if err := checkPartitions(d); err != nil {
		return nil, err
	}
	for task, b := range d.Buckets {
		if b < 0 || b >= d.Partitions {
			return nil, diag.Refuse(codeBad, "Task %d reads bucket %d, but the buckets go from 0 to %d.", task, b, d.Partitions-1)
		}
	}
	if len(d.Buckets) != e.destinations {
		return nil, diag.Refuse(codeMismatch, "The router lists the buckets of %s, but the destination has %s.",
			humanize.Count(len(d.Buckets), "task"), humanize.Number(e.destinations))
	}
	return bucket{allToAll{e, d.Partitions, func(task int) Block { return e.fromAll(d.Buckets[task]) }}}, nil
}

func (bucket) Class() string { return "CustomPartitionEdge" }

func (r bucket) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes one output for each bucket of the table that %s reads: %s.", from, to, humanize.Count(r.outputs, "output")),
		fmt.Sprintf("Each %s task works on one bucket, and takes only that bucket's output from each %s task: %s.", to, from, humanize.Count(r.sources, "input")),
		r.describeConnections(r.sources))
}
