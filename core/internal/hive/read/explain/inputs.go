package explain

import (
	"cmp"
	"math"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

const (
	// assumedBuckets is used for a bucket map join whose plan gives no bucket count.
	assumedBuckets = 4
	maxBuckets     = 100_000
)

// addScans adds the scans, grouped by table, and returns the tables.
func (b *builder) addScans() (tables []*facts.Table) {
	pruned := b.prunedVertices()
	for _, t := range b.tables() {
		table := t.sizes()
		for _, s := range t.scans {
			v, o := s.vertex, s.operator
			b.planned[v].Input = t.name
			if o.isNameless() && s.tableName != "" {
				b.assume(v, "The plan does not name this scan's table. It is taken to be %s, which has as many rows.", t.name)
			}
			table.Storage = cmp.Or(table.Storage, o.stored.storage, v.storage)
			// EXTENDED lists only the partitions that are left, and a listing would have them all.
			table.Pruned = table.Pruned || pruned[v.name] || len(o.unfiltered) > 0 || o.stored.partitioned || o.size.rows != t.scans[0].size.rows
			table.Buckets = max(table.Buckets, min(o.buckets, maxBuckets))
			b.run.Scans = append(b.run.Scans,
				&facts.Scan{Source: facts.At(v.line), Vertex: v.name, TableName: s.tableName, Alias: o.alias, Rows: o.size.rows, Table: table})
		}
		for _, s := range t.scans {
			b.joinByBucket(s.vertex, table)
		}
		tables = append(tables, table)
	}
	return tables
}

// sizes takes the largest sizes that any scan gives, since each may leave out columns or partitions.
func (t *table) sizes() *facts.Table {
	table := &facts.Table{Source: facts.At(t.scans[0].vertex.line), Name: t.name}
	for _, s := range t.scans {
		if s.size.known {
			table.DataSize = max(table.DataSize, s.size.bytes)
		}
		if d := s.stored; d.measured > 0 && d.measured == d.directories && d.bytes > table.Bytes {
			table.Bytes, table.Files = d.bytes, int(min(d.files, math.MaxInt32))
		}
	}
	return table
}

// prunedVertices returns the targets of dynamic partition pruning. The user-level form names no
// target, so there it returns each mapper that shares a join with the event's vertex.
func (s *stage) prunedVertices() map[string]bool {
	pruned := map[string]bool{}
	for _, v := range s.vertices {
		for _, event := range v.all(pruningEvent) {
			pruned[event.target] = true
			if event.target != "" {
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
func (b *builder) joinByBucket(v *vertex, table *facts.Table) {
	if v.takes(customEdge) {
		if v.mainScan().buckets == 0 {
			table.Buckets = cmp.Or(table.Buckets, assumedBuckets)
			b.assume(v, "This is a bucket map join, and the plan does not say how many buckets %s has, so %d are assumed. EXPLAIN EXTENDED would settle it.",
				table.Name, table.Buckets)
		}
		table.Files = cmp.Or(table.Files, table.Buckets)
	}
	if scans := v.all(tableScan); len(scans) > 1 {
		var others []string
		for _, o := range scans {
			if o != v.mainScan() {
				others = append(others, cmp.Or(o.table, o.alias))
			}
		}
		b.assume(v, "A sort-merge join also reads %s here, and groups the splits bucket by bucket. Neither is modelled.", paste.Few("and", others))
	}
}
