package estimate

import (
	"cmp"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/cluster"
)

// How many calls of the grouper are told in steps, and how many are logged. A table with a thousand
// buckets makes a thousand calls.
const (
	explainedCalls = 3
	loggedCalls    = 100
)

// EmptySize is what ColumnarSplitSizeEstimator reports for a split of no length.
const EmptySize = math.MaxInt32

const splitGrouper = "SplitGrouper.generateGroupedSplits"

// A sourceGroup is a run of raw splits that the grouper gets in one call. Hive's log calls it a
// bucket and numbers it from 1, but it is no table bucket.
type sourceGroup struct {
	bucket, number int
	first, end     int // indexes into table.splits
	bytes          int64
	desired        int
}

// group follows Hive's SplitGrouper, and for a bucket map join CustomPartitionVertex.
func (g *generator) group() error {
	sources := g.sourceGroups()
	g.explainSources(sources)
	hosts := newHostBook(g.table)
	var offset int64
	for call, source := range sources {
		result, err := group.Splits(g.seenByGrouper(source, hosts), source.desired, hosts.racks, g.Settings)
		if err != nil {
			return err
		}
		for _, made := range result.Groups {
			mapper := Group{Offset: offset, Hosts: made.Hosts, Rack: made.Rack, Bucket: source.bucket, Splits: made.Splits}
			for i := range mapper.Splits {
				mapper.Splits[i] += source.first
				mapper.Bytes += g.table.splits[mapper.Splits[i]].length
			}
			g.Groups, offset = append(g.Groups, mapper), offset+mapper.Bytes
		}
		g.Desired += source.desired
		if call < loggedCalls {
			g.log("Estimated number of tasks: %d for bucket %d", source.desired, source.number)
			g.Log = append(g.Log, result.Log...)
			g.log("Original split count is %d grouped split count is %d, for bucket: %d", source.end-source.first, len(result.Groups), source.number)
		}
		if call < explainedCalls {
			if len(sources) > 1 {
				g.introduce(source)
			}
			g.explain(result.Why...)
		}
	}
	if len(sources) > 1 {
		g.explain(step("groups", len(g.Groups), "", splitGrouper, "All %s of the grouper together make %s.",
			humanize.Count(len(sources), "call"), humanize.Count(len(g.Groups), "group")))
	}
	g.log("Number of split groups: %d", len(g.Groups))
	return nil
}

// sourceGroups parts the sorted splits by bucket, if asked to, and wherever the format changes.
func (g *generator) sourceGroups() (sources []sourceGroup) {
	t := g.table
	bucketOf := func(rawSplit) int { return 0 }
	if g.ByBucket {
		bucketOf = func(s rawSplit) int { return t.files[s.file].bucket }
		slices.SortStableFunc(t.splits, func(a, b rawSplit) int { return cmp.Compare(bucketOf(a), bucketOf(b)) })
	}
	totals := map[int]int64{} // by bucket
	for i, s := range t.splits {
		switch bucket := bucketOf(s); {
		case i == 0 || bucket != bucketOf(t.splits[i-1]):
			sources = append(sources, sourceGroup{bucket: bucket, number: 1, first: i})
		case t.files[s.file].entry.Format != t.files[t.splits[i-1].file].entry.Format:
			sources = append(sources, sourceGroup{bucket: bucket, number: sources[len(sources)-1].number + 1, first: i})
		}
		source := &sources[len(sources)-1]
		source.end, source.bytes = i+1, source.bytes+s.length
		totals[source.bucket] += s.length
	}
	for i := range sources {
		source := &sources[i]
		source.desired = Share(g.slots, g.waves, source.bytes, totals[source.bucket])
	}
	return sources
}

// Share returns how many mappers Hive asks for a source group with that many of the total bytes.
func Share(slots int, waves float32, bytes, total int64) int {
	// SplitGrouper.estimateBucketSizes works in floats throughout. 0 ÷ 0 is NaN, and so 0 tasks.
	share := float32(float32(float32(slots)*waves)*float32(bytes)) / float32(total)
	return max(1, javaInt(float64(share)))
}

func (g *generator) explainSources(sources []sourceGroup) {
	switch buckets := g.Input.Buckets; {
	case g.ByBucket:
		g.explain(step("buckets", buckets, "", "CustomPartitionVertex.onRootVertexInitialized",
			"In a bucket map join no task may mix buckets. So each of the %s is grouped apart, and each asks for the whole desired count.",
			humanize.Count(buckets, "bucket")))
	case buckets > 0:
		g.explain(step("buckets", 0, "", "", "The table's buckets play no part: only a bucket map join, which has a custom in-edge, groups by them."))
	}
	if slices.ContainsFunc(sources, func(s sourceGroup) bool { return s.number > 1 }) {
		g.explain(step("sourceGroups", len(sources), "", splitGrouper,
			"Files of different formats cannot share a task. Wherever the format changes in the sorted list a new source group starts, "+
				"which makes %s. Each is grouped apart, and asks for its share of the desired count by size.", humanize.Number(len(sources))))
	}
	if g.version == hive2 {
		return
	}
	for _, s := range g.table.splits {
		if s.length == 0 {
			g.Inflated++
		}
	}
	if g.Inflated > 0 {
		g.explain(step("emptyFiles", g.Inflated, "", "ColumnarSplitSizeEstimator.getEstimatedSize",
			"Hive %s takes a size of 0 to mean unknown, so the grouper is told %s for each empty file, and the input has %s.",
			g.version, humanize.Bytes(EmptySize), humanize.Number(g.Inflated)))
	}
}

func (g *generator) introduce(s sourceGroup) {
	name := "Source group " + humanize.Number(s.number)
	if g.ByBucket {
		if name = "Bucket " + humanize.Number(s.bucket); s.number > 1 {
			name += ", source group " + humanize.Number(s.number) + ","
		}
	}
	g.explain(step("share", s.desired, "", splitGrouper, "%s has %s with %s, and asks for %s.",
		name, humanize.Count(s.end-s.first, "raw split"), humanize.Bytes(s.bytes), humanize.Count(s.desired, "task")))
}

func (g *generator) seenByGrouper(source sourceGroup, hosts *hostBook) []group.Split {
	seen := make([]group.Split, 0, source.end-source.first)
	for _, s := range g.table.splits[source.first:source.end] {
		length := s.length
		if length == 0 && g.version != hive2 {
			length = EmptySize
		}
		seen = append(seen, group.Split{Length: length, Hosts: g.table.hosts(s, hosts.name)})
	}
	return seen
}

// A hostBook has the racks of the hosts met so far, and makes each node's name only once.
type hostBook struct {
	placement
	names map[int]string
	racks map[string]string
}

func newHostBook(t *table) *hostBook {
	b := &hostBook{placement: t.placement, names: map[int]string{}, racks: map[string]string{}}
	for _, entry := range t.entries {
		for _, host := range entry.Hosts {
			b.enter(host)
		}
	}
	return b
}

func (b *hostBook) enter(host string) {
	if rack, known := b.rack(host); known {
		b.racks[host] = rack
	}
}

func (b *hostBook) name(node int) string {
	name, met := b.names[node]
	if !met {
		name = cluster.NodeName(node)
		b.names[node] = name
		b.enter(name)
	}
	return name
}
