package am

import (
	"context"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// sizes is the Processor of a run without records. Each task writes what the DAG declares to each
// edge, spread evenly over the physical outputs.
type sizes struct {
	plan *plan.Plan
	// outputs has, by edge and source task, the number of outputs that it wrote.
	outputs [][]int
	// each has, by edge, what every source task writes.
	each []Volume
	// tallies spare each reader of the same sources from going through them again.
	tallies map[sourceRange]map[int]int64
}

type sourceRange struct {
	edge    int
	sources route.Range
}

func newSizes(p *plan.Plan) *sizes {
	return &sizes{plan: p, outputs: make([][]int, len(p.Edges)), each: make([]Volume, len(p.Edges)), tallies: map[sourceRange]map[int]int64{}}
}

func (z *sizes) Process(_ context.Context, t Task) (Work, error) {
	node := z.plan.Graph.Nodes[t.Vertex]
	w := Work{Read: make([]Volume, len(t.Inputs)), Written: make([]Written, len(t.Outputs))}
	for i := t.Splits.First; i < t.Splits.End(); i++ {
		w.Input.Bytes = strictmath.Add(w.Input.Bytes, z.plan.Vertices[t.Vertex].Input.RootInput.Splits[i].Bytes)
	}
	for i, feed := range t.Inputs {
		for _, block := range feed.Blocks {
			w.Read[i] = w.Read[i].plus(z.read(feed.Edge, block))
		}
	}
	for i, edge := range node.Out {
		if missing := t.Index + 1 - len(z.outputs[edge]); missing > 0 {
			z.outputs[edge] = append(z.outputs[edge], make([]int, missing)...)
		}
		z.each[edge].Bytes, z.each[edge].Records = z.plan.WrittenBy(edge, t.Outputs[i].Sources)
		z.outputs[edge][t.Index], w.Written[i].Volume = t.Outputs[i].Outputs, z.each[edge]
	}
	return w, nil
}

func (z *sizes) read(edge int, b route.Block) Volume {
	each := z.each[edge]
	if each == (Volume{}) {
		return each
	}
	if b.Sources.Count == 1 {
		return share(each, b.Outputs, z.outputs[edge][b.Sources.First], 1)
	}
	key := sourceRange{edge, b.Sources}
	tally, ok := z.tallies[key]
	if !ok {
		tally = map[int]int64{} // how many of the sources wrote each number of outputs
		for _, outputs := range z.outputs[edge][b.Sources.First:b.Sources.End()] {
			tally[outputs]++
		}
		z.tallies[key] = tally
	}
	var total Volume
	for outputs, sources := range tally {
		total = total.plus(share(each, b.Outputs, outputs, sources))
	}
	return total
}

// share returns what some of the outputs of that many sources hold. The shares of all outputs add
// up exactly.
func share(each Volume, some route.Range, outputs int, sources int64) Volume {
	part := func(whole int64) int64 {
		upTo := func(output int) int64 { return strictmath.MulDiv(whole, int64(output), int64(outputs)) }
		return strictmath.Mul(upTo(some.End())-upTo(some.First), sources)
	}
	return Volume{Bytes: part(each.Bytes), Records: part(each.Records)}
}
