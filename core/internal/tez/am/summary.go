package am

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// Rejected returns the Result of a DAG that was not run because of the given problems.
func Rejected(problems diag.List) *Result {
	return &Result{
		State: Failed, Summary: "The DAG was not run. " + problems.Err().Error(), Diagnostics: problems,
		Vertices: []VertexResult{}, Edges: []EdgeResult{}, CriticalPath: []Attempt{},
	}
}

// Result summarizes the run. Its diagnostics have paths, but no text ranges yet.
func (r *Run) Result(withTasks bool) *Result {
	result := &Result{
		State: Succeeded, Duration: r.now, Diagnostics: append(diag.List{}, r.problems...),
		Vertices: make([]VertexResult, len(r.vertices)), Edges: make([]EdgeResult, len(r.edges)), CriticalPath: r.criticalPath(),
		Cluster: r.describeCluster(),
	}
	for i, v := range r.vertices {
		result.Vertices[i] = v.result()
		if withTasks {
			result.Vertices[i].Tasks = v.taskResults()
		}
	}
	launched := make([]bool, len(r.vertices))
	for _, a := range r.attempts {
		v := &result.Vertices[a.vertex.index]
		v.End = max(v.End, a.ended)
		if a.slot != nil && (!launched[a.vertex.index] || a.launched < v.Start) {
			v.Start, launched[a.vertex.index] = a.launched, true
		}
	}
	for i, e := range r.edges {
		result.Edges[i] = e.result()
	}
	elapsed, tasks := humanize.Seconds(r.now), humanize.Count(r.tasks, "task")
	if len(r.attempts) > r.tasks {
		tasks += " in " + humanize.Count(len(r.attempts), "attempt")
	}
	result.Summary = fmt.Sprintf("The DAG succeeded in %s of simulated time, with %s.", elapsed, tasks)
	if r.failed {
		result.State = Failed
		result.Summary = fmt.Sprintf("The DAG failed after %s of simulated time.", elapsed)
	}
	return result
}

func (v *vertex) finalState() State {
	switch {
	case v.failed:
		return Failed
	case v.succeeded:
		return Succeeded
	}
	return Killed
}

func (v *vertex) result() VertexResult {
	result := VertexResult{Name: v.name, State: v.finalState(), Parallelism: v.parallelism, Why: v.why, Completed: v.completed}
	for _, t := range v.tasks {
		result.FailedAttempts += int(t.failures)
		result.KilledAttempts += int(t.killed)
		if t.attempt != nil && t.attempt.state == Succeeded {
			result.Read, result.Written = result.Read.plus(t.read), result.Written.plus(t.written)
		}
	}
	return result
}

func (v *vertex) taskResults() []TaskResult {
	results := make([]TaskResult, len(v.tasks))
	var inputs, outputs, events sharedMap
	for i, t := range v.tasks {
		results[i] = TaskResult{
			Inputs:  inputs.of(v.in, func(e *edge) (string, int64) { return e.From, e.destinations[i].count }),
			Outputs: outputs.of(v.out, func(e *edge) (string, int64) { return e.To, e.sources[i].count }),
			Events:  events.of(v.in, func(e *edge) (string, int64) { return e.From, e.destinations[i].events }),
			Read:    t.read, Written: t.written,
		}
		if t.attempt != nil {
			results[i].Attempts = int(t.attempt.number + 1 - t.killed)
		}
	}
	return results
}

// A sharedMap lets consecutive tasks with equal counts share one map, since there may be a million.
type sharedMap struct{ last, scratch map[string]int }

func (m *sharedMap) of(edges []*edge, count func(*edge) (string, int64)) map[string]int {
	if m.scratch == nil {
		m.scratch = make(map[string]int, len(edges))
	}
	for _, e := range edges {
		name, n := count(e)
		m.scratch[name] = int(n)
	}
	if m.last == nil || !maps.Equal(m.last, m.scratch) {
		m.last = maps.Clone(m.scratch)
	}
	return m.last
}

func (e *edge) result() EdgeResult {
	result := EdgeResult{From: e.From, To: e.To, Class: e.class(), Calls: make([]Calls, numMethods)}
	for method, count := range e.calls {
		result.Calls[method] = Calls{Method: methodNames[method], Count: count}
	}
	for _, p := range e.sources {
		result.Written = result.Written.plus(p.volume)
	}
	for d, p := range e.destinations {
		result.Connections += p.count
		result.Read = result.Read.plus(p.volume)
		if a := e.destination.tasks[d].attempt; a != nil && a.state == Succeeded {
			result.Events += p.events
		}
		if p.volume.Bytes > e.destinations[result.Heaviest].volume.Bytes {
			result.Heaviest = d
		}
	}
	if read := float64(result.Read.Bytes); read > 0 {
		result.Amplification = hundredths(read / float64(result.Written.Bytes))
		result.Skew = hundredths(float64(e.destinations[result.Heaviest].volume.Bytes) / (read / float64(len(e.destinations))))
	}
	return result
}

func hundredths(x float64) float64 { return math.Round(float64(x*100)) / 100 }

// criticalPath follows blockedBy backwards from the attempt that ended last.
func (r *Run) criticalPath() []Attempt {
	const maxLength = 100
	var last *attempt
	for _, a := range r.attempts {
		if last == nil || a.ended > last.ended || a.ended == last.ended && last.state == Killed {
			last = a
		}
	}
	path := []Attempt{}
	// A lingering producer and its consumer block each other, so the chain can have a cycle.
	seen := map[*attempt]bool{}
	for a := last; a != nil && !seen[a] && len(path) < maxLength; a = a.blockedBy {
		path = append(path, a.result())
		seen[a] = true
	}
	slices.Reverse(path)
	return path
}
