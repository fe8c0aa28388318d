package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
)

// A draft is a DAG that grows by one vertex at a time, each fed by earlier ones.
//
// It avoids cases where Tez's own result varies from run to run: a decision that is due before
// any size can have been reported, a scatter-gather edge into a vertex that is resized with its
// one-to-one source, and a broadcast into a cartesian product from a vertex that may be resized.
type draft struct {
	generator
	dag.DAG
	// tasks has each vertex's task count, or Unknown if it is decided at run time.
	tasks []int
}

func randomDAG(d generator) *dag.DAG {
	w := &draft{generator: d}
	for range w.between(1, 3) {
		w.root()
	}
	for range w.between(1, 4) {
		pick(d, w.shuffle, w.autoShuffle, w.autoShuffle, w.fairShuffle, w.hiveReducer, w.follower, w.follower,
			w.broadcast, w.routed, w.routed, w.product, w.fairProduct)()
	}
	for range pick(d, 0, 0, 1, 2) {
		w.fault()
	}
	return &w.DAG
}

// add appends a vertex. The pointer is valid until the next call.
func (w *draft) add(declared int) *dag.Vertex {
	v := dag.Vertex{
		Name: fmt.Sprint("V", len(w.Vertices)), Settings: dag.Settings{},
		OutputBytes: dag.Bytes(w.between(0, 200<<20)), OutputRecords: int64(w.between(1, 2000)),
	}
	if declared != dag.Unknown {
		v.Parallelism = &declared
	}
	w.Vertices, w.tasks = append(w.Vertices, v), append(w.tasks, declared)
	return &w.Vertices[w.last()]
}

func (w *draft) last() int { return len(w.Vertices) - 1 }

// earlier returns the vertices before the last, in any order.
func (w *draft) earlier() []int { return w.Perm(w.last()) }

// connect adds an edge from a vertex or group to the last vertex.
func (w *draft) connect(from string, movement dag.Movement) *dag.Edge {
	w.Edges = append(w.Edges, dag.Edge{
		From: from, To: w.name(w.last()), Movement: movement, Events: pick(w.generator, "", "", dag.Plain),
		Durability: pick(w.generator, "", "", "", dag.Ephemeral),
	})
	return &w.Edges[len(w.Edges)-1]
}

func (w *draft) name(vertex int) string { return w.Vertices[vertex].Name }

// connectSome connects one or two of the vertices, perhaps as a group, and returns the others.
func (w *draft) connectSome(vertices []int, movement dag.Movement) []int {
	if len(vertices) == 1 || w.oneIn(3) {
		w.connect(w.name(vertices[0]), movement)
		return vertices[1:]
	}
	members := []string{w.name(vertices[0]), w.name(vertices[1])}
	if w.oneIn(2) {
		w.Groups = append(w.Groups, dag.Group{Name: fmt.Sprint("G", len(w.Groups)), Members: members})
		members = []string{w.Groups[len(w.Groups)-1].Name}
	}
	for _, name := range members {
		w.connect(name, movement)
	}
	return vertices[2:]
}

func (w *draft) perhapsBroadcast(vertices []int) {
	if len(vertices) > 0 && w.oneIn(3) {
		w.connectSome(vertices, dag.Broadcast)
	}
}

func (w *draft) root() {
	if !w.oneIn(4) {
		w.add(pick(w.generator, w.between(0, 2), w.between(1, 6), w.between(1, 6)))
		return
	}
	size := dag.Bytes(w.between(1, 600<<20))
	v := w.add(dag.Unknown)
	v.Input = "table of " + v.Name
	w.Inputs = append(w.Inputs, dag.Input{Name: v.Input, Size: &size, FileCount: w.between(1, 4)})
	w.perhapsBroadcast(w.earlier())
}

func (w *draft) shuffle() {
	w.add(w.between(0, 6))
	w.perhapsBroadcast(w.connectSome(w.earlier(), dag.ScatterGather))
}

// resizable adds a vertex whose manager, of the given prefix, may change its task count.
func (w *draft) resizable(high int, prefix, auto string) *dag.Vertex {
	v := w.add(w.between(1, high))
	w.tasks[w.last()] = dag.Unknown
	v.Settings[prefix+"enable.auto-parallel"] = auto
	v.Settings[prefix+"desired-task-input-size"] = strconv.Itoa(w.between(100<<20, 400<<20))
	v.Settings[prefix+"min-src-fraction"] = pick(w.generator, "0.1", "0.25", "0.6", "1")
	return v
}

func (w *draft) autoShuffle() {
	v := w.resizable(24, "tez.shuffle-vertex-manager.", "true")
	v.Settings["tez.shuffle-vertex-manager.min-task-parallelism"] = pick(w.generator, "1", "1", "3")
	w.perhapsBroadcast(w.connectSome(w.earlier(), dag.ScatterGather))
}

func (w *draft) fairShuffle() {
	auto := pick(w.generator, "none", "reduce_parallelism", "fair_parallelism", "fair_parallelism")
	w.resizable(5, "tez.fair-shuffle-vertex-manager.", auto).Manager = &dag.Manager{Type: dag.FairShuffleManager}
	w.connect(w.name(w.earlier()[0]), dag.ScatterGather)
}

