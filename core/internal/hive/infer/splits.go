package infer

import (
	"maps"
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

const (
	// Placements is how many seeds a simulation tries.
	Placements = 5
	// simulatedSplits bounds the work of all simulations for one log, to some tenths of a second.
	simulatedSplits = 500_000
	// maxHosts is the largest cluster that a DAG file takes.
	maxHosts = 100_000
)

// A Simulator groups synthetic splits with the settings of a logged call. The zero value is ready.
type Simulator struct{ spent int }

// A Span is a range of counts. It is empty if Low is above High.
type Span struct{ Low, High int }

// Empty reports whether the span has no count.
func (s Span) Empty() bool { return s.Low > s.High }

// Distance returns how far n is outside the span.
func (s Span) Distance(n int) int { return max(0, s.Low-n, n-s.High) }

func (s Span) String() string {
	if s.Low == s.High {
		return humanize.Number(s.Low)
	}
	return humanize.Number(s.Low) + " to " + humanize.Number(s.High)
}

// Counts returns the numbers of groups that the placements give, or false if the work is over budget.
func (sim *Simulator) Counts(q Request, c *facts.GrouperCall, files []dag.File) (Span, bool) {
	const setup = 100 // what a grouping costs besides its splits
	cost := Placements * (c.Splits + setup)
	if sim.spent+cost > simulatedSplits || c.Desired < 1 || c.Bytes < int64(c.Splits) || c.Bytes > MaxBytes {
		return Span{}, false
	}
	sim.spent += cost
	q.Settings = maps.Clone(q.Settings)
	q.Set(settings.GroupingSplitCount, int64(c.Desired))
	counts := Span{Low: math.MaxInt32}
	for seed := range int64(Placements) {
		in := dag.Input{Files: files, Splittable: new(false), Hosts: HostsOf(c), Seed: seed}
		m, err := estimate.NewMappers(estimate.Scan{Input: &in, Settings: q.Settings}, func(int64) error { return nil })
		if err != nil {
			return Span{}, false
		}
		counts = Span{min(counts.Low, len(m.Groups)), max(counts.High, len(m.Groups))}
	}
	return counts, true
}

// HostsOf returns the number of hosts that a call logged, or 0.
func HostsOf(c *facts.GrouperCall) int {
	if c.Packing == nil {
		return 0
	}
	return min(max(0, c.Packing.Locations), maxHosts)
}

// MaxBytes is the largest input that a DAG file takes.
const MaxBytes = 1 << 60

// Fit returns splits with a call's count and total size that make about as many groups as the real
// ones did. They are equal if possible. Otherwise they are some large ones, counted by large, and a
// tail of small ones, like the last pieces of files.
func (sim *Simulator) Fit(q Request, c *facts.GrouperCall) (files []dag.File, large int) {
	files, large = facts.EqualFiles(c.Splits, c.Bytes, dag.File{}), c.Splits
	if c.Packing == nil || !c.Packing.ByLength || c.Created < 1 {
		return files, large
	}
	counts, ok := sim.Counts(q, c, files)
	for _, n := range largeCounts(c) {
		if !ok || counts.Distance(c.Created) == 0 {
			break
		}
		// The tail is what the grouper collects last: under half a group.
		tail := max(int64(c.Splits-n), min(c.Packing.Bytes/4, c.Bytes/int64(c.Splits)/4*int64(c.Splits-n)))
		uneven := append(facts.EqualFiles(n, c.Bytes-tail, dag.File{}), facts.EqualFiles(c.Splits-n, tail, dag.File{})...)
		if tried, ok := sim.Counts(q, c, uneven); ok && tried.Distance(c.Created) < counts.Distance(c.Created) {
			files, large, counts = uneven, n, tried
		}
	}
	return files, large
}

// largeCounts proposes numbers of large splits, the most even first. With n of them, a group has
// n ÷ desired splits, rounded down, so n must be about that many times the logged count.
func largeCounts(c *facts.GrouperCall) (counts []int) {
	each := 1
	if c.Created > c.Desired {
		each = max(1, min(c.Splits/c.Created, (c.Desired-1)/(c.Created-c.Desired)))
	}
	for each := each; each > 0 && len(counts) < 6; each-- {
		for fewer := range 3 {
			if n := each * (c.Created - fewer); 0 < n && n < c.Splits {
				counts = append(counts, n)
			}
		}
	}
	return counts
}
