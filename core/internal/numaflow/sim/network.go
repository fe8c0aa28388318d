package sim

import (
	"math"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

const (
	// none is the watermark before the first. Numaflow has −1, but here times may be negative.
	none = math.MinInt64
	// never is the time of what is not going to happen.
	never = math.MaxInt64
)

// A message is what crosses a buffer. Tags do not.
type message struct {
	keys      []string
	value     any // an int64 or a string
	eventTime int64
	written   int64 // when it entered its buffer
	// source and number name the entry of a timeline that it came from. If none did, number is 0.
	source, number int32
	late           bool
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
	*role
	index   int
	mapper  script.Mapper
	reducer script.Reducer // nil for a built-in one
	workers []*worker
	buffers []*buffer
	in, out []*edge
	// turn is the partition that round robin picks next, for all the writers together.
	turn  int
	tally Vertex
}

type edge struct {
	*pipeline.Edge
	index    int
	from, to *vertex
	inlets   []*inlet // by partition
	tally    Edge
	stalled  bool // at any time so far
}

// A buffer is a queue whose messages have offsets from 1. The next to be read has offset read + 1.
type buffer struct {
	name      string
	partition int
	reader    *worker
	inlets    []*inlet // one for each edge
	// ring holds the unread messages, each at its offset − 1 modulo the length, a power of two.
	ring []message
	// acked ≤ read ≤ written, and read − acked ≤ 1.
	written, read, acked int64
	capacity             int64
	peak, recentPeak     int64
	waiters              []*worker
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

func (b *buffer) pop() (m message) {
	m, *b.head() = *b.head(), message{}
	b.read++
	return m
}

// A worker is one replica of a reduce or an ordered vertex, or all the replicas of any other.
type worker struct {
	*vertex
	partition int
	reads     []*buffer
	links     [][]*link // by out-edge and partition
	feed      *feed     // of a source
	windows   *windows  // of a reduce

	// watermark only grows. It is a source's own, and for any other the lowest of its inlets.
	watermark int64
	// due and publishDue are the times of the events that are queued for it, or never.
	due, publishDue int64
	published       int64 // when it last did

	// current is the buffer whose message is in work until busyUntil, or read and not acknowledged.
	current   *buffer
	busyUntil int64
	// outbox[sent:] are the copies that are yet to be written, in order.
	outbox []delivery
	sent   int
	// stalledOn is the full buffer that outbox[sent] waits for, since stalledAt.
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

// build lays out the vertices, buffers, workers and links of the plan.
func (s *simulation) build() {
	for i := range s.plan.Vertices {
		v := &vertex{Vertex: &s.plan.Vertices[i], role: &s.roles[i], index: i}
		for partition := range workersOf(v.Vertex) {
			w := &worker{vertex: v, partition: partition, watermark: none, due: never, publishDue: never, published: none}
			switch v.Kind {
			case pipeline.Source:
				w.feed = newFeed(v, s.seed)
			case pipeline.Reduce:
				w.windows = &windows{byKey: map[string][]*pane{}, nonKeyed: []string{nonKeyed}}
			}
			v.workers = append(v.workers, w)
		}
		// Full means fill / length ≥ limit / 100. The bounds only keep the product in range.
		capacity := (min(v.Limits.BufferMaxLength, 1<<40)*min(v.Limits.BufferUsageLimit, 1<<20) + 99) / 100
		for partition := range v.Buffers {
			b := &buffer{name: v.Buffers[partition].Name, partition: partition, reader: v.workers[partition%len(v.workers)], capacity: capacity}
			v.buffers, b.reader.reads = append(v.buffers, b), append(b.reader.reads, b)
		}
		s.vertices = append(s.vertices, v)
	}
	for i := range s.plan.Edges {
		e := &edge{Edge: &s.plan.Edges[i], index: i}
		e.from, e.to = s.vertices[e.Writer], s.vertices[e.Reader]
		e.from.out, e.to.in, s.edges = append(e.from.out, e), append(e.to.in, e), append(s.edges, e)
		for _, b := range e.to.buffers {
			in := &inlet{edge: e, buffer: b, fetched: none}
			e.inlets, b.inlets = append(e.inlets, in), append(b.inlets, in)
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
