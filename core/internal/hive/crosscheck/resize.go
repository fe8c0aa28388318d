package crosscheck

import (
	"math"
	"sort"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/why"
)

// merged asks the engine what becomes of a vertex whose sources write that much.
func merged(tasks int, bytes, taskSize int64, floor int) (int, why.Steps) {
	n, steps, _ := dryrun.Merge(tasks, bytes, shuffleSettings(taskSize, floor)) // which fails only on a size of 0
	return n, steps
}

func shuffleSettings(taskSize int64, floor int) dag.Settings {
	return dag.Settings{
		settings.ShuffleAuto.Name:     "true",
		settings.ShuffleTaskSize.Name: strconv.FormatInt(taskSize, 10),
		settings.ShuffleMinTasks.Name: strconv.Itoa(floor),
	}
}

// estimates returns those that take a vertex from one count to another, and low > high if none does.
// A larger estimate never gives fewer tasks.
func estimates(from, to int) span {
	reaching := func(tasks int) int {
		return 1 + sort.Search(from, func(i int) bool {
			n, _ := merged(from, int64(i+1), 1, 1)
			return n >= tasks
		})
	}
	return span{reaching(to), reaching(to+1) - 1}
}

// estimateBehind finds an estimate of Hive's from which a reducer starts with that many tasks, and
// returns the engine's account of it. Shrinks asks for one that auto-reduce may merge.
func estimateBehind(name string, tasks int, shrinks bool, values dag.Settings) (dag.Reducer, *estimate.Reducers) {
	r := settings.NewReader(values)
	each, factor := r.Int64(settings.BytesPerReducer), float64(r.Float(settings.MaxPartitionFactor))
	for _, guess := range []float64{math.Ceil(float64(tasks) / factor), float64(tasks)} {
		bytes := (guess - 0.5) * float64(each)
		if !(bytes > 0 && bytes < mostBytes) {
			continue
		}
		reducer := dag.Reducer{DataSize: new(dag.Bytes(bytes))}
		if c, err := estimate.NewReducers(name, reducer, values); err == nil && c.Adjust(true) == nil && c.Tasks == tasks && (!shrinks || c.Passed != nil) {
			return reducer, c
		}
	}
	return dag.Reducer{}, nil
}

// hivesFloor returns the estimate and the floor from which Hive, by default, starts a reducer at that count.
func hivesFloor(v *amlog.Vertex) (estimate, floor int, ok bool) {
	_, c := estimateBehind(v.Name, v.Resize.From, true, dag.Settings{settings.AutoReduce.Name: "true"})
	if c == nil || !isReducer(v.Name) {
		return 0, 0, false
	}
	n, _ := c.Why.Lookup("estimate")
	return int(n), settings.NewReader(c.Passed).Int(settings.ShuffleMinTasks), true
}

// floorOf returns the min-task-parallelism of a vertex, as far as the log tells it.
func floorOf(v *amlog.Vertex) int {
	if v.Manager == nil {
		return unknown
	}
	return v.Manager.MinTasks
}

// impliedFloor is floorOf, or else a floor that explains a count above what the sample calls for.
func impliedFloor(v *amlog.Vertex) int {
	z := v.Resize
	if floorOf(v) != unknown || z == nil || z.Sample == nil || z.TaskSize < 1 || z.From < 1 {
		return floorOf(v)
	}
	fitting := estimates(z.From, z.To)
	if tasks, _ := merged(z.From, z.Sample.Expected, z.TaskSize, 1); tasks >= z.To || fitting.empty() {
		return unknown
	}
	if z.Wanted > int64(fitting.low) {
		return int(min(z.Wanted, math.MaxInt32))
	}
	if _, usual, ok := hivesFloor(v); ok && fitting.miss(usual) == 0 {
		return usual
	}
	return fitting.low
}

// allows reports whether a vertex could have ended as it did under a floor.
func allows(v *amlog.Vertex, floor int) bool {
	if implied := impliedFloor(v); implied != unknown {
		return floor == implied
	}
	z := v.Resize
	return z == nil || z.From < 1 || floor <= estimates(z.From, z.To).high
}

func retellResize(v *amlog.Vertex) Decision {
	z := v.Resize
	t := &teller{Decision: Decision{Vertex: v.Name, Kind: AutoParallelism, Line: z.Line}}
	if z.From < 1 {
		t.tell("missing", "Tez merges tasks only if that at least halves their number. The log does not say how many there were.")
		return t.finish(z.To, "%s kept its task count.", v.Name)
	}
	t.tellStart(v)
	switch {
	case !z.Shuffle && (z.To >= z.From || estimates(z.From, z.To).empty()):
		t.tell("missing", "The count became %s. ShuffleVertexManager cannot give that, so another manager decided, and its lines are not here.", humanize.Number(z.To))
	case z.Sample != nil && z.TaskSize > 0:
		t.tellSample(v)
	default:
		t.tellBackwards(v)
	}
	if z.To == z.From {
		return t.finish(z.To, "%s kept its %s: too much data was coming to merge any.", v.Name, humanize.Count(z.To, "task"))
	}
	return t.finish(z.To, "%s went from %s to %s during the run.", v.Name, humanize.Count(z.From, "task"), humanize.Number(z.To))
}

