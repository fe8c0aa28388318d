package estimate

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/dag"
)

// window lists up to n of everything.
func window(n int) GroupingWindow {
	page := GroupingPage{Count: n}
	return GroupingWindow{Ruler: page, Locations: page, Groups: page, PerLocation: n, PerGroup: n}
}

func traceOf(t require.TestingT, m *Mappers, w GroupingWindow) *GroupingTrace {
	trace, err := m.Trace(w, math.MaxInt)
	require.NoError(t, err)
	return trace
}

func drawMappers(t *rapid.T) *Mappers {
	in := &dag.Input{
		BlockSize: 200, Buckets: 2, Hosts: rapid.SampledFrom([]int{1, 4, 12}).Draw(t, "hosts"), Racks: 1,
		Replication: new(rapid.IntRange(0, 3).Draw(t, "replication")),
	}
	in.Racks = min(in.Hosts, rapid.IntRange(1, 3).Draw(t, "racks"))
	for range rapid.IntRange(1, 12).Draw(t, "files") {
		in.Files = append(in.Files, dag.File{
			Size: dag.Bytes(rapid.IntRange(0, 900).Draw(t, "size")), Format: rapid.SampledFrom([]string{"", "", "", "orc"}).Draw(t, "format"),
		})
	}
	values := map[string]string{"tez.grouping.min-size": "40", "biplane.hive.version": rapid.SampledFrom([]string{"2.1", "3.1"}).Draw(t, "version")}
	for _, key := range []string{"by-count", "node.local.only", "repeatable"} {
		values["tez.grouping."+key] = strconv.FormatBool(rapid.Bool().Draw(t, key))
	}
	cluster := &dag.Cluster{Slots: rapid.IntRange(1, 8).Draw(t, "slots")}
	m, err := NewMappers(Scan{Input: in, Cluster: cluster, Settings: values, ByBucket: rapid.Bool().Draw(t, "by bucket")}, admitAll)
	require.NoError(t, err)
	return m
}

// replay makes the groups of a call from only the queues and the steps, as a reader of the trace would.
func replay(t *rapid.T, m *Mappers, call int) (groups [][]RawSplit) {
	w := window(100)
	w.Call = &call
	whole := traceOf(t, m, w)
	splits, grouped := map[int]TraceSplit{}, map[int]bool{}
	for _, s := range whole.Splits {
		splits[s.ID] = s
	}
	if whole.Step.Reason == ungrouped {
		for _, g := range whole.Groups {
			groups = append(groups, []RawSplit{splits[g.Splits[0]].RawSplit})
		}
		return groups
	}
	left := func(l TraceLocation) []int {
		return slices.DeleteFunc(slices.Clone(l.Splits), func(id int) bool { return grouped[id] })
	}
	for index := range whole.Steps {
		w.Step = &index
		trace := traceOf(t, m, w)
		if step := trace.Step; step.GroupsMade > len(groups) {
			var made []RawSplit
			for _, id := range left(trace.Locations[step.Location])[:step.RawSplits] {
				require.Equal(t, []int{whole.FirstGroup + len(groups), index, step.Location}, []int{splits[id].Group, splits[id].Step, splits[id].Location})
				made, grouped[id] = append(made, splits[id].RawSplit), true
			}
			require.Equal(t, step, whole.Groups[len(groups)].Step)
			groups = append(groups, made)
		}
		require.Equal(t, whole.RawSplits-len(grouped), trace.Step.SplitsLeft)
		for _, l := range trace.Locations {
			require.Len(t, left(l), l.SplitsLeft)
		}
	}
	return groups
}

func TestReplayingATraceGivesTheGroups(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMappers(t)
		var replayed [][]RawSplit
		for call := range m.Calls {
			replayed = append(replayed, replay(t, m, call)...)
		}
		require.Len(t, replayed, len(m.Groups))
		for i, g := range m.Groups {
			require.Len(t, replayed[i], len(g.Splits))
			for n, split := range g.Splits {
				require.Equal(t, m.RawSplit(split), replayed[i][n])
			}
		}
	})
}

func TestASmallWindowHasWhatItIsAskedFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, w := drawMappers(t), window(rapid.IntRange(1, 4).Draw(t, "size"))
		w.Groups.At = new(rapid.IntRange(0, len(m.Groups)-1).Draw(t, "group"))
		w.Step = new(rapid.IntRange(0, 30).Draw(t, "step"))
		trace := traceOf(t, m, w)
		require.True(t, slices.ContainsFunc(trace.Groups, func(g TraceGroup) bool { return g.Index == *w.Groups.At }))
		if turn := trace.Step.Location; turn >= 0 {
			require.True(t, slices.ContainsFunc(trace.Locations, func(l TraceLocation) bool { return l.Index == turn }))
		}

		w.Step, w.Round = nil, new(rapid.IntRange(0, trace.Rounds).Draw(t, "round"))
		end := traceOf(t, m, w).Step
		require.Equal(t, []int{*w.Round, *w.Round}, []int{end.Round, end.RoundsDone})
	})
}

