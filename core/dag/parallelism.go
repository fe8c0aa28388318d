package dag

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// checkParallelism follows DAG.checkAndInferOneToOneParallelism.
func (v *verifier) checkParallelism() {
	v.infer()
	estimated := v.estimated()
	undecided := func(i int) bool { return v.Nodes[i].Tasks == Unknown && !estimated[i] && !v.partial }
	v.checkOneToOne(undecided)
	for i, node := range v.Nodes {
		if undecided(i) && !v.mayStayUnknown(node, undecided) {
			v.report(diag.Errorf("unknown-parallelism", node.Path,
				"The task count of %s is unknown. Give it a parallelism.", node.Name).
				WithFix("Give "+node.Name+" 1 task", node.Path.At("parallelism"), "1").
				WithUpstream("%s has -1 tasks but does not have input initializers, "+
					"1-1 uninited sources or custom vertex manager to set it at runtime", node.Name))
		}
	}
}

// infer copies known task counts forwards over one-to-one edges.
func (v *verifier) infer() {
	var known []int
	for i, node := range v.Nodes {
		if node.Tasks != Unknown {
			known = append(known, i)
		}
	}
	for next := 0; next < len(known); next++ {
		source := v.Nodes[known[next]]
		for _, a := range source.Out {
			arc := v.Arcs[a]
			destination := &v.Nodes[arc.Destination]
			if arc.Movement == OneToOne && destination.Tasks == Unknown && destination.Reducer == nil {
				destination.Tasks, destination.InferredOver = source.Tasks, a
				known = append(known, arc.Destination)
			}
		}
	}
}

// mayStayUnknown reports whether Tez accepts a parallelism of -1 for node, to be set at run time.
func (v *verifier) mayStayUnknown(node Node, undecided func(node int) bool) bool {
	if node.Manager != nil || node.Input != "" {
		return true
	}
	// Tez intends to check one-to-one sources here, but accepts a source of any movement type.
	return slices.ContainsFunc(node.In, func(a int) bool { return undecided(v.Arcs[a].Source) })
}

// checkOneToOne compares the task counts across one-to-one edges. Counts that Hive estimates are
// checked later, by the planner.
func (v *verifier) checkOneToOne(undecided func(node int) bool) {
	for _, arc := range v.Arcs {
		source, destination := v.Nodes[arc.Source], v.Nodes[arc.Destination]
		if arc.Movement != OneToOne || destination.Tasks == Unknown || source.Tasks == destination.Tasks {
			continue
		}
		if source.Tasks != Unknown || undecided(arc.Source) {
			v.report(v.mismatch(arc).WithUpstream("1-1 Edge. Destination vertex parallelism must match source vertex. "+
				"Vertex: %s does not match vertex: %s", source.Name, destination.Name))
		}
	}
}

func (v *verifier) mismatch(arc Arc) diag.Diagnostic {
	source, destination := v.Nodes[arc.Source], v.Nodes[arc.Destination]
	if source.Tasks == Unknown {
		return diag.Errorf("one-to-one-mismatch", arc.Path,
			"One-to-one needs equal task counts. %s has %s, but %s has no count yet, and Tez never copies one backwards.",
			destination.Name, humanize.Number(destination.Tasks), source.Name).
			WithNote(source.Path, "%s is declared here.", source.Name)
	}
	d := diag.Errorf("one-to-one-mismatch", arc.Path, "One-to-one needs equal task counts. %s has %s, %s has %s.",
		source.Name, humanize.Number(source.Tasks), destination.Name, humanize.Number(destination.Tasks))
	for _, node := range []Node{source, destination} {
		if node.InferredOver < 0 {
			d = d.WithNote(node.Path.At("parallelism"), "%s has %s.", node.Name, humanize.Count(node.Tasks, "task"))
			continue
		}
		over := v.Arcs[node.InferredOver]
		d = d.WithNote(over.Path, "%s takes its %s from %s over this edge.",
			node.Name, humanize.Count(node.Tasks, "task"), v.Nodes[over.Source].Name)
	}
	if destination.InferredOver >= 0 {
		return d // two sources disagree, so no task count for the destination would fix it
	}
	return d.WithFix(fmt.Sprintf("Set %s to %s", destination.Name, humanize.Number(source.Tasks)),
		destination.Path.At("parallelism"), strconv.Itoa(source.Tasks))
}
