package explain

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

const (
	// assumedBuckets is used for a bucket map join whose plan gives no bucket count.
	assumedBuckets = 4
	maxBuckets     = 100_000
)

// addScans adds the run's scans, grouped by table, and returns the tables. Where the text gives only
// aliases, two scans read the same table if they agree on the alias and the row count.
func (s *stage) addScans(run *facts.Run) (tables []*facts.Table) {
	pruned, byRows := s.prunedVertices(), s.tablesByRows()
	byKey, names, scans := map[string]*facts.Table{}, map[string]bool{}, map[*facts.Table][]*facts.Scan{}
	for _, v := range s.vertices {
		if !v.isMapper() {
			continue
		}
		o := v.mainScan()
		// The user-level form of Hive 3 and 4 does not name the tables of a union's members.
		qualified, nameless := o.table, o.table == "" && o.alias == "" && o.size.known
		if nameless {
			qualified = byRows[o.size.rows]
		}
		name := cmp.Or(strings.TrimPrefix(qualified, "default."), o.alias, "table of "+v.name)
		key := cmp.Or(qualified, name+" "+strconv.FormatInt(o.size.rows, 10))
		t := byKey[key]
		if t == nil {
			t = &facts.Table{Source: run.At(v.line), Name: name}
			if names[name] {
				t.Name += " (" + v.name + ")"
			}
			byKey[key], names[name] = t, true
			tables = append(tables, t)
		}
		v.planned.Input = t.Name
		if nameless && qualified != "" {
			v.assume("The plan does not name this scan's table. It is taken to be %s, which has as many rows.", t.Name)
		}
		scans[t] = append(scans[t], &facts.Scan{Source: run.At(v.line), Vertex: v.name, TableName: qualified, Alias: o.alias, Rows: o.size.rows, Table: t})
		v.addToTable(t)
		t.Pruned = t.Pruned || pruned[v.name] || o.size.rows != scans[t][0].Rows
	}
	for _, t := range tables {
		run.Scans = append(run.Scans, scans[t]...)
		for _, scan := range scans[t] {
			s.byName[scan.Vertex].joinByBucket(t)
		}
	}
	return tables
}

// mainScan returns the scan whose splits determine the vertex's tasks. A sort-merge join has several
// scans, and prints the big table last.
func (v *vertex) mainScan() *operator {
	return firstOf(slices.Backward(v.byKind[tableScan]), func(o *operator) bool { return !o.smallSide })
}

// addToTable adds what v's scan shows. The largest sizes win, since a scan may leave out columns or partitions.
func (v *vertex) addToTable(t *facts.Table) {
	o := v.mainScan()
	if o.size.known {
		t.DataSize = max(t.DataSize, o.size.bytes)
	}
	if d := o.stored; d.measured > 0 && d.measured == d.directories && d.bytes > t.Bytes {
		t.Bytes, t.Files = d.bytes, int(min(d.files, math.MaxInt32))
	}
	t.Storage = cmp.Or(t.Storage, o.stored.storage, v.storage)
	// EXTENDED lists only the partitions that are left, and a listing would have them all.
	t.Pruned = t.Pruned || len(o.partitionColumns) > 0 || o.stored.partitioned
	t.Buckets = max(t.Buckets, min(o.buckets, maxBuckets))
}

// tablesByRows maps a row count to its table, if only one table has it and it is too large to be a coincidence.
func (s *stage) tablesByRows() map[int64]string {
	const minRows = 1000
	tables := map[int64]string{}
	for _, v := range s.vertices {
		if o := v.mainScan(); o.table != "" && o.size.rows >= minRows {
			if other, seen := tables[o.size.rows]; seen && other != o.table {
				tables[o.size.rows] = ""
			} else {
				tables[o.size.rows] = o.table
			}
		}
	}
	return tables
}

// prunedVertices returns the targets of dynamic partition pruning. The user-level form names no
// target, so there it returns each mapper that shares a join with the event's vertex.
func (s *stage) prunedVertices() map[string]bool {
	pruned := map[string]bool{}
	for _, v := range s.vertices {
		for _, event := range v.byKind[pruningEvent] {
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
func (v *vertex) joinByBucket(table *facts.Table) {
	if v.hasInEdge(customEdge) {
		if v.mainScan().buckets == 0 {
			table.Buckets = cmp.Or(table.Buckets, assumedBuckets)
			v.assume("This is a bucket map join, and the plan does not say how many buckets %s has, so %d are assumed. EXPLAIN EXTENDED would settle it.",
				table.Name, table.Buckets)
		}
		table.Files = cmp.Or(table.Files, table.Buckets)
	}
	if scans := v.byKind[tableScan]; len(scans) > 1 {
		var others []string
		for _, o := range scans {
			if o != v.mainScan() {
				others = append(others, cmp.Or(o.table, o.alias))
			}
		}
		v.assume("A sort-merge join also reads %s here, and groups the splits bucket by bucket. Neither is modelled.", paste.Few("and", others))
	}
}