func TestEachStepHasASentence(t *testing.T) {
	on := func(megabytes dag.Bytes, host string) dag.File {
		return dag.File{Size: megabytes * 1e6, Hosts: []string{host}}
	}
	in := &dag.Input{Splittable: new(false), Files: []dag.File{on(130, "n1"), on(60, "n1"), on(50, "n1"), on(30, "n1"), on(20, "n2"), on(10, "n3")}}
	m, err := NewMappers(Scan{Input: in, Settings: map[string]string{"tez.grouping.split-count": "3"}}, admitAll)
	require.NoError(t, err)
	for index, want := range []string{
		"The grouper gets 6 raw splits, longest first, and the desired split count of 3 limits a group to 100 MB.",
		"Round 1, host n1: 1 split makes 130 MB, over the limit of 100 MB, but the grouper never cuts a split, so it is group 0 by itself.",
		"Round 1, host n2: the last split makes 20 MB, under half the limit of 100 MB, so it is skipped.",
		"Round 1, host n3: the last split makes 10 MB, under half the limit of 100 MB, so it is skipped.",
		"Round 2, host n1: 1 split makes 60 MB, and the next, of 50 MB, would exceed the limit of 100 MB, so group 1 closes.",
		"Round 3, host n1: the last 2 splits make 80 MB, at least half the limit of 100 MB, so that is group 2.",
		"Round 4, host n1: no splits are left here, so it is skipped.",
		"No host made a group in round 4, so racks take the turns for the 2 splits left, with a limit of 75 MB.",
		"Round 5, rack /r1: the last 2 splits make 30 MB, under half the limit of 75 MB, so it is skipped.",
		"No rack made a group in round 5, so small groups are allowed for the 2 splits left.",
		"Round 6, rack /r1: the last 2 splits make 30 MB, under half the limit of 75 MB, but small groups are allowed, so that is group 3.",
		"After 6 rounds, the 6 raw splits are in 4 groups, 1 more than the desired 3: the average group holds 75 MB of the 100 MB allowed.",
	} {
		trace := traceOf(t, m, GroupingWindow{Step: &index})
		assert.Equal(t, want, trace.Step.Text)
		assert.False(t, trace.Simulated)
	}
}

func TestALimitThatSaturatesIsStillALimit(t *testing.T) {
	in := &dag.Input{FileCount: 8, Size: new(dag.Bytes(8e6)), Hosts: 8, Replication: new(1)}
	values := map[string]string{"tez.grouping.split-count": "1", "tez.grouping.rack-split-reduction": "1e30"}
	m, err := NewMappers(Scan{Input: in, Settings: values}, admitAll)
	require.NoError(t, err)
	rackPhase := traceOf(t, m, GroupingWindow{}).Phases[1]
	assert.Equal(t, new(int64(math.MaxInt64)), rackPhase.MaxBytes)
	assert.Contains(t, traceOf(t, m, GroupingWindow{Step: &rackPhase.Step}).Step.Text, "with a limit of 9.22 EB.")
}

func TestATraceIsAsLargeAsItsWindow(t *testing.T) {
	size := func(files int) int {
		in := &dag.Input{FileCount: files, Size: new(dag.Bytes(files) * 40e6), Hosts: 20, Racks: 2}
		m, err := NewMappers(Scan{Input: in}, admitAll)
		require.NoError(t, err)
		require.Nil(t, m.recorded.Load())
		trace := traceOf(t, m, window(8))
		require.True(t, trace.Simulated)
		text, err := json.Marshal(trace)
		require.NoError(t, err)
		return len(text)
	}
	assert.InEpsilon(t, size(1000), size(50_000), 0.25)
}

func BenchmarkStepOfAMillionFiles(b *testing.B) {
	in := &dag.Input{FileCount: 1_000_000, Size: new(dag.Bytes(40e12)), Hosts: 200, Racks: 10}
	m, err := NewMappers(Scan{Input: in}, admitAll)
	require.NoError(b, err)
	w := window(20)
	w.Step = new(traceOf(b, m, w).Steps / 2)
	for b.Loop() {
		traceOf(b, m, w)
	}
}
