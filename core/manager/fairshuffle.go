package manager

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// fairShuffle is FairShuffleVertexManager. It packs partitions into tasks by size, and can divide an
// oversized partition among several tasks, so the task count can grow as well as shrink.
type fairShuffle struct {
	taskSize int64 // desired-task-input-size, in bytes
	// divides is true under fair_parallelism, which allows only one scatter-gather source.
	divides bool
	// maxReaders is that source's task count, which limits the readers of a partition. Otherwise it is 0.
	maxReaders int
	queue      fairQueue
}

// maxReads limits the task count, because the edge manager has an entry for each task.
const maxReads = 1_000_000

// A pack is a range of partitions that are read together. A pack with several readers is a single
// partition, and each reader takes it from a different range of source tasks.
type pack struct{ first, partitions, readers int }

// packCounts summarize a list of packs. An oversized pack is one partition larger than taskSize.
type packCounts struct{ packs, oversized, tasks int }

func (f *fairShuffle) configure(r *settings.Reader, sources []Source) (c shuffleConfig, err error) {
	switch mode := r.Text(settings.FairShuffleAuto); strings.ToLower(mode) {
	case "none":
	case "reduce_parallelism":
		c.auto = true
	case "fair_parallelism":
		c.auto, f.divides = true, true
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
	if f.divides && len(shuffled) > 1 {
		return c, settings.FairShuffleAuto.Blame(diag.Errorf("several-shuffled-sources", "",
			"Under fair_parallelism, tasks may divide a partition by source task, so matching keys of %s and %s would not meet. Use reduce_parallelism.",
			shuffled[0], shuffled[1]).
			WithUpstream("Having more than one destination task process same partition(s) only works with one bipartite source.").Err())
	}
	f.taskSize = r.Int64(settings.FairShuffleTaskSize)
	c.taskSize = f.taskSize
	c.slowStart, err = readSlowStart(r, settings.FairShuffleMinFraction, settings.FairShuffleMaxFraction)
	return c, err
}

func (f *fairShuffle) resize(m *shuffleBase) (*Reconfiguration, error) {
	f.setMaxReaders(m)
	sizes, steps := partitionSizes(m)
	packs, counts, err := f.pack(sizes)
	if err != nil {
		return nil, err
	}
	if counts.tasks > maxReads {
		return nil, diag.Refuse(diag.CodeLimit, "A fair shuffle has at most %s, and %s would get %s.",
			humanize.Count(maxReads, "task"), m.Context.Name(), humanize.Number(counts.tasks))
	}
	if f.divides {
		f.queue.index(packs, f.maxReaders)
	}
	routers := m.newRouters(func(source Source) dag.Router {
		return dag.Router{Type: dag.FairShuffleRouter, Partitions: m.partitions, Reads: reads(packs, source.Tasks)}
	})
	return &Reconfiguration{Parallelism: counts.tasks, Routers: routers, Why: append(steps, f.explain(m.partitions, counts)...)}, nil
}

// forecast computes what pack would for partitions of equal size, in constant time.
func (f *fairShuffle) forecast(m *shuffleBase, samples []sample) (Reconfiguration, error) {
	if m.partitions == 0 || f.taskSize < 0 {
		return Reconfiguration{Parallelism: dag.Unknown}, nil
	}
	f.setMaxReaders(m)
	size, steps := evenSize(samples, m.partitions)
	needed, err := f.tasksNeeded(size)
	if err != nil {
		return Reconfiguration{}, err
	}
	counts := packCounts{packs: 1, tasks: 1}
	switch {
	case needed > 1:
		counts = packCounts{packs: m.partitions, oversized: m.partitions, tasks: m.partitions * f.readers(needed)}
	case size > 0:
		counts.packs = strictmath.CeilDiv(m.partitions, int(f.taskSize/size))
		counts.tasks = counts.packs
	}
	if counts.tasks > math.MaxInt32 {
		return Reconfiguration{}, diag.Refuse("too-many-tasks", "%s would grow to %s, more than Tez can count.", m.Context.Name(), humanize.Count(counts.tasks, "task"))
	}
	return Reconfiguration{Parallelism: counts.tasks, Why: append(steps, f.explain(m.partitions, counts)...)}, nil
}

func (f *fairShuffle) setMaxReaders(m *shuffleBase) {
	for _, source := range m.sources {
		if f.divides && source.shuffled() {
			f.maxReaders = source.Tasks
		}
	}
}

// readers returns how many tasks read a partition, given how many it would fill.
func (f *fairShuffle) readers(needed int) int { return max(1, min(needed, f.maxReaders)) }

// tasksNeeded returns how many tasks of the desired input size the bytes would fill.
func (f *fairShuffle) tasksNeeded(bytes int64) (int, error) {
	key := settings.FairShuffleTaskSize
	switch {
	case f.taskSize == 0:
		return 0, key.Refuse("%s is 0, and Tez divides by it.", key.Name)
	case f.taskSize < 0:
		return int((bytes + f.taskSize - 1) / f.taskSize), nil // Tez rounds up with this formula, whatever the sign
	}
	tasks := strictmath.CeilDiv(bytes, f.taskSize)
	if tasks > math.MaxInt32 {
		return 0, key.Blame(diag.Errorf("bad-setting", "", "At %s for each task, a partition of %s needs more tasks than Tez can count.",
			humanize.Bytes(f.taskSize), humanize.Bytes(bytes)).WithUpstream("Out of range: %d", tasks).Err())
	}
	return int(tasks), nil
}

// pack groups consecutive partitions greedily, as many as fit in one task.
func (f *fairShuffle) pack(sizes []int64) (packs []pack, counts packCounts, err error) {
	for next := 0; next < len(sizes); {
		p := pack{first: next, readers: 1}
		for bytes, needed := int64(0), 0; needed <= 1 && next < len(sizes); next++ {
			bytes = strictmath.Add(bytes, sizes[next])
			if needed, err = f.tasksNeeded(bytes); err != nil {
				return nil, counts, err
			}
			if needed > 1 {
				if next > p.first {
					break
				}
				p.readers = f.readers(needed)
				counts.oversized++
			}
			p.partitions++
		}
		packs = append(packs, p)
		counts.tasks += p.readers
	}
	counts.packs = len(packs)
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

// partitionSizes estimates each partition's size in bytes, extrapolated to all source tasks.
func partitionSizes(m *shuffleBase) ([]int64, why.Steps) {
	if m.partitions == 0 {
		return nil, nil
	}
	if m.sizes.changes == 0 {
		size, steps := evenSize(m.samples(), m.partitions)
		return slices.Repeat([]int64{size}, m.partitions), steps
	}
	sizes := make([]int64, m.partitions)
	for i, reported := range m.sizes.sources {
		for p, mib := range reported.partitionMiB {
			projected := strictmath.MulDiv(mib, int64(m.sources[i].Tasks), int64(reported.tasks.Len()))
			sizes[p] = strictmath.Add(sizes[p], strictmath.Mul(projected, mebibyte))
		}
	}
	largest := slices.Max(sizes)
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
		Text: fmt.Sprintf("No partition sizes were reported, so the total is spread evenly over %s: %s each.",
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
	case c.oversized > 0 && f.divides:
		text = fmt.Sprintf("A partition larger than that (here %s of them) is divided by source task, with one reader for every %s, rounded up, but no more readers than the %s",
			humanize.Number(c.oversized), humanize.Bytes(f.taskSize), humanize.Count(f.maxReaders, "source task"))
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
func (f *fairShuffle) pick(m *shuffleBase, n int, after *completion) []int {
	if f.queue.indexes == nil || n == m.unscheduled() || after == nil || !m.sources[after.source].shuffled() {
		return f.queue.first(n)
	}
	return f.queue.firstReaders(n, after.task)
}
