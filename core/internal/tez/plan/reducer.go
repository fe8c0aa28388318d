package plan

import (
	"maps"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// countReducers does the work of Hive's compiler, which runs before Tez sees the DAG. The result
// is indexed by vertex, with nil for a vertex that is not a reducer.
func (p *Plan) countReducers() []*estimate.Reducers {
	counts := make([]*estimate.Reducers, len(p.Graph.Nodes))
	for i, node := range p.Graph.Nodes {
		if node.Reducer == nil {
			continue
		}
		count, err := estimate.NewReducers(node.Name, *node.Reducer, p.settingsOf(i))
		if err != nil {
			p.report(p.Blame(i, err, "bad-reducer")...)
			return counts
		}
		counts[i] = count
	}
	done := make([]bool, len(counts))
	for i, count := range counts {
		if count == nil || done[i] {
			continue
		}
		if linked := p.linkedReducers(i, done); len(linked) > 1 {
			link(counts, linked)
		} else if err := count.Adjust(slices.ContainsFunc(p.Graph.Nodes[i].In, p.isSimpleEdge)); err != nil {
			p.report(p.Blame(i, err, "bad-reducer")...)
			return counts
		}
	}
	return counts
}

func link(counts []*estimate.Reducers, linked []int) {
	largest := 0
	for _, i := range linked {
		largest = max(largest, counts[i].Tasks)
	}
	for _, i := range linked {
		counts[i].Link(largest)
	}
}

// isSimpleEdge reports whether an edge is what Hive calls a SIMPLE_EDGE.
func (p *Plan) isSimpleEdge(edge int) bool {
	arc := p.Graph.Arcs[edge]
	return arc.Movement == dag.ScatterGather && arc.IsSorted()
}

// linkedReducers returns a reducer and all that one-to-one edges connect it to, and marks them as seen.
func (p *Plan) linkedReducers(first int, seen []bool) []int {
	linked := []int{first}
	seen[first] = true
	for next := 0; next < len(linked); next++ {
		node := p.Graph.Nodes[linked[next]]
		for _, a := range slices.Concat(node.In, node.Out) {
			arc := p.Graph.Arcs[a]
			for _, end := range []int{arc.Source, arc.Destination} {
				if arc.Movement == dag.OneToOne && p.Graph.Nodes[end].Reducer != nil && !seen[end] {
					linked = append(linked, end)
					seen[end] = true
				}
			}
		}
	}
	return linked
}

// submitReducer gives a reducer its count, and its manager the settings that Hive passes.
func (p *Plan) submitReducer(i int) {
	v, count := &p.Vertices[i], p.reducers[i]
	if count == nil {
		return
	}
	v.Reducers, v.Submitted, v.Why = count, count.Tasks, count.Why
	if !count.AutoReduces() {
		return
	}
	v.Settings = maps.Clone(v.Settings) // not nil, since it turns auto-reduce on
	for _, key := range count.Dropped {
		if value, set := v.Settings[key.Name]; set && value != count.Passed[key.Name] {
			ignored := diag.Refuse(CodeIdleSetting, "%s has no effect on %s: with auto-reduce on, Hive replaces the vertex manager's settings. %s",
				key.Name, v.Name, estimate.Instead(key))
			for _, d := range p.Blame(i, key.Blame(ignored), "") {
				d.Severity = diag.SeverityWarning
				p.report(d)
			}
		}
		delete(v.Settings, key.Name)
	}
	maps.Copy(v.Settings, count.Passed)
}

// checkOneToOne makes the check on task counts that dag.Verify cannot make without Hive's estimates.
func (p *Plan) checkOneToOne(i int) {
	v := p.Vertices[i]
	for _, a := range p.Graph.Nodes[i].In {
		arc := p.Graph.Arcs[a]
		source := p.Vertices[arc.Source]
		if arc.Movement != dag.OneToOne || v.Submitted == dag.Unknown || source.Submitted == v.Submitted {
			continue
		}
		has := "no count yet"
		if source.Submitted != dag.Unknown {
			has = humanize.Number(source.Submitted)
		}
		p.report(diag.Errorf("one-to-one-mismatch", arc.Path,
			"One-to-one needs equal task counts. After Hive's estimates, %s has %s and %s has %s.", source.Name, has, v.Name, humanize.Number(v.Submitted)).
			WithUpstream("1-1 Edge. Destination vertex parallelism must match source vertex. Vertex: %s does not match vertex: %s", source.Name, v.Name))
	}
}
