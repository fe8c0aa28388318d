package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/importer"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// selfJoin is a DAG as an EXPLAIN gives it.
func selfJoin() *dag.DAG {
	return &dag.DAG{
		Inputs: []dag.Input{{Name: "t", Size: new(dag.Bytes(1e9)), Storage: dag.StorageORC}},
		Vertices: []dag.Vertex{
			{Name: "Map 1", Input: "t"}, {Name: "Map 4", Input: "t"}, {Name: "Reducer 2", Reducer: &dag.Reducer{DataSize: new(dag.Bytes(11.4e9))}},
		},
		Edges: []dag.Edge{
			{From: "Map 1", To: "Reducer 2", Movement: dag.ScatterGather, Bytes: 5.7e9},
			{From: "Map 4", To: "Reducer 2", Movement: dag.ScatterGather, Bytes: 5.7e9},
		},
	}
}

func logged(vertex, message string) string {
	return "2024-01-02 03:04:05,678 [INFO] [InputInitializer {" + vertex + "} #0] |grouper.TezSplitGrouper|: " + message + "\n"
}

func planOf(job *dag.DAG) (*plan.Plan, error) {
	graph, problems := dag.Verify(job)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return plan.New(graph, plan.Options{Splits: 100_000})
}

func grouping(vertex string, bytes int) string {
	return logged(vertex, "Desired numSplits overridden by config to: 10") +
		logged(vertex, fmt.Sprintf("Desired numSplits: 10 lengthPerGroup: %d numLocations: 1 numSplitsPerLocation: 100 numSplitsInGroup: 10 "+
			"totalLength: %d numOriginalSplits: 100 . Grouping by length: true count: false", bytes/10, bytes)) +
		logged(vertex, "Number of splits desired: 10 created: 10 splitsProcessed: 100")
}

func apply(t *testing.T, job *dag.DAG, log string) diag.List {
	t.Helper()
	runs := read(t, "log", log).Runs
	require.Len(t, runs, 1)
	return importer.ApplyLog(job, runs[0])
}

func counts(t *testing.T, job *dag.DAG) (tasks []int) {
	t.Helper()
	p, err := planOf(job)
	require.NoError(t, err)
	for _, v := range p.Vertices {
		tasks = append(tasks, v.Parallelism)
		if v.Forecast != nil {
			tasks = append(tasks, v.Forecast.Parallelism)
		}
	}
	return tasks
}

func TestALogFillsInAPlan(t *testing.T) {
	job := selfJoin()
	assert.Empty(t, apply(t, job, grouping("Map 1", 5e9)+grouping("Map 4", 5e9)+"Reducing auto parallelism for vertex: Reducer 2 from 90 to 12"))
	assert.Equal(t, []int{10, 10, 90, 12}, counts(t, job))
	assert.Equal(t, dag.Settings{"tez.grouping.split-count": "10", "hive.tez.auto.reducer.parallelism": "true"}, job.Settings)
	assert.Equal(t, dag.Bytes(11.4e9), *job.Vertices[2].Reducer.DataSize)
	require.Len(t, job.Inputs, 1)
	assert.Empty(t, job.Inputs[0].Storage, "the grouper's own sizes leave nothing to flag")
}

func TestScansOfOneTableMaySeeDifferentSizes(t *testing.T) {
	job := selfJoin()
	assert.Empty(t, apply(t, job, grouping("Map 1", 5e9)+grouping("Map 4", 2e9)))
	p, err := planOf(job)
	require.NoError(t, err)
	assert.Equal(t, []int64{5e9, 2e9}, []int64{p.Vertices[0].Input.Bytes, p.Vertices[1].Input.Bytes})
}

func TestTheJobsOwnSettingIsAWhatIf(t *testing.T) {
	job := selfJoin()
	job.Settings = dag.Settings{"tez.grouping.split-count": "20"}
	problems := apply(t, job, grouping("Map 1", 5e9)+grouping("Map 9", 5e9))
	require.Len(t, problems, 2)
	assert.Equal(t, []string{"log-other-dag", "log-setting-differs"}, []string{problems[0].Code, problems[1].Code})
	assert.Equal(t, []int{20, 20, 45}, counts(t, job))
	assert.Equal(t, 10, *job.Vertices[0].Observed)
}

