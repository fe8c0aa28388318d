package estimate

import (
	"math"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A Range bounds the task count of a reducer under auto-reduce.
type Range struct {
	// Min becomes min-task-parallelism, and Max is the count to start with.
	Min, Max int
	// MinSetting is the key that Min was computed from.
	MinSetting settings.Key
}

// Adjust applies auto-reduce and LLAP's minimum to an estimate. Sorted is true if a sorted
// scatter-gather edge, Hive's SIMPLE_EDGE, feeds the vertex.
func (c *Reducers) Adjust(sorted bool) error {
	if c.Estimate == nil {
		return nil
	}
	r := settings.NewReader(c.values)
	v, err := readVersion(r)
	if err != nil {
		return err
	}
	if r.Bool(settings.AutoReduce) {
		c.applyPartitionFactors(r, v)
	} else {
		c.decide(AutoReduceOff, c.Tasks, "", "Auto-reduce is off, so %s gets %s, regardless of its actual input size.", c.name, humanize.Count(c.Tasks, "task"))
	}
	if executors := r.Int(settings.LLAPExecutors); executors > 0 && v != hive2 {
		c.applyLLAPMinimum(r, executors)
	}
	switch {
	case c.AutoReduces() && sorted:
		c.configureManager(r, v)
	case c.AutoReduces():
		c.decide(NoSortedEdge, c.Tasks, "",
			"Hive enables auto-parallelism only for a vertex with a sorted scatter-gather in-edge (SIMPLE_EDGE). %s has none, so it stays at %s.", c.name, humanize.Count(c.Tasks, "task"))
	}
	return r.Err()
}

// AutoReduces reports whether Hive lets ShuffleVertexManager merge the tasks. C may be nil.
func (c *Reducers) AutoReduces() bool { return c != nil && c.Decision.Rule == AutoReduceOn }

// applyPartitionFactors turns the estimate into a Range, and decides whether auto-reduce stays on.
func (c *Reducers) applyPartitionFactors(r *settings.Reader, v version) {
	estimate, maxReducers := c.Tasks, r.Int(settings.MaxReducers)
	bound := func(key settings.Key) (int, string) {
		factor := r.Float(key)
		product := scale(estimate, factor)
		n := min(maxReducers, max(1, product))
		text := humanize.Number(estimate) + " × " + formatFloat(factor) + ", rounded down, is " + humanize.Number(product)
		if n < product {
			text += ", capped at " + humanize.Number(n)
		} else if n > product {
			text += ", raised to 1"
		}
		return n, text
	}
	high, highText := bound(settings.MaxPartitionFactor)
	low, lowText := bound(settings.MinPartitionFactor)
	c.Range = &Range{Min: low, Max: high, MinSetting: settings.MinPartitionFactor}
	c.Why = append(c.Why,
		step("ceiling", high, settings.MaxPartitionFactor.Name, createReduceWork,
			"Auto-reduce is on. Tez can merge reducers during the run but never add any, so Hive starts high: %s.", highText),
		step("floor", low, settings.MinPartitionFactor.Name, createReduceWork, "Hive also sets a minimum task count: %s.", lowText))

	threshold, key := float32(1), ""
	if v == hive4 {
		threshold, key = r.Float(settings.AutoReduceThreshold), settings.AutoReduceThreshold.Name
	}
	fixed, factor := max(estimate, high), r.Float(settings.MinPartitionFactor)
	switch {
	case v != hive2 && low >= high:
		c.decide(EmptyRange, fixed, "", "The minimum is not below the initial count, so Hive %s fixes %s at the larger of the estimate and the initial count: %s.",
			v, c.name, humanize.Count(fixed, "task"))
	case v != hive2 && !(float32(float32(estimate)*factor) >= threshold):
		c.decide(BelowThreshold, fixed, key,
			"%s × %s is below %s, so Hive %s turns auto-reduce off for this vertex, but keeps the larger of the estimate and the initial count: %s is fixed at %s.",
			humanize.Number(estimate), formatFloat(factor), formatFloat(threshold), v, c.name, humanize.Count(fixed, "task"))
	default:
		c.decide(AutoReduceOn, high, settings.AutoReduce.Name,
			"So %s starts with %s. Tez may merge them once the source tasks report their output sizes.", c.name, humanize.Count(high, "task"))
	}
}

// applyLLAPMinimum raises a count that would leave much of an LLAP cluster idle.
func (c *Reducers) applyLLAPMinimum(r *settings.Reader, executors int) {
	key := settings.LLAPReducersPerExecutor
	share := r.Float(key)
	target := min(r.Int(settings.MaxReducers), javaInt(math.Ceil(float64(float32(float32(executors)*share)))))
	reason := "With LLAP, Hive sets a minimum number of reducers per executor: " + humanize.Number(executors) + " × " + formatFloat(share) +
		", rounded up and kept within the cap, is " + humanize.Number(target) + "."
	switch {
	case c.AutoReduces() && max(c.Range.Min, target) >= c.Tasks:
		tasks := max(c.Range.Min, target)
		c.decide(LLAPMinimum, tasks, key.Name, "%s That leaves no room to shrink, so %s is fixed at %s.", reason, c.name, humanize.Count(tasks, "task"))
	case c.AutoReduces() && target > c.Range.Min:
		c.Range.Min, c.Range.MinSetting = target, key
		c.Why = append(c.Why, step("floor", target, key.Name, llapDecider, "%s That becomes the minimum task count.", reason))
	case !c.AutoReduces() && c.uniform && target > c.Tasks:
		c.decide(LLAPMinimum, target, key.Name, "%s The keys of %s are uniformly distributed, so its task count is raised to that.", reason, c.name)
	}
}

// configureManager follows DagUtils.setupAutoReducerParallelism, which replaces the user's
// ShuffleVertexManager settings with Hive's.
func (c *Reducers) configureManager(r *settings.Reader, v version) {
	each := r.Int64(settings.BytesPerReducer)
	c.Why = append(c.Why, step("taskSize", each, settings.BytesPerReducer.Name, "DagUtils.setupAutoReducerParallelism",
		"Hive configures ShuffleVertexManager with %s per task (desired-task-input-size) and a minimum of %s (min-task-parallelism).",
		humanize.Count(each, "byte"), humanize.Count(c.Range.Min, "task")))
	c.Passed = map[string]string{
		settings.ShuffleAuto.Name:     "true",
		settings.ShuffleMinTasks.Name: strconv.Itoa(c.Range.Min),
		settings.ShuffleTaskSize.Name: strconv.FormatInt(each, 10),
	}
	c.Dropped = []settings.Key{settings.ShuffleAuto, settings.ShuffleMinTasks, settings.ShuffleTaskSize}
	if v != hive4 {
		c.Dropped = append(c.Dropped, settings.ShuffleMinFraction, settings.ShuffleMaxFraction)
	}
}

// Instead returns advice on what to set in place of one of the Dropped keys.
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
