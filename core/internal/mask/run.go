package mask

import (
	"maps"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/run"
)

// The functions here name what they let through, so a field that a run gains is withheld until
// it is named. Volumes are withheld everywhere: one vertex's tell the counts of those before it.

func hiddenVolume() run.Volume { return run.Volume{Bytes: hidden, Records: hidden} }

// Run returns r as far as m shows it. Warnings are withheld; the cause of a failure is not.
func (m Mask) Run(r *run.Result) *run.Result {
	if m.IsZero() {
		return r
	}
	shown := &run.Result{
		State:        r.State,
		Summary:      "The run is over. Its counts are hidden until you answer.",
		Duration:     r.Duration,
		Vertices:     make([]run.VertexResult, len(r.Vertices)),
		Edges:        make([]run.EdgeResult, len(r.Edges)),
		CriticalPath: []run.Attempt{},
		Diagnostics: slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d diag.Diagnostic) bool {
			return d.Severity != diag.SeverityError
		}),
	}
	for i, v := range r.Vertices {
		shown.Vertices[i] = m.vertexResult(v)
	}
	for i, e := range r.Edges {
		if m.HidesEdge(e.From, e.To) {
			e.Connections, e.Events, e.Calls = hidden, hidden, []run.Calls{}
		}
		shown.Edges[i] = run.EdgeResult{
			From: e.From, To: e.To, Class: e.Class, Connections: e.Connections, Events: e.Events, Calls: e.Calls,
			Written: hiddenVolume(), Read: hiddenVolume(), Amplification: hidden, Skew: hidden, Heaviest: hidden,
		}
	}
	return shown
}

func (m Mask) vertexResult(v run.VertexResult) run.VertexResult {
	if m.HidesVertex(v.Name) {
		v.Parallelism, v.Completed, v.FailedAttempts, v.KilledAttempts, v.Tasks = hidden, hidden, hidden, hidden, nil
	}
	from := func(source string) bool { return m.HidesEdge(source, v.Name) }
	to := func(destination string) bool { return m.HidesEdge(v.Name, destination) }
	tasks := slices.Clone(v.Tasks)
	for i, t := range tasks {
		tasks[i] = run.TaskResult{Inputs: hide(t.Inputs, from), Events: hide(t.Events, from), Outputs: hide(t.Outputs, to), Attempts: t.Attempts}
	}
	return run.VertexResult{
		Name: v.Name, State: v.State, Parallelism: v.Parallelism, Start: v.Start, End: v.End,
		Completed: v.Completed, FailedAttempts: v.FailedAttempts, KilledAttempts: v.KilledAttempts,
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

// Trace returns t, the answer for w, as far as m shows it. Events quote counts from anywhere in
// the DAG, so all give way to one that says so. The times of vertices that are not hidden remain.
func (m Mask) Trace(t *run.Trace, w run.Window) *run.Trace {
	if m.IsZero() {
		return t
	}
	shown := &run.Trace{Attempts: []run.Attempt{}, Events: []run.Event{}}
	if !w.Decisions {
		shown.Events = append(shown.Events, run.Event{Time: w.From, Kind: "masked", Text: "The events are hidden until you answer."})
	}
	// Only whether there are more shows, since those left out may belong to a hidden vertex.
	shown.MoreAttempts = min(t.MoreAttempts, 1)
	for _, a := range t.Attempts {
		if !m.HidesVertex(a.Vertex) {
			shown.Attempts = append(shown.Attempts, run.Attempt{
				Vertex: a.Vertex, Task: a.Task, Attempt: a.Attempt, State: a.State,
				Scheduled: a.Scheduled, Launched: a.Launched, Ready: a.Ready, Ended: a.Ended,
			})
		}
	}
	for _, profile := range t.Profiles {
		if !m.HidesVertex(profile.Vertex) {
			shown.Profiles = append(shown.Profiles, profile)
		}
	}
	return shown
}
