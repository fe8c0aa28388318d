package sim

import (
	"encoding/base64"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A feed is what a source reads: its timeline, or else a generator.
type feed struct {
	generator *pipeline.Generator
	keys      [][]string
	value     any // nil if messages are numbered
	random    strictmath.Random
	// tick is when the generator next fills its quota, which is what each replica has left to read.
	tick, quota int64

	batch []reading
	// lastRead is when it last had a message, and idleStep when idleSource may next move its watermark.
	lastRead, idleStep int64
	idle               bool
}

// A reading is an output of a source's transformer, which waits for the watermark of its batch.
type reading struct {
	input  message
	output script.Message
	id     offset
}

func newFeed(v *vertex, seed uint64) *feed {
	f := &feed{generator: v.Generator, random: strictmath.Random(seed ^ pipeline.Hash(v.Name))}
	switch {
	case v.timeline != nil:
		f.generator = nil
		return f
	case v.Generator == nil:
		f.generator = &pipeline.Generator{RPU: 1, Duration: 1000}
	}
	g := f.generator
	for i := range min(int64(g.KeyCount), g.RPU, 255) {
		f.keys = append(f.keys, []string{"key-" + strconv.FormatInt(i, 10)})
	}
	if blob, err := base64.StdEncoding.DecodeString(g.ValueBlob); err == nil && len(blob) > 0 {
		f.value = valueOf(string(blob))
	} else if g.Value != nil {
		f.value = *g.Value
	}
	return f
}

// nextArrival returns when a source next has a message, which may be in the past, or never.
func (w *worker) nextArrival() int64 {
	switch f := w.feed; {
	case w.Replicas == 0 || w.Limits.ReadBatchSize <= 0:
		return never
	case f.generator == nil && w.tally.Read < int64(len(w.timeline)):
		return w.timeline[w.tally.Read].at
	case f.generator == nil || f.generator.RPU <= 0:
		return never
	case f.quota > 0:
		return f.lastRead
	default:
		return f.tick
	}
}

// readBatch has a source read what has arrived, and reports whether anything had.
func (s *simulation) readBatch(w *worker) bool {
	f := w.feed
	if next := w.nextArrival(); next > s.now {
		s.wake(w, min(next, s.idleSource(w)))
		return false
	}
	if f.generator != nil {
		s.generate(w)
	}
	for n := int64(0); f.generator == nil && n < w.Limits.ReadBatchSize && w.nextArrival() <= s.now && s.stop == nil; n++ {
		a := &w.timeline[w.tally.Read]
		m := message{keys: a.Keys, value: a.Value, eventTime: a.EventTime, source: int32(w.index), number: int32(w.tally.Read + 1)}
		s.take(w, m, a.Tags, offset{pipeline.Source, w.tally.Read, 0})
	}
	f.lastRead, f.idle = s.now, false

	if len(f.batch) > 0 {
		lowest := int64(never)
		for i := range f.batch {
			lowest = min(lowest, f.batch[i].output.EventTime)
		}
		s.raise(w, lowest-s.plan.Watermark.MaxDelay)
	}
	for i := range f.batch {
		r := &f.batch[i]
		flag := ""
		if r.input.late = r.output.EventTime < w.watermark; r.input.late {
			w.tally.Late++
			flag = ", and flags it late"
		}
		if r.input.number > 0 {
			s.note(Event{Kind: EventRead}, w, &r.input, "reads %s with event time %s%s; its watermark is %s", sayTime(r.output.EventTime), flag, sayTime(w.watermark))
		}
		s.hold(-1)
		s.emit(w, r.input, r.output, r.id)
	}
	f.batch = f.batch[:0]
	return true
}

func (s *simulation) generate(w *worker) {
	f, g := w.feed, w.feed.generator
	size := min(f.quota, w.Limits.ReadBatchSize)
	if f.quota <= 0 {
		missed := (s.now - f.tick) / g.Duration
		w.tally.Skipped += missed
		f.tick += (missed + 1) * g.Duration
		// Numaflow rounds the rate down to whole rounds of the keys, but not for a tick's first read.
		f.quota, size = g.RPU-g.RPU%int64(max(1, len(f.keys))), min(g.RPU, w.Limits.ReadBatchSize)
	}
	f.quota -= size
	replicas := w.Replicas
	if w.Generator == nil {
		replicas = 1 // the stand-in for a connector has one stream, however many read it
	}
	for replica := 0; replica < replicas && s.stop == nil; replica++ {
		for n := int64(0); n < size && s.stop == nil; n++ {
			serial := w.tally.Read
			m := message{value: f.value, eventTime: s.now}
			if m.value == nil {
				m.value = serial + 1
			}
			if len(f.keys) > 0 {
				m.keys = f.keys[serial%int64(len(f.keys))]
			}
			if seconds := g.Jitter / 1000; seconds > 0 {
				m.eventTime -= 1000 * int64(f.random.Below(uint64(seconds)))
			}
			// The offset is the clock in nanoseconds, on which no two messages agree.
			s.take(w, m, nil, offset{pipeline.Source, s.now*1_000_000 + serial%1_000_000, int64(replica)})
		}
	}
}

// take adds what the transformer makes of a message to the batch.
func (s *simulation) take(w *worker, m message, tags []string, id offset) {
	w.tally.Read++
	s.spend(1)
	for _, out := range s.apply(w, &m, tags) {
		s.hold(1)
		w.feed.batch = append(w.feed.batch, reading{m, out, id})
	}
}

// idleSource moves the watermark of a source that has nothing to read, if the pipeline asks for
// that and the time has come. It returns when to look again.
func (s *simulation) idleSource(w *worker) int64 {
	idle, f := s.plan.Watermark.IdleSource, w.feed
	if !s.idles(w) {
		return never
	}
	due, watermark := max(f.lastRead+idle.Threshold, f.idleStep), min(w.watermark+idle.IncrementBy, s.now)
	if w.watermark == none {
		due, watermark = max(due, idle.InitSourceDelay), s.now
	}
	if s.now < due {
		return due
	}
	if s.raise(w, watermark); !f.idle {
		f.idle = true
		s.note(Event{Kind: EventIdle}, w, nil, "has been silent for %s, so idleSource moves its watermark on, first to %s", sayTime(s.now-f.lastRead), sayTime(w.watermark))
	}
	f.idleStep = s.now + s.interval()
	return f.idleStep
}

// idles reports whether idleSource would move a source's watermark in a silence.
func (s *simulation) idles(w *worker) bool {
	idle := s.plan.Watermark.IdleSource
	return idle != nil && !s.plan.Watermark.Disabled && w.Replicas > 0 && (w.watermark != none || idle.InitSourceDelay > 0)
}
