package tune

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/arith"
	"github.com/biplane-dag/biplane/core/internal/plan"
	"github.com/biplane-dag/biplane/core/internal/say"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A Role says where a vertex's task count comes from.
type Role string

// The roles.
const (
	Mapper  Role = "mapper"  // it reads an input
	Reducer Role = "reducer" // Hive counts its tasks
	Other   Role = "other"
)

// Choices lists the values that a Role may have.
func (Role) Choices() []string { return []string{string(Mapper), string(Reducer), string(Other)} }

// A vertex is one vertex of one plan.
type vertex struct {
	*plan.Vertex
	plan  *plan.Plan
	index int
}

func vertexOf(p *plan.Plan, i int) vertex { return vertex{&p.Vertices[i], p, i} }

func (v vertex) node() dag.Node { return v.plan.Graph.Nodes[v.index] }

func (v vertex) role() Role {
	switch {
	case v.Input != nil:
		return Mapper
	case v.node().Reducer != nil:
		return Reducer
	}
	return Other
}

// tasks words a count of the vertex's tasks, which may be a range: "14–16 mappers".
func (v vertex) tasks(count string) string {
	noun := string(v.role())
	if v.role() == Other {
		noun = "task"
	}
	if count != "1" {
		noun += "s"
	}
	return count + " " + noun
}

// sources returns the vertices that feed v by one kind of edge.
func (v vertex) sources(movement dag.Movement) (sources []vertex) {
	for _, a := range v.node().In {
		if arc := v.plan.Graph.Arcs[a]; arc.Movement == movement {
			sources = append(sources, vertexOf(v.plan, arc.Source))
		}
	}
	return sources
}

// origin returns the vertex whose count v copies over one-to-one edges, or else v.
func (v vertex) origin() vertex {
	for v.role() == Other {
		partners := v.sources(dag.OneToOne)
		if len(partners) == 0 || v.Descriptor.Type != dag.InputReadyManager {
			break
		}
		v = partners[0]
	}
	return v
}

// fixed reports whether the query itself gives a reducer its count.
func (v vertex) fixed() bool { return v.role() == Reducer && v.node().Reducer.Count > 0 }

// data is the size that the vertex's count is worked out from.
func (v vertex) data() int64 {
	switch {
	case v.Input != nil:
		return v.Input.Bytes
	case v.role() == Reducer && !v.fixed():
		return int64(*v.node().Reducer.DataSize)
	}
	return v.shuffled()
}

// shuffled is what the scatter-gather sources write in all, as far as the file says.
func (v vertex) shuffled() (total int64) {
	for _, s := range v.sources(dag.ScatterGather) {
		each, _ := v.plan.Output(s.index)
		total = arith.Add(total, arith.Mul(each, int64(max(0, s.planned()))))
	}
	return total
}

// planned is the count that the plan expects v to end with.
func (v vertex) planned() int {
	if v.Forecast != nil {
		return v.Forecast.Parallelism
	}
	return v.Parallelism
}

// merges reports whether ShuffleVertexManager may merge the vertex's tasks during the run.
func (v vertex) merges() bool {
	return v.Dynamic && v.Parallelism > 0 && v.Descriptor.Type == dag.ShuffleManager
}

// open reports whether the merging hangs on sizes that the file does not give.
func (v vertex) open() bool {
	return v.merges() && (v.Forecast == nil ||
		slices.ContainsFunc(v.sources(dag.ScatterGather), func(s vertex) bool { return s.node().OutputBytes == 0 }))
}

// ends returns the counts that merging can end at, ascending. ShuffleVertexManager gives each task
// the same whole number of partitions, as many as leave it its floor.
func (v vertex) ends() (ends []int) {
	start := int64(v.Parallelism)
	floor := int64(max(1, settings.NewReader(v.Settings).Int(settings.ShuffleMinTasks)))
	for each := max(1, start/floor); each > 0; {
		tasks := (start + each - 1) / each
		ends = append(ends, int(tasks))
		each = (start+tasks-1)/tasks - 1 // the most partitions that give more tasks
	}
	return ends
}

// sayEnds tells what merging can make of the vertex.
func (v vertex) sayEnds() string {
	const mostListed = 10
	var counts []string
	for _, n := range v.ends() {
		counts = append(counts, say.Number(n))
	}
	if len(counts) > mostListed {
		counts = slices.Concat(counts[:2], []string{"…"}, counts[len(counts)-mostListed/2:])
	}
	from := "From a start of " + say.Number(v.Parallelism) + ", auto-parallelism"
	if estimate, ok := v.Why.Lookup("estimate"); ok {
		from = "From an estimate of " + say.Number(estimate) + ", auto-reduce"
	}
	return from + " reaches only " + say.List("or", counts...) + ": " + v.Name + " starts with " + say.Count(v.Parallelism, "task") +
		", and Tez merges them by a whole factor."
}
