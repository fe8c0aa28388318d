package core_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/tez/am"
)

// A delivery is an event at a physical input, in the terms that the naive enumeration has.
type delivery struct {
	kind                                               am.EventStepKind
	edge, source, sourceAttempt, output, task, attempt int
	input                                              int
}

type taskID struct {
	vertex string
	task   int
}

// naiveDeliveries replays the steps other than deliveries, and checks every link of an edge at each of
// them. It returns the deliveries that should follow each position.
func naiveDeliveries(w watched, run *core.Run, steps []am.EventStep) map[int][]delivery {
	final := w.document
	final.At = &run.Duration
	running, sent := map[taskID]int{}, map[[2]int]int{} // attempt numbers, by task and by {edge, source task}
	want := map[int][]delivery{}
	deliver := func(step am.EventStep, kind am.EventStepKind, edge int, wanted func(source, task int) bool) {
		answer, err := w.engine.Links(w.t.Context(), core.LinksRequest{Document: final, Windows: []core.EdgeWindow{{Edge: edge}}})
		require.NoError(w.t, err)
		for _, link := range answer.Links[0] {
			sourceAttempt, isSent := sent[[2]int{edge, link[0]}]
			attempt, isRunning := running[taskID{run.Edges[edge].To, link[2]}]
			if isSent && isRunning && wanted(link[0], link[2]) {
				want[step.Position] = append(want[step.Position], delivery{kind, edge, link[0], sourceAttempt, link[1], link[2], attempt, link[3]})
			}
		}
	}
	for _, step := range steps {
		fromSender := func(source, _ int) bool { return source == *step.From.Task }
		switch step.Kind {
		case "attempt-launched":
			running[taskID{step.To.Vertex, *step.To.Task}] = *step.To.Attempt
			for edge, e := range run.Edges {
				if e.To == step.To.Vertex {
					deliver(step, "data-movement-event", edge, func(_, task int) bool { return task == *step.To.Task })
				}
			}
		case "attempt-succeeded":
			delete(running, taskID{step.From.Vertex, *step.From.Task})
		case "failure":
			if step.To != nil && step.To.Task != nil {
				delete(running, taskID{step.To.Vertex, *step.To.Task})
			}
		case "outputs-announced":
			sent[[2]int{*step.Edge, *step.From.Task}] = *step.From.Attempt
			deliver(step, "data-movement-event", *step.Edge, fromSender)
		case "output-failed":
			deliver(step, "input-failed-event", *step.Edge, fromSender)
			delete(sent, [2]int{*step.Edge, *step.From.Task})
		}
	}
	return want
}

func isDelivery(step am.EventStep) bool {
	return step.Kind == "data-movement-event" || step.Kind == "input-failed-event"
}

func checkDeliveries(w watched, run *core.Run, steps []am.EventStep) {
	want, got := naiveDeliveries(w, run, steps), map[int][]delivery{}
	for _, s := range steps {
		if isDelivery(s) {
			d := delivery{s.Kind, *s.Edge, *s.From.Task, *s.From.Attempt, *s.From.Output, *s.To.Task, *s.To.Attempt, *s.To.Input}
			got[s.Position] = append(got[s.Position], d)
		}
	}
	// In the last task of a RANGE edge, a composite event fills a source's inputs in another order than the links have.
	comparable := func(deliveries []delivery) (keys []string) {
		for _, d := range deliveries {
			withoutInput, withoutOutput := d, d
			if run.Edges[d.edge].Class == "CustomShuffleEdgeManager" {
				withoutInput.input, withoutOutput.output = -1, -1
			}
			keys = append(keys, fmt.Sprint(withoutInput), fmt.Sprint(withoutOutput))
		}
		slices.Sort(keys)
		return keys
	}
	require.Len(w.t, got, len(want))
	for position := range want {
		require.Equal(w.t, comparable(want[position]), comparable(got[position]), "position %d", position)
	}
}

