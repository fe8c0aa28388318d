package core_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
)

// riskyDAG draws a DAG that may also fail, or keep its outputs only while their tasks run.
func riskyDAG(t *rapid.T) dag.DAG {
	d := randomDAG(t, true)
	d.Settings["tez.am.task.max.failed.attempts"] = rapid.SampledFrom([]string{"10", "10", "2"}).Draw(t, "max failures")
	if rapid.IntRange(0, 3).Draw(t, "ephemeral") == 0 {
		d.Rules = dag.Documented
		for i := range d.Edges {
			d.Edges[i].Durability, d.Edges[i].Scheduling = dag.Ephemeral, dag.Concurrent
		}
	}
	for i, f := range d.Faults {
		if f.LostAt != nil {
			d.Faults[i].LostAt = new(dag.Seconds(rapid.IntRange(0, 60).Draw(t, "lost early")) / 4)
		}
	}
	return d
}

func wholeTrace(t *rapid.T, e *core.Engine, d core.Document) *core.Trace {
	trace, err := e.Trace(t.Context(), core.TraceRequest{Document: d, TraceWindow: core.TraceWindow{Limit: 100_000}})
	require.NoError(t, err)
	return trace
}

func taskName(vertex string, task int) string { return fmt.Sprintf("%s.%d", vertex, task) }

// An observer knows only the events that it has been shown.
type observer struct {
	hasInputs map[string]bool
	phases    map[string][]core.AttemptPhase // by task, then by attempt
	vertices  map[string]core.State
	written   map[string]bool // by task: whether its consumers can expect an output
}

func (o *observer) see(e core.Event) {
	task := taskName(e.Vertex, e.Tasks.First)
	attempts := o.phases[task]
	last := len(attempts) - 1
	switch e.Kind {
	case "vertex-started":
		o.vertices[e.Vertex] = "RUNNING"
	case "vertex-succeeded":
		o.vertices[e.Vertex] = core.Succeeded
	case "task-scheduled":
		o.phases[task] = append(attempts, "queued")
	case "attempt-launched":
		attempts[last] = "working"
		if o.hasInputs[e.Vertex] {
			attempts[last] = "waiting"
		}
	case "inputs-received":
		attempts[last] = "working"
	case "data-movement-event":
		o.written[task] = true
	case "input-failed-event":
		o.written[task] = false
	case "attempt-succeeded":
		attempts[last] = "succeeded"
	case "attempt-killed":
		attempts[last] = "killed"
	case "attempt-failed":
		if attempts[last] == "succeeded" {
			attempts[last], o.vertices[e.Vertex] = "output-lost", "RUNNING"
		} else {
			attempts[last] = "failed"
		}
	case "dag-failed":
		for _, attempts := range o.phases {
			if last := len(attempts) - 1; slices.Contains([]core.AttemptPhase{"queued", "waiting", "working"}, attempts[last]) {
				attempts[last] = "killed"
			}
		}
	}
}

// counts returns a vertex's waiting, working and completed tasks, and its failed and killed attempts.
func (o *observer) counts(vertex string, tasks int) []int {
	n := map[core.AttemptPhase]int{}
	for task := range tasks {
		for _, phase := range o.phases[taskName(vertex, task)] {
			n[phase]++
		}
	}
	return []int{n["queued"] + n["waiting"], n["working"], n["succeeded"], n["failed"] + n["output-lost"], n["killed"]}
}

// shownPhases reads each attempt's history at a time, as the page does.
func shownPhases(attempts []core.Attempt, time int64) map[string][]core.AttemptPhase {
	phases := map[string][]core.AttemptPhase{}
	for _, a := range attempts {
		for _, stage := range slices.Backward(a.History.Stages()) {
			if stage.Time <= time {
				task := taskName(a.Vertex, a.Task)
				phases[task] = append(phases[task], stage.Phase)
				break
			}
		}
	}
	return phases
}

func TestStateAtAnyTimeAgreesWithTheEventsUpToThen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		engine, source := core.New(core.Options{}), riskyDAG(t)
		d := document(t, source)
		run, err := engine.Run(t.Context(), core.RunRequest{Document: d})
		require.NoError(t, err)
		if len(run.Vertices) == 0 {
			t.Skip("Tez rejects this mix of edges")
		}
		trace := wholeTrace(t, engine, d)
		o := observer{map[string]bool{}, map[string][]core.AttemptPhase{}, map[string]core.State{}, map[string]bool{}}
		for _, v := range source.Vertices {
			o.vertices[v.Name] = "NOT_STARTED"
		}
		for _, e := range source.Edges {
			o.hasInputs[e.To] = true
		}

		check := func(time int64) {
			require.Equal(t, o.phases, shownPhases(trace.Attempts, time), "at %d", time)
			for _, a := range trace.Attempts {
				if a.WaitedFor != "" && a.WaitedSince <= time && time < a.Ready && a.State == core.Succeeded {
					require.False(t, o.written[a.WaitedFor], "%v at %d", a, time)
				}
			}
			window := core.TraceWindow{From: time, To: &time, Limit: 1, Status: true}
			now, err := engine.Trace(t.Context(), core.TraceRequest{Document: d, TraceWindow: window})
			require.NoError(t, err)
			plan, err := engine.Plan(t.Context(), core.Document{DAG: d.DAG, At: &time})
			require.NoError(t, err)
			for i, v := range now.Status.Vertices {
				require.Equal(t, plan.Vertices[i].Parallelism, v.Parallelism, "%s at %d", v.Name, time)
				counts := []int{v.Waiting, v.Working, v.Completed, v.FailedAttempts, v.KilledAttempts}
				require.Equal(t, o.counts(v.Name, v.Parallelism), counts)
				if time == run.Duration {
					final := run.Vertices[i]
					require.Equal(t, []any{final.State, final.Read, final.Written}, []any{v.State, v.Read, v.Written})
				} else {
					require.Equal(t, o.vertices[v.Name], v.State, "%s at %d", v.Name, time)
				}
			}
		}
		for i, e := range trace.Events {
			if i > 0 && e.Time > trace.Events[i-1].Time {
				check(trace.Events[i-1].Time)
				check(e.Time - 1)
			}
			o.see(e)
		}
		check(run.Duration)
	})
}

