package advice

import (
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

const (
	codeSaturated    = "saturated-statistics"
	codeDoubled      = "doubled-estimate"
	codeNeverShrinks = "never-shrinks"
	codeBucketJoin   = "auto-reduce-bucket-join"

	// saturated is well below 2⁶³ − 1, since the operators after an overflow scale it down again.
	saturated = 1 << 56
)

func (a *adviser) statistics() {
	for _, v := range a.Vertices {
		if size, _ := v.Why.Lookup("dataSize"); size >= saturated {
			a.give(v.Name, diag.Warningf(codeSaturated, v.Path.At("reducer"),
				"The optimizer expects %s to reach %s. That is no real size: its arithmetic stops at 8 EiB, and runs up to it when joins lack column statistics. "+
					"So the %s say nothing about the data. Run ANALYZE TABLE … COMPUTE STATISTICS FOR COLUMNS on the query's tables, or fix the count with %s.",
				humanize.Size(size), v.Name, humanize.Count(v.Parallelism, "reducer"), settings.JobReduces.Name))
		}
	}
}

// autoReduce looks for vertices that were meant to shrink during the run, and cannot.
func (a *adviser) autoReduce() {
	for i := range a.Vertices {
		v := &a.Vertices[i]
		switch _, widened := v.Why.Lookup("ceiling"); {
		case v.Parallelism < 2:
		case merges(v):
			a.heldUp(i, v)
		case widened:
			a.leftFixed(i, v)
		case last(v.Why, "parallelism").Upstream == "ReduceSinkJoinDeDuplication" && settings.NewReader(v.Settings).Bool(settings.AutoReduce):
			if _, estimated := v.Why.Lookup("dataSize"); estimated {
				a.give(v.Name, diag.Warningf(codeNeverShrinks, v.Path, "Auto-reduce is on, but %s never shrinks. %s To get fewer, raise %s.",
					v.Name, last(v.Why, "parallelism").Text, settings.BytesPerReducer.Name))
			}
		}
	}
}

func merges(v *plan.Vertex) bool { return v.Dynamic && v.Descriptor.Type == dag.ShuffleManager }

// leftFixed advises on a reducer that Hive has widened for auto-reduce, but not handed to it.
func (a *adviser) leftFixed(i int, v *plan.Vertex) {
	estimate, _ := v.Why.Lookup("estimate")
	floor, _ := v.Why.Lookup("floor")
	ceiling, _ := v.Why.Lookup("ceiling")
	if int64(v.Parallelism) == estimate && settings.NewReader(v.Settings).Float(settings.MaxPartitionFactor) <= 1 {
		return // it starts no higher than it would without auto-reduce
	}
	reason := last(v.Why, "parallelism")
	d := diag.Warningf(codeNeverShrinks, v.Path, "Auto-reduce is on, but %s never shrinks. %s", v.Name, strings.TrimPrefix(reason.Text, "But "))
	if reason.Upstream == "GenTezUtils.createReduceWork" && floor < ceiling && int64(v.Parallelism) > estimate {
		d = diag.Warningf(codeDoubled, v.Path, "Because auto-reduce is on, %s runs %s where the estimate was %s. %s",
			v.Name, humanize.Count(v.Parallelism, "task"), humanize.Number(estimate), reason.Text)
	}
	switch {
	case int64(v.Parallelism) == ceiling && ceiling > estimate:
		d.Message += " With " + settings.MaxPartitionFactor.Name + " at 1, reducers start at their estimates."
		d = a.withSetting(d, i, settings.MaxPartitionFactor, "1")
	case reason.Setting != "":
		d.Message += " To get fewer, lower " + reason.Setting + "."
	default:
		d.Message += " To get fewer, raise " + settings.BytesPerReducer.Name + " or lower " + settings.MaxReducers.Name + "."
	}
	a.give(v.Name, d)
}

// heldUp advises on a vertex whose manager would keep its count even if the sources wrote nothing.
func (a *adviser) heldUp(i int, v *plan.Vertex) {
	tasks, steps, err := dryrun.Merge(v.Parallelism, 0, v.Settings)
	if err != nil || tasks < v.Parallelism {
		return
	}
	d := diag.Warningf(codeNeverShrinks, v.Path, "%s never shrinks from its %s, however little arrives.", v.Name, humanize.Count(v.Parallelism, "task"))
	if early := last(steps, "no-reports"); early.Text != "" {
		d.Message += " " + early.Text + " Raise " + settings.ShuffleMaxFraction.Name + "."
		a.give(v.Name, a.withSetting(d, i, settings.ShuffleMaxFraction, "0.75"))
		return
	}
	key := settings.ShuffleMinTasks
	if _, byHive := v.Why.Lookup("taskSize"); byHive {
		key, _ = settings.Lookup(last(v.Why, "floor").Setting)
	}
	d.Message += " " + last(steps, "floor").Text + " " + last(steps, "parallelism").Text + " Lower " + key.Name + "."
	a.give(v.Name, a.withSetting(d, i, key, key.Default))
}

// bucketJoins looks for HIVE-27078: CustomPartitionEdge goes on expecting the source's first count.
func (a *adviser) bucketJoins() {
	for n, arc := range a.Graph.Arcs {
		source, join := &a.Vertices[arc.Source], &a.Vertices[arc.Destination]
		if arc.Movement != dag.Custom || join.Descriptor.Type != dag.BucketManager || !merges(source) {
			continue
		}
		key := settings.ShuffleAuto
		if _, byHive := source.Why.Lookup("taskSize"); byHive {
			key = settings.AutoReduce
		}
		d := diag.Warningf(codeBucketJoin, arc.Path,
			"Auto-reduce may shrink %s from its %s, and it feeds the bucket map join in %s. The join's tasks can go on waiting for the inputs "+
				"that were merged away, so the query hangs (HIVE-27078). Unless your Hive has that fix, turn auto-reduce off for this query.",
			source.Name, humanize.Count(source.Parallelism, "task"), join.Name)
		a.give(edgeName(a.Edges[n]), a.withSetting(d, arc.Source, key, "false"))
	}
}
