package core_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/route"
)

// A pair is a record. Every stage of a random job reads and writes pairs, so stages compose in any order.
type pair struct {
	k string
	v int
}

// A job is a random DAG under construction.
type job struct {
	*rapid.T
	dag.DAG
}

// A relation is a vertex or group, with the pairs that it is expected to write.
type relation struct {
	name  string
	pairs []pair
}

func (j *job) add(v dag.Vertex) string {
	v.Name = fmt.Sprint("V", len(j.Vertices))
	if rapid.IntRange(0, 3).Draw(j.T, "faulty") == 0 {
		j.Faults = append(j.Faults, dag.Fault{
			Vertex: v.Name, Task: rapid.IntRange(0, 1).Draw(j.T, "task"),
			Fail: rapid.IntRange(0, 2).Draw(j.T, "fail"), LoseOutput: rapid.Bool().Draw(j.T, "lose"),
		})
	}
	j.Vertices = append(j.Vertices, v)
	return v.Name
}

func (j *job) scan() relation {
	var r relation
	text := "k,v\n"
	for range rapid.IntRange(0, 25).Draw(j.T, "records") {
		p := pair{rapid.SampledFrom(strings.Fields("a b c d e f g")).Draw(j.T, "k"), rapid.IntRange(-9, 9).Draw(j.T, "v")}
		r.pairs = append(r.pairs, p)
		text += fmt.Sprintf("%s,%d\n", p.k, p.v)
	}
	name := fmt.Sprint("in", len(j.Inputs))
	j.Inputs = append(j.Inputs, dag.Input{Name: name, Format: "CSV", Text: &text, BlockSize: dag.Bytes(rapid.IntRange(3, 60).Draw(j.T, "block"))})
	r.name = j.add(dag.Vertex{Input: name, Settings: dag.Settings{"tez.grouping.split-count": strconv.Itoa(rapid.IntRange(1, 6).Draw(j.T, "groups"))}})
	return r
}

// reducer adds a vertex that may use auto-parallelism.
func (j *job) reducer(operators ...dag.Operator) string {
	v := dag.Vertex{Parallelism: new(rapid.IntRange(1, 9).Draw(j.T, "tasks")), Operators: operators}
	size := strconv.Itoa(rapid.IntRange(20, 300).Draw(j.T, "task size"))
	switch rapid.IntRange(0, 2).Draw(j.T, "auto") {
	case 1:
		v.Settings = dag.Settings{"tez.shuffle-vertex-manager.enable.auto-parallel": "true", "tez.shuffle-vertex-manager.desired-task-input-size": size}
	case 2:
		v.Manager = &dag.Manager{Type: dag.FairShuffleManager}
		v.Settings = dag.Settings{"tez.fair-shuffle-vertex-manager.enable.auto-parallel": "reduce_parallelism", "tez.fair-shuffle-vertex-manager.desired-task-input-size": size}
	}
	return j.add(v)
}

func (j *job) connect(from, to string, movement dag.Movement, key ...string) *dag.Edge {
	j.Edges = append(j.Edges, dag.Edge{From: from, To: to, Movement: movement, Key: key})
	return &j.Edges[len(j.Edges)-1]
}

func (j *job) rowByRow(in relation) relation {
	out := relation{name: j.add(dag.Vertex{Operators: []dag.Operator{
		{Filter: "r.v != 3"},
		{FlatMap: `[r, dict(r, v = -r.v)] if r.k == "a" else [r]`},
		{Map: `{"k": r.k, "v": r.v + 1}`},
	}})}
	j.connect(in.name, out.name, dag.OneToOne)
	for _, p := range in.pairs {
		if p.v != 3 {
			out.pairs = append(out.pairs, pair{p.k, p.v + 1})
		}
		if p.v != 3 && p.k == "a" {
			out.pairs = append(out.pairs, pair{p.k, 1 - p.v})
		}
	}
	return out
}

func (j *job) aggregate(in relation) relation {
	function := rapid.SampledFrom([]string{"count", "sum", "min", "max"}).Draw(j.T, "function")
	spec := dag.Aggregate{By: []string{"k"}, Compute: []string{function + "(v) as v"}}
	from := in.name
	if rapid.Bool().Draw(j.T, "combiner") {
		partial := spec
		partial.Combiner = true
		from = j.reducer(dag.Operator{Aggregate: &partial})
		j.connect(in.name, from, dag.ScatterGather)
	}
	out := relation{name: j.reducer(dag.Operator{Aggregate: &spec})}
	e := j.connect(from, out.name, dag.ScatterGather, "k")
	e.Sorted = new(rapid.Bool().Draw(j.T, "sorted"))
	e.Partition = &dag.Partitioner{By: rapid.SampledFrom([]dag.Partitioning{dag.ByHash, dag.ByRange}).Draw(j.T, "by")}
	groups := map[string][]int{}
	for _, p := range in.pairs {
		groups[p.k] = append(groups[p.k], p.v)
	}
	for _, k := range slices.Sorted(maps.Keys(groups)) {
		values, sum := groups[k], 0
		for _, v := range values {
			sum += v
		}
		out.pairs = append(out.pairs, pair{k, map[string]int{"count": len(values), "sum": sum, "min": slices.Min(values), "max": slices.Max(values)}[function]})
	}
	return out
}

