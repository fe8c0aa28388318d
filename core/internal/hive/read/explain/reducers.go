package explain

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A shuffle is everything that feeds the first operator of a reducer.
type shuffle struct {
	sinks []*operator
	bytes int64
	// unsized names the sources that show no statistics.
	unsized []string
	// guessed is set if statistics are missing, and bytes is the output of the reducer's first operator instead.
	guessed bool
	sorted  bool
}

func (s shuffle) every(test func(*operator) bool) bool {
	return len(s.sinks) > 0 && !slices.ContainsFunc(s.sinks, func(o *operator) bool { return !test(o) })
}

func (b *builder) shuffleOf(v *vertex) (s shuffle) {
	for _, l := range v.in {
		if l.kind == membership || l.kind == broadcastEdge {
			continue
		}
		sink := b.feeds[l].sink
		if sink != nil {
			s.sinks = append(s.sinks, sink)
			s.bytes = strictmath.Add(s.bytes, sink.size.bytes)
		}
		if sink == nil || !sink.size.known {
			s.unsized = append(s.unsized, l.from.name)
		}
		s.sorted = s.sorted || l.kind == simpleEdge
	}
	if len(s.unsized) > 0 && v.first != nil && v.first.size.bytes > s.bytes {
		s.bytes, s.guessed = v.first.size.bytes, true
	}
	return s
}

// addReducer infers from the sinks which rule of SetReducerParallelism Hive applied.
func (b *builder) addReducer(v *vertex) {
	out := b.planned[v]
	if v.takes(productEdge) {
		out.Manager = &dag.Manager{Type: dag.FairCartesianManager}
		b.noteInexactSizes(v, b.shuffleOf(v))
		return
	}
	if slices.ContainsFunc(v.in, inheritsAtRunTime) {
		return
	}
	s := b.shuffleOf(v)
	out.Reducer = &dag.Reducer{DataSize: new(dag.Bytes(s.bytes))}
	estimated := slices.ContainsFunc(s.sinks, func(o *operator) bool { return o.estimated })
	fixed := s.every(func(o *operator) bool { return o.fixed })
	linked := v.takes(oneToOneEdge) || slices.ContainsFunc(v.out, func(l *link) bool { return l.kind == oneToOneEdge })
	written := writtenTable(v)
	switch {
	case len(s.sinks)+len(s.unsized) == 0:
		b.assume(v, "The text shows no edge that feeds this reducer, so it is taken to get no data.")
	case !estimated && !v.takes(oneToOneEdge) && s.every(func(o *operator) bool { return o.partition == "" }):
		out.Reducer.Count = 1
		if !fixed && b.maySortBy(v, s) {
			b.assume(v, "A sort without partition columns is taken for ORDER BY, which has 1 reducer. If it is SORT BY, remove the count.")
		}
	case fixed && written.buckets > 0:
		out.Reducer.Count = written.buckets
		if written.filesEach > 1 {
			out.Reducer.Count = max(1, written.filesInAll/written.filesEach)
		}
	default:
		out.Reducer.Uniform = v.llap && s.every(func(o *operator) bool { return o.keys == o.partition })
		b.noteInexactSizes(v, s)
		if fixed && !linked {
			out.Settings = dag.Settings{settings.AutoReduce.Name: "false"}
			b.assume(v, "The plan says \"auto parallelism: false\", so the query or mapreduce.job.reduces fixed a count that the plan does not print. "+
				"The estimate is used instead.")
		} else if !estimated && written.table != "" && !written.sortsPartitions && !v.aggregatesOrJoins() {
			b.assume(v, "If %s is bucketed, its buckets fix this count. EXPLAIN EXTENDED would settle it.", written.table)
		}
		if v.llap {
			b.assume(v, "It runs in LLAP, which may raise the count to fill its executors. Set %s to their number.", settings.LLAPExecutors.Name)
		}
	}
}

// inheritsAtRunTime reports whether an edge passes on a task count that is decided only at run time.
func inheritsAtRunTime(l *link) bool {
	return l.kind == oneToOneEdge && (l.from.isMapper() || l.from.takes(productEdge))
}

// maySortBy is false where the query needs a single reducer: for a grand total, a cross join or a limit.
func (b *builder) maySortBy(v *vertex, s shuffle) bool {
	return !v.aggregatesOrJoins() && s.sorted && (b.form == formUser || s.every(func(o *operator) bool { return o.keys != "" }))
}

func (v *vertex) aggregatesOrJoins() bool {
	return v.first != nil && (v.first.kind == groupBy || v.first.kind == join)
}

// writtenTable returns the sink by which a vertex writes a table, or an empty one.
func writtenTable(v *vertex) *operator {
	for _, o := range v.all(fileSink) {
		if o.table != "" {
			return o
		}
	}
	return &operator{}
}

// noteInexactSizes records an assumption wherever the size that decides a count is not printed exactly.
func (b *builder) noteInexactSizes(v *vertex, s shuffle) {
	if len(s.unsized) > 0 {
		instead := "it counts as nothing"
		if s.guessed {
			instead = "the output size of this vertex's first operator is used instead"
		}
		b.assume(v, "The text gives no statistics for the data from %s, so %s.", paste.Few("and", s.unsized), instead)
	}
	for _, l := range v.in {
		if f := b.feeds[l]; f.rival != nil && l.kind != broadcastEdge {
			b.assume(v, "The plan does not say which sink of %s feeds this vertex. The one of %s is taken, but one of %s fits too. "+
				"The user-level EXPLAIN would settle it.", l.from.name, humanize.Size(f.sink.size.bytes), humanize.Size(f.rival.size.bytes))
		}
	}
	if v.takes(productEdge) {
		return // a product is sized by rows
	}
	// Each row may be up to a byte wider. That is mentioned only if it could change the count.
	upper := s.bytes
	for _, o := range s.sinks {
		if o.size.rounded {
			upper = strictmath.Add(upper, max(0, o.size.rows-1))
		}
	}
	if low, high := estimateOf(s.bytes), estimateOf(upper); low != high {
		b.assume(v, "This form rounds the width of a row down, so the data size is a lower bound: up to %s is possible. "+
			"EXPLAIN after set hive.explain.user=false would settle it.", humanize.Size(upper))
	}
}

// estimateOf returns the reducer count under Hive's default settings.
func estimateOf(bytes int64) int {
	n, _, _ := estimate.Estimate(bytes, nil) // which fails only on a bad setting
	return n
}
