package importer

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// applyProgress copies a run's task counts to the vertices, as observed counts.
func (b *builder) applyProgress() {
	run, candidates := b.bestMatch(facts.RankProgress, b.progressScore)
	if run == nil {
		return
	}
	if candidates > 1 {
		b.warn("several-runs", "The pastes show %s. The observed counts are those of the one at line %s of %s.",
			humanize.Count(candidates, "run"), humanize.Number(run.Line), run.Paste)
	}
	p := b.pastes[run.Paste]
	p.Diagnostics = append(p.Diagnostics, run.Warnings...)
	var unplanned, conflicting []string
	for _, row := range run.Vertices {
		v := b.vertex(row.Name)
		if v == nil && b.rank() == facts.RankPlan {
			unplanned = append(unplanned, row.Name)
			continue
		} else if v == nil {
			v = b.copyRow(row)
		}
		switch {
		case row.Tasks == unknown:
		case v.Observed == nil:
			v.Observed = new(row.Tasks)
		case *v.Observed != row.Tasks:
			conflicting = append(conflicting, row.Name)
		}
	}
	if len(unplanned) > 0 {
		b.warn("other-query", "The progress shows %s, which the plan lacks. If they are of different queries, the observed counts mean nothing.",
			paste.Few("and", unplanned))
	}
	if len(conflicting) > 0 {
		b.warn("other-run", "The progress and the log give different counts for %s, so they may be of different runs. The log's are kept.", paste.Few("and", conflicting))
	}
	if slices.ContainsFunc(run.Vertices, func(row *facts.Vertex) bool { return row.LLAP }) {
		b.warn("llap", "The run was under LLAP, where the executors set the slots and the minimum number of reducers. "+
			"Give their number as the cluster's slots, and as biplane.hive.llap.executors.")
	}
}

// copyRow adds a vertex that only the progress table has. It gets no edges, since the table shows none.
func (b *builder) copyRow(row *facts.Vertex) *dag.Vertex {
	v := dag.Vertex{Name: row.Name, Parallelism: new(row.Tasks), Assumed: "The count is copied from the run. The query's EXPLAIN would let Biplane compute it."}
	if row.Tasks == unknown {
		v.Parallelism, v.Assumed = new(1), "The run had not decided this count yet, so 1 is assumed."
	}
	b.dag.Vertices = append(b.dag.Vertices, v)
	if facts.IsMapper(v.Name) {
		b.Scans = append(b.Scans, Scan{Vertex: v.Name, identity: v.Name})
	}
	return &b.dag.Vertices[len(b.dag.Vertices)-1]
}

// progressScore is higher the more vertices a run shares with the DAG, and lower for each vertex that
// only the run has, or to which a log gave another count.
func (b *builder) progressScore(run *facts.Run) (score int) {
	tasks := make(map[string]int, len(run.Vertices))
	for _, row := range run.Vertices {
		tasks[row.Name] = row.Tasks
	}
	for _, v := range b.dag.Vertices {
		if n, shown := tasks[v.Name]; shown && (v.Observed == nil || *v.Observed == n) {
			score += 2
		} else if shown {
			score++
		}
	}
	return score - len(run.Vertices)
}
