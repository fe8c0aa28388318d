package core_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A workload asks an engine for work of size n, in the unit of one limit.
type workload func(ctx context.Context, e *core.Engine, n int) error

// times joins n copies of format, each with its index for #.
func times(n int, format string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return all.String()
}

func planning(text func(n int) string) workload {
	return func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Plan(ctx, core.Text(text(n)))
		return err
	}
}

func running(text func(n int) string) workload {
	return func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Run(ctx, core.RunRequest{Document: core.Text(text(n))})
		return err
	}
}

func piping(text func(n int) string) workload {
	return func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Stream(ctx, core.StreamRequest{PipelineDocument: core.PipelineDocument{Text: new(text(n))}})
		return err
	}
}

func fill(format string) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, n) }
}

func padded(text string) func(int) string {
	return func(n int) string { return text + strings.Repeat("\n", n-len(text)) }
}

func nested(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }

const (
	oneVertex = "vertices: [{name: A, parallelism: 1}]\n"
	inToOut   = "kind: Pipeline\nmetadata: {name: p}\nspec:\n edges: [{from: in, to: out}]\n vertices:\n - {name: in, source: {http: {}}}\n - {name: out, sink: {log: {}}}\n"
)

// A sparse file has a line of settings, and then line ends up to its size.
type sparse struct {
	fs.File
	fs.FileInfo
	content io.Reader
	size    int64
}

func newSparse(size int) sparse {
	info, _ := fstest.MapFS{"f": {}}.Stat("f")
	content := io.MultiReader(strings.NewReader("set tez.grouping.split-count=3;"), repeated('\n'))
	return sparse{FileInfo: info, content: io.LimitReader(content, int64(size)), size: int64(size)}
}

func (s sparse) Stat() (fs.FileInfo, error) { return s, nil }
func (s sparse) Size() int64                { return s.size }
func (s sparse) Read(b []byte) (int, error) { return s.content.Read(b) }

var workloads = []struct {
	name  string
	limit func(*core.Limits) *int
	work  workload
}{
	{"bytes of a DAG", func(l *core.Limits) *int { return &l.FileBytes }, planning(padded(oneVertex))},
	{"bytes of a pipeline", func(l *core.Limits) *int { return &l.FileBytes }, piping(padded(inToOut))},
	{"levels of a DAG", func(l *core.Limits) *int { return &l.FileDepth }, planning(func(n int) string {
		return "vertices: [{name: A, parallelism: 1, manager: {script: 'def on_start(ctx): pass', payload: {x: " + nested(n-5) + "}}}]"
	})},
	{"levels of a pipeline", func(l *core.Limits) *int { return &l.FileDepth }, piping(func(n int) string {
		return inToOut + "status: " + nested(n-1)
	})},
	{"vertices of a DAG", func(l *core.Limits) *int { return &l.Vertices }, planning(func(n int) string {
		return "vertices:\n" + times(n, "- {name: v#, parallelism: 1}\n")
	})},
	{"vertices of a pipeline", func(l *core.Limits) *int { return &l.Vertices }, piping(func(n int) string {
		return inToOut + times(n-2, " - {name: v#}\n")
	})},
	{"edges of a DAG", func(l *core.Limits) *int { return &l.Edges }, planning(func(n int) string {
		return "vertices:\n" + times(100, "- {name: m#, parallelism: 1}\n") + times(n/100, "- {name: r#, parallelism: 1}\n") +
			"groups: [{name: U, members: [" + times(100, "m#, ") + "]}]\n" +
			"edges:\n" + times(n/100, "- {from: U, to: r#, movement: broadcast}\n") + times(n%100, "- {from: m#, to: m99, movement: broadcast}\n")
	})},
	{"edges of a pipeline", func(l *core.Limits) *int { return &l.Edges }, piping(func(n int) string {
		return `{"kind": "Pipeline", "spec": {"edges": [{}` + strings.Repeat(",{}", n-1) + "]}}"
	})},
	{"settings", func(l *core.Limits) *int { return &l.Settings }, planning(func(n int) string {
		return "settings: {" + times(n/100, "hive.k#: 1, ") + "}\nvertices:\n" + times(99, "- {name: v#, parallelism: 1}\n") +
			"- {name: last, parallelism: 1, settings: {" + times(n%100, "own#: 1, ") + "}}"
	})},
	{"partitions", func(l *core.Limits) *int { return &l.Partitions }, piping(func(n int) string {
		return strings.Replace(inToOut, "sink:", fmt.Sprintf("partitions: %d, sink:", n-1), 1)
	})},
	{"tasks of a run", func(l *core.Limits) *int { return &l.RunTasks }, running(func(n int) string {
		return fmt.Sprintf("vertices: [{name: A, parallelism: %d}, {name: B, parallelism: 1}]", n-1)
	})},
	{"links of a router", func(l *core.Limits) *int { return &l.Links }, func(ctx context.Context, e *core.Engine, n int) error {
		r := core.RouteRequest{Sources: n, Destinations: 1}
		r.Router.Type = "BROADCAST"
		_, err := e.Route(ctx, r)
		return err
	}},
	{"links of a plan", func(l *core.Limits) *int { return &l.Links }, func(ctx context.Context, e *core.Engine, n int) error {
		text := fmt.Sprintf("{vertices: [{name: A, parallelism: %d}, {name: B, parallelism: 1}], edges: [{from: A, to: B, movement: broadcast}]}", n)
		r := core.LinksRequest{Document: core.Text(text)}
		if err := json.Unmarshal([]byte("[{}]"), &r.Windows); err != nil {
			return err
		}
		_, err := e.Links(ctx, r)
		return err
	}},
	// Each source is asked for its outputs, and the one destination for its inputs.
	{"calls to a router", func(l *core.Limits) *int { return &l.RouterCalls }, planning(func(n int) string {
		return fmt.Sprintf(`{vertices: [{name: A, parallelism: %d}, {name: B, parallelism: 1}], edges: [{from: A, to: B, movement: custom,
			router: {script: "def outputs(e, s): return 0\ndef inputs(e, d): return 0\ndef route(e, s, o, d): return None"}}]}`, n-1)
	})},
	{"splits of an input", func(l *core.Limits) *int { return &l.Splits }, planning(
		fill("{inputs: [{name: t, fileCount: %d, size: 1GB, splittable: false}], vertices: [{name: A, input: t}]}"))},
	{"splits to group", func(l *core.Limits) *int { return &l.Splits }, func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Group(ctx, core.GroupRequest{Splits: make([]group.Split, n), Desired: 1})
		return err
	}},
	{"records", func(l *core.Limits) *int { return &l.Records }, running(
		fill("{inputs: [{name: t, generate: %d}], vertices: [{name: A, input: t, output: o}]}"))},
	{"bytes of an input", func(l *core.Limits) *int { return &l.InputBytes }, func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Load(ctx, core.LoadRequest{Reader: newSparse(n)})
		return err
	}},
	{"bytes of an import", func(l *core.Limits) *int { return &l.ImportBytes }, func(ctx context.Context, e *core.Engine, n int) error {
		_, err := e.Import(ctx, core.ImportRequest{Pastes: []core.Paste{{Reader: newSparse(n)}}})
		return err
	}},
	{"seconds of a stream", func(l *core.Limits) *int { return &l.StreamSeconds }, piping(func(n int) string {
		return strings.Replace(inToOut, "name: p", fmt.Sprintf("name: p, annotations: {biplane/duration: %ds}", n), 1)
	})},
}

