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

func (v *vertex) shuffle() (s shuffle) {
	for _, l := range v.in {
		if l.kind == membership || l.kind == broadcastEdge {
			continue
		}
		if l.sink != nil {
			s.sinks = append(s.sinks, l.sink)
			s.bytes = strictmath.Add(s.bytes, l.sink.size.bytes)
		}
		if l.sink == nil || !l.sink.size.known {
			s.unsized = append(s.unsized, l.from.name)
		}
		s.sorted = s.sorted || l.kind == simpleEdge
	}
	if len(s.unsized) > 0 && v.first != nil && v.first.size.bytes > s.bytes {
		s.bytes, s.guessed = v.first.size.bytes, true
	}
	return s
}

// planReducer infers from the sinks which rule of SetReducerParallelism Hive applied.
func (st *stage) planReducer(v *vertex) {
	out, s := v.planned, v.shuffle()
	if v.hasInEdge(productEdge) {
		out.Manager = &dag.Manager{Type: dag.FairCartesianManager}
		v.noteInexactSizes(s)
		return
	}
	if slices.ContainsFunc(v.in, inheritsAtRunTime) {
		return
	}
	out.Reducer = &dag.Reducer{DataSize: new(dag.Bytes(s.bytes))}
	estimated := slices.ContainsFunc(s.sinks, func(o *operator) bool { return o.estimated })
	fixed := s.every(func(o *operator) bool { return o.fixed })
	linked := v.hasInEdge(oneToOneEdge) || slices.ContainsFunc(v.out, func(l *link) bool { return l.kind == oneToOneEdge })
	written := firstOf(slices.All(v.byKind[fileSink]), func(o *operator) bool { return o.table != "" })
	switch {
	case len(s.sinks)+len(s.unsized) == 0:
		v.assume("The text shows no edge that feeds this reducer, so it is taken to get no data.")
	case !estimated && !v.hasInEdge(oneToOneEdge) && s.every(func(o *operator) bool { return o.partition == "" }):
		out.Reducer.Count = 1
		// A grand total, a cross join and a limit need a single reducer, so those cannot be SORT BY.
		if !fixed && !v.aggregatesOrJoins() && s.sorted && (st.form == formUser || s.every(func(o *operator) bool { return o.keys != "" })) {
			v.assume("A sort without partition columns is taken for ORDER BY, which has 1 reducer. If it is SORT BY, remove the count.")
		}
	case fixed && written.buckets > 0:
		out.Reducer.Count = written.buckets
		if written.filesEach > 1 {
			out.Reducer.Count = max(1, written.filesInAll/written.filesEach)
		}
	default:
		out.Reducer.Uniform = v.llap && s.every(func(o *operator) bool { return o.keys == o.partition })
		v.noteInexactSizes(s)
		if fixed && !linked {
			out.Settings = dag.Settings{settings.AutoReduce.Name: "false"}
			v.assume("The plan says \"auto parallelism: false\", so the query or mapreduce.job.reduces fixed a count that the plan does not print. " +
				"The estimate is used instead.")
		} else if !estimated && written.table != "" && !written.sortsPartitions && !v.aggregatesOrJoins() {
			v.assume("If %s is bucketed, its buckets fix this count. EXPLAIN EXTENDED would settle it.", written.table)
		}
		if v.llap {
			v.assume("It runs in LLAP, which may raise the count to fill its executors. Set %s to their number.", settings.LLAPExecutors.Name)
		}
	}
}

// inheritsAtRunTime reports whether an edge passes on a task count that is decided only at run time.
func inheritsAtRunTime(l *link) bool {
	return l.kind == oneToOneEdge && (l.from.isMapper() || l.from.hasInEdge(productEdge))
}

func (v *vertex) aggregatesOrJoins() bool { return v.first.is(groupBy) || v.first.is(join) }

// noteInexactSizes records an assumption wherever the size that decides a count is not printed exactly.
func (v *vertex) noteInexactSizes(s shuffle) {
	if len(s.unsized) > 0 {
		instead := "it counts as nothing"
		if s.guessed {
			instead = "the output size of this vertex's first operator is used instead"
		}
		v.assume("The text gives no statistics for the data from %s, so %s.", paste.Few("and", s.unsized), instead)
	}
	for _, l := range v.in {
		if l.rival != nil && l.kind != broadcastEdge {
			v.assume("The plan does not say which sink of %s feeds this vertex. The one of %s is taken, but one of %s fits too. "+
				"The user-level EXPLAIN would settle it.", l.from.name, humanize.Size(l.sink.size.bytes), humanize.Size(l.rival.size.bytes))
		}
	}
	if v.hasInEdge(productEdge) {
		return // a product is sized by rows
	}
	// Each row may be up to a byte wider. That is mentioned only if it could change the count.
	upper := s.bytes
	for _, o := range s.sinks {
		if o.size.rounded {
			upper = strictmath.Add(upper, max(0, o.size.rows-1))
		}
	}
	low, _ := estimate.FromSize(s.bytes, nil) // which fails only on a bad setting
	if high, _ := estimate.FromSize(upper, nil); low.Count != high.Count {
		v.assume("This form rounds the width of a row down, so the data size is a lower bound: up to %s is possible. "+
			"EXPLAIN after set hive.explain.user=false would settle it.", humanize.Size(upper))
	}
}
