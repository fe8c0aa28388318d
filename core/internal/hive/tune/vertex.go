package tune

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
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
	total, _ := v.shuffled()
	return total
}

// shuffled is what the scatter-gather sources write in all, and whether the file says so of each.
func (v vertex) shuffled() (total int64, known bool) {
	known = true
	for _, a := range v.node().In {
		if arc := v.plan.Graph.Arcs[a]; arc.Movement == dag.ScatterGather {
			each, _ := v.plan.Written(a)
			total = strictmath.Add(total, strictmath.Mul(each, int64(max(0, vertexOf(v.plan, arc.Source).planned()))))
			known = known && each > 0
		}
	}
	return total, known
}

// unmeasured reports whether the sizes of a reducer's in-edges are just its dataSize over again, as
// in a file made from EXPLAIN. They then say nothing of what will really arrive.
func (v vertex) unmeasured() bool {
	var total int64
	seen := map[*dag.Edge]bool{} // a group's edge has an arc for each member
	for _, a := range v.node().In {
		arc := v.plan.Graph.Arcs[a]
		if arc.Movement != dag.ScatterGather || seen[arc.Edge] {
			continue
		}
		if v.plan.Graph.Nodes[arc.Source].OutputBytes > 0 {
			return false
		}
		total, seen[arc.Edge] = strictmath.Add(total, int64(arc.Bytes)), true
	}
	return v.role() == Reducer && total > 0 && total == v.data()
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
	_, known := v.shuffled()
	return v.merges() && (v.Forecast == nil || !known || v.unmeasured())
}

// ends returns the counts that merging can end at, ascending. ShuffleVertexManager gives each task
// the same whole number of partitions, start ÷ aim, and its aim is at least the floor.
func (v vertex) ends() (ends []int) {
	start := int64(v.Parallelism)
	floor := int64(max(1, settings.NewReader(v.Settings).Int(settings.ShuffleMinTasks)))
	for aim := min(floor, start); aim <= start; {
		each := start / aim
		ends = append(ends, int(strictmath.CeilDiv(start, each)))
		aim = start/each + 1 // the next that gives a task fewer partitions
	}
	return slices.Compact(ends)
}

// sayEnds tells what merging can make of the vertex.
func (v vertex) sayEnds() string {
	const mostListed = 10
	var counts []string
	for _, n := range v.ends() {
		counts = append(counts, humanize.Number(n))
	}
	if len(counts) > mostListed {
		counts = slices.Concat(counts[:2], []string{"…"}, counts[len(counts)-mostListed/2:])
	}
	from := "From a start of " + humanize.Number(v.Parallelism) + ", auto-parallelism"
	if estimate, ok := v.Why.Lookup("estimate"); ok {
		from = "From an estimate of " + humanize.Number(estimate) + ", auto-reduce"
	}
	return from + " reaches only " + humanize.List("or", counts...) + ": " + v.Name + " starts with " + humanize.Count(v.Parallelism, "task") +
		", and Tez merges them by a whole factor."
}
