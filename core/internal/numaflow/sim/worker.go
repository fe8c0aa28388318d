package sim

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

const (
	// readDelay is how long after a write the message can be read. Without it, time would not advance in a cycle.
	readDelay = 1
	// retryDelay is how long a writer waits to retry once a full buffer has room.
	retryDelay = 10
)

// work runs a worker until it has nothing more to do at the current time.
func (s *simulation) work(w *worker) {
	for more := true; more && s.flush(w) && s.stop == nil; {
		if w.feed != nil {
			more = s.readBatch(w)
		} else {
			more = s.readMessage(w)
		}
	}
}

// readMessage acknowledges the last message, whose outputs are all written, and processes the next.
// It reports whether there may be more to do now.
func (s *simulation) readMessage(w *worker) bool {
	if b := w.current; b != nil && b.acked < b.read {
		b.acked++
		for _, writer := range b.waiters {
			s.wake(writer, s.now+retryDelay)
		}
		b.waiters, w.current = b.waiters[:0], nil
	}
	if w.current == nil {
		if s.fetchIdle(w) {
			return true
		}
		b := w.oldest()
		if b == nil {
			return false
		}
		w.current, w.busyUntil = b, max(s.now, b.head().written+readDelay)
		if w.timePerMessage > 0 {
			w.busyUntil += max(1, w.timePerMessage/int64(max(1, w.Replicas/len(w.workers))))
		}
	}
	if s.now < w.busyUntil {
		s.wake(w, w.busyUntil)
		return false
	}
	b := w.current
	m := b.pop()
	s.countHeld(-m.weight())
	s.fetchInlets(b, b.read)
	s.advanceWatermark(w, s.lowestFetched(w))
	w.stats.Read++
	switch w.Kind {
	case pipeline.Sink:
		w.stats.Processed++
		if m.number > 0 {
			s.logEvent(Event{Kind: EventDeliver}, w, &m, "delivers %s")
		}
	case pipeline.Reduce:
		s.reduce(w, &m)
	default:
		for _, out := range s.apply(w, &m, nil) {
			s.emit(w, m, out, offset{pipeline.Map, b.read, int64(b.partition)})
		}
	}
	return true
}

// oldest returns the buffer whose next message has waited longest, or nil if all are empty.
func (w *worker) oldest() (oldest *buffer) {
	for _, b := range w.reads {
		if b.unread() > 0 && (oldest == nil || b.head().written < oldest.head().written) {
			oldest = b
		}
	}
	return oldest
}

// apply runs the function of a map or a source. The returned slice is valid until the next call.
func (s *simulation) apply(w *worker, m *message, tags []string) []script.Message {
	if w.script != nil {
		s.countSteps(scriptSteps)
	}
	outputs, err := w.mapper(script.Message{Keys: m.keys, Tags: tags, Value: m.value, EventTime: m.eventTime}, s.outputs[:0])
	if err == nil && len(outputs) == 0 {
		s.drop(w, m, Filtered)
		return nil
	}
	w.stats.Processed++
	if err != nil {
		s.stop = err
		return nil
	}
	s.outputs = outputs
	return outputs
}

// An offset is the part of a message's id that is hashed when an edge partitions by id: a source's
// offset and partition, the offset and partition of a map's input, or a window's start and end.
type offset struct {
	writer        pipeline.Kind
	first, second int64
}

func (o offset) text(w *worker, keys []string) string {
	text := strconv.FormatInt(o.first, 10) + "-" + strconv.FormatInt(o.second, 10)
	switch {
	case o.writer == pipeline.Map:
		return text + "-0"
	case o.writer == pipeline.Reduce && w.GroupBy.Window == pipeline.Session:
		return text + "-" + pipeline.KeyText(keys)
	}
	return text
}

// emit adds a copy of out to the outbox for each edge whose condition it matches. The output
// inherits the late flag and the origin of m.
func (s *simulation) emit(w *worker, m message, out script.Message, id offset) {
	if s.stop != nil {
		return
	}
	m.keys, m.value, m.eventTime = out.Keys, out.Value, out.EventTime
	w.stats.Emitted++
	weight := m.weight()
	s.countSteps(len(w.out) * (int(weight) + len(out.Tags)/16))
	if slices.Contains(out.Tags, pipeline.DropTag) {
		s.drop(w, &m, DropTag)
		return
	}
	before := len(w.outbox)
	for i, e := range w.out {
		if e.Condition.Holds(out.Tags) {
			e.stats.Taken++
			s.countHeld(weight)
			w.outbox = append(w.outbox, delivery{m, w.links[i][e.partition(w, m.keys, id)]})
		}
	}
	if len(w.outbox) == before {
		s.drop(w, &m, NoEdge)
		return
	}
	w.stats.Forwarded++
}

