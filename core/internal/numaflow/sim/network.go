package sim

import (
	"math"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

const (
	// none means that there is no watermark yet. Numaflow uses −1, but times may be negative here.
	none = math.MinInt64
	// never is the time of an event that will not happen.
	never = math.MaxInt64
)

// A message is an entry in a buffer. Tags are not written to buffers.
type message struct {
	keys      []string
	value     any // an int64 or a string
	eventTime int64
	written   int64 // when it entered its buffer
	// source is a vertex index, and number counts from 1 in its timeline. number is 0 for any other message.
	source, number int32
	late           bool // flagged as late by its source
}

// weight is what a message counts towards Limits.Held: 1, or more for a large one.
func (m *message) weight() int64 {
	text, _ := m.value.(string)
	size := len(text)
	for _, key := range m.keys {
		size += 16 + len(key)
	}
	return 1 + int64(size/128)
}

type vertex struct {
	*pipeline.Vertex
	*behavior
	index   int
	mapper  script.Mapper
	reducer script.Reducer // nil for a built-in one
	workers []*worker
	buffers []*buffer
	in, out []*edge
	turn    int // the next round-robin partition, shared by all writers
	stats   Vertex
}

type edge struct {
	*pipeline.Edge
	index    int
	from, to *vertex
	inlets   []*inlet // by partition
	stats    Edge
	stalled  bool // whether a writer has ever waited on this edge
}

// A buffer is a queue. Offsets count from 1, so the next message to read has offset read + 1.
type buffer struct {
	name      string
	partition int
	reader    *worker
	inlets    []*inlet // one for each edge
	// ring holds the unread messages, each at index (offset − 1) mod len(ring). Its length is 0 or a power of two.
	ring []message
	// These count messages: acked ≤ read ≤ written, and read − acked ≤ 1.
	written, read, acked int64
	capacity             int64     // the fill at which the buffer is full
	peak, recentPeak     int64     // the highest fill in the run, and since the last sample
	waiters              []*worker // the writers that wait for room
}

func (b *buffer) fill() int64    { return b.written - b.acked }
func (b *buffer) unread() int64  { return b.written - b.read }
func (b *buffer) head() *message { return &b.ring[b.read&int64(len(b.ring)-1)] }

func (b *buffer) push(m message) {
	if b.unread() == int64(len(b.ring)) {
		ring := make([]message, max(4, 2*len(b.ring)))
		for i := b.read; i < b.written; i++ {
			ring[i&int64(len(ring)-1)] = b.ring[i&int64(len(b.ring)-1)]
		}
		b.ring = ring
	}
	b.ring[b.written&int64(len(b.ring)-1)] = m
	b.written++
	b.peak, b.recentPeak = max(b.peak, b.fill()), max(b.recentPeak, b.fill())
}

func (b *buffer) pop() message {
	m := *b.head()
	*b.head() = message{}
	b.read++
	return m
}

// A worker is one replica of a reduce or an ordered vertex, or all the replicas of any other vertex.
type worker struct {
	*vertex
	partition int
	reads     []*buffer
	links     [][]*link // by out-edge and partition
	feed      *feed     // set for a source
	windows   windows   // empty unless it is a reduce

	// watermark never decreases. A source generates it; any other vertex takes the lowest of its inlets.
	watermark int64
	// due and publishDue are the times of its queued wakeups, or never.
	due, publishDue int64
	published       int64 // when it last published its watermark

	// current is the buffer whose message is being processed until busyUntil, or is not yet acknowledged.
	current   *buffer
	busyUntil int64
	// outbox[sent:] are the copies still to be written, in order.
	outbox []delivery
	sent   int
	// stalledOn is the full buffer that outbox[sent] has waited for since stalledAt, or nil.
	stalledOn *buffer
	stalledAt int64
}

// A delivery is one edge's copy of an output.
type delivery struct {
	message
	link *link
}

func workersOf(v *pipeline.Vertex) int {
	if v.Pinned() {
		return v.Partitions
	}
	return 1
}

// build creates the vertices, buffers, workers and links of the plan.
func (s *simulation) build() {
	for i := range s.plan.Vertices {
		v := &vertex{Vertex: &s.plan.Vertices[i], behavior: &s.behaviors[i], index: i}
		for partition := range workersOf(v.Vertex) {
			w := &worker{vertex: v, partition: partition, watermark: none, due: never, publishDue: never, published: none}
			switch v.Kind {
			case pipeline.Source:
				w.feed = newFeed(v, s.seed)
			case pipeline.Reduce:
				w.windows = windows{byKey: map[string][]*pane{}, nonKeyed: []string{nonKeyed}}
			}
			v.workers = append(v.workers, w)
		}
		// A buffer is full when fill / length ≥ limit / 100. The caps only prevent overflow.
		capacity := (min(v.Limits.BufferMaxLength, 1<<40)*min(v.Limits.BufferUsageLimit, 1<<20) + 99) / 100
		for partition := range v.Buffers {
			b := &buffer{name: v.Buffers[partition].Name, partition: partition, reader: v.workers[partition%len(v.workers)], capacity: capacity}
			v.buffers = append(v.buffers, b)
			b.reader.reads = append(b.reader.reads, b)
		}
		s.vertices = append(s.vertices, v)
	}
	for i := range s.plan.Edges {
		e := &edge{Edge: &s.plan.Edges[i], index: i}
		e.from, e.to = s.vertices[e.Writer], s.vertices[e.Reader]
		e.from.out = append(e.from.out, e)
		e.to.in = append(e.to.in, e)
		s.edges = append(s.edges, e)
		for _, b := range e.to.buffers {
			in := &inlet{edge: e, buffer: b, fetched: none}
			e.inlets = append(e.inlets, in)
			b.inlets = append(b.inlets, in)
		}
		for _, w := range e.from.workers {
			links := make([]*link, len(e.inlets))
			for partition, in := range e.inlets {
				links[partition] = &link{inlet: in, writer: w}
				in.links = append(in.links, links[partition])
			}
			w.links = append(w.links, links)
		}
	}
}
