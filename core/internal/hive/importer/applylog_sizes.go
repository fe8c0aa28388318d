package importer

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/infer"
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

// setOutputBytes sets the bytes of a vertex's only out-edge. The counter is a sum over all out-edges, so it
// is of no use if there are several.
func (a *applier) setOutputBytes(v logged) {
	if v.OutputBytes <= 0 {
		return
	}
	if out := a.edges(func(e *dag.Edge) bool { return e.From == a.Vertices[v.at].Name }); len(out) == 1 {
		out[0].Bytes = dag.Bytes(v.OutputBytes)
	}
}

// setInputBytes divides the output that auto-parallelism expected among the scatter-gather in-edges, in
// proportion to their current bytes.
func (a *applier) setInputBytes(v logged) {
	vertex, resize := &a.Vertices[v.at], new(*v.Resize)
	if resize.TaskSize < 1 && vertex.Reducer != nil {
		resize.TaskSize = settings.NewReader(a.settingsOf(vertex)).Int64(settings.BytesPerReducer)
	}
	in := a.edges(func(e *dag.Edge) bool { return e.To == vertex.Name && e.Movement == dag.ScatterGather })
	var weights int64
	for _, e := range in {
		weights = strictmath.Add(weights, max(1, int64(e.Bytes)))
	}
	var bytes int64
	if resize.Sample != nil {
		bytes = resize.Sample.Expected
	} else if fitting := infer.Estimates(resize.From, resize.To); !fitting.Empty() && len(in) > 0 {
		// Keep the edges' current bytes if they lead to the logged count.
		low, high := infer.BytesFor(fitting.Low-1, resize), infer.BytesFor(fitting.High, resize)
		if low < weights && (weights <= high || resize.To == resize.From) {
			return
		}
		bytes = low + (high-low)/2
		assume(&vertex.Assumed, "The bytes on its in-edges are such that it ends with the logged %s. "+
			"The log's line \"Expected output\" would settle them.", humanize.Count(resize.To, "task"))
	} else {
		return
	}
	for _, e := range in {
		e.Bytes = dag.Bytes(max(1, strictmath.MulDiv(bytes, max(1, int64(e.Bytes)), weights)))
	}
}
