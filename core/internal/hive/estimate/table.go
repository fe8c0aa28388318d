package estimate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

const defaultBlockSize = 128 << 20

// A table is an input's files and, after cut, their raw splits.
type table struct {
	input     *dag.Input
	entries   []dag.File
	blockSize int64
	placement placement

	files  []file
	splits []rawSplit
}

type file struct {
	entry *dag.File
	// nth counts the copies of entry from 0, and rank is the entry's place in the order of paths.
	nth, rank int
	bucket    int
}

type rawSplit struct {
	file           int // an index into table.files
	offset, length int64
}

func newTable(in *dag.Input, cluster *dag.Cluster) *table {
	t := &table{input: in, entries: in.Files, blockSize: cmp.Or(int64(in.BlockSize), defaultBlockSize), placement: newPlacement(in, cluster)}
	if in.Size != nil {
		// Some files take one byte more than the others, so that the sizes add up.
		count := max(1, in.FileCount)
		each, larger := *in.Size/dag.Bytes(count), int(*in.Size%dag.Bytes(count))
		t.entries = []dag.File{{Size: each + 1, Count: &larger}, {Size: each, Count: new(count - larger)}}
	}
	return t
}

// sum adds up a measure of each file, without expanding an entry into its copies.
func (t *table) sum(measure func(dag.File) int64) (total int64) {
	for _, entry := range t.entries {
		total = strictmath.Add(total, strictmath.Mul(measure(entry), int64(entry.Copies())))
	}
	return total
}

// count returns how many files pass a test.
func (t *table) count(test func(dag.File) bool) int64 {
	return t.sum(func(f dag.File) int64 {
		if test(f) {
			return 1
		}
		return 0
	})
}

func (t *table) splittable(f dag.File) bool {
	if t.input.Splittable != nil {
		return *t.input.Splittable
	}
	return !strings.HasSuffix(f.Path, ".gz")
}

// simulatesPlacement reports whether any block gets its hosts from the placement, and not from the file.
func (t *table) simulatesPlacement() bool {
	return t.placement.replicas > 0 && t.count(func(f dag.File) bool { return f.Hosts == nil && f.Size > 0 }) > 0
}

// splitCount follows Hadoop's FileInputFormat.getSplits, which lets a file's last split be 10% too long.
func (t *table) splitCount(f dag.File, splitSize int64) int64 {
	if !t.splittable(f) {
		return 1
	}
	full := max(0, int64(f.Size)/splitSize-1)
	if float64(int64(f.Size)-full*splitSize)/float64(splitSize) > 1.1 {
		full++
	}
	return full + 1
}

// cut makes the files and their raw splits, in the order of Hive's InputSplitComparator.
func (t *table) cut(splitSize int64, files, splits int) {
	t.files, t.splits = make([]file, 0, files), make([]rawSplit, 0, splits)
	ranks := t.ranks()
	for i := range t.entries {
		entry := &t.entries[i]
		last := t.splitCount(*entry, splitSize) - 1
		for nth := range entry.Copies() {
			index := len(t.files)
			t.files = append(t.files, file{entry: entry, nth: nth, rank: ranks[i], bucket: t.bucketOf(entry, index)})
			for piece := range last {
				t.splits = append(t.splits, rawSplit{index, piece * splitSize, splitSize})
			}
			t.splits = append(t.splits, rawSplit{index, last * splitSize, int64(entry.Size) - last*splitSize})
		}
	}
	slices.SortFunc(t.splits, func(a, b rawSplit) int {
		if a.length != b.length {
			return cmp.Compare(b.length, a.length)
		}
		return cmp.Or(t.files[a.file].rank-t.files[b.file].rank, a.file-b.file, cmp.Compare(a.offset, b.offset))
	})
}

// ranks orders the entries by path, so that no path has to be made or compared for each file.
func (t *table) ranks() []int {
	order, ranks := make([]int, len(t.entries)), make([]int, len(t.entries))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(t.entries[a].Path, t.entries[b].Path), a-b) })
	for rank, i := range order {
		ranks[i] = rank
	}
	return ranks
}

// path names a file as Hive names those that it writes: 000012_0, or part_copy_2.
func (t *table) path(index int) string {
	entry, nth := t.files[index].entry, t.files[index].nth
	switch {
	case entry.Path == "":
		return fmt.Sprintf("%06d_0", index)
	case nth > 0:
		return entry.Path + "_copy_" + strconv.Itoa(nth)
	}
	return entry.Path
}

func (t *table) bucketOf(entry *dag.File, index int) int {
	if entry.Bucket != nil {
		return *entry.Bucket
	}
	return index % max(1, t.input.Buckets)
}

// hosts returns the hosts of the block that has the largest part of s. Name formats a node's name.
func (t *table) hosts(s rawSplit, name func(node int) string) []string {
	if s.length == 0 {
		return nil // an empty file has no block
	}
	if listed := t.files[s.file].entry.Hosts; listed != nil {
		return listed
	}
	block := s.offset / t.blockSize
	if inFirst := t.blockSize - s.offset%t.blockSize; min(s.length-inFirst, t.blockSize) > inFirst {
		block++
	}
	var buffer [defaultReplication]int
	nodes := t.placement.nodes(buffer[:], s.file, block)
	hosts := make([]string, len(nodes))
	for i, node := range nodes {
		hosts[i] = name(node)
	}
	return hosts
}
