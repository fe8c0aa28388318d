package sim

import (
	"encoding/base64"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A feed is the state of a source's input.
type feed struct {
	generator *pipeline.Generator // nil if the source reads its timeline
	keys      [][]string
	value     any // nil if messages are numbered
	random    strictmath.Random
	tick      int64 // when the generator next refills quota
	quota     int64 // the messages that each replica may still read in this tick

	batch    []pendingOutput
	lastRead int64 // when the source last read a message
	idleStep int64 // when idleSource may next advance the watermark
	idle     bool
}

// A pendingOutput is an output of a source's transformer, held until the watermark of its batch is known.
type pendingOutput struct {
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

// nextArrival returns when a source's next message is available: possibly in the past, or never.
func (w *worker) nextArrival() int64 {
	switch f := w.feed; {
	case w.Replicas == 0 || w.Limits.ReadBatchSize <= 0:
		return never
	case f.generator == nil && w.stats.Read < int64(len(w.timeline)):
		return w.timeline[w.stats.Read].at
	case f.generator == nil || f.generator.RPU <= 0:
		return never
	case f.quota > 0:
		return f.lastRead
	default:
		return f.tick
	}
}

// readBatch reads a batch of the messages that have arrived, and reports whether there were any.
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
		a := &w.timeline[w.stats.Read]
		m := message{keys: a.Keys, value: a.Value, eventTime: a.EventTime, source: int32(w.index), number: int32(w.stats.Read + 1)}
		s.transform(w, m, a.Tags, offset{pipeline.Source, w.stats.Read, 0})
	}
	f.lastRead, f.idle = s.now, false

	if len(f.batch) > 0 {
		s.advanceWatermark(w, lowest(f.batch, func(r pendingOutput) int64 { return r.output.EventTime })-s.plan.Watermark.MaxDelay)
	}
	for i := range f.batch {
		r := &f.batch[i]
		flag := ""
		r.input.late = r.output.EventTime < w.watermark
		if r.input.late {
			w.stats.Late++
			flag = ", and flags it late"
		}
		if r.input.number > 0 {
			s.logEvent(Event{Kind: EventRead}, w, &r.input, "reads %s with event time %s%s; its watermark is %s", formatTime(r.output.EventTime), flag, formatTime(w.watermark))
		}
		s.countHeld(-1)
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
		w.stats.Skipped += missed
		f.tick += (missed + 1) * g.Duration
		// Numaflow rounds the rate down to a multiple of the key count, except for a tick's first read.
		f.quota = g.RPU - g.RPU%int64(max(1, len(f.keys)))
		size = min(g.RPU, w.Limits.ReadBatchSize)
	}
	f.quota -= size
	replicas := w.Replicas
	if w.Generator == nil {
		replicas = 1 // a simulated connector is one stream, however many replicas read it
	}
	for replica := 0; replica < replicas && s.stop == nil; replica++ {
		for n := int64(0); n < size && s.stop == nil; n++ {
			serial := w.stats.Read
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
			// The offset is the clock in nanoseconds, which is different for every message.
			s.transform(w, m, nil, offset{pipeline.Source, s.now*1_000_000 + serial%1_000_000, int64(replica)})
		}
	}
}

// transform runs the transformer on a message, and adds the outputs to the batch.
func (s *simulation) transform(w *worker, m message, tags []string, id offset) {
	w.stats.Read++
	s.countSteps(1)
	for _, out := range s.apply(w, &m, tags) {
		s.countHeld(1)
		w.feed.batch = append(w.feed.batch, pendingOutput{m, out, id})
	}
}

// idleSource advances the watermark of an idle source, if the pipeline configures that and a step
// is due. It returns when to check again.
func (s *simulation) idleSource(w *worker) int64 {
	idle, f := s.plan.Watermark.IdleSource, w.feed
	if !s.canIdle(w) {
		return never
	}
	due := max(f.lastRead+idle.Threshold, f.idleStep)
	watermark := min(w.watermark+idle.IncrementBy, s.now)
	if w.watermark == none {
		due, watermark = max(due, idle.InitSourceDelay), s.now
	}
	if s.now < due {
		return due
	}
	s.advanceWatermark(w, watermark)
	if !f.idle {
		f.idle = true
		s.logEvent(Event{Kind: EventIdle}, w, nil, "has been idle for %s, so idleSource advances its watermark, first to %s", formatTime(s.now-f.lastRead), formatTime(w.watermark))
	}
	f.idleStep = s.now + s.interval()
	return f.idleStep
}

// canIdle reports whether idleSource would advance the source's watermark while it has no messages.
func (s *simulation) canIdle(w *worker) bool {
	idle := s.plan.Watermark.IdleSource
	return idle != nil && !s.plan.Watermark.Disabled && w.Replicas > 0 && (w.watermark != none || idle.InitSourceDelay > 0)
}