func checkCounters(w watched, run *core.Run, steps []am.EventStep) {
	trace, err := w.engine.Trace(w.t.Context(), core.TraceRequest{Document: w.document, TraceWindow: core.TraceWindow{Limit: 100_000}})
	require.NoError(w.t, err)
	lastAttempt, reruns := map[taskID]int{}, false
	for _, a := range trace.Attempts {
		lastAttempt[taskID{a.Vertex, a.Task}] = a.Attempt
		reruns = reruns || a.Attempt > 0
	}
	for edge, e := range run.Edges {
		var events, readErrors int64
		fed := map[[2]int]bool{}
		for _, s := range steps {
			switch {
			case s.Edge == nil || *s.Edge != edge:
			case s.Kind == "input-read-error-event":
				readErrors++
			case s.Kind == "data-movement-event":
				events++
				if *s.To.Attempt == lastAttempt[taskID{e.To, *s.To.Task}] {
					fed[[2]int{*s.To.Task, *s.To.Input}] = true
				}
			}
		}
		require.Len(w.t, fed, int(e.Events))
		require.True(w.t, reruns || events == e.Events)
		require.Contains(w.t, e.Calls, am.Calls{Method: "routeInputErrorEventToSource", Count: readErrors})
	}
}

// randomRoutedDAG draws a DAG whose last vertex has one of the edge managers that randomDAG lacks.
func randomRoutedDAG(t *rapid.T) dag.DAG {
	d := randomDAG(t, true)
	tasks := func() *int { return new(rapid.IntRange(1, 5).Draw(t, "tasks")) }
	for _, name := range []string{"L", "R"} {
		d.Vertices = append(d.Vertices, dag.Vertex{Name: name, Parallelism: tasks(), OutputBytes: 90e6, OutputRecords: 2000})
	}
	d.Faults = append(d.Faults, dag.Fault{Vertex: "L", LoseOutput: rapid.Bool().Draw(t, "lose")})
	last := dag.Vertex{Name: "X", Parallelism: tasks()}
	edge := dag.Edge{To: "X", Movement: dag.ScatterGather, Events: rapid.SampledFrom([]dag.Events{dag.Composite, dag.Plain}).Draw(t, "events")}
	sources := []string{"L", "R"}
	switch rapid.IntRange(0, 4).Draw(t, "routing") {
	case 0:
		d.Groups, sources = []dag.Group{{Name: "G", Members: sources}}, []string{"G"}
	case 1:
		last.Parallelism, last.Manager, edge.Movement = nil, &dag.Manager{Type: "CARTESIAN", Partitions: map[string]int{"L": 2, "R": 3}}, dag.Custom
	case 2:
		last.Parallelism, last.Manager, edge.Movement = nil, &dag.Manager{Type: "FAIR_CARTESIAN"}, dag.Custom
		last.Settings = dag.Settings{"tez.cartesian-product.max-parallelism": "12", "tez.cartesian-product.min-ops-per-worker": "1000"}
	case 3:
		last.Manager, sources = &dag.Manager{Type: "FAIR_SHUFFLE"}, sources[:1]
		last.Settings = dag.Settings{"tez.fair-shuffle-vertex-manager.enable.auto-parallel": "fair_parallelism"}
	case 4:
		edge.Movement, edge.Router = dag.Custom, &dag.Router{Plugin: dag.Plugin{Script: alternateOutputs}}
	}
	d.Vertices = append(d.Vertices, last)
	for _, edge.From = range sources {
		d.Edges = append(d.Edges, edge)
	}
	return d
}

// alternateOutputs gives each task but the first only outputs 0 and 2, which one composite route cannot express.
const alternateOutputs = `
def outputs(edge, source):
    return 3

def inputs(edge, destination):
    return (3 if destination == 0 else 2) * edge.sources

def route(edge, source, output, destination):
    if output == 1:
        return 2 * edge.sources + source if destination == 0 else None
    return 2 * source + output // 2

def blame(edge, destination, input):
    return input // 2 if input < 2 * edge.sources else input - 2 * edge.sources
`

func TestStepsMatchANaiveEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := watched{t, core.New(core.Options{}), document(t, randomRoutedDAG(t))}
		run, err := w.engine.Run(t.Context(), core.RunRequest{Document: w.document})
		require.NoError(t, err)
		require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
		steps := w.all(am.EventStepFilter{}, 1000)
		checkDeliveries(w, run, steps)
		checkCounters(w, run, steps)
	})
}

func TestStepsOfRunsThatMayFailMatchANaiveEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := watched{t, core.New(core.Options{}), document(t, riskyDAG(t))}
		run, err := w.engine.Run(t.Context(), core.RunRequest{Document: w.document})
		require.NoError(t, err)
		if len(run.Vertices) == 0 {
			t.Skip("Tez rejects this mix of edges")
		}
		checkDeliveries(w, run, w.all(am.EventStepFilter{}, 1000))
	})
}
