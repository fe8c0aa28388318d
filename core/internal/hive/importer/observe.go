package importer

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/status"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// runs lists the progress of every run in the pastes.
func (b *builder) runs() (all []candidate) {
	for _, s := range b.sources {
		for i, run := range s.runs {
			counts := make([]string, len(run.Vertices))
			for j, row := range run.Vertices {
				counts[j] = withTasks(row.Name, row.Total)
			}
			all = append(all, candidate{Plan: Plan{Label: "A run: " + few("and", counts), Line: run.Line}, source: s, run: &s.runs[i]})
		}
	}
	return all
}

// observe sets a run's counts beside the vertices. Of several runs, it takes the last that fits best.
func (b *builder) observe(chosen candidate) {
	runs := b.runs()
	if len(runs) == 0 {
		return
	}
	if chosen.run == nil {
		chosen = runs[0]
		for _, c := range runs {
			if b.misfits(c.run) <= b.misfits(chosen.run) {
				chosen = c
			}
		}
		if len(runs) > 1 {
			b.warn("several-runs", "The pastes show %s. The observed counts are those of the one at line %s of %s.",
				humanize.Count(len(runs), "run"), humanize.Number(chosen.run.Line), chosen.source.Name)
		}
	}
	chosen.source.Diagnostics = append(chosen.source.Diagnostics, chosen.run.Problems()...)
	var strangers, disputed []string
	for _, row := range chosen.run.Vertices {
		v := b.vertex(row.Name)
		switch {
		case v == nil && b.Kind == KindExplain:
			strangers = append(strangers, row.Name)
			continue
		case v == nil:
			v = b.copyRow(row)
		}
		if row.Total < 0 {
			continue
		}
		if v.Observed == nil {
			v.Observed = new(row.Total)
		} else if *v.Observed != row.Total {
			disputed = append(disputed, row.Name)
		}
	}
	if len(strangers) > 0 {
		b.warn("other-query", "The progress shows %s, which the plan lacks. If they are of different queries, the observed counts mean nothing.",
			few("and", strangers))
	}
	if len(disputed) > 0 {
		b.warn("other-run", "The progress and the log give different counts for %s, so they may be of different runs. The log's are kept.", few("and", disputed))
	}
	if slices.ContainsFunc(chosen.run.Vertices, func(row status.Vertex) bool { return row.LLAP }) {
		b.warn("llap", "The run was under LLAP, where the executors set the slots and the fewest reducers. "+
			"Give their number as the cluster's slots, and as biplane.hive.llap.executors.")
	}
}

// copyRow adds a vertex of which only the run tells. It has no edges, since the table shows none.
func (b *builder) copyRow(row status.Vertex) *dag.Vertex {
	v := dag.Vertex{Name: row.Name, Parallelism: new(row.Total), Assumed: "The count is copied from the run. The query's EXPLAIN would let it be worked out."}
	if row.Total < 0 {
		v.Parallelism, v.Assumed = new(1), "The run had not decided this count yet, so 1 stands in for it."
	}
	if b.dag.Vertices = append(b.dag.Vertices, v); strings.HasPrefix(v.Name, "Map ") {
		b.Scans = append(b.Scans, Scan{Vertex: v.Name, identity: v.Name})
	}
	return &b.dag.Vertices[len(b.dag.Vertices)-1]
}

// misfits counts the vertices that only one of the run and the job has, or to which a log gave another count.
func (b *builder) misfits(run *status.Table) int {
	totals := make(map[string]int, len(run.Vertices))
	for _, row := range run.Vertices {
		totals[row.Name] = row.Total
	}
	misfits := len(run.Vertices) + len(b.dag.Vertices)
	for _, v := range b.dag.Vertices {
		if total, shown := totals[v.Name]; shown && (v.Observed == nil || *v.Observed == total) {
			misfits -= 2
		} else if shown {
			misfits--
		}
	}
	return misfits
}
