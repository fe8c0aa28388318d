package sim_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
)

const twoSources = `
metadata: {name: p, annotations: {biplane/duration: 20s}}
spec:
  vertices:
  - {name: a, source: {http: {}}, metadata: {annotations: {biplane/messages: "[{at: 0s, every: 2s, until: 10s, key: red}]"}}}
  - {name: b, source: {http: {}}, metadata: {annotations: {biplane/messages: "[{at: 1s, every: 4s, until: 9s, key: red}, {at: 3s, every: 4s, until: 11s, key: west}]"}}}
  - {name: cat, partitions: 3, udf: {container: {image: x}}}
  - {name: count, partitions: 3, udf: {groupBy: {window: {fixed: {length: 5s}}, keyed: true, storage: {emptyDir: {}}}}}
  - {name: out, sink: {log: {}}}
  edges: [{from: a, to: cat}, {from: b, to: cat}, {from: a, to: count}, {from: b, to: count}, {from: cat, to: out}, {from: count, to: out}]`

func partitionsInto(r *sim.Run, vertex string) (partitions []int) {
	for _, e := range r.Events {
		if e.Kind == sim.EventWrite && e.To == vertex {
			partitions = append(partitions, *e.Partition)
		}
	}
	return partitions
}

func TestTwoSourcesFeedAMapRoundRobinAndAReduceByKey(t *testing.T) {
	r := run(t, twoSources, pipeline.Documented)
	assert.Equal(t, []int{0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2}, partitionsInto(r, "cat"))
	red, other := pipeline.Partition([]string{"red"}, 3), pipeline.Partition([]string{"west"}, 3)
	require.NotEqual(t, red, other)
	assert.Equal(t, []int{red, red, red, other, red, red, red, other, red, red, red, other}, partitionsInto(r, "count"))
}

func TestTheReleaseFeedsAMapByTheHashOfTheOffset(t *testing.T) {
	var want []int
	for _, offset := range []string{"0-0", "1-0", "2-0", "3-0", "4-0", "5-0"} {
		partition := int(pipeline.Hash(offset) % 3)
		want = append(want, partition, partition) // a and b take turns
	}
	assert.Equal(t, want, partitionsInto(run(t, twoSources, pipeline.Release), "cat"))
}

func TestSnapshotHasTheEventsInItsRangeAndTheSeries(t *testing.T) {
	s, err := run(t, twoSources, pipeline.Release).Snapshot(t.Context(), 2000, 3000, true)
	require.NoError(t, err)
	assert.EqualValues(t, 2000, s.Events[0].Time)
	assert.EqualValues(t, 3000, s.Events[len(s.Events)-1].Time)
	assert.EqualValues(t, 3000, *s.Vertices[1].Watermark)
	assert.EqualValues(t, 3, s.Open[0].Messages)
	assert.Equal(t, sim.NotYet, s.Open[0].HeldBy.Cause)

	last, a := len(s.Series.Times)-1, s.Series.Vertices[0]
	assert.EqualValues(t, 20_000, s.Series.Times[last])
	assert.EqualValues(t, 6, a.Read[last])
	assert.EqualValues(t, 10_000, a.Watermarks[len(a.Watermarks)-1])
}

func TestARunReportsProgressAndStopsWithItsContext(t *testing.T) {
	_, program, err := compile(t, `
metadata: {name: p}
spec:
  vertices: [{name: in, source: {generator: {rpu: 500}}}, {name: out, sink: {log: {}}}]
  edges: [{from: in, to: out}]`, pipeline.Release)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reached int64
	_, err = program.Run(ctx, func(time, _ int64) {
		reached = time
		if time > 10_000 {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Less(t, reached, int64(60_000))
}
