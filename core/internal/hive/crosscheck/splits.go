package crosscheck

import (
	"maps"
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

const (
	// placements is how many seeds a simulation tries.
	placements = 5
	// simulatedSplits bounds the work of all simulations for one log, to some tenths of a second.
	simulatedSplits = 500_000
	// mostHosts is the largest cluster that a DAG file takes.
	mostHosts = 100_000
)

// A simulator groups made-up splits as a logged call did its real ones.
type simulator struct{ left int }

func newSimulator() *simulator { return &simulator{left: simulatedSplits} }

// A span is the least and the most of some counts.
type span struct{ low, high int }

func (s span) miss(n int) int { return max(0, s.low-n, n-s.high) }

func (s span) String() string {
	if s.low == s.high {
		return humanize.Number(s.low)
	}
	return humanize.Number(s.low) + " to " + humanize.Number(s.high)
}

// counts reports false if the files are more than there is time for.
func (sim *simulator) counts(q request, c *amlog.Call, files []dag.File) (span, bool) {
	const setup = 100 // what a grouping costs besides its splits
	cost := placements * (c.Splits + setup)
	if cost > sim.left || c.Aim < 1 || c.Bytes < int64(c.Splits) || c.Bytes > mostBytes {
		return span{}, false
	}
	sim.left -= cost
	q.settings = maps.Clone(q.settings)
	q.set(settings.GroupingSplitCount, int64(c.Aim))
	counts := span{low: math.MaxInt32}
	for seed := range int64(placements) {
		in := dag.Input{Files: files, Splittable: new(false), Hosts: hostsOf(c), Seed: seed}
		m, err := estimate.NewMappers(estimate.Scan{Input: &in, Settings: q.settings}, func(int64) error { return nil })
		if err != nil {
			return span{}, false
		}
		counts = span{min(counts.low, len(m.Groups)), max(counts.high, len(m.Groups))}
	}
	return counts, true
}

func hostsOf(c *amlog.Call) int {
	if c.Packing == nil {
		return 0
	}
	return min(max(0, c.Packing.Locations), mostHosts)
}

// mostBytes is the largest input that a DAG file takes.
const mostBytes = 1 << 60

// evenly shares bytes among files, exactly.
func evenly(count int, bytes int64, format string) (files []dag.File) {
	if count < 1 {
		return nil
	}
	each, larger := dag.Bytes(bytes/int64(count)), int(bytes%int64(count))
	if larger > 0 {
		files = append(files, dag.File{Size: each + 1, Count: &larger, Format: format})
	}
	return append(files, dag.File{Size: each, Count: new(count - larger), Format: format})
}

// fit returns splits of a call's number and total size that make about as many groups as the real
// ones did. They are equal if that will do. If not, they are some large ones and a tail of small
// ones, as the last pieces of files are, and large says how many of the first kind.
func (sim *simulator) fit(q request, c *amlog.Call) (files []dag.File, large int) {
	files, large = evenly(c.Splits, c.Bytes, ""), c.Splits
	if c.Packing == nil || !c.Packing.ByLength || c.Created < 1 {
		return files, large
	}
	counts, ok := sim.counts(q, c, files)
	for _, n := range largeCounts(c) {
		if !ok || counts.miss(c.Created) == 0 {
			break
		}
		// The tail is what the grouper sweeps up last: under half a group.
		tail := max(int64(c.Splits-n), min(c.Packing.Bytes/4, c.Bytes/int64(c.Splits)/4*int64(c.Splits-n)))
		uneven := append(evenly(n, c.Bytes-tail, ""), evenly(c.Splits-n, tail, "")...)
		if tried, ok := sim.counts(q, c, uneven); ok && tried.miss(c.Created) < counts.miss(c.Created) {
			files, large, counts = uneven, n, tried
		}
	}
	return files, large
}

// largeCounts proposes numbers of large splits, the most even first. With n of them a group holds
// n ÷ aim, rounded down, so n must be about that many times the logged count.
func largeCounts(c *amlog.Call) (counts []int) {
	each := 1
	if c.Created > c.Aim {
		each = max(1, min(c.Splits/c.Created, (c.Aim-1)/(c.Created-c.Aim)))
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
