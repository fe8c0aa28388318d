package explain_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/importer"
	"github.com/biplane-dag/biplane/core/internal/hive/read/explain"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

func readJob(t testing.TB, text string) (facts.Job, diag.List) {
	var r explain.Reader
	require.NoError(t, paste.Scan(t.Context(), strings.NewReader(text), &r))
	job, problems := r.Result()
	require.Equal(t, len(job.Runs) > 0, job.Summary != "")
	require.True(t, len(job.Runs) > 0 || len(problems) == 0 || problems.Err() != nil, "no plan, and no error that says why")
	return job, problems
}

func read(t testing.TB, text string) ([]*facts.Run, diag.List) {
	job, problems := readJob(t, text)
	return job.Runs, problems
}

// samples returns the plans of testdata by name.
func samples(t testing.TB) map[string]string {
	paths, err := filepath.Glob("testdata/plans/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[strings.TrimSuffix(filepath.Base(path), ".txt")] = string(text)
	}
	return texts
}

func marshal(t testing.TB, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func dags(t testing.TB, text string) (all []*dag.DAG) {
	plans, problems := read(t, text)
	assert.Empty(t, problems)
	for _, p := range plans {
		all = append(all, importer.FromPlan(p))
	}
	return all
}

// show lists a plan's DAG, with the task counts of a run within the page's limits.
func show(t *testing.T, out *strings.Builder, p *facts.Run) {
	d := importer.FromPlan(p)
	engine := core.New(core.Options{Limits: core.BrowserLimits()})
	run, err := engine.Run(t.Context(), core.RunRequest{Document: core.Document{Text: new(marshal(t, d))}, Brief: true})
	require.NoError(t, err)
	require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
	var scans []string
	for _, s := range p.Scans {
		scans = append(scans, fmt.Sprintf("{%s %s %s %s %d}", s.Vertex, s.TableName, s.Alias, s.Table.Name, s.Rows))
	}
	fmt.Fprintf(out, "%s: %q at line %d, settings %v\nscans %v\n", p.Title, p.Name, p.Line, d.Settings, scans)
	line := func(prefix string, value any, assumed string) {
		fmt.Fprintln(out, prefix, strings.NewReplacer(`"`, "", ",", ", ", ":", ": ").Replace(marshal(t, value)))
		if assumed != "" {
			fmt.Fprintln(out, "   ", assumed)
		}
	}
	for _, in := range d.Inputs {
		assumed := in.Assumed
		in.Assumed = ""
		line("input", in, assumed)
	}
	for i, v := range d.Vertices {
		assumed := v.Assumed
		v.Assumed = ""
		line(fmt.Sprint(run.Vertices[i].Parallelism, " ×"), v, assumed)
	}
	for _, g := range d.Groups {
		line("group", g, "")
	}
	for _, e := range d.Edges {
		line("edge", e, "")
	}
}

func TestTranscript(t *testing.T) {
	texts := samples(t)
	datadriven.RunTest(t, "testdata/transcript", func(t *testing.T, d *datadriven.TestData) string {
		text, name, lines := d.Input, "", 0
		if d.MaybeScanArgs(t, "plan", &name) {
			text = texts[name]
		}
		if d.MaybeScanArgs(t, "lines", &lines) {
			text = strings.Join(strings.Split(text, "\n")[:lines], "\n")
		}
		job, problems := readJob(t, text)
		var out strings.Builder
		for _, p := range problems {
			fmt.Fprintf(&out, "%d: %s [%s] %s\n", p.Range.Start.Line, p.Severity, p.Code, p.Message)
		}
		if job.Summary != "" {
			fmt.Fprintln(&out, job.Summary)
		}
		for _, p := range job.Runs {
			show(t, &out, p)
		}
		return out.String()
	})
}

func TestAPlanSurvivesCopyAndPaste(t *testing.T) {
	replace := func(pattern, with string) func(string) string {
		return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
	}
	const rule = "+----------+\n"
	for route, change := range map[string]func(string) string{
		"a web page":      replace(`(?m)^ +`, ""),
		"a reply":         replace(`(?m)^`, "> "),
		"double spacing":  replace(`\n`, "\r\n\r\n"),
		"a mail's margin": replace(`(EDGE\),|<-|Data|Map-reduce|rows=[0-9/]+) `, "$1\n"),
		"Hive's tests":    replace(`(?m)^ *(Tez|Vertices:)$`, "$0\n#### A masked pattern was here ####"),
		"Beeline": func(text string) string {
			return "0: jdbc:hive2://> explain select 1;\nINFO  : Starting task [Stage-3:EXPLAIN] in serial mode\n" +
				rule + "| Explain |\n" + rule + replace(`(?m)^.+$`, "| $0 |")(text) + rule + "70 rows selected (0.2 seconds)\n"
		},
	} {
		for name, text := range samples(t) {
			assert.Equal(t, dags(t, text), dags(t, change(text)), "%s through %s", name, route)
		}
	}
}

func TestJSONMayBePrettyPrinted(t *testing.T) {
	text := samples(t)["formatted"]
	var pretty bytes.Buffer
	require.NoError(t, json.Indent(&pretty, []byte(text), "", "  "))
	assert.Equal(t, dags(t, text), dags(t, pretty.String()))
}

func TestAnyPlanMayFollowAnyOther(t *testing.T) {
	texts := samples(t)
	for a, first := range texts {
		for b, second := range texts {
			assert.Equal(t, append(dags(t, first), dags(t, second)...), dags(t, first+second), "%s, then %s", a, b)
		}
	}
}

func TestTextThatIsCutShortSaysSoOrLosesNoCount(t *testing.T) {
	counts := func(d *dag.DAG) (all []string) {
		for _, v := range d.Vertices {
			all = append(all, v.Name+marshal(t, v.Reducer))
		}
		return all
	}
	for name, text := range samples(t) {
		whole := dags(t, text)
		for end := range len(text) {
			if end == 0 || text[end] != '\n' && end%29 != 0 {
				continue
			}
			plans, problems := read(t, text[:end])
			for i, p := range plans {
				_, invalid := dag.Verify(importer.FromPlan(p))
				require.NoError(t, invalid.Err(), "%s up to byte %d", name, end)
				if len(problems) == 0 && !strings.Contains(marshal(t, importer.FromPlan(p).Vertices), "no statistics") {
					require.Equal(t, counts(whole[i]), counts(importer.FromPlan(p)), "%s up to byte %d", name, end)
				}
			}
		}
	}
}

func TestTextPastALimitIsRefused(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("Reducer 2 <- Map 1 (SIMPLE_EDGE)\n", 2001),
		"Edges:\nVertices:\nMap 1\n" + strings.Repeat("TableScan\n", 200_000),
		`{"STAGE PLANS":"` + strings.Repeat("x", 8<<20),
	} {
		plans, problems := read(t, text)
		assert.Empty(t, plans)
		require.Len(t, problems, 1)
		assert.Equal(t, diag.CodeLimit, problems[0].Code)
	}
}

var logLine = paste.Line{Number: 1, Text: []byte("2024-05-01 10:00:00,123 [INFO] [Dispatcher thread {Central}] |impl.VertexImpl|: Task 7 succeeded")}

func TestForeignLinesCostNoMemory(t *testing.T) {
	var r explain.Reader
	assert.Zero(t, testing.AllocsPerRun(100, func() { r.Read(logLine) }))
}

func BenchmarkForeignLine(b *testing.B) {
	var r explain.Reader
	for b.Loop() {
		r.Read(logLine)
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var r explain.Reader
		for i, line := range strings.Split(text, "\n") {
			r.Read(paste.Line{Number: i + 1, Text: []byte(line)})
		}
		job, _ := r.Result()
		for _, p := range job.Runs {
			d := importer.FromPlan(p)
			require.NotEmpty(t, d.Vertices)
			require.Equal(t, d, importer.FromPlan(p))
		}
	})
}