func (s span) empty() bool { return s.low > s.high }

func (t *teller) tellStart(v *amlog.Vertex) {
	text := v.Name + " starts with " + humanize.Count(v.Resize.From, "task") + ", so its sources write that many partitions."
	if estimate, floor, ok := hivesFloor(v); ok && allows(v, floor) {
		text += " With its default factors, that is where Hive starts from an estimate of " + humanize.Number(estimate)
		if v.Resize.From == settings.NewReader(nil).Int(settings.MaxReducers) {
			text += " or more."
		} else {
			text += ", and it lets Tez aim as low as " + humanize.Number(floor) + "."
		}
	}
	t.tell("start", "%s", text).Values = []why.Value{{Name: "start", Value: int64(v.Resize.From)}}
	if v.Deferred > 0 {
		t.tell("deferred", "Tez put the decision off while the sources had written less than one task's worth (line %s).", humanize.Number(v.Deferred))
	}
}

func (t *teller) tellSample(v *amlog.Vertex) {
	z, floor := v.Resize, floorOf(v)
	step := t.tell("expected-size", "Tez waits for the first source tasks to end. %s reported %s, which projects to %s for all of them.",
		humanize.Count(z.Sample.Reports, "task"), humanize.Bytes(z.Sample.Actual), humanize.Bytes(z.Sample.Expected))
	step.Values = []why.Value{{Name: "expectedBytes", Value: z.Sample.Expected}}
	tasks, steps := merged(z.From, z.Sample.Expected, z.TaskSize, max(1, floor))
	if implied := impliedFloor(v); implied != floor {
		floor = implied
		t.tell("inferred", "That alone would give %s, so a floor (min-task-parallelism) must have held the count up. "+
			"The log lacks its line, and %s fits.", humanize.Count(tasks, "task"), humanize.Number(floor)).Setting = settings.ShuffleMinTasks.Name
		tasks, steps = merged(z.From, z.Sample.Expected, z.TaskSize, floor)
	}
	t.adopt(steps...)
	if estimate, _ := steps.Lookup("estimate"); z.Wanted != unknown && z.Wanted < math.MaxInt32 && (floor != unknown || z.Wanted < estimate) {
		t.check("the estimate", z.Wanted, estimate)
	}
	t.check("the task count", int64(z.To), int64(tasks))
}

// tellBackwards has only the two counts, and looks for the estimates that lead from one to the other.
func (t *teller) tellBackwards(v *amlog.Vertex) {
	z := v.Resize
	fitting := estimates(z.From, z.To)
	if fitting.empty() {
		nearest, _ := merged(z.From, int64(fitting.low), 1, 1)
		t.tell("range", "Tez gives every task but the last the same whole number of partitions, and no such number makes %s of %s.",
			humanize.Number(z.To), humanize.Number(z.From))
		t.check("the task count", int64(z.To), int64(nearest))
		return
	}
	estimate, must := fitting.high, fitting.String()
	if z.To == z.From {
		estimate, must = fitting.low, humanize.Number(fitting.low)+" or more"
	}
	const how = "Tez then projects the output of the first source tasks over all of them, and divides it by the size that a task should read. "
	if z.Wanted != unknown {
		estimate = int(min(z.Wanted, math.MaxInt32))
		t.tell("estimate", how+"That gave an estimate of %s.", humanize.Count(z.Wanted, "task"))
	} else {
		text := how + "The log lacks the line \"Expected output\", but only an estimate of " + must + " leads to " + humanize.Number(z.To) + "."
		if _, floor, ok := hivesFloor(v); ok && z.To < z.From && fitting.miss(floor) == 0 {
			text += " The floor gives that however little is written, so the sources wrote at most " + humanize.Bytes(bytesFor(fitting.high, z)) + sizeNote(z) + "."
		}
		t.tell("estimate", "%s", text).Values = []why.Value{{Name: "estimate", Value: int64(estimate)}}
	}
	tasks, steps := merged(z.From, int64(estimate), 1, 1)
	t.adopt(steps[1:]...)
	t.check("the task count", int64(z.To), int64(tasks))
}

// bytesFor returns the most output that gives an estimate.
func bytesFor(estimate int, z *amlog.Resize) int64 {
	return int64(min(float64(estimate)*float64(taskSizeOf(z)), mostBytes))
}

func taskSizeOf(z *amlog.Resize) int64 {
	if z.TaskSize > 0 {
		return z.TaskSize
	}
	return settings.NewReader(nil).Int64(settings.BytesPerReducer)
}

func sizeNote(z *amlog.Resize) string {
	if z.TaskSize > 0 {
		return ""
	}
	return ", at the default size for a reducer"
}