func TestEveryRerunNamesACauseThatHasHappened(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		engine, source := core.New(core.Options{}), riskyDAG(t)
		d := document(t, source)
		if _, err := engine.Plan(t.Context(), d); err != nil {
			t.Skip("Tez rejects this mix of edges")
		}
		previous := map[string]core.Attempt{}
		for _, a := range wholeTrace(t, engine, d).Attempts {
			task := taskName(a.Vertex, a.Task)
			require.Equal(t, previous[task].FirstCause, a.RerunCause, a)
			previous[task] = a
			cause := a.FirstCause
			require.Equal(t, a.State == core.Succeeded, cause == core.AttemptCause{}, a)
			if a.State == core.Succeeded {
				continue
			}
			stages := a.History.Stages()
			require.LessOrEqual(t, cause.Time, stages[len(stages)-1].Time)
			explains := func(f dag.Fault) bool {
				switch cause.Kind {
				case "node-lost":
					return f.Node == cause.Node && f.LostAt != nil && int64(*f.LostAt*1000) == cause.Time
				case "injected-failure":
					return f.Fail > 0 && taskName(f.Vertex, f.Task) == cause.Task
				default:
					return f.LoseOutput && taskName(f.Vertex, f.Task) == cause.Task
				}
			}
			switch cause.Kind {
			case "preempted":
				require.NotNil(t, source.Cluster)
			case "ephemeral-output":
				require.Equal(t, dag.Documented, source.Rules)
			case "dag-failed":
				require.Equal(t, core.Killed, a.State)
			default:
				require.True(t, slices.ContainsFunc(source.Faults, explains), cause)
			}
		}
	})
}

func TestOutputsOnALostNodeSucceedUntilTheyAreMissed(t *testing.T) {
	d := core.Text(autoParallelDAG + "cluster: {slots: 12, nodes: 4}\nfaults: [{node: n2, lostAt: 3.931}]")
	trace, err := core.New(core.Options{}).Trace(t.Context(), core.TraceRequest{Document: d, TraceWindow: core.TraceWindow{Vertex: "Map"}})
	require.NoError(t, err)
	lost := slices.DeleteFunc(trace.Attempts, func(a core.Attempt) bool { return a.State == core.Succeeded })
	require.Len(t, lost, 3)
	for _, a := range lost {
		assert.Equal(t, []core.AttemptStage{
			{Phase: "queued", Time: 0}, {Phase: "working", Time: 1000}, {Phase: "succeeded", Time: 3178}, {Phase: "output-lost", Time: 4178},
		}, a.History.Stages())
		assert.Equal(t, core.AttemptCause{Kind: "node-lost", Time: 3931, Node: "n2", Text: "node n2 was lost at 3.931 s"}, a.FirstCause)
	}
}

func TestEqualAttemptsCompareEqualAfterARoundTrip(t *testing.T) {
	d := core.Text(autoParallelDAG + "cluster: {slots: 12, nodes: 4}\nfaults: [{node: n2, lostAt: 3.931}]")
	trace, err := core.New(core.Options{}).Trace(t.Context(), core.TraceRequest{Document: d})
	require.NoError(t, err)
	encoded, err := json.Marshal(trace.Attempts)
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), `"phase":""`)
	var decoded []core.Attempt
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.True(t, slices.Equal(trace.Attempts, decoded))
}

func TestSuggestedClusterKeepsTheRunUnlessItSaysOtherwise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		engine, source := core.New(core.Options{}), randomDAG(t, true)
		source.Cluster = nil
		source.Faults = slices.DeleteFunc(source.Faults, func(f dag.Fault) bool { return f.Node != "" })
		run, err := engine.Run(t.Context(), core.RunRequest{Document: document(t, source)})
		require.NoError(t, err)
		require.True(t, run.Cluster.Suggested)
		before := wholeTrace(t, engine, document(t, source)).Attempts

		source.Cluster = &dag.Cluster{Slots: run.Cluster.Slots, Nodes: run.Cluster.Nodes}
		after := wholeTrace(t, engine, document(t, source)).Attempts
		for i := range after {
			after[i].Node = ""
		}
		if !run.Cluster.MayChangeRun {
			require.Equal(t, before, after)
		}
	})
}
