package sim_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
)

// check runs a property on the same cases every time, unless -rapid.seed is set.
func check(t *testing.T, property func(*rapid.T)) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, property)
}

type sent struct {
	at, eventTime, value int64
	key                  string
}

// A trial is a random pipeline. Sources feed the reduce r directly, through the map m, or both.
// After r come a second reduce, a map that may feed itself, and a sink.
type trial struct {
	text          string
	rules         pipeline.Rules
	timelines     map[string][]sent
	window        pipeline.WindowKind
	length, slide int64
	keyed         bool
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func drawTimeline(t *rapid.T) (timeline []sent, text string) {
	var at int64
	var entries []string
	for range rapid.IntRange(0, 25).Draw(t, "messages") {
		at += pick[int64](t, "gap", 0, 0, 1, 50, 400, 1000, 2500)
		m := sent{at, max(0, at-pick[int64](t, "delay", 0, 0, 0, 300, 1500, 4000)), rapid.Int64Range(-5, 99).Draw(t, "value"), pick(t, "key", "a", "b", "c")}
		timeline = append(timeline, m)
		entries = append(entries, fmt.Sprintf("{at: %dms, eventTime: %dms, value: %d, key: %s, tags: [%s]}", m.at, m.eventTime, m.value, m.key, pick(t, "tags", "x", "x", "x, y", "")))
	}
	return timeline, "[" + strings.Join(entries, ", ") + "]"
}

func drawTrial(t *rapid.T) trial {
	c := trial{
		rules: pick(t, "rules", pipeline.Release, pipeline.Documented), timelines: map[string][]sent{},
		window: pick(t, "window", pipeline.Fixed, pipeline.Sliding, pipeline.Session),
		length: pick[int64](t, "length", 1000, 3000), slide: pick[int64](t, "slide", 1000, 2000), keyed: rapid.Bool().Draw(t, "keyed"),
	}
	var vertices, edges strings.Builder
	edge := func(from, to, more string) {
		fmt.Fprintf(&edges, "  - {from: %s, to: %s, onFull: %s, %s}\n", from, to, pick(t, "onFull", "retryUntilSuccess", "retryUntilSuccess", "discardLatest"), more)
	}
	for i := range rapid.IntRange(1, 2).Draw(t, "sources") {
		name := "s" + strconv.Itoa(i)
		timeline, text := drawTimeline(t)
		c.timelines[name] = timeline
		fmt.Fprintf(&vertices, "  - {name: %s, source: {http: {}}, metadata: {annotations: {biplane/messages: %q}}}\n", name, text)
		edge(name, "m", pick(t, "condition", "", "", "conditions: {tags: {values: [x]}}", "conditions: {tags: {operator: not, values: ['y']}}"))
		if rapid.Bool().Draw(t, "direct") {
			edge(name, "r", "")
		}
	}
	window := fmt.Sprintf("%s: {length: %dms, slide: %dms, timeout: %[2]dms}", c.window, c.length, c.slide)
	partitions := 1
	if c.keyed {
		partitions = rapid.IntRange(1, 3).Draw(t, "partitions")
	}
	fmt.Fprintf(&vertices, `  - {name: m, partitions: %d, udf: {container: {image: x}}, metadata: {annotations: {biplane/time-per-message: %s}}}
  - {name: r, partitions: %d, metadata: {annotations: {biplane/function: sum}}, udf: {groupBy: {window: {%s}, keyed: %t, allowedLateness: %s, storage: {emptyDir: {}}}}}
  - {name: r2, udf: {groupBy: {window: {fixed: {length: 4s}}, storage: {emptyDir: {}}}}}
  - {name: loop, udf: {container: {image: x}}, metadata: {annotations: {biplane/time-per-message: 700ms}}}
  - {name: out, partitions: 2, sink: {log: {}}}
`, rapid.IntRange(1, 3).Draw(t, "maps"), pick(t, "cost", "0s", "200ms"), partitions, window, c.keyed, pick(t, "lateness", "0s", "2s"))
	edge("m", "r", "")
	edge("r", "r2", "")
	edge("r2", "loop", "")
	edge("loop", "out", "")
	if rapid.Bool().Draw(t, "cycle") {
		edges.WriteString("  - {from: loop, to: loop, onFull: discardLatest}\n")
	}
	c.text = fmt.Sprintf("metadata: {name: p, annotations: {biplane/duration: 100s}}\nspec:\n  limits: {bufferMaxLength: %d, readBatchSize: %d}\n  watermark: {maxDelay: %s, %s}\n  vertices:\n%s  edges:\n%s",
		pick(t, "buffer", 2, 5, 1000), pick(t, "batch", 1, 3, 500), pick(t, "maxDelay", "0s", "1s"),
		pick(t, "idle", "", "idleSource: {threshold: 2s, incrementBy: 1s, stepInterval: 1s, initSourceDelay: 3s}"), &vertices, &edges)
	return c
}

// checkAccounts checks that the message counts of vertices, edges and buffers add up.
func checkAccounts(t require.TestingT, s sim.State) {
	taken, arrived, buffered, read := map[string]int64{}, map[string]int64{}, map[string]int64{}, map[string]int64{}
	branches := map[string]int64{}
	for _, e := range s.Edges {
		require.Equal(t, e.Taken, e.Written+e.Discarded+e.Waiting, "%+v", e)
		taken[e.From] += e.Taken
		branches[e.From]++
		arrived[e.To] += e.Written
	}
	for _, b := range s.Buffers {
		require.Equal(t, b.Written, b.Read+b.Unread, "%+v", b)
		require.LessOrEqual(t, b.Peak, b.Capacity, "%+v", b)
		buffered[b.Vertex] += b.Written
		read[b.Vertex] += b.Read
	}
	for _, v := range s.Vertices {
		dropped := map[bool]int64{}
		for _, d := range v.Drops {
			dropped[d.Output] += d.Count
		}
		require.Equal(t, v.Read, v.Processed+v.Held+dropped[false], "%+v", v)
		require.Equal(t, v.Emitted, v.Forwarded+dropped[true], "%+v", v)
		require.True(t, v.Forwarded <= taken[v.Name] && taken[v.Name] <= v.Forwarded*branches[v.Name], "%+v", v)
		require.Equal(t, arrived[v.Name], buffered[v.Name], v.Name)
		if v.Kind != pipeline.Source {
			require.Equal(t, read[v.Name], v.Read, v.Name)
		}
	}
}

func TestEveryMessageIsAccountedFor(t *testing.T) {
	check(t, func(t *rapid.T) {
		c := drawTrial(t)
		r := run(t, c.text, c.rules)
		checkAccounts(t, r.State)
		at := rapid.Int64Range(0, 30_000).Draw(t, "at")
		snapshot, err := r.Snapshot(t.Context(), 0, at, false)
		require.NoError(t, err)
		checkAccounts(t, snapshot.State)
		for _, v := range snapshot.Vertices {
			if v.Kind == pipeline.Source {
				arrived := slices.DeleteFunc(slices.Clone(c.timelines[v.Name]), func(m sent) bool { return m.at > at })
				require.Len(t, arrived, int(v.Read+v.Unread))
			}
			if v.Kind != pipeline.Reduce && v.Kind != pipeline.Sink {
				require.Equal(t, v.Read, v.Emitted, "%s passes through", v.Name)
			}
		}
		last, err := r.Snapshot(t.Context(), 0, r.Time+1, false)
		require.NoError(t, err)
		require.Equal(t, r.State, last.State)
	})
}

func TestWatermarksNeverGoBack(t *testing.T) {
	check(t, func(t *rapid.T) {
		c := drawTrial(t)
		r := run(t, c.text, c.rules)
		seen := map[string]int64{}
		see := func(name string, watermark *int64) {
			if before, ok := seen[name]; ok {
				require.NotNil(t, watermark, name)
				require.GreaterOrEqual(t, *watermark, before, name)
			}
			if watermark != nil {
				seen[name] = *watermark
			}
		}
		for at := int64(0); at < 25_000; at += rapid.Int64Range(1, 3000).Draw(t, "step") + at/4 + 50 {
			s, err := r.Snapshot(t.Context(), at+1, at, false)
			require.NoError(t, err)
			for _, v := range s.Vertices {
				see("vertex "+v.Name, v.Watermark)
			}
			for _, b := range s.Buffers {
				see("buffer "+b.Name, b.Watermark)
			}
			for _, b := range s.Buckets {
				see("bucket "+b.Name, b.Watermark)
			}
		}
	})
}

type batchWindow struct {
	key                    string
	start, end, count, sum int64
}

// batch computes the windows over all messages at once, ignoring watermarks.
func (c trial) batch(messages []sent) (windows []batchWindow) {
	slices.SortFunc(messages, func(a, b sent) int { return cmp.Compare(a.eventTime, b.eventTime) })
	add := func(m sent, start int64, joins func(batchWindow) bool) {
		if !c.keyed {
			m.key = "NON_KEYED_STREAM"
		}
		i := slices.IndexFunc(windows, func(w batchWindow) bool { return w.key == m.key && joins(w) })
		if i < 0 {
			i = len(windows)
			windows = append(windows, batchWindow{key: m.key, start: start})
		}
		w := &windows[i]
		w.end, w.count, w.sum = start+c.length, w.count+1, w.sum+m.value
	}
	step := map[pipeline.WindowKind]int64{pipeline.Fixed: c.length, pipeline.Sliding: c.slide}[c.window]
	for _, m := range messages {
		if c.window == pipeline.Session {
			add(m, m.eventTime, func(w batchWindow) bool { return m.eventTime < w.end })
			continue
		}
		for start := -10 * step; start <= m.eventTime; start += step {
			if m.eventTime < start+c.length {
				add(m, start, func(w batchWindow) bool { return w.start == start })
			}
		}
	}
	return windows
}

func TestWindowsEqualABatchOverWhatTheReduceKept(t *testing.T) {
	closed, dropped := 0, 0
	check(t, func(t *rapid.T) {
		c := drawTrial(t)
		r := run(t, c.text, c.rules)
		require.Zero(t, r.MoreEvents+r.MoreWindows+r.MoreOpen)
		var kept []sent
		for _, e := range r.Events {
			switch {
			case e.Kind == sim.EventWrite && e.To == "r":
				kept = append(kept, c.timelines[e.Source][e.Message-1])
			case e.Kind == sim.EventDrop && e.Vertex == "r" && e.Message > 0:
				i := slices.Index(kept, c.timelines[e.Source][e.Message-1])
				kept = slices.Delete(kept, i, i+1)
				dropped++
				require.False(t, e.Reason == sim.Old && r.Vertices[0].Late+r.Vertices[1].Late == 0, "a watermark overtook a message that was on time")
			}
		}
		want := c.batch(kept)
		var got []batchWindow
		for _, w := range slices.Concat(r.Windows, r.Open) {
			if w.Vertex != "r" {
				continue
			}
			window := batchWindow{key: w.Keys[0], start: w.Start, end: w.End, count: w.Messages}
			if w.HeldBy == nil {
				window.sum, _ = strconv.ParseInt(w.Values[0], 10, 64)
				closed++
			} else if i := slices.IndexFunc(want, func(b batchWindow) bool { return b.key == window.key && b.start == w.Start }); i >= 0 {
				want[i].sum = 0 // an open window has no result yet
			}
			got = append(got, window)
		}
		require.ElementsMatch(t, want, got)
	})
	require.Greater(t, closed, 100, "too few windows closed for a meaningful test")
	require.Greater(t, dropped, 10, "too few messages were late for a meaningful test")
}
