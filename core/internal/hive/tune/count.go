package tune

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Basis says what a task count rests on.
type Basis string

// The bases.
const (
	Exact      Basis = "exact"      // it follows from the file
	Prediction Basis = "prediction" // on the optimizer's statistics, or on sizes that only a run shows
	Estimate   Basis = "estimate"   // on simulated placements
	Assumed    Basis = "assumed"    // it would be exact, but for an assumption
	Unknown    Basis = "unknown"    // only a run can tell
)

// Choices lists the values that a Basis may have.
func (Basis) Choices() []string {
	return []string{string(Exact), string(Prediction), string(Estimate), string(Assumed), string(Unknown)}
}

// A TaskCount is the number of tasks that a vertex will end with, as well as it can be known.
type TaskCount struct {
	// Low and High bound it. Both are -1 if only a run can tell.
	Low  int `json:"low"`
	High int `json:"high"`
	// Start is the count before Tez merges tasks, if it may.
	Start int `json:"start,omitempty"`
	// Text is the count in a few characters: "45", "14–16", "90 → 12" or "?".
	Text  string `json:"text"`
	Basis Basis  `json:"basis"`
	// Label words the basis: "estimate", or "prediction, on an assumption".
	Label string `json:"label"`

	// typical is the median of an estimate, and otherwise lies midway.
	typical int
	// simulated counts the placements behind an estimate.
	simulated int
	// observed holds if typical is a real run's count.
	observed bool
}

// count works out the count of a vertex. Effort bounds the simulation, in splits.
func (j *Job) count(v vertex, effort int) TaskCount {
	from := v.origin()
	n := from.planned()
	c := TaskCount{Low: n, High: n, Basis: Exact, typical: n}
	_, guessed := from.Why.Lookup("dataSize")
	switch {
	case from.estimated():
		s := j.simulate(from.Input, effort)
		c = TaskCount{Low: s.low, High: s.high, Basis: Estimate, typical: s.median, simulated: s.placements}
	case from.merges():
		c.Start, c.Basis = from.Parallelism, Prediction
		if from.Forecast == nil || from.unmeasured() {
			c.Low = from.ends()[0]
		}
		if from.open() {
			c.High, c.typical = c.Start, c.Low+(c.Start-c.Low)/2
		}
	case from.Dynamic && from.Forecast == nil:
		c = TaskCount{Low: dag.Unknown, High: dag.Unknown, Basis: Unknown, typical: dag.Unknown}
	case guessed || from.Dynamic || from.multiplies():
		c.Basis = Prediction
	}
	c.Text, c.Label = c.span(), string(c.Basis)
	if c.Start > 0 {
		c.Text = humanize.Number(c.Start) + " → " + c.Text
	}
	// Where mapreduce.job.reduces takes the place of Hive's estimate, what that assumed does not count.
	overruled := from.role() == Reducer && !from.fixed() && !guessed
	if c.Basis != Unknown && !overruled && len(from.doubts()) > 0 {
		if c.Label += ", on an assumption"; c.Basis == Exact {
			c.Basis, c.Label = Assumed, string(Assumed)
		}
	}
	return c
}

// span words the count that the vertex ends with.
func (c TaskCount) span() string {
	switch {
	case c.Low < 0:
		return "?"
	case c.Low == c.High:
		return humanize.Number(c.Low)
	}
	return humanize.Number(c.Low) + "–" + humanize.Number(c.High)
}

// estimated reports whether v has a task for each group of an input whose placement is unknown.
func (v vertex) estimated() bool {
	return v.Input != nil && v.Input.Estimated && v.Parallelism == v.Input.Groups
}

// multiplies reports whether v's count is a product of counts of which one is an estimate.
func (v vertex) multiplies() bool {
	return v.Descriptor.Type == dag.CartesianManager &&
		slices.ContainsFunc(v.sources(dag.Custom), func(s vertex) bool { return s.origin().estimated() })
}

// doubts returns what the count takes for granted.
func (v vertex) doubts() (doubts []string) {
	if assumed := v.node().Assumed; assumed != "" {
		doubts = append(doubts, assumed)
	}
	if v.Input == nil {
		return doubts
	}
	in := v.Input.Scan.Input
	if in.Assumed != "" {
		doubts = append(doubts, in.Assumed)
	}
	for _, gap := range estimate.Gaps(in) {
		doubts = append(doubts, gap.Text)
	}
	return doubts
}

// tolerance is how far from a wanted count another may be, and still be about the same.
func tolerance(want int) int { return want / 10 }

// miss says how far the count may be from a wanted one. An estimate goes by its median, since no
// setting can narrow it; any other range goes by its far end.
func (c TaskCount) miss(want int) int {
	if c.Basis == Estimate || c.observed {
		return max(want-c.typical, c.typical-want)
	}
	return max(want-c.Low, c.High-want)
}

func (c TaskCount) about(want int) bool {
	if c.Basis == Unknown {
		return false
	}
	// A small estimate may be a task off, which is more than a tenth.
	return c.miss(want) <= tolerance(want) || c.Basis == Estimate && c.miss(want) == 1 && c.Low <= want && want <= c.High
}
