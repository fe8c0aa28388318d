package manager

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

const mebibyte = 1 << 20

// reportedSizes adds up the VertexManagerEvents that a shuffle manager has received.
type reportedSizes struct {
	settings *settings.Reader
	sources  []reportedSource
	// reports and bytes are totals over all sources, including those that are not scatter-gather.
	reports int
	bytes   int64
	// changes counts the updates to any partitionMiB, so that a reader can tell when to sort again.
	changes int
}

type reportedSource struct {
	tasks        bitset.Set // those that have reported; a second report from a task is ignored
	bytes        int64
	partitionMiB []int64 // by partition, summed over those tasks, without trailing zeros
}

func (s *reportedSizes) add(r Report, partitions int) error {
	round, err := partitionRounding(s.settings)
	if err != nil {
		return err
	}
	source := &s.sources[r.Source]
	if !source.tasks.Add(r.Task) {
		return nil
	}
	s.reports++
	s.bytes = strictmath.Add(s.bytes, r.Bytes)
	source.bytes = strictmath.Add(source.bytes, r.Bytes)
	for p, bytes := range r.PartitionBytes {
		mib := round(strictmath.CeilDiv(bytes, mebibyte))
		if mib == 0 {
			continue
		}
		if p >= partitions {
			return diag.Refuse("bad-report", "A task reports a size for partition %d, but the vertex has %s.", p, humanize.Count(partitions, "partition"))
		}
		if p >= len(source.partitionMiB) {
			source.partitionMiB = append(source.partitionMiB, make([]int64, p+1-len(source.partitionMiB))...)
		}
		source.partitionMiB[p] = strictmath.Add(source.partitionMiB[p], mib)
		s.changes++
	}
	return nil
}

// partitionRounding returns the function that maps a partition's size in MiB to the size in the
// VertexManagerEvent, which depends on the partition stats setting.
func partitionRounding(r *settings.Reader) (func(mib int64) int64, error) {
	switch mode := r.Text(settings.PartitionStats); strings.ToLower(mode) {
	case "memory_optimized", "true":
		return roundToDataRange, nil
	case "precise":
		return func(mib int64) int64 { return mib }, nil
	case "none", "false":
		return func(int64) int64 { return 0 }, nil
	default:
		return nil, settings.PartitionStats.Refuse("%s must be none, memory_optimized or precise, not %q.", settings.PartitionStats.Name, mode)
	}
}

// roundToDataRange rounds down to one of the five sizes of Tez's DATA_RANGE_IN_MB: 0, 1, 10, 100 or 1,000.
func roundToDataRange(mib int64) int64 {
	rounded := int64(1000)
	for rounded > mib {
		rounded /= 10
	}
	return rounded
}

// A sample is what a source vertex's tasks have reported so far.
type sample struct {
	source         string
	tasks, reports int   // all its tasks, and those that have reported
	total          int64 // bytes for a shuffle, and records for a cartesian product
}

// samples returns a sample of each scatter-gather source that has reported.
func (m *shuffleBase) samples() []sample {
	var all []sample
	for i, s := range m.sources {
		if reported := &m.sizes.sources[i]; s.shuffled() && reported.tasks.Len() > 0 {
			all = append(all, sample{s.Name, s.Tasks, reported.tasks.Len(), reported.bytes})
		}
	}
	return all
}

// expectedBytes extrapolates each sample to all of its source's tasks. The total may exceed 64 bits.
func expectedBytes(samples []sample) (*big.Int, why.Steps) {
	total := new(big.Int)
	var steps why.Steps
	for _, s := range samples {
		projected := big.NewInt(s.total)
		projected.Mul(projected, big.NewInt(int64(s.tasks))).Quo(projected, big.NewInt(int64(s.reports)))
		total.Add(total, projected)
		text := s.describe(humanize.Bytes(s.total), humanize.Bytes(saturated(projected)))
		steps = append(steps, why.Step{
			Rule: "expected-size", Text: text, Values: []why.Value{{Name: "expectedBytes", Value: saturated(total)}},
			Upstream: "ShuffleVertexManagerBase.getExpectedTotalBipartiteSourceTasksOutputSize",
		})
	}
	return total, steps
}

// describe explains how the reports of some of a source's tasks extrapolate to all of them.
func (s sample) describe(reported, projected string) string {
	if s.reports >= s.tasks {
		return fmt.Sprintf("The output of the %s of %s comes to %s.", humanize.Count(s.tasks, "task"), s.source, reported)
	}
	return fmt.Sprintf("%s of the %s of %s reported %s, which projects to %s for all of them.",
		humanize.Number(s.reports), humanize.Count(s.tasks, "task"), s.source, reported, projected)
}

func saturated(n *big.Int) int64 {
	if !n.IsInt64() {
		return math.MaxInt64
	}
	return n.Int64()
}
