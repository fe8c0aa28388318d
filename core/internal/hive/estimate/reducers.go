package estimate

import (
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// Estimate is Utilities.estimateReducers. Like it, it takes sizes and caps of 0 or less.
func Estimate(bytes int64, values map[string]string) (int, why.Steps, error) {
	const upstream = "Utilities.estimateReducers"
	r := settings.NewReader(values)
	each, most := r.Int64(settings.BytesPerReducer), r.Int(settings.MaxReducers)
	if err := r.Err(); err != nil {
		return 0, nil, err
	}
	n := max(1, javaInt(math.Ceil(float64(max(bytes, each))/float64(each))))
	steps := why.Steps{step("estimate", n, settings.BytesPerReducer.Name, upstream,
		"Hive wants one reducer for every %s: %s ÷ %s, rounded up, is an estimate of %s.",
		humanize.Count(each, "byte"), humanize.Number(bytes), humanize.Number(each), humanize.Count(n, "reducer"))}
	if bytes <= 0 || each <= 0 {
		steps[0].Text = "With a size of 0 or less there is nothing to divide, and the estimate is " + humanize.Count(n, "reducer") + "."
	}
	capped := step("cap", most, "", upstream, "That is within the cap of %s.", humanize.Number(most))
	if n > most {
		n = most
		capped.Text = "That is over the cap of " + humanize.Number(most) + ", so the cap takes its place."
		capped.Setting, capped.Values = settings.MaxReducers.Name, append(capped.Values, why.Value{Name: "estimate", Value: int64(n)})
	}
	return n, append(steps, capped), nil
}

// Reducers is the task count that Hive submits for a reducer.
type Reducers struct {
	Tasks int
	Why   why.Steps
	// Passed holds the settings that Hive gives ShuffleVertexManager, and Dropped the keys that it
	// keeps from it. Both are empty unless Tez may shrink the vertex.
	Passed  map[string]string
	Dropped []settings.Key

	name      string
	values    map[string]string
	estimated bool
	uniform   bool
}

// NewReducers follows SetReducerParallelism: the first rule that applies wins. One of Link and
// Adjust then settles the count.
func NewReducers(name string, d dag.Reducer, values map[string]string) (*Reducers, error) {
	const upstream = "SetReducerParallelism.process"
	c := &Reducers{name: name, values: values, uniform: d.Uniform}
	if d.Count > 0 {
		c.settle(d.Count, "", upstream,
			"The query itself fixes %s at %s, so no setting changes it. An ORDER BY or a grand total needs 1, and a write to a bucketed table one for each bucket.",
			name, humanize.Count(d.Count, "task"))
		return c, nil
	}
	r := settings.NewReader(values)
	if n := r.Int(settings.JobReduces); n > 0 || r.Err() != nil {
		c.settle(n, settings.JobReduces.Name, upstream, "A setting fixes %s at %s, so Hive applies no estimate, no cap and no auto-reduce.",
			name, humanize.Count(n, "task"))
		return c, r.Err()
	}
	bytes := int64(*d.DataSize)
	n, steps, err := Estimate(bytes, values)
	if err != nil {
		return nil, err
	}
	if n < 1 {
		return nil, settings.MaxReducers.Refuse("%s is %d, which leaves %s without a task. Give 1 or more.", settings.MaxReducers.Name, n, name)
	}
	c.Tasks, c.estimated = n, true
	c.Why = append(why.Steps{step("dataSize", bytes, "", upstream,
		"Before anything runs, Hive's optimizer guesses that %s will reach %s. What follows from that is a prediction.", humanize.Bytes(bytes), name)}, steps...)
	return c, nil
}

func (c *Reducers) settle(tasks int, key, upstream, format string, args ...any) {
	c.Tasks, c.Why = tasks, append(c.Why, step("parallelism", tasks, key, upstream, format, args...))
}

// Link settles a reducer that one-to-one edges join to others, of which the largest has that many tasks.
func (c *Reducers) Link(tasks int) {
	c.settle(tasks, "", "ReduceSinkJoinDeDuplication",
		"Reducers that a one-to-one edge joins must be equal, so Hive fixes them all at the largest count among them, %s, without auto-reduce.",
		humanize.Number(tasks))
}
