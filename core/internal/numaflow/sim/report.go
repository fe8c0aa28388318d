package sim

import (
	"container/heap"
	"fmt"
	"slices"
	"sort"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// Rejected returns the result of a pipeline that cannot run.
func Rejected(rules pipeline.Rules, problems diag.List) *Result {
	return &Result{
		Ending: Failed, Rules: rules, Summary: "The pipeline cannot run.", State: (&simulation{}).state(),
		Windows: []Window{}, Log: Log{Events: []Event{}}, Diagnostics: problems,
	}
}

func (s *simulation) result() *Result {
	r := &Result{Rules: s.plan.Rules, State: s.state(), Windows: s.closed, MoreWindows: s.moreWindows, Log: s.log}
	r.Ending, r.Diagnostics = s.ending()
	r.Diagnostics = append(r.Diagnostics, s.problems...)
	for _, v := range s.vertices {
		i := slices.IndexFunc(r.Open, func(w Window) bool { return w.Vertex == v.Name && w.HeldBy.Never })
		if i >= 0 && r.Ending == Finished {
			w := r.Open[i]
			r.Diagnostics = append(r.Diagnostics, diag.Warningf(CodeNeverCloses, v.Path.At("name"),
				"%s never closes its window from %s to %s. %s", v.Name, formatTime(w.Start), formatTime(w.End), w.HeldBy.Text))
		}
	}
	r.Summary = r.summary()
	return r
}

func (r *Result) summary() string {
	var read, delivered, dropped, held int64
	for _, v := range r.Vertices {
		held += v.Held
		switch v.Kind {
		case pipeline.Source:
			read += v.Read
		case pipeline.Sink:
			delivered += v.Processed
		}
		for _, d := range v.Drops {
			dropped += d.Count
		}
	}
	for _, e := range r.Edges {
		dropped += e.Discarded
		held += e.Waiting
	}
	for _, b := range r.Buffers {
		held += b.Unread
	}
	text := fmt.Sprintf("In %s of simulated time, sources read %s and sinks delivered %s, with %s dropped and %s still held.",
		formatTime(r.Time), humanize.Count(read, "message"), humanize.Number(delivered), humanize.Number(dropped), humanize.Number(held))
	if closed, open := int64(len(r.Windows))+r.MoreWindows, int64(len(r.Open))+r.MoreOpen; closed+open > 0 {
		text += fmt.Sprintf(" %s closed, with %s still open.", humanize.Count(closed, "window"), humanize.Number(open))
	}
	switch r.Ending {
	case Cut:
		return "The run was cut short at a limit, so these counts are incomplete. " + text
	case Failed:
		return "The run failed before its end. " + text
	}
	return text
}

func watermarkOrNil(watermark int64) *int64 {
	if watermark == none {
		return nil
	}
	return &watermark
}

func (v *vertex) lowestWatermark() int64 {
	return lowest(v.workers, func(w *worker) int64 { return w.watermark })
}

func (s *simulation) state() State {
	state := State{Time: s.now, Vertices: []Vertex{}, Edges: s.edgeStates(), Buffers: []Buffer{}, Buckets: []Bucket{}, Open: []Window{}}
	for _, e := range s.edges {
		state.Buckets = append(state.Buckets, e.bucketState())
	}
	var reducers []*worker
	for _, v := range s.vertices {
		state.Vertices = append(state.Vertices, s.vertexState(v))
		for _, b := range v.buffers {
			state.Buffers = append(state.Buffers, Buffer{
				Name: b.name, Vertex: v.Name, Partition: b.partition, Written: b.written, Read: b.read, Unread: b.unread(),
				Fill: b.fill(), Capacity: b.capacity, Peak: b.peak, Watermark: watermarkOrNil(b.fetched()),
			})
		}
		if v.Bucket != nil {
			bucket := Bucket{Name: v.Bucket.Name, Kind: v.Bucket.Kind, Owner: v.index}
			// The release makes a sink's bucket, but never writes to it.
			if v.Kind == pipeline.Source || s.plan.Rules == pipeline.Documented {
				bucket.Watermark, bucket.Idle = watermarkOrNil(v.lowestWatermark()), v.Kind == pipeline.Source && v.workers[0].feed.idle
			}
			state.Buckets = append(state.Buckets, bucket)
		}
		for _, w := range v.workers {
			if len(w.windows.open) > 0 {
				reducers = append(reducers, w)
				state.MoreOpen += int64(len(w.windows.open))
			}
		}
	}
	for _, w := range reducers[:min(len(reducers), maxOpen)] {
		state.Open = append(state.Open, s.oldestWindows(w, max(1, maxOpen/len(reducers)))...)
	}
	state.MoreOpen -= int64(len(state.Open))
	return state
}

func (s *simulation) vertexState(v *vertex) Vertex {
	t := v.stats
	t.Name, t.Kind, t.StandIn, t.Assumed = v.Name, v.Kind, v.standIn(), v.assumed
	t.Drops, t.Watermark = append([]Drop{}, t.Drops...), watermarkOrNil(v.lowestWatermark())
	if v.timeline != nil {
		t.Unread = int64(sort.Search(len(v.timeline), func(i int) bool { return v.timeline[i].at > s.now })) - t.Read
	}
	for _, w := range v.workers {
		if w.stalledOn != nil {
			t.StalledOn = w.stalledOn.name
		}
	}
	return t
}

func (s *simulation) edgeStates() []Edge {
	states := make([]Edge, len(s.edges))
	for i, e := range s.edges {
		states[i] = e.stats
		states[i].From, states[i].To = e.From, e.To
	}
	for _, v := range s.vertices {
		for _, w := range v.workers {
			for i := w.sent; i < len(w.outbox); i++ {
				state := &states[w.outbox[i].link.edge.index]
				state.Waiting++
				if i == w.sent && w.stalledOn != nil {
					state.Stalled += s.now - w.stalledAt
				}
			}
		}
	}
	return states
}

func (e *edge) bucketState() Bucket {
	lowest, idle := int64(never), true
	for _, in := range e.inlets {
		for _, l := range in.links {
			lowest, idle = min(lowest, l.newest()), idle && l.idle
		}
	}
	return Bucket{Name: e.Bucket.Name, Kind: e.Bucket.Kind, Owner: e.index, Watermark: watermarkOrNil(lowest), Idle: idle}
}

// oldestWindows returns up to limit open windows, in closing order. It pops them and pushes them back.
func (s *simulation) oldestWindows(w *worker, limit int) (oldest []Window) {
	var panes []*pane
	var heldBy *Holdback
	for len(panes) < limit && len(w.windows.open) > 0 {
		panes = append(panes, heap.Pop(&w.windows).(*pane))
	}
	for _, p := range panes {
		heap.Push(&w.windows, p)
	}
	for i, p := range panes {
		if i == 0 || p.end != panes[i-1].end {
			heldBy = s.holdback(w, p.end)
		}
		oldest = append(oldest, w.window(p))
		oldest[i].HeldBy = heldBy
	}
	return oldest
}

// sampleTimes initialises the series and returns the times to sample. The last is the end of the run.
func (s *simulation) sampleTimes() (times []int64) {
	const maxSamples, maxPoints = 180, 20_000
	s.series = &Series{Times: []int64{}}
	for _, v := range s.vertices {
		s.series.Vertices = append(s.series.Vertices, VertexSeries{v.Name, []int64{}, []int64{}, []int64{}, []int64{}})
	}
	samples := max(1, min(maxSamples, maxPoints/int64(len(s.vertices)), s.duration))
	for i := range samples {
		times = append(times, s.duration*(i+1)/samples)
	}
	return times
}

func (s *simulation) sample() {
	s.series.Times = append(s.series.Times, s.now)
	for i, v := range s.vertices {
		var fill, open int64
		for _, b := range v.buffers {
			fill = max(fill, b.recentPeak)
			b.recentPeak = b.fill()
		}
		for _, w := range v.workers {
			open += int64(len(w.windows.open))
		}
		series := &s.series.Vertices[i]
		series.Read = append(series.Read, v.stats.Read)
		series.Fill = append(series.Fill, fill)
		series.Open = append(series.Open, open)
		if watermark := v.lowestWatermark(); watermark != none {
			series.Watermarks = append(series.Watermarks, watermark)
		}
	}
}
