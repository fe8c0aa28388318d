package core_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/route"
)

const (
	fairAuto = "tez.fair-shuffle-vertex-manager.enable.auto-parallel"
	mebibyte = 1 << 20
)

func upTo(n int) (indexes []int) {
	for i := range n {
		indexes = append(indexes, i)
	}
	return indexes
}

// The forecast is computed separately from the manager's decision, so the two could disagree.
func TestFairManagerForecastsMatchTheRun(t *testing.T) {
	engine := core.New(core.Options{})
	rapid.Check(t, func(r *rapid.T) {
		number := func(name string, least, most int) int { return rapid.IntRange(least, most).Draw(r, name) }
		source := func(name string) string {
			return fmt.Sprintf("{name: %s, parallelism: %d, outputBytes: %dMiB, outputRecords: %d}",
				name, number("tasks", 1, 9), number("MiB", 0, 300), number("records", 0, 2000))
		}
		file := core.Text(fmt.Sprintf(`
cluster: {slots: %d}
vertices:
  - %s
  - %s
  - {name: Shuffle, parallelism: %d, manager: fair-shuffle, settings: {%s: %s}}
  - {name: Product, manager: fair-cartesian}
edges:
  - {from: A, to: Shuffle, movement: scatter-gather}
  - {from: A, to: Product, movement: custom}
  - {from: B, to: Product, movement: custom}
faults: [{vertex: B, task: 0, fail: 1}]`,
			number("slots", 1, 9), source("A"), source("B"), number("partitions", 1, 12),
			fairAuto, rapid.SampledFrom([]string{"reduce_parallelism", "fair_parallelism"}).Draw(r, "mode")))
		plan, err := engine.Plan(t.Context(), file)
		require.NoError(r, err)
		run, err := engine.Run(t.Context(), core.RunRequest{Document: file})
		require.NoError(r, err)
		require.Equal(r, core.Succeeded, run.State)
		for _, i := range []int{2, 3} {
			require.Equal(r, plan.Vertices[i].Forecast.Parallelism, run.Vertices[i].Parallelism)
		}
	})
}

// With slow-start fractions of 0 and 1, ⌈T × done ÷ 16⌉ of T tasks are due after each of 16 completions.
func TestAFairShuffleStartsTheLowestReadersOfTheTaskThatCompleted(t *testing.T) {
	const sources = 16
	rapid.Check(t, func(r *rapid.T) {
		request := core.ShuffleRequest{
			Manager: dag.FairShuffleManager, Sources: []core.ShuffleSource{{Name: "A", Movement: dag.ScatterGather, Tasks: sources}},
			Settings: dag.Settings{
				fairAuto: "fair_parallelism", "tez.runtime.report.partition.stats": "precise",
				"tez.fair-shuffle-vertex-manager.min-src-fraction": "0", "tez.fair-shuffle-vertex-manager.max-src-fraction": "1",
			},
		}
		sizes := rapid.SliceOfN(rapid.Int64Range(0, 60*mebibyte), 1, 8).Draw(r, "sizes")
		for _, task := range rapid.Permutation(upTo(sources)).Draw(r, "order") {
			request.Completions = append(request.Completions, core.ShuffleCompletion{Vertex: "A", Task: task, Bytes: new(int64(100 * mebibyte)), PartitionBytes: sizes})
		}
		request.Parallelism = len(sizes)
		got, err := core.New(core.Options{}).Shuffle(t.Context(), request)
		require.NoError(r, err)

		var want []int
		reads := got.Routers["A"].Reads
		for done, c := range request.Completions {
			due := (len(reads)*(done+1) + sources - 1) / sources
			for task, read := range reads {
				eligible := due == len(reads) || route.Range{First: read.FirstSource, Count: read.Sources}.Contains(c.Task)
				if eligible && len(want) < due && !slices.Contains(want, task) {
					want = append(want, task)
				}
			}
			require.Len(r, want, got.Scheduled[done+1])
		}
		if got.Order == nil {
			got.Order = upTo(len(reads))
		}
		require.Equal(r, want, got.Order)
	})
}

