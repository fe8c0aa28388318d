package tune

import (
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/processor"
)

const (
	codeBroadcast = "large-broadcast"
	codeHotKey    = "hot-key"

	// A broadcast is large if each task holds largeCopy bytes, or all together fetch largeCopies.
	largeCopy, largeCopies = 256 << 20, 100 << 30
	// minHotRecords is the fewest records of one key for which skew is reported.
	minHotRecords = 20
)

// bytesOn returns what all source tasks write to an arc, by the sizes in the file.
func (a *adviser) bytesOn(arc int) int64 {
	source := a.Graph.Arcs[arc].Source
	tasks := max(1, a.Vertices[source].ExpectedTasks())
	own, _ := a.Output(source)
	shared, _ := a.WrittenBy(arc, tasks)
	return strictmath.Mul(cmp.Or(own, shared), int64(tasks))
}

// edges returns the arcs of each edge with this movement. An edge from a vertex group has several.
func (a *adviser) edges(movement dag.Movement) (edges [][]int) {
	for n, arc := range a.Graph.Arcs {
		if arc.Movement != movement {
			continue
		}
		if n == 0 || a.Graph.Arcs[n-1].Path != arc.Path {
			edges = append(edges, nil)
		}
		edges[len(edges)-1] = append(edges[len(edges)-1], n)
	}
	return edges
}

func (a *adviser) broadcasts() {
	for _, arcs := range a.edges(dag.Broadcast) {
		var size int64
		for _, arc := range arcs {
			size = strictmath.Add(size, a.bytesOn(arc))
		}
		e := a.Edges[arcs[0]]
		tasks := a.Vertices[a.Graph.Arcs[arcs[0]].Destination].ExpectedTasks()
		total := strictmath.Mul(size, int64(max(1, tasks)))
		if a.Records || size < largeCopy && total < largeCopies {
			continue
		}
		d := diag.Warningf(codeBroadcast, e.Path, "Every task of %s fetches all %s that %s broadcasts, and a map join holds it in memory.",
			e.To, humanize.Size(size), cmp.Or(e.Group, e.From))
		if tasks > 1 {
			d.Message += " Its " + humanize.Count(tasks, "task") + " move up to " + humanize.Size(total) + " in all."
		}
		d.Message += " Filter the small side or drop columns from it, or shuffle both sides: in Hive, set " +
			"hive.auto.convert.join.noconditionaltask.size below its size."
		a.add(edgeName(e), d)
	}
}

// NeedsRun reports whether Review can use a run of the DAG's records, to look for hot keys.
func NeedsRun(g *dag.Graph) bool {
	return slices.ContainsFunc(g.Arcs, func(arc dag.Arc) bool { return arc.Movement == dag.ScatterGather && len(arc.Key) > 0 })
}

// hotKeys looks for a key that alone has over 1.5 times a task's even share of the records.
func (a *adviser) hotKeys(records *processor.Execution) {
	if records == nil {
		return
	}
	for _, arcs := range a.edges(dag.ScatterGather) {
		e, top := a.Edges[arcs[0]], records.MostFrequentKey(arcs[0])
		tasks := a.Vertices[a.Graph.Arcs[arcs[0]].Destination].Parallelism
		if top.Records < minHotRecords || 2*int64(top.Records)*int64(tasks) <= 3*int64(top.Total) {
			continue
		}
		a.add(edgeName(e), diag.Warningf(codeHotKey, e.Path.At("key"),
			"The key %s has %s of the %s on this edge, or %s, where an even share for each of the %s of %s is %s. "+
				"Equal keys go to one task, so more tasks will not split it. Combine its records before the shuffle, add a second column to the key, "+
				"or filter it out if it is a placeholder.",
			top.Key, humanize.Number(top.Records), humanize.Count(top.Total, "record"), percent(top.Records, top.Total),
			humanize.Count(tasks, "task"), e.To, humanize.Number(strictmath.CeilDiv(top.Total, tasks))))
	}
}
