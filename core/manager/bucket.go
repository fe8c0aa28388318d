package manager

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// bucket is Hive's CustomPartitionVertex, the vertex manager of a bucket map join. It sets the small
// tables' edge managers once the big table's splits are grouped, which decides each task's bucket.
type bucket struct{ immediateStart }

func (m *bucket) OnInputInitialized(input RootInput) error {
	name := m.Context.Name()
	if input.Buckets < 1 {
		return diag.Refuse("no-buckets", "%s has the manager of a bucket map join, but its input has no buckets.", name)
	}
	update, err := taskPerSplit(m.Context, input)
	if err != nil {
		return err
	}
	router := dag.Router{Type: dag.BucketRouter, Partitions: input.Buckets, Buckets: make([]int, len(input.Splits))}
	for task, split := range input.Splits {
		router.Buckets[task] = split.Bucket
	}
	update.Routers = map[string]dag.Router{}
	for _, source := range m.Context.Sources() {
		if source.Movement != dag.Custom {
			continue
		}
		if !source.Router.Yields(router) {
			return diag.Refuse("foreign-router", "The manager of %s gives its CUSTOM in-edges their BUCKET router, so leave out the router on the edge from %s.", name, source.Name)
		}
		update.Routers[source.Name] = router
	}
	update.Why = why.Steps{parallelismStep("buckets", "CustomPartitionVertex.onRootVertexInitialized", update.Parallelism, fmt.Sprintf(
		"The small tables are partitioned into the same %s, and each of the %s gets only the one that it joins.",
		humanize.Count(input.Buckets, "bucket"), humanize.Count(update.Parallelism, "task")))}
	return m.Context.Reconfigure(update)
}
