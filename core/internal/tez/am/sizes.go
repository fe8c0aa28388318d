package am

import (
	"context"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// sizeProcessor is the Processor of a run without records. On each edge, a task writes the size that
// the DAG declares, spread evenly over its physical outputs.
type sizeProcessor struct {
	plan *plan.Plan
	// outputs has, by edge and source task, the number of physical outputs.
	outputs [][]int
	// perTask has, by edge, the volume that each source task writes.
	perTask []Volume
	// tallies caches, for a range of source tasks, how many of them have each number of outputs.
	tallies map[sourceRange]map[int]int64
}

type sourceRange struct {
	edge    int
	sources route.Range
}

func newSizeProcessor(p *plan.Plan) *sizeProcessor {
	return &sizeProcessor{plan: p, outputs: make([][]int, len(p.Edges)), perTask: make([]Volume, len(p.Edges)), tallies: map[sourceRange]map[int]int64{}}
}

func (s *sizeProcessor) Process(_ context.Context, t Task) (Work, error) {
	node := s.plan.Graph.Nodes[t.Vertex]
	w := Work{Read: make([]Volume, len(t.Inputs)), Written: make([]Written, len(t.Outputs))}
	for i := t.Splits.First; i < t.Splits.End(); i++ {
		w.Input.Bytes = strictmath.Add(w.Input.Bytes, s.plan.Vertices[t.Vertex].Input.RootInput.Splits[i].Bytes)
	}
	for i, feed := range t.Inputs {
		for _, block := range feed.Blocks {
			w.Read[i] = w.Read[i].plus(s.read(feed.Edge, block))
		}
	}
	for i, edge := range node.Out {
		if missing := t.Index + 1 - len(s.outputs[edge]); missing > 0 {
			s.outputs[edge] = append(s.outputs[edge], make([]int, missing)...)
		}
		s.perTask[edge].Bytes, s.perTask[edge].Records = s.plan.WrittenBy(edge, t.Outputs[i].Sources)
		s.outputs[edge][t.Index] = t.Outputs[i].Outputs
		w.Written[i].Volume = s.perTask[edge]
	}
	return w, nil
}

func (s *sizeProcessor) read(edge int, b route.Block) Volume {
	perTask := s.perTask[edge]
	if perTask == (Volume{}) {
		return perTask
	}
	if b.Sources.Count == 1 {
		return share(perTask, b.Outputs, s.outputs[edge][b.Sources.First], 1)
	}
	key := sourceRange{edge, b.Sources}
	tally, ok := s.tallies[key]
	if !ok {
		tally = map[int]int64{}
		for _, outputs := range s.outputs[edge][b.Sources.First:b.Sources.End()] {
			tally[outputs]++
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
func share(perTask Volume, some route.Range, outputs int, sources int64) Volume {
	part := func(whole int64) int64 {
		upTo := func(output int) int64 { return strictmath.MulDiv(whole, int64(output), int64(outputs)) }
		return strictmath.Mul(upTo(some.End())-upTo(some.First), sources)
	}
	return Volume{Bytes: part(perTask.Bytes), Records: part(perTask.Records)}
}
