package sim

import "slices"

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

// raise advances a worker's watermark, and reports whether it changed.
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

// outgoing returns the watermark that a worker can safely publish.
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

// publish writes a record for each partition that the worker has written to since it last published,
// and an idle record for every other partition.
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
				s.publishSoon(w) // to check whether the link has become idle
			case !l.idle || watermark > l.newest():
				l.add(l.buffer.written, watermark)
				l.idle = true
				s.wake(l.buffer.reader, s.now+readDelay)
			}
		}
	}
}

// fetch updates a worker's watermark for the message that it has just read from b.
func (s *simulation) fetch(w *worker, b *buffer) {
	s.fetchInlets(b, b.read)
	s.raise(w, s.lowestFetched(w))
}

func (s *simulation) fetchInlets(b *buffer, offset int64) {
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
	if !anyIdle || !s.raise(w, s.lowestFetched(w)) {
		return false
	}
	if w.windows != nil {
		s.closeWindows(w)
	}
	return true
}

func (s *simulation) writersIdle(b *buffer) bool {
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
