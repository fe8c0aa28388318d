package manager

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// fairShuffle is FairShuffleVertexManager. It packs partitions by their sizes, and may share one
// that is too large among several tasks, so its vertex can grow.
type fairShuffle struct {
	taskSize int64
	// shares holds under fair_parallelism, where the one shuffled source has sharedBy tasks.
	shares   bool
	sharedBy int
	queue    fairQueue
}

// maxReads bounds the router that a fair shuffle makes, which has an entry for each task.
const maxReads = 1_000_000

// A pack is a run of partitions that go together. If it has several readers, it is one partition,
// and they divide the source tasks.
type pack struct{ first, partitions, readers int }

// packCounts sum up a packing.
type packCounts struct{ packs, oversized, tasks int }

func (f *fairShuffle) configure(r *settings.Reader, sources []Source) (c shuffleConfig, err error) {
	switch mode := r.Text(settings.FairShuffleAuto); strings.ToLower(mode) {
	case "none":
	case "reduce_parallelism":
		c.auto = true
	case "fair_parallelism":
		c.auto, f.shares = true, true
	default:
		return c, settings.FairShuffleAuto.Blame(diag.Errorf("bad-setting", "", "%s must be none, reduce_parallelism or fair_parallelism, not %q.",
			settings.FairShuffleAuto.Name, mode).WithUpstream("Invalid type %s", mode).Err())
	}
	var shuffled []string
	for _, source := range sources {
		if source.shuffled() {
			shuffled = append(shuffled, source.Name)
		}
	}
	if f.shares && len(shuffled) > 1 {
		return c, settings.FairShuffleAuto.Blame(diag.Errorf("several-shuffled-sources", "",
			"Under fair_parallelism, tasks may divide a partition by source task, so matching keys of %s and %s would not meet. Use reduce_parallelism.",
			shuffled[0], shuffled[1]).
			WithUpstream("Having more than one destination task process same partition(s) only works with one bipartite source.").Err())
	}
	f.taskSize = r.Int64(settings.FairShuffleTaskSize)
	c.taskSize = f.taskSize
	c.ramp, err = readRamp(r, settings.FairShuffleMinFraction, settings.FairShuffleMaxFraction)
	return c, err
}

func (f *fairShuffle) resize(m *slowStart) (*Reconfiguration, error) {
	f.countSharers(m)
	sizes, steps := partitionSizes(m)
	packs, counts, err := f.pack(sizes)
	if err != nil {
		return nil, err
	}
	if counts.tasks > maxReads {
		return nil, diag.Refuse(diag.CodeLimit, "A fair shuffle has at most %s, and %s would get %s.",
			humanize.Count(maxReads, "task"), m.Context.Name(), humanize.Number(counts.tasks))
	}
	if f.shares {
		f.queue.index(packs, f.sharedBy)
	}
	routers := m.rewire(func(source Source) dag.Router {
		return dag.Router{Type: dag.FairShuffleRouter, Partitions: m.partitions, Reads: reads(packs, source.Tasks)}
	})
	return &Reconfiguration{Parallelism: counts.tasks, Routers: routers, Why: append(steps, f.explain(m.partitions, counts)...)}, nil
}

// forecast is pack for partitions of one size, without going through them.
func (f *fairShuffle) forecast(m *slowStart, samples []sample) (Reconfiguration, error) {
	if m.partitions == 0 || f.taskSize < 0 {
		return Reconfiguration{Parallelism: dag.Unknown}, nil
	}
	f.countSharers(m)
	size, steps := evenSize(samples, m.partitions)
	worth, err := f.worth(size)
	if err != nil {
		return Reconfiguration{}, err
	}
	counts := packCounts{packs: 1, tasks: 1}
	switch {
	case worth > 1:
		counts = packCounts{packs: m.partitions, oversized: m.partitions, tasks: m.partitions * f.readers(worth)}
	case size > 0:
		counts.packs = strictmath.CeilDiv(m.partitions, int(f.taskSize/size))
		counts.tasks = counts.packs
	}
	if counts.tasks > math.MaxInt32 {
		return Reconfiguration{}, diag.Refuse("too-many-tasks", "%s would grow to %s, more than Tez can count.", m.Context.Name(), humanize.Count(counts.tasks, "task"))
	}
	return Reconfiguration{Parallelism: counts.tasks, Why: append(steps, f.explain(m.partitions, counts)...)}, nil
}

func (f *fairShuffle) countSharers(m *slowStart) {
	for _, source := range m.sources {
		if f.shares && source.shuffled() {
			f.sharedBy = source.Tasks
		}
	}
}

// readers returns how many tasks read a partition that is worth that many.
func (f *fairShuffle) readers(worth int) int { return max(1, min(worth, f.sharedBy)) }

// worth returns how many tasks the bytes would fill.
func (f *fairShuffle) worth(bytes int64) (int, error) {
	key := settings.FairShuffleTaskSize
	switch {
	case f.taskSize == 0:
		return 0, key.Refuse("%s is 0, and Tez divides by it.", key.Name)
	case f.taskSize < 0:
		return int((bytes + f.taskSize - 1) / f.taskSize), nil // Tez's way to round up, whatever the sign
	}
	tasks := strictmath.CeilDiv(bytes, f.taskSize)
	if tasks > math.MaxInt32 {
		return 0, key.Blame(diag.Errorf("bad-setting", "", "At %s for each task, a partition of %s is worth more tasks than Tez can count.",
			humanize.Bytes(f.taskSize), humanize.Bytes(bytes)).WithUpstream("Out of range: %d", tasks).Err())
	}
	return int(tasks), nil
}

