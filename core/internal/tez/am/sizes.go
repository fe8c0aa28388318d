package am

import (
	"context"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/route"
)

// sizeProcessor is the Processor of a run without records. On each edge, a task writes the size that
// the DAG declares, spread evenly over its physical outputs.
type sizeProcessor struct {
	run *Run
	// tallies caches, for a range of source tasks, how many of them have each number of outputs.
	tallies map[sourceRange]map[int64]int64
}

type sourceRange struct {
	edge    int
	sources route.Range
}

func (s sizeProcessor) Process(_ context.Context, t Task) (Work, error) {
	v := s.run.vertices[t.Vertex]
	w := Work{Read: make([]Volume, len(t.Inputs)), Written: make([]Written, len(t.Outputs))}
	for i := t.Splits.First; i < t.Splits.End(); i++ {
		w.Input.Bytes = strictmath.Add(w.Input.Bytes, v.planned.Input.RootInput.Splits[i].Bytes)
	}
	for i, feed := range t.Inputs {
		for _, block := range feed.Blocks {
			w.Read[i] = w.Read[i].plus(s.read(feed.Edge, block))
		}
	}
	for i, e := range v.out {
		w.Written[i].Bytes, w.Written[i].Records = s.run.plan.WrittenBy(e.index, v.parallelism)
	}
	return w, nil
}

func (s sizeProcessor) read(edge int, b route.Block) Volume {
	sources := s.run.edges[edge].sources[b.Sources.First:b.Sources.End()]
	perTask := sources[0].volume // the same for all tasks of a vertex
	if perTask == (Volume{}) {
		return perTask
	}
	if len(sources) == 1 {
		return share(perTask, b.Outputs, sources[0].count, 1)
	}
	key := sourceRange{edge, b.Sources}
	tally, ok := s.tallies[key]
	if !ok {
		tally = map[int64]int64{}
		for _, source := range sources {
			tally[source.count]++
		}
		s.tallies[key] = tally
	}
	var total Volume
	for outputs, sources := range tally {
		total = total.plus(share(perTask, b.Outputs, outputs, sources))
	}
	return total
}

// share returns the volume in some of the outputs, summed over the given number of source tasks.
// It rounds so that the shares of all outputs add up to exactly the total.
func share(perTask Volume, some route.Range, outputs, sources int64) Volume {
	part := func(whole int64) int64 {
		upTo := func(output int) int64 { return strictmath.MulDiv(whole, int64(output), outputs) }
		return strictmath.Mul(upTo(some.End())-upTo(some.First), sources)
	}
	return Volume{Bytes: part(perTask.Bytes), Records: part(perTask.Records)}
}
