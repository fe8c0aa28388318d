package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
)

// A builder derives the facts of a stage.
type builder struct {
	*stage
	run     *facts.Run
	planned map[*vertex]*dag.Vertex
	feeds   map[*link]feed
}

// toRun returns the stage's facts, with its vertices in the order of their numbers.
func (s *stage) toRun() (*facts.Run, []*facts.Table) {
	run := &facts.Run{Source: facts.At(s.line), Name: s.name, Title: cmp.Or(s.name, "A stage"), Form: s.form, Query: s.query}
	b := builder{stage: s, run: run, planned: map[*vertex]*dag.Vertex{}, feeds: s.feeds()}
	for _, v := range s.vertices {
		if !v.isUnion() {
			out := facts.NewVertex(v.name, v.line)
			out.Planned.Name, out.LLAP = v.name, v.llap
			b.planned[v] = &out.Planned
			run.Vertices = append(run.Vertices, out)
		}
	}
	tables := b.addScans()
	for _, v := range s.vertices {
		if v.isReducer() {
			b.addReducer(v)
		} else if v.isUnion() {
			b.addUnion(v)
		}
	}
	b.addEdges()
	run.HiveVersion = b.guessRelease()
	return run, tables
}

func (b *builder) assume(v *vertex, format string, args ...any) {
	out := b.planned[v]
	out.Assumed = strings.TrimPrefix(out.Assumed+" "+fmt.Sprintf(format, args...), " ")
}

// addUnion leaves out a union of one vertex, for which Tez has no vertex group.
func (b *builder) addUnion(union *vertex) {
	group := dag.Group{Name: union.name}
	for _, member := range union.members() {
		group.Members = append(group.Members, member.name)
	}
	if len(group.Members) > 1 {
		b.run.Unions = append(b.run.Unions, group)
	}
}

func (b *builder) addEdges() {
	joined := map[[2]*vertex]bool{}
	for _, l := range b.links {
		if l.kind == membership || l.to.isUnion() {
			continue
		}
		members := l.from.members()
		fresh := slices.DeleteFunc(slices.Clone(members), func(v *vertex) bool { return joined[[2]*vertex{v, l.to}] })
		for _, v := range fresh {
			joined[[2]*vertex{v, l.to}] = true
		}
		edge := facts.Edge{Source: facts.At(l.line), Edge: b.edge(l)}
		switch {
		case len(members) == 0:
			b.assume(l.to, "The text names no member of %s, so the edge from it is left out.", l.from.name)
		case len(fresh) < len(members):
			b.assume(l.to, "The plan has a second edge from %s, and Tez allows only one.", l.from.name)
		case len(members) > 1:
			b.run.Edges = append(b.run.Edges, &edge)
			continue
		}
		for _, v := range fresh {
			edge.From = v.name
			b.run.Edges = append(b.run.Edges, new(edge))
		}
	}
}

// edge follows DagUtils.createEdgeProperty. A custom edge gets its edge manager from the destination's vertex manager.
func (b *builder) edge(l *link) dag.Edge {
	edge := dag.Edge{From: l.from.name, To: l.to.name, Movement: dag.ScatterGather}
	if sink := b.feeds[l].sink; sink != nil {
		edge.Bytes, edge.Records = dag.Bytes(sink.size.bytes), sink.size.rows
	}
	switch {
	case l.kind == simpleEdge:
	case l.kind == customSimpleEdge:
		edge.Sorted = new(false)
	case l.kind == broadcastEdge:
		edge.Movement = dag.Broadcast
	case l.kind == oneToOneEdge:
		edge.Movement = dag.OneToOne
	case l.kind == customEdge && l.to.isMapper():
		edge.Movement, edge.Router = dag.Custom, &dag.Router{Type: dag.BucketRouter}
	case l.kind == productEdge && l.to.isReducer():
		// A product without records has no tasks, and the optimizer's 0 may only mean that it has no statistics.
		edge.Movement, edge.Router = dag.Custom, &dag.Router{Type: dag.FairCartesianRouter}
		edge.Records = max(1, edge.Records)
	default:
		edge.Sorted = new(false)
		b.assume(l.to, "The %s from %s is not modelled here, so an unsorted scatter-gather edge is used instead.", l.kind, l.from.name)
	}
	return edge
}

// guessRelease returns the Hive version that the text implies, or "" if it could be from any.
func (b *builder) guessRelease() string {
	// After 2.1, a shuffle without keys is a CUSTOM_SIMPLE_EDGE.
	keyless := func(l *link) bool {
		sink := b.feeds[l].sink
		return l.kind == simpleEdge && sink != nil && sink.source != nil && sink.source.kind == groupBy &&
			sink.source.keys == "" && sink.keys == "" && sink.partition == "" && l.to.first != nil && l.to.first.kind == groupBy
	}
	if b.release == "" && slices.ContainsFunc(b.links, keyless) {
		return "2.1"
	}
	return b.release
}
