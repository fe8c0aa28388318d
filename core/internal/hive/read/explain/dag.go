package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A builder makes the DAG of a stage.
type builder struct {
	*stage
	dag   *dag.DAG
	index map[*vertex]int
	feeds map[*link]feed
}

// DAG returns a new DAG with Hive's names, and its vertices by number. They and the inputs say
// what was assumed.
func (p Plan) DAG() *dag.DAG {
	b := builder{stage: p.stage, dag: &dag.DAG{Name: p.Stage}, index: map[*vertex]int{}, feeds: p.stage.feeds()}
	for _, v := range b.vertices {
		if !v.isUnion() {
			b.index[v] = len(b.dag.Vertices)
			b.dag.Vertices = append(b.dag.Vertices, dag.Vertex{Name: v.name})
		}
	}
	b.addInputs()
	for _, v := range b.vertices {
		if v.isReducer() {
			b.addReducer(v)
		} else if v.isUnion() {
			b.addGroup(v)
		}
	}
	b.addEdges()
	if release := b.guessRelease(); release != "" {
		b.dag.Settings = dag.Settings{settings.HiveVersion.Name: release}
	}
	return b.dag
}

func (b *builder) vertexOf(v *vertex) *dag.Vertex { return &b.dag.Vertices[b.index[v]] }

func (b *builder) assume(v *vertex, format string, args ...any) {
	out := b.vertexOf(v)
	out.Assumed = strings.TrimPrefix(out.Assumed+" "+fmt.Sprintf(format, args...), " ")
}

// addGroup leaves out a union of one vertex, which Tez has no group for.
func (b *builder) addGroup(union *vertex) {
	group := dag.Group{Name: union.name}
	for _, member := range union.members() {
		group.Members = append(group.Members, member.name)
	}
	if len(group.Members) > 1 {
		b.dag.Groups = append(b.dag.Groups, group)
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
		edge := b.edge(l)
		switch {
		case len(members) == 0:
			b.assume(l.to, "The text names no member of %s, so the edge from it is left out.", l.from.name)
		case len(fresh) < len(members):
			b.assume(l.to, "The plan has a second edge from %s, and Tez allows only one.", l.from.name)
		case len(members) > 1:
			b.dag.Edges = append(b.dag.Edges, edge)
			continue
		}
		for _, v := range fresh {
			edge.From = v.name
			b.dag.Edges = append(b.dag.Edges, edge)
		}
	}
}

// edge follows DagUtils.createEdgeProperty. The destination's manager gives a custom edge its router.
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
		// A product without records has no task, and the optimizer's 0 may only mean that it knows of none.
		edge.Movement, edge.Router, edge.Records = dag.Custom, &dag.Router{Type: dag.FairCartesianRouter}, max(1, edge.Records)
	default:
		edge.Sorted = new(false)
		b.assume(l.to, "The %s from %s is not modelled here, so an unsorted scatter-gather edge stands in.", l.kind, l.from.name)
	}
	return edge
}

// guessRelease returns the rules that the text calls for, or nothing if it could be from any Hive.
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