// pack fills each pack with as many of the next partitions as fit one task.
func (f *fairShuffle) pack(sizes []int64) (packs []pack, counts packCounts, err error) {
	for next := 0; next < len(sizes); {
		p := pack{first: next, readers: 1}
		for bytes, worth := int64(0), 0; worth <= 1 && next < len(sizes); next++ {
			bytes = strictmath.Add(bytes, sizes[next])
			if worth, err = f.worth(bytes); err != nil {
				return nil, counts, err
			}
			if worth > 1 {
				if next > p.first {
					break
				}
				p.readers = f.readers(worth)
				counts.oversized++
			}
			p.partitions++
		}
		packs, counts.packs, counts.tasks = append(packs, p), counts.packs+1, counts.tasks+p.readers
	}
	return packs, counts, nil
}

func reads(packs []pack, sourceTasks int) []dag.Read {
	all := make([]dag.Read, 0, len(packs))
	for _, p := range packs {
		sources := strictmath.EvenSplit{Items: sourceTasks, Pieces: p.readers}
		for reader := range p.readers {
			all = append(all, dag.Read{FirstPartition: p.first, Partitions: p.partitions, FirstSource: sources.First(reader), Sources: sources.Size(reader)})
		}
	}
	return all
}

const estimatePartitionSize = "FairShuffleVertexManager.estimatePartitionSize"

// partitionSizes projects each partition's size, in bytes, over all source tasks.
func partitionSizes(m *slowStart) ([]int64, why.Steps) {
	sizes := make([]int64, m.partitions)
	if m.partitions == 0 {
		return sizes, nil
	}
	if m.sizes.changes == 0 {
		size, steps := evenSize(m.samples(), m.partitions)
		for p := range sizes {
			sizes[p] = size
		}
		return sizes, steps
	}
	var largest int64
	for i, reported := range m.sizes.sources {
		for p, mib := range reported.stat {
			projected := strictmath.MulDiv(mib, int64(m.sources[i].Tasks), int64(reported.tasks.Len()))
			sizes[p] = strictmath.Add(sizes[p], strictmath.Mul(projected, mebibyte))
			largest = max(largest, sizes[p])
		}
	}
	return sizes, why.Steps{{
		Rule: "partition-size", Values: []why.Value{{Name: "largestPartition", Value: largest}},
		Text:    fmt.Sprintf("The sources report a size for each partition. Projected over all their tasks, the largest comes to %s.", humanize.Bytes(largest)),
		Setting: settings.PartitionStats.Name, Upstream: estimatePartitionSize,
	}}
}

func evenSize(samples []sample, partitions int) (int64, why.Steps) {
	expected, steps := expectedBytes(samples)
	size := saturated(expected.Quo(expected, big.NewInt(int64(partitions))))
	return size, append(steps, why.Step{
		Rule: "partition-size", Values: []why.Value{{Name: "largestPartition", Value: size}}, Upstream: estimatePartitionSize,
		Text: fmt.Sprintf("No sizes of single partitions are known, so that is spread evenly over %s: %s each.",
			humanize.Count(partitions, "partition"), humanize.Bytes(size)),
	})
}

func (f *fairShuffle) explain(partitions int, c packCounts) why.Steps {
	const upstream = "FairShuffleVertexManager.computeRouting"
	packing := why.Step{
		Rule: "pack", Values: []why.Value{{Name: "packs", Value: int64(c.packs)}}, Setting: settings.FairShuffleTaskSize.Name, Upstream: upstream,
		Text: fmt.Sprintf("Neighbouring partitions are packed together as long as they fit in %s, which makes %s of the %s.",
			humanize.Bytes(f.taskSize), humanize.Count(c.packs, "pack"), humanize.Count(partitions, "partition")),
	}
	text := "Each pack gets one task"
	switch {
	case c.oversized > 0 && f.shares:
		text = fmt.Sprintf("A partition larger than that (here %s of them) is shared out by source task, with a reader for every %s or part of it, but no more readers than the %s",
			humanize.Number(c.oversized), humanize.Bytes(f.taskSize), humanize.Count(f.sharedBy, "source task"))
		if c.oversized < c.packs {
			text += ". Every other pack gets one task"
		}
	case c.oversized > 0:
		text = "Under reduce_parallelism each pack gets one task, even a partition that is too large by itself"
	}
	result := parallelismStep("parallelism", upstream, c.tasks, fmt.Sprintf("%s: %s in all.", text, humanize.Count(c.tasks, "task")))
	result.Setting = settings.FairShuffleAuto.Name
	return why.Steps{packing, result}
}

// pick prefers the tasks that read from the source task that has just completed.
func (f *fairShuffle) pick(m *slowStart, n int, after *completion) []int {
	if f.queue.lanes == nil || n == m.unscheduled() || after == nil || !m.sources[after.source].shuffled() {
		return f.queue.first(n)
	}
	return f.queue.firstReaders(n, after.task)
}
