package explain

import (
	"cmp"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

const (
	// mostBytes bounds the stand-ins of all scans together. Tez gives a mapper 1 GiB at most, so it
	// leaves the reducers more than half of the tasks that the page can run.
	mostBytes = 40_000 << 30
	// mostFiles keeps a plan's own file counts within the splits that the page can group.
	mostFiles = 500_000
	// standInBytes and standInBuckets take the place of what the text does not say.
	standInBytes   = 1 << 20
	standInBuckets = 4
	mostBuckets    = 100_000
)

func (b *builder) addInputs() {
	tables, pruned := b.tables(), b.prunedVertices()
	for _, t := range tables {
		in := t.input()
		for i, v := range t.readers {
			o := t.operators[i]
			if b.vertexOf(v).Input = t.name; o.isNameless() && t.scans[i].Table != "" {
				b.assume(v, "The plan does not name this scan's table. It is taken to be %s, which has as many rows.", t.name)
			}
			in.Storage = cmp.Or(in.Storage, o.stored.storage, v.storage)
			// EXTENDED lists only the partitions that are left, and a listing would have them all.
			in.Pruned = in.Pruned || pruned[v.name] || len(o.unfiltered) > 0 || o.stored.partitioned || o.size.rows != t.operators[0].size.rows
			in.Buckets = max(in.Buckets, min(o.buckets, mostBuckets))
		}
		for _, v := range t.readers {
			b.joinByBucket(v, &in)
		}
		b.dag.Inputs = append(b.dag.Inputs, in)
	}
	shrink(b.dag.Inputs, tables)
}

// input takes the largest size that any scan gives, since each may leave out columns or partitions.
func (t *table) input() dag.Input {
	var guess size
	var files stored
	for _, o := range t.operators {
		if o.size.known && o.size.bytes >= guess.bytes {
			guess = o.size
		}
		if s := o.stored; s.measured > 0 && s.measured == s.directories && s.bytes > files.bytes {
			files = s
		}
	}
	in := dag.Input{Name: t.name, Placement: dag.PlacementUnknown}
	const settle = " A listing of its files would settle it."
	switch {
	case files.bytes > 0:
		in.Size, in.FileCount = new(dag.Bytes(files.bytes)), int(min(files.files, mostFiles))
		in.Assumed = "The plan gives the table's size and its number of files, which are taken to be equally large." + settle
	case guess.bytes > 0:
		in.Size = new(dag.Bytes(guess.bytes))
		in.Assumed = "The plan gives no file sizes, so the optimizer's data size stands in for them." + settle
	default:
		in.Size = new(dag.Bytes(standInBytes))
		in.Assumed = "The plan gives no size for this table, so " + humanize.Size(standInBytes) + " stands in." + settle
	}
	return in
}

// shrink lowers the largest stand-ins until the DAG can run in the page.
func shrink(inputs []dag.Input, tables []*table) {
	total := func(ceiling int64) (sum int64) {
		for i, in := range inputs {
			sum = strictmath.Add(sum, strictmath.Mul(min(int64(*in.Size), ceiling), int64(len(tables[i].scans))))
		}
		return sum
	}
	ceiling := int64(1) << 60
	for total(ceiling) > mostBytes {
		ceiling /= 2
	}
	for i := range inputs {
		if in := &inputs[i]; int64(*in.Size) > ceiling {
			in.Assumed = "The plan puts this table at " + humanize.Size(int64(*in.Size)) + ", which is more mappers than the page can run, so " +
				humanize.Size(ceiling) + " stands in. A listing of its files would settle it."
			*in.Size = dag.Bytes(ceiling)
		}
	}
}

// prunedVertices returns the targets of dynamic partition pruning. The user-level form names none,
// so there each mapper counts that shares a join with the event's vertex.
func (s *stage) prunedVertices() map[string]bool {
	pruned := map[string]bool{}
	for _, v := range s.vertices {
		for _, event := range v.all(pruningEvent) {
			if pruned[event.target] = true; event.target != "" {
				continue
			}
			for _, l := range v.out {
				pruned[l.to.name] = true
				for _, other := range l.to.in {
					for _, member := range other.from.members() {
						pruned[member.name] = pruned[member.name] || member != v && other.kind != broadcastEdge && other.kind != membership
					}
				}
			}
		}
	}
	return pruned
}

// joinByBucket gives the big table of a bucket map join its buckets, and flags a sort-merge join.
func (b *builder) joinByBucket(v *vertex, in *dag.Input) {
	if v.takes(customEdge) {
		if v.mainScan().buckets == 0 {
			in.Buckets = cmp.Or(in.Buckets, standInBuckets)
			b.assume(v, "This is a bucket map join, and the plan does not say how many buckets %s has, so %d stand in. EXPLAIN EXTENDED would settle it.",
				in.Name, in.Buckets)
		}
		in.FileCount = cmp.Or(in.FileCount, in.Buckets)
	}
	if scans := v.all(tableScan); len(scans) > 1 {
		var others []string
		for _, o := range scans {
			if o != v.mainScan() {
				others = append(others, cmp.Or(o.table, o.alias))
			}
		}
		b.assume(v, "A sort-merge join also reads %s here, and groups the splits bucket by bucket. Neither is modelled.", humanize.List("and", some(others)...))
	}
}
