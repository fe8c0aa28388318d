package processor

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/record"
)

// advise warns if a vertex begins with an aggregate or a join, but its in-edges do not bring equal
// keys to one task. Tez runs such a DAG without complaint, and the result is wrong.
func (p *Program) advise(i int) {
	node, v := p.plan.Graph.Nodes[i], p.vertices[i]
	if planned := p.plan.Vertices[i]; len(node.Operators) == 0 || planned.Parallelism == 1 && !planned.Dynamic {
		return
	}
	op := node.Operators[0]
	join := op.HashJoin
	if join == nil {
		join = op.MergeJoin
	}
	// Each sound key must also agree with the first, for the edges to send a group the same way.
	var first []string
	ranged := false
	for _, in := range v.inputs {
		if len(in.feeds) == 0 {
			continue
		}
		arc := p.plan.Graph.Arcs[node.In[in.feeds[0]]]
		if arc.Movement != dag.ScatterGather || arc.Partition != nil && arc.Partition.Script != "" {
			continue
		}
		key := p.edges[node.In[in.feeds[0]]].key.Columns(in.schema)
		byRange := p.edges[node.In[in.feeds[0]]].byRange
		switch {
		case op.Aggregate != nil && !op.Aggregate.Combiner && !in.side:
			if len(key) == 0 || slices.ContainsFunc(key, func(column string) bool { return !slices.Contains(op.Aggregate.By, column) }) {
				p.scattered(arc, node, op.Aggregate.By, "so a group may come out once from each")
			} else if ranged = ranged || byRange; first == nil {
				first = key
			} else if ranged {
				p.ownRanges(arc, node)
			} else if !slices.Equal(key, first) {
				p.scattered(arc, node, first, "so a group may come out once from each")
			}
		case join != nil && p.shuffles(node, v.inputs[v.operators[0].side]) && (!in.side || in.name == join.With):
			ours, theirs := record.JoinColumns(join.On)
			if in.side {
				ours = theirs
			}
			switch {
			case len(key) == 0 || len(key) > len(ours) || !slices.Equal(key, ours[:len(key)]):
				p.scattered(arc, node, ours, "so some matches may never meet")
			case byRange:
				p.ownRanges(arc, node)
			case first == nil:
				first = key
			case len(key) != len(first):
				p.scattered(arc, node, ours[:len(first)], "so some matches may never meet")
			}
		}
	}
}

func (p *Program) ownRanges(arc dag.Arc, node dag.Node) {
	p.Warnings = append(p.Warnings, diag.Warningf("scattered-key", arc.Path.At("partition"),
		"Each edge finds its own ranges, so the edges into %s may send one key to different tasks. Partition them all by hash.", node.Name))
}

func (p *Program) shuffles(node dag.Node, in input) bool {
	return len(in.feeds) > 0 && p.plan.Graph.Arcs[node.In[in.feeds[0]]].Movement == dag.ScatterGather
}

func (p *Program) scattered(arc dag.Arc, node dag.Node, columns []string, consequence string) {
	cure := "Give " + node.Name + " one task."
	if len(columns) > 0 {
		cure = `Give the edge "key: [` + strings.Join(columns, ", ") + `]".`
	}
	p.Warnings = append(p.Warnings, diag.Warningf("scattered-key", arc.Path,
		"This edge may send records that belong together to different tasks of %s, %s. %s", node.Name, consequence, cure))
}
