package sim

import "slices"

const (
	// usualInterval is the least time between a writer's records, unless idleSource sets another.
	usualInterval = 100
	// keptRecords is how many records of each writer a reader keeps.
	keptRecords = 10
)

// An inlet is one edge's way into one buffer.
type inlet struct {
	edge   *edge
	buffer *buffer
	links  []*link // one for each writer
	// fetched is the watermark that the reader remembers for it. It only grows.
	fetched int64
}

// A link is the part of an edge's bucket that one writer keeps for one partition.
type link struct {
	*inlet
	writer *worker
	// records are the newest, in the order of their offsets. Their watermarks never fall.
	records []record
	// idle says that the newest record followed an interval without a write.
	idle bool
	// unpublished is the offset of the writer's last write, or 0 if a record has told of it.
	unpublished int64
}

// A record promises that the writer's messages past an offset are no older than a watermark,
// unless they are late.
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
	return usualInterval
}

// raise lifts a worker's watermark, and reports whether it moved.
func (s *simulation) raise(w *worker, watermark int64) bool {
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

// outgoing returns the watermark that a worker can promise its readers.
func (w *worker) outgoing() int64 {
	watermark := w.watermark
	if w.windows != nil {
		if len(w.windows.open) > 0 {
			watermark = min(watermark, w.windows.open[0].end-1)
		}
		if w.sent < len(w.outbox) { // a window is unfinished until its results are written
			watermark = min(watermark, w.outbox[w.sent].eventTime)
		}
	}
	return watermark
}

// publish writes a record for each partition that the worker has written to since last time, and
// an idle record for each other.
func (s *simulation) publish(w *worker) {
	w.published = s.now
	watermark := w.outgoing()
	for _, links := range w.links {
		s.spend(len(links))
		for _, l := range links {
			switch {
			case l.unpublished > 0:
				l.add(l.unpublished, watermark)
				l.unpublished, l.idle = 0, false
				s.publishSoon(w) // to see whether it falls quiet
			case !l.idle || watermark > l.newest():
				l.add(l.buffer.written, watermark)
				l.idle = true
				s.wake(l.buffer.reader, s.now+hop)
			}
		}
	}
}

// fetch gives a worker the watermark of the message that it has just read from a buffer.
func (s *simulation) fetch(w *worker, b *buffer) {
	s.remember(b, b.read)
	s.raise(w, s.lowestFetched(w))
}

func (s *simulation) remember(b *buffer, offset int64) {
	for _, in := range b.inlets {
		s.spend(len(in.links))
		lowest := int64(never)
		for _, l := range in.links {
			lowest = min(lowest, l.before(offset))
		}
		in.fetched = max(in.fetched, lowest)
	}
}

func (s *simulation) lowestFetched(w *worker) int64 {
	s.spend(len(w.reads) * len(w.in) / 8)
	lowest := int64(never)
	for _, b := range w.reads {
		lowest = min(lowest, b.fetched())
	}
	return lowest
}

func (b *buffer) fetched() int64 {
	lowest := int64(never)
	for _, in := range b.inlets {
		lowest = min(lowest, in.fetched)
	}
	return lowest
}

// adoptIdle takes the watermarks of the worker's empty buffers whose writers are all idle, and
// reports whether that raised its own.
func (s *simulation) adoptIdle(w *worker) bool {
	quiet := false
	for _, b := range w.reads {
		if b.unread() == 0 && s.quiet(b) {
			s.remember(b, never)
			quiet = true
		}
	}
	if !quiet || !s.raise(w, s.lowestFetched(w)) {
		return false
	}
	if w.windows != nil {
		s.closeWindows(w)
	}
	return true
}

func (s *simulation) quiet(b *buffer) bool {
	for _, in := range b.inlets {
		s.spend(len(in.links) / 8)
		for _, l := range in.links {
			if !l.idle {
				return false
			}
		}
	}
	return true
}
