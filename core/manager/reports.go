package manager

import (
	"fmt"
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
	// reports and bytes are totals over all sources, side sources too.
	reports int
	bytes   int64
	// changes counts the times that a figure in some stat grew.
	changes int
}

type reportedSource struct {
	tasks bitset.Set // those that have reported
	bytes int64
	stat  []int64 // MiB by partition; it ends after the last figure that is not 0
}

func (z *reportedSizes) add(r Report, partitions int) error {
	figure, err := partitionFigure(z.settings)
	if err != nil {
		return err
	}
	source := &z.sources[r.Source]
	if !source.tasks.Add(r.Task) {
		return nil
	}
	z.reports++
	z.bytes, source.bytes = strictmath.Add(z.bytes, r.Bytes), strictmath.Add(source.bytes, r.Bytes)
	for p, bytes := range r.PartitionBytes {
		mib := figure(strictmath.CeilDiv(bytes, mebibyte))
		if mib == 0 {
			continue
		}
		if p >= partitions {
			return diag.Refuse("bad-report", "A task reports a size for partition %d, but the vertex has %s.", p, humanize.Count(partitions, "partition"))
		}
		if p >= len(source.stat) {
			source.stat = append(source.stat, make([]int64, p+1-len(source.stat))...)
		}
		source.stat[p] = strictmath.Add(source.stat[p], mib)
		z.changes++
	}
	return nil
}

// partitionFigure returns what becomes of a partition's size, in MiB, on its way to the manager.
func partitionFigure(r *settings.Reader) (func(mib int64) int64, error) {
	switch mode := r.Text(settings.PartitionStats); strings.ToLower(mode) {
	case "memory_optimized", "true":
		return coarse, nil
	case "precise":
		return func(mib int64) int64 { return mib }, nil
	case "none", "false":
		return func(int64) int64 { return 0 }, nil
	default:
		return nil, settings.PartitionStats.Refuse("%s must be none, memory_optimized or precise, not %q.", settings.PartitionStats.Name, mode)
	}
}

// coarse rounds down to one of the five sizes that Tez's DATA_RANGE_IN_MB can tell apart.
func coarse(mib int64) int64 {
	figure := int64(1000)
	for figure > mib {
		figure /= 10
	}
	return figure
}

// A sample is what some of a source's tasks have reported.
type sample struct {
	source         string
	tasks, reports int
	bytes          int64
}

// samples returns those of the shuffled sources.
func (m *slowStart) samples() []sample {
	var all []sample
	for i, s := range m.sources {
		if reported := &m.sizes.sources[i]; s.shuffled() && reported.tasks.Len() > 0 {
			all = append(all, sample{s.Name, s.Tasks, reported.tasks.Len(), reported.bytes})
		}
	}
	return all
}

// expectedBytes projects the samples over all of their sources' tasks. The total may pass 64 bits.
func expectedBytes(samples []sample) (*big.Int, why.Steps) {
	total := new(big.Int)
	var steps why.Steps
	for _, s := range samples {
		projected := big.NewInt(s.bytes)
		projected.Mul(projected, big.NewInt(int64(s.tasks))).Quo(projected, big.NewInt(int64(s.reports)))
		total.Add(total, projected)
		text := fmt.Sprintf("%s of the %s of %s reported %s, which projects to %s for all of them.",
			humanize.Number(s.reports), humanize.Count(s.tasks, "task"), s.source, humanize.Bytes(s.bytes), humanize.Bytes(saturated(projected)))
		if s.reports == s.tasks {
			text = fmt.Sprintf("The output of the %s of %s comes to %s.", humanize.Count(s.tasks, "task"), s.source, humanize.Bytes(s.bytes))
		}
		steps = append(steps, why.Step{
			Rule: "expected-size", Text: text, Values: []why.Value{{Name: "expectedBytes", Value: saturated(total)}},
			Upstream: "ShuffleVertexManagerBase.getExpectedTotalBipartiteSourceTasksOutputSize",
		})
	}
	return total, steps
}

func saturated(n *big.Int) int64 {
	if !n.IsInt64() {
		return 1<<63 - 1
	}
	return n.Int64()
}
