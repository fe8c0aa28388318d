package sim

import (
	"slices"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

const (
	// defaultInterval is the minimum time between a writer's records, unless idleSource sets stepInterval.
	defaultInterval = 100
	// keptRecords is how many records of each writer a reader keeps.
	keptRecords = 10
)

// An inlet is the connection from one edge to one buffer.
type inlet struct {
	edge    *edge
	buffer  *buffer
	links   []*link // one for each writer
	fetched int64   // the latest watermark that the reader fetched for it; never decreases
}

// A link is the part of an edge's bucket that one writer keeps for one partition.
type link struct {
	*inlet
	writer      *worker
	records     []record // the last keptRecords, sorted by offset; their watermarks never decrease
	idle        bool     // whether the newest record followed an interval without a write
	unpublished int64    // the offset of the writer's last write, or 0 once a record covers it
}

// A record guarantees that the writer's messages after offset are no older than watermark, unless
// they are late.
type record struct{ offset, watermark int64 }

// before returns the watermark for the message at an offset.
func (l *link) before(offset int64) int64 {
	n := len(l.records)
	for n > 0 && l.records[n-1].offset >= offset {
		n--
	}
	if n == 0 {
		return none
	}
	return l.records[n-1].watermark
}

func (l *link) newest() int64 { return l.before(never) }

func (l *link) add(offset, watermark int64) {
	watermark = max(watermark, l.newest())
	switch n := len(l.records); {
	case n > 0 && l.records[n-1].offset == offset:
		l.records = l.records[:n-1]
	case n == keptRecords:
		l.records = slices.Delete(l.records, 0, 1)
	}
	l.records = append(l.records, record{offset, watermark})
}

func (s *simulation) interval() int64 {
	if idle := s.plan.Watermark.IdleSource; idle != nil && idle.StepInterval > 0 {
		return idle.StepInterval
	}
	return defaultInterval
}

// advanceWatermark raises a worker's watermark, and reports whether it changed.
func (s *simulation) advanceWatermark(w *worker, watermark int64) bool {
	if watermark <= w.watermark || s.plan.Watermark.Disabled {
		return false
	}
	w.watermark = watermark
	s.publishSoon(w)
	return true
}

func (s *simulation) publishSoon(w *worker) {
	if w.publishDue == never && len(w.links) > 0 && !s.plan.Watermark.Disabled {
		w.publishDue = max(s.now, w.published+s.interval())
		s.queue.At(w.publishDue, wakeup{w, true})
	}
}

// outgoing returns the watermark that a worker can safely publish.
func (w *worker) outgoing() int64 {
	watermark := w.watermark
	if len(w.windows.open) > 0 {
		watermark = min(watermark, w.windows.open[0].end-1)
	}
	if w.Kind == pipeline.Reduce && w.sent < len(w.outbox) { // a window is unfinished until its results are written
		watermark = min(watermark, w.outbox[w.sent].eventTime)
	}
	return watermark
}

// publish writes a record for each partition that the worker has written to since it last published,
// and an idle record for every other partition.
func (s *simulation) publish(w *worker) {
	w.published = s.now
	watermark := w.outgoing()
	for _, links := range w.links {
		s.countSteps(len(links))
		for _, l := range links {
			switch {
			case l.unpublished > 0:
				l.add(l.unpublished, watermark)
				l.unpublished, l.idle = 0, false
				s.publishSoon(w) // to check whether the link has become idle
			case !l.idle || watermark > l.newest():
				l.add(l.buffer.written, watermark)
				l.idle = true
				s.wake(l.buffer.reader, s.now+readDelay)
			}
		}
	}
}

// lowest returns the minimum time among items, or never if there are none.
func lowest[T any](items []T, timeOf func(T) int64) int64 {
	least := int64(never)
	for _, item := range items {
		least = min(least, timeOf(item))
	}
	return least
}

// fetchInlets updates each edge's watermark for the message at an offset of b.
func (s *simulation) fetchInlets(b *buffer, offset int64) {
	for _, in := range b.inlets {
		s.countSteps(len(in.links))
		in.fetched = max(in.fetched, lowest(in.links, func(l *link) int64 { return l.before(offset) }))
	}
}

func (s *simulation) lowestFetched(w *worker) int64 {
	s.countSteps(len(w.reads) * len(w.in) / 8)
	return lowest(w.reads, func(b *buffer) int64 { return b.fetched() })
}

func (b *buffer) fetched() int64 {
	return lowest(b.inlets, func(in *inlet) int64 { return in.fetched })
}

// fetchIdle fetches the watermarks of the worker's empty buffers whose writers are all idle, and
// reports whether that advanced the worker's watermark.
func (s *simulation) fetchIdle(w *worker) bool {
	anyIdle := false
	for _, b := range w.reads {
		if b.unread() == 0 && s.writersIdle(b) {
			s.fetchInlets(b, never)
			anyIdle = true
		}
	}
	if !anyIdle || !s.advanceWatermark(w, s.lowestFetched(w)) {
		return false
	}
	s.closeWindows(w)
	return true
}

func (s *simulation) writersIdle(b *buffer) bool {
	for _, in := range b.inlets {
		s.countSteps(len(in.links) / 8)
		for _, l := range in.links {
			if !l.idle {
				return false
			}
		}
	}
	return true
}
