package crosscheck_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
	"github.com/biplane-dag/biplane/core/internal/hive/importer"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/internal/vectors"
)

func logged(vertex, message string) string {
	return "2024-01-02 03:04:05,678 [INFO] [InputInitializer {" + vertex + "} #0] |grouper.TezSplitGrouper|: " + message + "\n"
}

func requireNoDisagreement(t require.TestingT, d crosscheck.Decision, log string) {
	require.True(t, d.Agrees == nil || *d.Agrees, "%s\n%+v", log, d)
}

// What Tez 0.10.5 logged for each recorded grouping is read back, and the engine agrees with it.
func TestRecordedLogsAgree(t *testing.T) {
	cases, err := vectors.Load("group")
	require.NoError(t, err)
	checked := 0
	for _, c := range cases {
		var want struct {
			Count int
			Log   []string
		}
		require.NoError(t, json.Unmarshal(c.Expect, &want))
		if want.Log == nil {
			continue // Tez refused the input
		}
		var log strings.Builder
		for _, line := range want.Log {
			log.WriteString(logged("Map 1", line))
		}
		dags, problems := read(t, log.String())
		require.Empty(t, problems, c.ID)
		decisions := crosscheck.Decisions(dags)
		require.Len(t, decisions, 1, c.ID)
		require.Equal(t, want.Count, *decisions[0].Tasks, c.ID)
		requireNoDisagreement(t, decisions[0], log.String())
		if decisions[0].Agrees != nil {
			checked++
		}
	}
	require.Greater(t, checked, len(cases)/2)
}

func drawJob(t *rapid.T) *dag.DAG {
	job := &dag.DAG{Cluster: &dag.Cluster{Slots: rapid.IntRange(1, 60).Draw(t, "slots")}, Settings: dag.Settings{}}
	for _, key := range [][]string{
		{"min-size", "1000000", "16777216", "500000000"},
		{"max-size", "600000000", "4000000000"},
		{"split-count", "1", "13"},
		{"split-waves", "1", "2.5"},
		{"by-count", "true"},
		{"node.local.only", "true"},
		{"rack-split-reduction", "0.5", "0"},
	} {
		if rapid.IntRange(0, 3).Draw(t, key[0]) == 3 {
			job.Settings["tez.grouping."+key[0]] = rapid.SampledFrom(key[1:]).Draw(t, "value")
		}
	}
	for i := range rapid.IntRange(1, 3).Draw(t, "mappers") {
		in := dag.Input{Name: "t" + strconv.Itoa(i), Hosts: rapid.IntRange(1, 25).Draw(t, "hosts"), Racks: 1}
		for range rapid.IntRange(1, 3).Draw(t, "kinds") {
			in.Files = append(in.Files, dag.File{
				Size:   dag.Bytes(rapid.IntRange(0, 300_000).Draw(t, "kB") * 1000),
				Count:  new(rapid.IntRange(1, 60).Draw(t, "files")),
				Format: rapid.SampledFrom([]string{"", "", "orc"}).Draw(t, "format"),
			})
		}
		job.Inputs, job.Vertices = append(job.Inputs, in), append(job.Vertices, dag.Vertex{Name: "Map " + strconv.Itoa(i+1), Input: in.Name})
	}
	return job
}

// The engine's own log, with its vertices interleaved, is read back and agrees. The DAG that is made
// from it has the same raw splits and the same desired split count.
func TestEnginesLogIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, err := planOf(drawJob(t))
		require.NoError(t, err)
		var log strings.Builder
		var pending []int
		for i, v := range p.Vertices {
			for range v.Input.Log {
				pending = append(pending, i)
			}
		}
		written := make([]int, len(p.Vertices))
		for _, i := range rapid.Permutation(pending).Draw(t, "turns") {
			log.WriteString(logged(p.Vertices[i].Name, p.Vertices[i].Input.Log[written[i]]))
			written[i]++
		}
		dags, problems := read(t, log.String())
		require.Empty(t, problems)
		require.Len(t, dags, 1)
		decisions := crosscheck.Decisions(dags)
		require.Len(t, decisions, len(p.Vertices))
		var job dag.DAG
		require.Empty(t, importer.ApplyLog(&job, dags[0]))
		again, err := planOf(&job)
		require.NoError(t, err)
		for _, d := range decisions {
			i, _ := p.Graph.Lookup(d.Vertex)
			j, _ := again.Graph.Lookup(d.Vertex)
			want, got := p.Vertices[i], again.Vertices[j]
			require.Equal(t, want.Parallelism, *d.Tasks)
			require.Equal(t, want.Parallelism, *job.Vertices[j].Observed)
			require.NotNil(t, d.Agrees)
			requireNoDisagreement(t, d, log.String())
			require.Equal(t, want.Input.RawSplits, got.Input.RawSplits)
			// Hive's rounding depends on the size on disk, which the log may lack or inflate.
			if _, several := want.Why.Lookup("sourceGroups"); !several && want.Input.Bytes == got.Input.Bytes {
				desired, _ := want.Why.Lookup("desired")
				desiredAgain, _ := got.Why.Lookup("desired")
				require.Equal(t, desired, desiredAgain, log.String())
			}
		}
	})
}

// A reducer that the engine shrinks is cross-checked with or without its sample, and shrinks alike in the DAG.
func TestEnginesMergingIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 256_000_000
		from, name := rapid.IntRange(2, 1009).Draw(t, "from"), rapid.SampledFrom([]string{"Reducer 2", "Sum"}).Draw(t, "name")
		floor, bytes := rapid.IntRange(1, from/2).Draw(t, "floor"), rapid.Int64Range(1, int64(from/2)*size).Draw(t, "bytes")
		to, _, err := dryrun.Merge(from, bytes, dag.Settings{
			"tez.shuffle-vertex-manager.desired-task-input-size": strconv.Itoa(size), "tez.shuffle-vertex-manager.min-task-parallelism": strconv.Itoa(floor),
		})
		require.NoError(t, err)
		var log string
		if rapid.Bool().Draw(t, "settings") {
			log += fmt.Sprintf("minTaskParallelism %d\nSettings minFrac: 0.25 maxFrac: 0.75 auto: true desiredTaskIput: %d\n", floor, size)
		}
		if rapid.Bool().Draw(t, "sample") {
			log += fmt.Sprintf("Expected output: %d based on actual output: 1 from 1 vertex manager events. desiredTaskInputSize: %d max slow start tasks: 1\n", bytes, size)
		}
		log += fmt.Sprintf("Reducing auto parallelism for vertex: %s from %d to %d", name, from, to)
		dags, _ := read(t, log)
		require.True(t, *crosscheck.Decisions(dags)[0].Agrees, log)
		var job dag.DAG
		importer.ApplyLog(&job, dags[0])
		p, err := planOf(&job)
		require.NoError(t, err)
		require.Equal(t, []int{from, to}, []int{p.Vertices[0].Parallelism, p.Vertices[0].Forecast.Parallelism}, log)
	})
}
