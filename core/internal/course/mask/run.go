package mask

import (
	"maps"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/tez/am"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// These functions copy only the fields that they list, so a new field of a run is hidden by default.
// Volumes are always hidden, because one vertex's volume reveals the counts upstream of it.

func hiddenVolume() am.Volume { return am.Volume{Bytes: hidden, Records: hidden} }

// Run applies m to r, the run of p. It keeps how the run ended and why, and the counts that are not
// masked. Times and reruns are hidden, since they depend on counts and routes anywhere in the DAG.
func Run(m Mask, r *am.Result, p *plan.Plan) *am.Result {
	if m.IsZero() {
		return r
	}
	shown := &am.Result{
		State:        r.State,
		Summary:      "The run is over. Its counts and its timeline are hidden until you answer.",
		Duration:     hidden,
		Vertices:     make([]am.VertexResult, len(r.Vertices)),
		Edges:        make([]am.EdgeResult, len(r.Edges)),
		CriticalPath: []am.Attempt{},
		Diagnostics:  m.problems(r.Diagnostics, p.Graph),
	}
	for i, v := range r.Vertices {
		shown.Vertices[i] = m.vertexResult(v, r.State)
	}
	for i, e := range r.Edges {
		if m.HidesEdge(e.From, e.To) {
			e.Class, e.Connections = p.Edges[i].Class, hidden // a changed class would reveal auto-parallelism
		}
		shown.Edges[i] = am.EdgeResult{
			From: e.From, To: e.To, Class: e.Class, Connections: e.Connections, Events: hidden, Calls: []am.Calls{},
			Written: hiddenVolume(), Read: hiddenVolume(), Amplification: hidden, Skew: hidden, Heaviest: hidden,
		}
	}
	return shown
}

// vertexResult reports the DAG's state for the vertex, since its progress before a failure depends on timing.
func (m Mask) vertexResult(v am.VertexResult, state am.State) am.VertexResult {
	if m.HidesVertex(v.Name) {
		v.Parallelism, v.Tasks = hidden, nil
	}
	from := func(source string) bool { return m.HidesEdge(source, v.Name) }
	to := func(destination string) bool { return m.HidesEdge(v.Name, destination) }
	always := func(string) bool { return true }
	tasks := slices.Clone(v.Tasks)
	for i, t := range tasks {
		tasks[i] = am.TaskResult{Inputs: hide(t.Inputs, from), Events: hide(t.Events, always), Outputs: hide(t.Outputs, to), Attempts: hidden}
	}
	if state != am.Succeeded {
		tasks = nil
	}
	return am.VertexResult{
		Name: v.Name, State: state, Parallelism: v.Parallelism, Start: hidden, End: hidden,
		Completed: hidden, FailedAttempts: hidden, KilledAttempts: hidden,
		Read: hiddenVolume(), Written: hiddenVolume(), Tasks: tasks,
	}
}

func hide(counts map[string]int, hides func(vertex string) bool) map[string]int {
	shown := maps.Clone(counts)
	for vertex := range shown {
		if hides(vertex) {
			shown[vertex] = hidden
		}
	}
	return shown
}

// Trace returns the placeholder for any part of a masked run's trace.
func Trace() *am.Trace {
	return &am.Trace{Attempts: []am.Attempt{}, Events: []am.Event{{Kind: "masked", Text: "The events are hidden until you answer."}}}
}