func (j *job) union(in relation) relation {
	other, group := j.scan(), fmt.Sprint("U", len(j.Groups))
	j.Groups = append(j.Groups, dag.Group{Name: group, Members: []string{in.name, other.name}})
	out := relation{j.reducer(), slices.Concat(in.pairs, other.pairs)}
	j.connect(group, out.name, dag.ScatterGather, "v")
	return out
}

func (j *job) join(in relation) (out relation) {
	other := j.scan()
	on := &dag.Join{With: other.name, On: []string{"k"}}
	multiply := dag.Operator{Map: fmt.Sprintf(`{"k": r.k, "v": r.v * r["%s.v"]}`, other.name), Columns: []string{"k", "v"}}
	kind := rapid.SampledFrom([]string{"broadcast", "hash", "merge", "cross"}).Draw(j.T, "join")
	switch kind {
	case "broadcast":
		out.name = j.add(dag.Vertex{Operators: []dag.Operator{{HashJoin: on}, multiply}})
		j.connect(in.name, out.name, dag.OneToOne)
		j.connect(other.name, out.name, dag.Broadcast)
	case "hash", "merge":
		out.name = j.reducer(map[string]dag.Operator{"hash": {HashJoin: on}, "merge": {MergeJoin: on}}[kind], multiply)
		j.connect(in.name, out.name, dag.ScatterGather, "k")
		j.connect(other.name, out.name, dag.ScatterGather, "k")
	case "cross":
		out.name = j.add(dag.Vertex{
			Manager:   &dag.Manager{Type: dag.CartesianManager, Partitions: map[string]int{in.name: 2, other.name: 3}},
			Operators: []dag.Operator{{CrossProduct: other.name}, {Filter: fmt.Sprintf(`r.k == r["%s.k"]`, other.name)}, multiply},
		})
		j.connect(in.name, out.name, dag.Custom)
		j.connect(other.name, out.name, dag.Custom)
	}
	for _, a := range in.pairs {
		for _, b := range other.pairs {
			if a.k == b.k {
				out.pairs = append(out.pairs, pair{a.k, a.v * b.v})
			}
		}
	}
	return out
}

func TestRandomJobsMatchASequentialComputation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := &job{T: t, DAG: dag.DAG{Settings: dag.Settings{"tez.am.task.max.failed.attempts": "10"}}}
		if rapid.Bool().Draw(t, "clustered") {
			j.Cluster = &dag.Cluster{Slots: rapid.IntRange(1, 9).Draw(t, "slots"), Nodes: 3, Racks: 2}
			j.Faults = []dag.Fault{{Node: "n2", LostAt: new(dag.Seconds(rapid.IntRange(0, 8).Draw(t, "lost at")))}}
		}
		stages, last := []func(relation) relation{j.rowByRow, j.aggregate, j.union, j.join}, j.scan()
		for range rapid.IntRange(0, 3).Draw(t, "stages") {
			last = stages[rapid.IntRange(0, len(stages)-1).Draw(t, "stage")](last)
		}
		// Range partitioning on a sorted edge makes the order of the whole output predictable too.
		j.connect(last.name, j.reducer(), dag.ScatterGather, "v desc", "k").Partition = &dag.Partitioner{By: dag.ByRange}
		j.Vertices[len(j.Vertices)-1].Output = "out"
		slices.SortFunc(last.pairs, func(a, b pair) int { return cmp.Or(b.v-a.v, strings.Compare(a.k, b.k)) })
		want := [][]string{}
		for _, p := range last.pairs {
			want = append(want, []string{p.k, strconv.Itoa(p.v)})
		}

		engine, d := core.New(core.Options{}), document(t, j.DAG)
		run, err := engine.Run(t.Context(), core.RunRequest{Document: d, Brief: true})
		require.NoError(t, err)
		require.Equal(t, core.Succeeded, run.State, run.Diagnostics)
		require.False(t, slices.ContainsFunc(run.Diagnostics, func(d diag.Diagnostic) bool {
			return d.Code == "lost-partitions" || d.Code == "scattered-key"
		}), run.Diagnostics)
		got, sink := [][]string{}, run.Vertices[len(run.Vertices)-1]
		for task := range sink.Parallelism {
			records, err := core.Records(engine, t.Context(), core.RecordsRequest{Document: d, Vertex: sink.Name, Task: task, Window: &route.Range{Count: 10_000}})
			require.NoError(t, err)
			got = append(got, records.Written.Rows...)
		}
		require.Equal(t, want, got)
	})
}
