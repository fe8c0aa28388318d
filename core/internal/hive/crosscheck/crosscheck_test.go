package crosscheck_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/importer"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

func scan(text string) ([]*facts.Run, diag.List, error) {
	var r amlog.Reader
	err := paste.Scan(context.Background(), strings.NewReader(text), &r)
	job, problems := r.Result()
	return job.Runs, problems, err
}

func read(t require.TestingT, text string) ([]*facts.Run, diag.List) {
	dags, problems, err := scan(text)
	require.NoError(t, err)
	return dags, problems
}

func planOf(d *dag.DAG) (*plan.Plan, error) {
	graph, problems := dag.Verify(d)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return plan.New(graph, plan.Options{Splits: 100_000})
}

// TestTranscripts has three commands, each on a log: "explain" prints every step, "outline" only
// the outcomes, and "apply" the DAG that each job becomes, with the counts that it plans to.
func TestTranscripts(t *testing.T) {
	datadriven.Walk(t, "testdata/logs", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			var b strings.Builder
			dags, problems := read(t, d.Input)
			if d.Cmd == "apply" {
				for _, log := range dags {
					var job dag.DAG
					problems = append(problems, importer.ApplyLog(&job, log)...)
					printJob(t, &b, &job)
				}
			} else {
				printDecisions(&b, crosscheck.Decisions(dags), d.Cmd == "explain")
			}
			for _, p := range problems {
				fmt.Fprintf(&b, "%d: %s: %s\n", p.Range.Start.Line, p.Code, p.Message)
			}
			return b.String()
		})
	})
}

func printDecisions(b *strings.Builder, decisions []crosscheck.Decision, steps bool) {
	for _, d := range decisions {
		fmt.Fprintln(b, strings.TrimSpace(fmt.Sprintf("%s line %d: %s", d.DAG, d.Line, d.Summary)))
		for _, step := range d.Why {
			if steps || step.Rule == "disagreement" {
				fmt.Fprintf(b, "  - %s\n", step.Text)
			}
		}
		if d.Verdict != "" {
			fmt.Fprintf(b, "  %s\n", d.Verdict)
		}
	}
}

func printJob(t *testing.T, b *strings.Builder, job *dag.DAG) {
	t.Helper()
	line := func(value any) {
		text, err := json.Marshal(value)
		require.NoError(t, err)
		fmt.Fprintf(b, "%s\n", text)
	}
	line(dag.DAG{Name: job.Name, Cluster: job.Cluster, Settings: job.Settings, Edges: job.Edges})
	for _, in := range job.Inputs {
		line(in)
	}
	p, err := planOf(job)
	require.NoError(t, err)
	for i, v := range p.Vertices {
		line(job.Vertices[i])
		fmt.Fprintf(b, "  plans to %d", v.Parallelism)
		if v.Forecast != nil {
			fmt.Fprintf(b, ", then %d", v.Forecast.Parallelism)
		}
		b.WriteString("\n")
	}
}
