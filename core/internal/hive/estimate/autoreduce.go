package estimate

import (
	"math"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

const (
	createReduceWork = "GenTezUtils.createReduceWork"
	llapDecider      = "LlapDecider.adjustAutoParallelism"
)

// Adjust applies auto-reduce and LLAP's floor to an estimate. Sorted says whether a sorted
// scatter-gather edge, Hive's SIMPLE_EDGE, feeds the vertex.
func (c *Reducers) Adjust(sorted bool) error {
	if !c.estimated {
		return nil
	}
	r := settings.NewReader(c.values)
	v, err := readVersion(r)
	if err != nil {
		return err
	}
	floor, shrinks := 0, false
	if r.Bool(settings.AutoReduce) {
		floor, shrinks = c.widen(r, v)
	} else {
		c.settle(c.Tasks, "", createReduceWork, "Auto-reduce is off, so %s gets %s, whatever really arrives.", c.name, humanize.Count(c.Tasks, "task"))
	}
	if executors := r.Int(settings.LLAPExecutors); executors > 0 && v != hive2 {
		floor, shrinks = c.fillExecutors(r, executors, floor, shrinks)
	}
	switch {
	case shrinks && sorted:
		c.pass(r, v, floor)
	case shrinks:
		c.settle(c.Tasks, "", "DagUtils.createEdge",
			"But Hive sets the merging up only for a sorted scatter-gather edge. %s has none, so it stays at %s.", c.name, humanize.Count(c.Tasks, "task"))
	}
	return r.Err()
}

// widen turns the estimate into a range: the count to start with, and a floor if it may shrink.
func (c *Reducers) widen(r *settings.Reader, v version) (floor int, shrinks bool) {
	estimate, most := c.Tasks, r.Int(settings.MaxReducers)
	bound := func(key settings.Key) (int, string) {
		factor := r.Float(key)
		product := scale(estimate, factor)
		n := min(most, max(1, product))
		text := humanize.Number(estimate) + " × " + sayFloat(factor) + ", rounded down, is " + humanize.Number(product)
		if n < product {
			text += ", capped at " + humanize.Number(n)
		} else if n > product {
			text += ", raised to 1"
		}
		return n, text
	}
	high, highText := bound(settings.MaxPartitionFactor)
	low, lowText := bound(settings.MinPartitionFactor)
	c.Why = append(c.Why,
		step("ceiling", high, settings.MaxPartitionFactor.Name, createReduceWork,
			"Auto-reduce is on. Tez can merge reducers during the run but never add any, so Hive starts high: %s.", highText),
		step("floor", low, settings.MinPartitionFactor.Name, createReduceWork, "It also sets a floor for the merging: %s.", lowText))

	threshold, key := float32(1), ""
	if v == hive4 {
		threshold, key = r.Float(settings.AutoReduceThreshold), settings.AutoReduceThreshold.Name
	}
	fixed, factor := max(estimate, high), r.Float(settings.MinPartitionFactor)
	switch {
	case v != hive2 && low >= high:
		c.settle(fixed, "", createReduceWork, "That leaves no room to shrink, so Hive %s fixes %s at the larger of the estimate and the start: %s.",
			v, c.name, humanize.Count(fixed, "task"))
	case v != hive2 && !(float32(float32(estimate)*factor) >= threshold):
		c.settle(fixed, key, createReduceWork,
			"%s × %s is below %s, so Hive %s drops auto-reduce, yet keeps the larger of the estimate and the start: %s is fixed at %s.",
			humanize.Number(estimate), sayFloat(factor), sayFloat(threshold), v, c.name, humanize.Count(fixed, "task"))
	default:
		c.settle(high, settings.AutoReduce.Name, createReduceWork,
			"So %s starts with %s, for Tez to merge once it has seen how much the sources really write.", c.name, humanize.Count(high, "task"))
		return low, true
	}
	return 0, false
}

// fillExecutors raises a count that would leave much of an LLAP cluster idle.
func (c *Reducers) fillExecutors(r *settings.Reader, executors, floor int, shrinks bool) (int, bool) {
	key := settings.LLAPReducersPerExecutor
	share := r.Float(key)
	target := min(r.Int(settings.MaxReducers), javaInt(math.Ceil(float64(float32(float32(executors)*share)))))
	reason := "LLAP wants work for its executors: " + humanize.Number(executors) + " × " + sayFloat(share) +
		", rounded up and kept within the cap, is " + humanize.Number(target) + "."
	switch {
	case shrinks && max(floor, target) >= c.Tasks:
		tasks := max(floor, target)
		c.settle(tasks, key.Name, llapDecider, "%s That leaves no room to shrink, so %s is fixed at %s.", reason, c.name, humanize.Count(tasks, "task"))
		return 0, false
	case shrinks && target > floor:
		c.Why = append(c.Why, step("floor", target, key.Name, llapDecider, "%s The floor rises to that.", reason))
		return target, true
	case !shrinks && c.uniform && target > c.Tasks:
		c.settle(target, key.Name, llapDecider, "%s The keys of %s spread evenly, so it rises to that.", reason, c.name)
	}
	return floor, shrinks
}

// pass follows DagUtils.setupAutoReducerParallelism, which gives the manager a configuration of its
// own in place of the user's.
func (c *Reducers) pass(r *settings.Reader, v version, floor int) {
	each := r.Int64(settings.BytesPerReducer)
	c.Why = append(c.Why, step("taskSize", each, settings.BytesPerReducer.Name, "DagUtils.setupAutoReducerParallelism",
		"Hive tells Tez to aim for %s a task (desired-task-input-size), but for no fewer than %s (min-task-parallelism).",
		humanize.Count(each, "byte"), humanize.Count(floor, "task")))
	c.Passed = map[string]string{
		settings.ShuffleAuto.Name:     "true",
		settings.ShuffleMinTasks.Name: strconv.Itoa(floor),
		settings.ShuffleTaskSize.Name: strconv.FormatInt(each, 10),
	}
	c.Dropped = []settings.Key{settings.ShuffleAuto, settings.ShuffleMinTasks, settings.ShuffleTaskSize}
	if v != hive4 {
		c.Dropped = append(c.Dropped, settings.ShuffleMinFraction, settings.ShuffleMaxFraction)
	}
}

// Instead says what to do about one of the Dropped keys.
func Instead(key settings.Key) string {
	switch key.Name {
	case settings.ShuffleAuto.Name:
		return "Set " + settings.AutoReduce.Name + " instead."
	case settings.ShuffleMinTasks.Name:
		return "Set " + settings.MinPartitionFactor.Name + " instead."
	case settings.ShuffleTaskSize.Name:
		return "Set " + settings.BytesPerReducer.Name + " instead."
	}
	return "Only Hive 4 passes it on."
}