func (e *edge) partition(w *worker, keys []string, id offset) int {
	partitions := len(e.inlets)
	switch {
	case partitions == 1:
		return 0
	case e.Partitioning == pipeline.ByKey:
		return pipeline.Partition(keys, partitions)
	case e.Partitioning == pipeline.RoundRobin:
		turn := e.to.turn
		e.to.turn = (turn + 1) % partitions
		return turn
	}
	return int(pipeline.Hash(id.text(w, keys)) % uint64(partitions))
}

// flush writes the outbox in order, and reports whether it wrote everything. One full buffer
// therefore puts back pressure on every other edge of the writer.
func (s *simulation) flush(w *worker) bool {
	for ; w.sent < len(w.outbox); w.sent++ {
		d := &w.outbox[w.sent]
		e, b := d.link.edge, d.link.buffer
		switch {
		case b.fill() < b.capacity:
			s.write(w, d)
		case e.OnFull == pipeline.DiscardLatest:
			s.countHeld(-d.weight())
			e.stats.Discarded++
			if e.stats.Discarded == 1 || d.number > 0 {
				s.logEvent(Event{Kind: EventDrop, Reason: BufferFull, To: e.To, Partition: &b.partition}, w, &d.message,
					"drops %s on the way to %s: %s", b.name, reasonText[BufferFull])
			}
		default:
			s.stall(w, e, b)
			return false
		}
	}
	if w.sent > 0 {
		clear(w.outbox)
		w.outbox, w.sent = w.outbox[:0], 0
		s.publishSoon(w)
	}
	return true
}

func (s *simulation) write(w *worker, d *delivery) {
	e, b := d.link.edge, d.link.buffer
	if w.stalledOn != nil {
		e.stats.Stalled += s.now - w.stalledAt
		w.stalledOn = nil
	}
	d.written = s.now
	b.push(d.message)
	e.stats.Written++
	d.link.unpublished = b.written
	s.publishSoon(w)
	s.wake(b.reader, s.now+readDelay)
	if d.number > 0 {
		s.logEvent(Event{Kind: EventWrite, To: e.To, Partition: &b.partition}, w, &d.message, "writes %s to partition %d of %s", b.partition, e.To)
	}
}

func (s *simulation) stall(w *worker, e *edge, b *buffer) {
	if !slices.Contains(b.waiters, w) {
		b.waiters = append(b.waiters, w)
	}
	if w.stalledOn == nil {
		w.stalledOn, w.stalledAt = b, s.now
	}
	if !e.stalled {
		e.stalled = true
		s.logEvent(Event{Kind: EventStall, To: e.To, Partition: &b.partition}, w, nil, "is under back pressure: %s is full, so it writes to no edge and reads nothing", b.name)
	}
}

func (s *simulation) drop(w *worker, m *message, reason Reason) {
	i := slices.IndexFunc(w.stats.Drops, func(d Drop) bool { return d.Reason == reason })
	if i < 0 {
		i = len(w.stats.Drops)
		w.stats.Drops = append(w.stats.Drops, Drop{Reason: reason, Output: reason == DropTag || reason == NoEdge, Text: reasonText[reason]})
	}
	d := &w.stats.Drops[i]
	d.Count++
	if d.Count == 1 || m.number > 0 {
		s.logEvent(Event{Kind: EventDrop, Reason: reason}, w, m, "drops %s: %s", reasonText[reason])
	}
}

// logEvent adds an event to the log. If m is not nil, its name fills the first verb of format.
func (s *simulation) logEvent(e Event, w *worker, m *message, format string, args ...any) {
	if s.now < s.logFrom {
		return
	}
	if len(s.log.Events) == maxEvents {
		s.log.MoreEvents++
		return
	}
	if m != nil {
		name := "a message"
		if m.number > 0 {
			e.Source, e.Message = s.vertices[m.source].Name, int(m.number)
			name = e.Source + "#" + strconv.Itoa(e.Message)
		}
		args = append([]any{name}, args...)
	}
	e.Time, e.Vertex, e.Text = s.now, w.Name, w.Name+" "+fmt.Sprintf(format, args...)+"."
	s.log.Events = append(s.log.Events, e)
}