func TestASettingThatTheLogLacksIsAssumedForTheRun(t *testing.T) {
	job := &dag.DAG{Settings: dag.Settings{"hive.exec.reducers.bytes.per.reducer": "64MB"}}
	assert.Empty(t, apply(t, job, "Reducing auto parallelism for vertex: Reducer 2 from 90 to 18"))
	assert.Equal(t, []int{90, 18, 1}, counts(t, job))
}

func TestASettingThatTheLogRulesOutIsReported(t *testing.T) {
	const resized = "Reducing auto parallelism for vertex: Reducer 2 from 90 to 12"
	const sampled = "Expected output: 900 based on actual output: 300 from 7 vertex manager events. desiredTaskInputSize: 256000000 " +
		"max slow start tasks: 15.75 num sources completed: 7\n" + resized
	grouped := logged("Map 1", "Desired numSplits: 17 lengthPerGroup: 100000000 numLocations: 1 numSplitsPerLocation: 170 numSplitsInGroup: 10 "+
		"totalLength: 1700000000 numOriginalSplits: 170 . Grouping by length: true count: false")
	waved := logged("Map 1", "Number of input splits: 170. 10 available slots, 1.7 waves. Input format is: x.Y") + grouped
	for _, c := range []struct{ log, key, value, evidence string }{
		{resized, "hive.exec.reducers.max", "10", "started Reducer 2 with 90 tasks under auto-reduce"},
		{resized, "hive.exec.reducers.max", "90", ""},
		{resized, "mapreduce.job.reduces", "90", "started Reducer 2 with 90 tasks under auto-reduce"},
		{resized, "mapreduce.job.reduces", "-1", ""},
		{resized, "hive.tez.auto.reducer.parallelism", "TRUE", ""},
		{sampled, "hive.exec.reducers.bytes.per.reducer", "512000000", "had hive.exec.reducers.bytes.per.reducer = 256000000"},
		{grouped, "tez.grouping.split-count", "13", "had a desired split count of 17"},
		{grouped, "tez.grouping.split-count", "17", ""},
		{grouped, "tez.grouping.min-size", "2000000000", "had a desired split count of 17"},
		{grouped, "tez.grouping.min-size", "60000000", ""},
		{grouped, "tez.grouping.max-size", "1000000", "had a desired split count of 17"},
		{grouped, "tez.grouping.split-waves", "1", ""},
		{strings.ReplaceAll(grouped, "00000000", "000000000000"), "tez.grouping.max-size", "4000000000000", ""},
		{waved, "tez.grouping.split-waves", "1", "had tez.grouping.split-waves = 1.7"},
		{waved, "tez.grouping.split-waves", "1.70", ""},
	} {
		for _, job := range []*dag.DAG{{}, selfJoin()} {
			job.Settings = dag.Settings{c.key: c.value}
			problems := apply(t, job, c.log)
			if c.evidence == "" {
				assert.Empty(t, problems, "%s = %s", c.key, c.value)
			} else if assert.Len(t, problems, 1, "%s = %s", c.key, c.value) {
				assert.Contains(t, problems[0].Message, "sets "+c.key+" = "+c.value+", but the logged run "+c.evidence)
			}
		}
	}
}

func TestSlotsAreInferredWithTheJobsWaves(t *testing.T) {
	job := &dag.DAG{Settings: dag.Settings{"tez.grouping.split-waves": "0.5"}}
	assert.Empty(t, apply(t, job, logged("Map 1", "Using original number of splits: 5 desired splits: 17")))
	assert.Equal(t, 34, job.Cluster.Slots)
}

func TestASizeBehindTheCapIsOnlyALowerBound(t *testing.T) {
	for from, capped := range map[string]bool{"1009 to 337": true, "90 to 12": false} {
		job := &dag.DAG{}
		apply(t, job, "Reducing auto parallelism for vertex: Reducer 2 from "+from)
		assert.Equal(t, capped, strings.Contains(job.Vertices[0].Assumed, "is the cap"), from)
	}
}
