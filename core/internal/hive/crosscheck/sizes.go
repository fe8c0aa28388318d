package crosscheck

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// edges returns those of the DAG that pass a test.
func (a *applier) edges(test func(*dag.Edge) bool) (edges []*dag.Edge) {
	for i := range a.Edges {
		if test(&a.Edges[i]) {
			edges = append(edges, &a.Edges[i])
		}
	}
	return edges
}

// weigh gives a vertex's out-edge what the vertex wrote. The counter is a sum over all out-edges,
// so it says nothing of several.
func (a *applier) weigh(v logged) {
	if v.OutputBytes <= 0 {
		return
	}
	if out := a.edges(func(e *dag.Edge) bool { return e.From == a.Vertices[v.at].Name }); len(out) == 1 {
		out[0].Bytes = dag.Bytes(v.OutputBytes)
	}
}

// feed shares the output that auto-parallelism expected among the shuffled in-edges, in the
// proportions that they have.
func (a *applier) feed(v logged) {
	vertex, z := &a.Vertices[v.at], new(*v.Resize)
	if z.TaskSize < 1 && vertex.Reducer != nil {
		z.TaskSize = settings.NewReader(a.settingsOf(vertex)).Int64(settings.BytesPerReducer)
	}
	in := a.edges(func(e *dag.Edge) bool { return e.To == vertex.Name && e.Movement == dag.ScatterGather })
	var weights int64
	for _, e := range in {
		weights = strictmath.Add(weights, max(1, int64(e.Bytes)))
	}
	var bytes int64
	if z.Sample != nil {
		bytes = z.Sample.Expected
	} else if fitting := estimates(z.From, z.To); !fitting.empty() && len(in) > 0 {
		// What the edges have is kept if it leads to the logged count.
		least, most := bytesFor(fitting.low-1, z), bytesFor(fitting.high, z)
		if least < weights && (weights <= most || z.To == z.From) {
			return
		}
		bytes = least + (most-least)/2
		assume(&vertex.Assumed, "The bytes on its in-edges are such that it ends with the logged %s. "+
			"The log's line \"Expected output\" would settle them.", humanize.Count(z.To, "task"))
	} else {
		return
	}
	for _, e := range in {
		e.Bytes = dag.Bytes(max(1, strictmath.MulDiv(bytes, max(1, int64(e.Bytes)), weights)))
	}
}
