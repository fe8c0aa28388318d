package estimate

import (
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// A SizeEstimate is the reducer count that Hive derives from a data size.
type SizeEstimate struct {
	// DataSize is in bytes.
	DataSize int64
	// Uncapped is the count before hive.exec.reducers.max is applied, and Count the count after.
	Uncapped, Count int
	// Why has two steps: the division, and the cap.
	Why why.Steps
}

// Capped reports whether hive.exec.reducers.max lowered the count.
func (e *SizeEstimate) Capped() bool { return e.Count < e.Uncapped }

// FromSize follows Utilities.estimateReducers, which also accepts sizes and caps of 0 or less.
func FromSize(bytes int64, values map[string]string) (SizeEstimate, error) {
	const upstream = "Utilities.estimateReducers"
	r := settings.NewReader(values)
	each, maxReducers := r.Int64(settings.BytesPerReducer), r.Int(settings.MaxReducers)
	if err := r.Err(); err != nil {
		return SizeEstimate{}, err
	}
	n := max(1, javaInt(math.Ceil(float64(max(bytes, each))/float64(each))))
	divided := step("estimate", n, settings.BytesPerReducer.Name, upstream,
		"Hive wants one reducer for every %s: %s ÷ %s, rounded up, is an estimate of %s.",
		humanize.Count(each, "byte"), humanize.Number(bytes), humanize.Number(each), humanize.Count(n, "reducer"))
	if bytes <= 0 || each <= 0 {
		divided.Text = "With a size of 0 or less there is nothing to divide, and the estimate is " + humanize.Count(n, "reducer") + "."
	}
	capped := step("cap", maxReducers, "", upstream, "That is within the cap of %s.", humanize.Number(maxReducers))
	if n > maxReducers {
		capped.Text = "That is over the cap of " + humanize.Number(maxReducers) + ", so the estimate is lowered to the cap."
		capped.Setting = settings.MaxReducers.Name
		capped.Values = append(capped.Values, why.Value{Name: "estimate", Value: int64(maxReducers)})
	}
	return SizeEstimate{DataSize: bytes, Uncapped: n, Count: min(n, maxReducers), Why: why.Steps{divided, capped}}, nil
}

// A Rule is one of the ways in which Hive decides a reducer's task count.
type Rule int

// The rules.
const (
	FixedByQuery   Rule = iota + 1 // an ORDER BY, a grand total or a write to a bucketed table
	FixedBySetting                 // mapreduce.job.reduces
	OneToOne                       // the largest count among the reducers that one-to-one edges join
	AutoReduceOff                  // the estimate
	AutoReduceOn                   // the top of the Range, for Tez to merge at run time
	EmptyRange                     // no auto-reduce, since the Range's Min is not below its Max
	BelowThreshold                 // no auto-reduce, since the estimate is too small
	NoSortedEdge                   // no auto-reduce, since no SIMPLE_EDGE feeds the vertex
	LLAPMinimum                    // the minimum for the LLAP executors
)

// upstream returns the Hive code that applies the rule.
func (r Rule) upstream() string {
	switch r {
	case FixedByQuery, FixedBySetting:
		return setParallelism
	case OneToOne:
		return "ReduceSinkJoinDeDuplication"
	case NoSortedEdge:
		return "DagUtils.createEdge"
	case LLAPMinimum:
		return llapDecider
	default:
		return createReduceWork
	}
}

const (
	setParallelism   = "SetReducerParallelism.process"
	createReduceWork = "GenTezUtils.createReduceWork"
	llapDecider      = "LlapDecider.adjustAutoParallelism"
)

// A Decision is the last rule that set a reducer's task count.
type Decision struct {
	Rule Rule
	// Setting is the key that the rule depended on, if any.
	Setting string
	// Text explains the decision, for messages to quote.
	Text string
}

// Reducers is the task count that Hive submits for a reducer, with the reasons for it.
type Reducers struct {
	Tasks    int
	Decision Decision
	// Estimate is nil if the query or mapreduce.job.reduces fixes the count.
	Estimate *SizeEstimate
	// Range is nil unless Hive considered auto-reduce for the vertex.
	Range *Range
	Why   why.Steps
	// Passed has the settings that Hive gives ShuffleVertexManager, and Dropped the user's keys that it
	// does not pass on. Both are empty unless the rule is AutoReduceOn.
	Passed  map[string]string
	Dropped []settings.Key

	name    string
	values  map[string]string
	uniform bool
}

// NewReducers follows SetReducerParallelism: the first rule that applies wins. Call either Link or
// Adjust next, to get the final count.
func NewReducers(name string, d dag.Reducer, values map[string]string) (*Reducers, error) {
	c := &Reducers{name: name, values: values, uniform: d.Uniform}
	if d.Count > 0 {
		c.decide(FixedByQuery, d.Count, "",
			"The query itself fixes %s at %s, so no setting changes it. An ORDER BY or a grand total needs 1, and a write to a bucketed table one for each bucket.",
			name, humanize.Count(d.Count, "task"))
		return c, nil
	}
	r := settings.NewReader(values)
	if n := r.Int(settings.JobReduces); n > 0 || r.Err() != nil {
		c.decide(FixedBySetting, n, settings.JobReduces.Name, "mapreduce.job.reduces fixes %s at %s, so Hive applies no estimate, no cap and no auto-reduce.",
			name, humanize.Count(n, "task"))
		return c, r.Err()
	}
	e, err := FromSize(int64(*d.DataSize), values)
	if err != nil {
		return nil, err
	}
	if e.Count < 1 {
		return nil, settings.MaxReducers.Refuse("%s is %d, which leaves %s without a task. Set it to 1 or more.", settings.MaxReducers.Name, e.Count, name)
	}
	c.Tasks, c.Estimate = e.Count, &e
	c.Why = append(why.Steps{step("dataSize", e.DataSize, "", setParallelism,
		"Before anything runs, Hive's optimizer estimates that %s will reach %s. The task count is therefore a prediction.", humanize.Bytes(e.DataSize), name)}, e.Why...)
	return c, nil
}

// decide sets the count, and records the reason both as a Decision and as a step.
func (c *Reducers) decide(rule Rule, tasks int, key, format string, args ...any) {
	s := step("parallelism", tasks, key, rule.upstream(), format, args...)
	c.Tasks, c.Decision = tasks, Decision{Rule: rule, Setting: key, Text: s.Text}
	c.Why = append(c.Why, s)
}

// Link sets the count of a reducer that one-to-one edges join to others. Tasks is their largest count.
func (c *Reducers) Link(tasks int) {
	c.decide(OneToOne, tasks, "",
		"Reducers joined by a one-to-one edge need equal task counts, so Hive fixes them all at the largest count among them, %s, without auto-reduce.",
		humanize.Number(tasks))
}