// requireLimit fails unless work is refused, by a message with the limit in it, before it has
// allocated much. The deadline only ends a hang.
func requireLimit(t *testing.T, limit int, work func(context.Context) error) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := work(ctx)
	runtime.ReadMemStats(&after)
	assertRefused(t, diag.CodeLimit, err)
	assert.Regexp(t, `\b(`+humanize.Number(limit)+"|"+humanize.Size(limit)+"|"+fmt.Sprint(limit)+`)\b`, err.Error())
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(320<<20))
}

func TestALoweredLimitAllowsExactlyItsValue(t *testing.T) {
	for _, c := range workloads {
		t.Run(c.name, func(t *testing.T) {
			var limits core.Limits
			edge := min(300, *c.limit(new(core.NativeLimits()))-1)
			*c.limit(&limits) = edge
			require.NoError(t, c.work(t.Context(), core.New(core.Options{Limits: limits}), edge))
			requireLimit(t, edge, func(ctx context.Context) error { return c.work(ctx, core.New(core.Options{Limits: limits}), edge+1) })
		})
	}
}

func TestEachRealLimitRefusesOneMore(t *testing.T) {
	native, browser := core.NativeLimits(), core.BrowserLimits()
	for _, c := range workloads {
		for edge, limits := range map[int]core.Limits{*c.limit(&native): {}, *c.limit(&browser): browser} {
			t.Run(fmt.Sprint(edge, " ", c.name), func(t *testing.T) {
				requireLimit(t, edge, func(ctx context.Context) error { return c.work(ctx, core.New(core.Options{Limits: limits}), edge+1) })
			})
		}
	}
}

func TestAVertexHasAsManyTasksAsAJavaInt(t *testing.T) {
	plan := planning(fill("{vertices: [{name: A, parallelism: %[1]d}, {name: B, parallelism: %[1]d}], edges: [{from: A, to: B, movement: scatter-gather}]}"))
	engine := core.New(core.Options{})
	require.NoError(t, plan(t.Context(), engine, math.MaxInt32))
	requireLimit(t, math.MaxInt32, func(ctx context.Context) error { return plan(ctx, engine, math.MaxInt32+1) })
}

func TestAliasesCannotMultiplyAFile(t *testing.T) {
	for _, level := range []string{"[%s]", "{<<: [%s]}"} {
		bomb := planning(func(n int) string {
			lines := []string{"a0: &a0 {}\n"}
			for i := range n {
				lines = append(lines, fmt.Sprintf("a%[1]d: &a%[1]d ", i+1)+fmt.Sprintf(level+"\n", strings.Repeat(fmt.Sprintf("*a%d, ", i), 9)))
			}
			return strings.Join(lines, "")
		})
		requireLimit(t, core.NativeLimits().FileBytes, func(ctx context.Context) error { return bomb(ctx, core.New(core.Options{}), 15) })
	}
}
