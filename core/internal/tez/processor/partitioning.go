package processor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/record"
)

// checkPartitioning warns if a vertex starts with an aggregate or a join, but its in-edges do not
// send equal keys to the same task. Tez runs such a DAG without an error, and the result is wrong.
func (p *Program) checkPartitioning(i int) {
	node, v := p.plan.Graph.Nodes[i], p.vertices[i]
	if planned := p.plan.Vertices[i]; len(node.Operators) == 0 || planned.Parallelism == 1 && !planned.Dynamic {
		return
	}
	op := node.Operators[0]
	join := cmp.Or(op.HashJoin, op.MergeJoin)
	// Each edge must also partition like the first, or one key goes to different tasks.
	var first []string
	ranged := false
	for _, in := range v.inputs {
		if len(in.feeds) == 0 {
			continue
		}
		a := node.In[in.feeds[0]]
		arc := p.plan.Graph.Arcs[a]
		if arc.Movement != dag.ScatterGather || arc.Partition != nil && arc.Partition.Script != "" {
			continue
		}
		key, byRange := p.edges[a].key.Columns(in.schema), p.edges[a].byRange
		switch {
		case op.Aggregate != nil && !op.Aggregate.Combiner && !in.side:
			const consequence = "so one group may appear in the output of several tasks"
			if len(key) == 0 || slices.ContainsFunc(key, func(column string) bool { return !slices.Contains(op.Aggregate.By, column) }) {
				p.warnScatteredKey(arc, node, op.Aggregate.By, consequence)
				continue
			}
			ranged = ranged || byRange
			switch {
			case first == nil:
				first = key
			case ranged:
				p.warnSeparateRanges(arc, node)
			case !slices.Equal(key, first):
				p.warnScatteredKey(arc, node, first, consequence)
			}
		case join != nil && p.shuffles(node, v.inputs[v.operators[0].side]) && (!in.side || in.name == join.With):
			ours, theirs := record.JoinColumns(join.On)
			if in.side {
				ours = theirs
			}
			switch {
			case len(key) == 0 || len(key) > len(ours) || !slices.Equal(key, ours[:len(key)]):
				p.warnScatteredKey(arc, node, ours, "so the join may miss some matches")
			case byRange:
				p.warnSeparateRanges(arc, node)
			case first == nil:
				first = key
			case len(key) != len(first):
				p.warnScatteredKey(arc, node, ours[:len(first)], "so the join may miss some matches")
			}
		}
	}
}

func (p *Program) warnSeparateRanges(arc dag.Arc, node dag.Node) {
	p.Warnings = append(p.Warnings, diag.Warningf("scattered-key", arc.Path.At("partition"),
		"Each edge chooses its own ranges, so the edges into %s may send one key to different tasks. Partition them all by hash.", node.Name))
}

func (p *Program) shuffles(node dag.Node, in input) bool {
	return len(in.feeds) > 0 && p.plan.Graph.Arcs[node.In[in.feeds[0]]].Movement == dag.ScatterGather
}

func (p *Program) warnScatteredKey(arc dag.Arc, node dag.Node, columns []string, consequence string) {
	fix := "Give " + node.Name + " one task."
	if len(columns) > 0 {
		fix = `Give the edge "key: [` + strings.Join(columns, ", ") + `]".`
	}
	p.Warnings = append(p.Warnings, diag.Warningf("scattered-key", arc.Path,
		"This edge may send records that belong together to different tasks of %s, %s. %s", node.Name, consequence, fix))
}
