package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
)

// A builder generates a random DAG one vertex at a time. Each vertex reads only from earlier ones.
//
// It avoids cases where Tez's own result varies from run to run: a decision that is due before
// any size can have been reported, a scatter-gather edge into a vertex that is resized with its
// one-to-one source, and a broadcast into a cartesian product from a vertex that may be resized.
type builder struct {
	generator
	dag.DAG
	// tasks has each vertex's task count, or Unknown if it is decided at run time.
	tasks []int
}

func randomDAG(g generator) *dag.DAG {
	b := &builder{generator: g}
	for range b.between(1, 3) {
		b.root()
	}
	for range b.between(1, 4) {
		pick(g, b.shuffle, b.autoShuffle, b.autoShuffle, b.fairShuffle, b.hiveReducer, b.oneToOne, b.oneToOne,
			b.broadcast, b.routed, b.routed, b.product, b.fairProduct)()
	}
	for range pick(g, 0, 0, 1, 2) {
		b.fault()
	}
	return &b.DAG
}

// add appends a vertex with the given parallelism. The pointer is valid until the next call.
func (b *builder) add(declared int) *dag.Vertex {
	v := dag.Vertex{
		Name: fmt.Sprint("V", len(b.Vertices)), Settings: dag.Settings{},
		OutputBytes: dag.Bytes(b.between(0, 200<<20)), OutputRecords: int64(b.between(1, 2000)),
	}
	if declared != dag.Unknown {
		v.Parallelism = &declared
	}
	b.Vertices, b.tasks = append(b.Vertices, v), append(b.tasks, declared)
	return &b.Vertices[b.last()]
}

func (b *builder) last() int { return len(b.Vertices) - 1 }

// earlier returns the vertices before the last, in random order.
func (b *builder) earlier() []int { return b.Perm(b.last()) }

// connect adds an edge from a vertex or group to the last vertex.
func (b *builder) connect(from string, movement dag.Movement) *dag.Edge {
	b.Edges = append(b.Edges, dag.Edge{
		From: from, To: b.name(b.last()), Movement: movement, Events: pick(b.generator, "", "", dag.Plain),
		Durability: pick(b.generator, "", "", "", dag.Ephemeral),
	})
	return &b.Edges[len(b.Edges)-1]
}

func (b *builder) name(vertex int) string { return b.Vertices[vertex].Name }

// connectSome connects one or two of the vertices, perhaps as a group, and returns the others.
func (b *builder) connectSome(vertices []int, movement dag.Movement) []int {
	if len(vertices) == 1 || b.oneIn(3) {
		b.connect(b.name(vertices[0]), movement)
		return vertices[1:]
	}
	members := []string{b.name(vertices[0]), b.name(vertices[1])}
	if b.oneIn(2) {
		b.Groups = append(b.Groups, dag.Group{Name: fmt.Sprint("G", len(b.Groups)), Members: members})
		members = []string{b.Groups[len(b.Groups)-1].Name}
	}
	for _, name := range members {
		b.connect(name, movement)
	}
	return vertices[2:]
}

func (b *builder) maybeBroadcast(vertices []int) {
	if len(vertices) > 0 && b.oneIn(3) {
		b.connectSome(vertices, dag.Broadcast)
	}
}

func (b *builder) root() {
	if !b.oneIn(4) {
		b.add(pick(b.generator, b.between(0, 2), b.between(1, 6), b.between(1, 6)))
		return
	}
	size := dag.Bytes(b.between(1, 600<<20))
	v := b.add(dag.Unknown)
	v.Input = "table of " + v.Name
	b.Inputs = append(b.Inputs, dag.Input{Name: v.Input, Size: &size, FileCount: b.between(1, 4)})
	b.maybeBroadcast(b.earlier())
}

func (b *builder) shuffle() {
	b.add(b.between(0, 6))
	b.maybeBroadcast(b.connectSome(b.earlier(), dag.ScatterGather))
}

// resizable adds a vertex whose manager may change its task count. The prefix is that of the manager's settings.
func (b *builder) resizable(high int, prefix, auto string) *dag.Vertex {
	v := b.add(b.between(1, high))
	b.tasks[b.last()] = dag.Unknown
	v.Settings[prefix+"enable.auto-parallel"] = auto
	v.Settings[prefix+"desired-task-input-size"] = strconv.Itoa(b.between(100<<20, 400<<20))
	v.Settings[prefix+"min-src-fraction"] = pick(b.generator, "0.1", "0.25", "0.6", "1")
	return v
}

func (b *builder) autoShuffle() {
	v := b.resizable(24, "tez.shuffle-vertex-manager.", "true")
	v.Settings["tez.shuffle-vertex-manager.min-task-parallelism"] = pick(b.generator, "1", "1", "3")
	b.maybeBroadcast(b.connectSome(b.earlier(), dag.ScatterGather))
}

func (b *builder) fairShuffle() {
	auto := pick(b.generator, "none", "reduce_parallelism", "fair_parallelism", "fair_parallelism")
	b.resizable(5, "tez.fair-shuffle-vertex-manager.", auto).Manager = &dag.Manager{Type: dag.FairShuffleManager}
	b.connect(b.name(b.earlier()[0]), dag.ScatterGather)
}