func TestAFairProductSchedulesATaskOnceAllThatItReadsIsComplete(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		request := core.CartesianRequest{Manager: dag.FairCartesianManager, Settings: dag.Settings{
			"tez.cartesian-product.max-parallelism": "60", "tez.cartesian-product.min-ops-per-worker": "10",
		}}
		for i, tasks := range rapid.SliceOfN(rapid.IntRange(1, 5), 2, 3).Draw(r, "tasks") {
			request.Sources = append(request.Sources, core.CartesianSource{Name: strconv.Itoa(i), Tasks: tasks})
			for task := range tasks {
				request.Completions = append(request.Completions, core.CartesianCompletion{
					Vertex: strconv.Itoa(i), Task: task, Records: rapid.Int64Range(1, 90).Draw(r, "records"),
				})
			}
		}
		request.Completions = rapid.Permutation(request.Completions).Draw(r, "order")
		got, err := core.New(core.Options{}).Cartesian(t.Context(), request)
		require.NoError(r, err)

		for done := *got.DecidedAfter; done <= len(request.Completions); done++ {
			blocked := map[int]bool{}
			for _, c := range request.Completions[done:] {
				d := got.Routers[c.Vertex]
				router, err := route.New(d, request.Sources[*d.Axis].Tasks, *got.Parallelism)
				require.NoError(r, err)
				for link := range route.Links(router, route.Range{First: c.Task, Count: 1}, route.Range{Count: *got.Parallelism}) {
					blocked[link[2]] = true
				}
			}
			require.Equal(r, *got.Parallelism-len(blocked), got.Scheduled[done])
		}
	})
}

func TestTheManagerOperationsRefuseBadAndOversizedRequests(t *testing.T) {
	const shuffled = `{"name":"A","movement":"SCATTER_GATHER","tasks":2}`
	shuffle := func(rest string) string { return `{"op":"shuffle","input":{"manager":"SHUFFLE",` + rest + `}}` }
	for request, code := range map[string]string{
		`{"op":"shuffle","input":{"manager":"CARTESIAN"}}`:                                                                               diag.CodeBadRequest,
		`{"op":"cartesian","input":{"manager":"SHUFFLE"}}`:                                                                               diag.CodeBadRequest,
		shuffle(`"parallelism":-1,"sources":[` + shuffled + `]`):                                                                         diag.CodeBadRequest,
		shuffle(`"sources":[` + shuffled + `,` + shuffled + `]`):                                                                         diag.CodeBadRequest,
		shuffle(`"sources":[{"name":"A","movement":"CUSTOM"}]`):                                                                          diag.CodeBadRequest,
		shuffle(`"sources":[` + shuffled + `],"completions":[{"vertex":"A","bytes":-1}]`):                                                diag.CodeBadRequest,
		shuffle(`"sources":[` + shuffled + `],"completions":[{"vertex":"A","task":-1}]`):                                                 "unknown-task",
		shuffle(`"parallelism":2000000000,"sources":[` + shuffled + `]`):                                                                 diag.CodeLimit,
		shuffle(`"sources":[{"name":"A","movement":"SCATTER_GATHER","tasks":9000000000000000000}]`):                                      diag.CodeLimit,
		`{"op":"cartesian","input":{"manager":"CARTESIAN","sources":[{"name":"A","partitions":40000},{"name":"B","partitions":40000}]}}`: diag.CodeLimit,
	} {
		require.Contains(t, string(core.New(core.Options{}).Call(t.Context(), []byte(request))), `{"error":{"code":"`+code+`"`, request)
	}
}

// The target: ten times the tasks cost at most 15 times as much.
func BenchmarkRunUnderAFairManager(b *testing.B) {
	for _, c := range []struct{ name, file string }{
		{"shuffle", `
vertices:
  - {name: A, parallelism: %d, outputBytes: 100MiB}
  - {name: B, parallelism: 10, manager: fair-shuffle, settings: {` + fairAuto + `: fair_parallelism}}
edges: [{from: A, to: B, movement: scatter-gather}]`},
		{"product", `
vertices:
  - {name: A, parallelism: %[1]d, outputRecords: 1000}
  - {name: B, parallelism: %[1]d, outputRecords: 1000}
  - {name: C, manager: fair-cartesian, settings: {tez.cartesian-product.max-parallelism: %[1]d}}
edges: [{from: A, to: C, movement: custom}, {from: B, to: C, movement: custom}]`},
	} {
		for _, tasks := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, tasks), func(b *testing.B) {
				for b.Loop() {
					run, err := core.New(core.Options{}).Run(b.Context(), core.RunRequest{Document: core.Text(fmt.Sprintf(c.file, tasks))})
					require.NoError(b, err)
					require.Equal(b, core.Succeeded, run.State)
				}
			})
		}
	}
}
