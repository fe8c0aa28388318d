package sim_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
)

var limits = sim.Limits{Time: 3_600_000, Steps: 500_000, Held: 20_000}

// compile adds kind and apiVersion to a pipeline, and compiles it.
func compile(t require.TestingT, text string, rules pipeline.Rules) (*pipeline.File, *sim.Program, error) {
	file, err := pipeline.Read(text+"\nkind: Pipeline\napiVersion: numaflow.numaproj.io/v1alpha1\n",
		pipeline.Bounds{Vertices: 100, Edges: 100, Partitions: 10_000})
	require.NoError(t, err)
	plan, err := file.Plan(rules)
	require.NoError(t, err)
	require.NoError(t, plan.Diagnostics.Err())
	program, err := sim.Compile(plan, limits)
	return file, program, err
}

func run(t require.TestingT, text string, rules pipeline.Rules) *sim.Run {
	_, program, err := compile(t, text, rules)
	require.NoError(t, err)
	r, err := program.Run(context.Background(), nil)
	require.NoError(t, err)
	return r
}

// TestTranscripts replays testdata. A command without input reuses the previous input:
//
//	run [documented] [events] [buckets]
//
// "go test ./core/internal/numaflow/sim -run Transcripts -rewrite" updates the expected output.
func TestTranscripts(t *testing.T) {
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		var text string
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			rules := pipeline.Release
			if d.HasArg("documented") {
				rules = pipeline.Documented
			}
			if d.Input != "" {
				text = d.Input
			}
			var out strings.Builder
			var problems diag.List
			file, program, err := compile(t, text, rules)
			if err != nil {
				problems = diag.From(err, "", "")
			} else {
				r, err := program.Run(t.Context(), nil)
				require.NoError(t, err)
				checkAccounts(t, r.State)
				describe(&out, r.Result, d)
				problems = r.Diagnostics
			}
			for _, p := range file.Place(problems) {
				fmt.Fprintf(&out, "%d:%d: %s [%s] %s\n", p.Range.Start.Line, p.Range.Start.Column, p.Severity, p.Code, p.Message)
			}
			return out.String()
		})
	})
}

func describe(out *strings.Builder, r *sim.Result, d *datadriven.TestData) {
	fmt.Fprintf(out, "%s: %s\n", r.Ending, r.Summary)
	for _, v := range r.Vertices {
		if v.Assumed {
			fmt.Fprintf(out, "%s: %s\n", v.Name, v.StandIn)
		}
		for _, drop := range v.Drops {
			fmt.Fprintf(out, "%s drops %d: %s\n", v.Name, drop.Count, drop.Reason)
		}
	}
	for _, w := range r.Windows {
		fmt.Fprintf(out, "%s-%d %v [%d, %d) = %v at %d\n", w.Vertex, w.Partition, w.Keys, w.Start, w.End, w.Values, w.Closed)
	}
	for _, w := range r.Open {
		fmt.Fprintf(out, "%s-%d %v [%d, %d) open with %d: %s at %q via %q\n", w.Vertex, w.Partition, w.Keys, w.Start, w.End, w.Messages, w.HeldBy.Cause, w.HeldBy.Origin, w.HeldBy.Input)
	}
	for _, b := range r.Buckets {
		if d.HasArg("buckets") && b.Watermark == nil {
			fmt.Fprintf(out, "%s: none\n", b.Name)
		} else if d.HasArg("buckets") {
			fmt.Fprintf(out, "%s: %d\n", b.Name, *b.Watermark)
		}
	}
	for _, e := range r.Events {
		if d.HasArg("events") {
			fmt.Fprintf(out, "%6d %s\n", e.Time, e.Text)
		}
	}
}