func (b *builder) hiveReducer() {
	size := dag.Bytes(b.between(0, 2_500_000_000))
	v := b.add(dag.Unknown)
	v.Reducer = &dag.Reducer{DataSize: &size}
	v.Settings["hive.tez.auto.reducer.parallelism"] = pick(b.generator, "true", "true", "false")
	b.connectSome(b.earlier(), dag.ScatterGather)
}

func (b *builder) oneToOne() {
	b.add(dag.Unknown)
	sources := b.earlier()
	b.connect(b.name(sources[0]), dag.OneToOne)
	b.tasks[b.last()] = b.tasks[sources[0]]
	if b.tasks[b.last()] != dag.Unknown && len(sources) > 1 && b.oneIn(2) {
		b.connectSome(sources[1:], dag.ScatterGather)
	} else {
		b.maybeBroadcast(sources[1:])
	}
}

func (b *builder) broadcast() {
	v, first := b.add(b.between(1, 5)), len(b.Edges)
	b.connectSome(b.earlier(), dag.Broadcast)
	if b.oneIn(2) {
		v.Manager = &dag.Manager{Type: dag.ConcurrentManager}
		for i := first; i < len(b.Edges); i++ {
			b.Edges[i].Scheduling = dag.Concurrent
		}
	}
}

// routed adds a source, and a vertex that reads it over a CUSTOM edge with an explicit router.
func (b *builder) routed() {
	sources, axis := b.between(2, 5), b.IntN(2)
	from := b.add(sources).Name
	r := dag.Router{Type: pick(b.generator, dag.RangeRouter, dag.FairShuffleRouter, dag.CartesianRouter, dag.FairCartesianRouter)}
	var tasks int
	switch r.Type {
	case dag.RangeRouter:
		r.Partitions, r.Range = b.between(4, 12), b.between(1, 4)
		tasks = (r.Partitions + r.Range - 1) / r.Range
	case dag.FairShuffleRouter:
		r.Partitions, tasks = b.between(1, 5), b.between(1, 5)
		for range tasks {
			read := dag.Read{FirstPartition: b.IntN(r.Partitions), FirstSource: b.IntN(sources)}
			read.Partitions, read.Sources = b.between(1, r.Partitions-read.FirstPartition), b.between(1, sources-read.FirstSource)
			r.Reads = append(r.Reads, read)
		}
	default:
		r.Grid, r.Axis = []int{b.between(2, 3), b.between(1, 3)}, &axis
		tasks = r.Grid[0] * r.Grid[1]
		if r.Type == dag.FairCartesianRouter {
			r.Partitions = b.between(2, 4)
		}
	}
	b.add(tasks)
	b.connect(from, dag.Custom).Router = &r
}

// factors adds a product of two earlier vertices, and returns their names.
func (b *builder) factors(m *dag.Manager) (left, right string) {
	if len(b.Vertices) < 2 {
		b.root()
	}
	b.add(dag.Unknown).Manager = m
	sources := b.earlier()
	left, right = b.connect(b.name(sources[0]), dag.Custom).From, b.connect(b.name(sources[1]), dag.Custom).From
	b.maybeBroadcast(slices.DeleteFunc(sources[2:], func(v int) bool { return b.tasks[v] == dag.Unknown }))
	return left, right
}

func (b *builder) product() {
	m := &dag.Manager{Type: dag.CartesianManager}
	left, right := b.factors(m)
	m.Partitions = map[string]int{left: b.between(2, 3), right: b.between(1, 3)}
	if b.oneIn(2) {
		m.Exclude = [][]int{{b.IntN(m.Partitions[left]), b.IntN(m.Partitions[right])}}
	}
}

// fairProduct gives its factors prime numbers of records. No chunk count is then a whole number
// before it is rounded, where Java's logarithms and the engine's may differ in the last bit.
func (b *builder) fairProduct() {
	b.add(b.between(2, 4)).OutputRecords = pick[int64](b.generator, 1009, 1103, 1201)
	b.add(b.between(2, 4)).OutputRecords = pick[int64](b.generator, 1051, 1151, 1249)
	v := b.add(dag.Unknown)
	v.Manager = &dag.Manager{Type: dag.FairCartesianManager}
	v.Settings["tez.cartesian-product.max-parallelism"] = strconv.Itoa(b.between(12, 24))
	v.Settings["tez.cartesian-product.min-ops-per-worker"] = strconv.Itoa(b.between(100_000, 350_000))
	v.Settings["tez.cartesian-product.disable-grouping"] = pick(b.generator, "true", "true", "false")
	b.connect(b.name(b.last()-2), dag.Custom)
	b.connect(b.name(b.last()-1), dag.Custom)
}

func (b *builder) fault() {
	f := dag.Fault{Vertex: b.name(b.IntN(len(b.Vertices))), Task: b.IntN(2)}
	f.LoseOutput = b.oneIn(2)
	if !f.LoseOutput {
		f.Fail = b.between(1, 4)
	}
	b.Faults = append(b.Faults, f)
}