func (w *draft) hiveReducer() {
	size := dag.Bytes(w.between(0, 2_500_000_000))
	v := w.add(dag.Unknown)
	v.Reducer = &dag.Reducer{DataSize: &size}
	v.Settings["hive.tez.auto.reducer.parallelism"] = pick(w.generator, "true", "true", "false")
	w.connectSome(w.earlier(), dag.ScatterGather)
}

func (w *draft) follower() {
	w.add(dag.Unknown)
	sources := w.earlier()
	w.connect(w.name(sources[0]), dag.OneToOne)
	w.tasks[w.last()] = w.tasks[sources[0]]
	if w.tasks[w.last()] != dag.Unknown && len(sources) > 1 && w.oneIn(2) {
		w.connectSome(sources[1:], dag.ScatterGather)
	} else {
		w.perhapsBroadcast(sources[1:])
	}
}

func (w *draft) broadcast() {
	v, first := w.add(w.between(1, 5)), len(w.Edges)
	w.connectSome(w.earlier(), dag.Broadcast)
	if w.oneIn(2) {
		v.Manager = &dag.Manager{Type: dag.ConcurrentManager}
		for i := first; i < len(w.Edges); i++ {
			w.Edges[i].Scheduling = dag.Concurrent
		}
	}
}

// routed adds a source, and a vertex that reads it through a router that the edge names.
func (w *draft) routed() {
	sources, axis := w.between(2, 5), w.IntN(2)
	from := w.add(sources).Name
	r := dag.Router{Type: pick(w.generator, dag.RangeRouter, dag.FairShuffleRouter, dag.CartesianRouter, dag.FairCartesianRouter)}
	var tasks int
	switch r.Type {
	case dag.RangeRouter:
		r.Partitions, r.Range = w.between(4, 12), w.between(1, 4)
		tasks = (r.Partitions + r.Range - 1) / r.Range
	case dag.FairShuffleRouter:
		r.Partitions, tasks = w.between(1, 5), w.between(1, 5)
		for range tasks {
			read := dag.Read{FirstPartition: w.IntN(r.Partitions), FirstSource: w.IntN(sources)}
			read.Partitions, read.Sources = w.between(1, r.Partitions-read.FirstPartition), w.between(1, sources-read.FirstSource)
			r.Reads = append(r.Reads, read)
		}
	default:
		r.Grid, r.Axis = []int{w.between(2, 3), w.between(1, 3)}, &axis
		tasks = r.Grid[0] * r.Grid[1]
		if r.Type == dag.FairCartesianRouter {
			r.Partitions = w.between(2, 4)
		}
	}
	w.add(tasks)
	w.connect(from, dag.Custom).Router = &r
}

// factors adds a product of two earlier vertices, and returns their names.
func (w *draft) factors(m *dag.Manager) (a, b string) {
	if len(w.Vertices) < 2 {
		w.root()
	}
	w.add(dag.Unknown).Manager = m
	sources := w.earlier()
	a, b = w.connect(w.name(sources[0]), dag.Custom).From, w.connect(w.name(sources[1]), dag.Custom).From
	w.perhapsBroadcast(slices.DeleteFunc(sources[2:], func(v int) bool { return w.tasks[v] == dag.Unknown }))
	return a, b
}

func (w *draft) product() {
	m := &dag.Manager{Type: dag.CartesianManager}
	a, b := w.factors(m)
	m.Partitions = map[string]int{a: w.between(2, 3), b: w.between(1, 3)}
	if w.oneIn(2) {
		m.Exclude = [][]int{{w.IntN(m.Partitions[a]), w.IntN(m.Partitions[b])}}
	}
}

// fairProduct gives its factors prime numbers of records. No chunk count is then a whole number
// before it is rounded, where Java's logarithms and the engine's may differ in the last bit.
func (w *draft) fairProduct() {
	w.add(w.between(2, 4)).OutputRecords = pick[int64](w.generator, 1009, 1103, 1201)
	w.add(w.between(2, 4)).OutputRecords = pick[int64](w.generator, 1051, 1151, 1249)
	v := w.add(dag.Unknown)
	v.Manager = &dag.Manager{Type: dag.FairCartesianManager}
	v.Settings["tez.cartesian-product.max-parallelism"] = strconv.Itoa(w.between(12, 24))
	v.Settings["tez.cartesian-product.min-ops-per-worker"] = strconv.Itoa(w.between(100_000, 350_000))
	v.Settings["tez.cartesian-product.disable-grouping"] = pick(w.generator, "true", "true", "false")
	w.connect(w.name(w.last()-2), dag.Custom)
	w.connect(w.name(w.last()-1), dag.Custom)
}

func (w *draft) fault() {
	f := dag.Fault{Vertex: w.name(w.IntN(len(w.Vertices))), Task: w.IntN(2)}
	f.LoseOutput = w.oneIn(2)
	if !f.LoseOutput {
		f.Fail = w.between(1, 4)
	}
	w.Faults = append(w.Faults, f)
}
