package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A table is what one input is made of.
type table struct {
	name  string
	scans []Scan
	// readers and operators go with scans.
	readers   []*vertex
	operators []*operator
}

// mainScan returns the scan whose splits make the vertex's tasks. A sort-merge join has more than
// one, and prints the big table last.
func (v *vertex) mainScan() *operator {
	for _, o := range slices.Backward(v.all(tableScan)) {
		if !o.minor {
			return o
		}
	}
	return &operator{}
}

// tables groups the scans. Where the text gives only aliases, two are of one table if they agree on
// the alias and the rows.
func (s *stage) tables() []*table {
	var tables []*table
	byKey, names := map[string]*table{}, map[string]int{}
	twins := s.tablesByRows()
	for _, v := range s.vertices {
		if !v.isMapper() {
			continue
		}
		o := v.mainScan()
		qualified := o.table
		if o.isNameless() {
			qualified = twins[o.size.rows]
		}
		name := cmp.Or(strings.TrimPrefix(qualified, "default."), o.alias, "table of "+v.name)
		key := cmp.Or(qualified, name+" "+strconv.FormatInt(o.size.rows, 10))
		t := byKey[key]
		if t == nil {
			if names[name]++; names[name] > 1 {
				name += " (" + v.name + ")"
			}
			t = &table{name: name}
			byKey[key], tables = t, append(tables, t)
		}
		t.scans = append(t.scans, Scan{Vertex: v.name, Table: qualified, Alias: o.alias, Input: t.name, Rows: o.size.rows})
		t.readers, t.operators = append(t.readers, v), append(t.operators, o)
	}
	return tables
}

// isNameless holds for the scans of a union's members in the user-level form of Hive 3 and 4.
func (o *operator) isNameless() bool { return o.table == "" && o.alias == "" && o.size.known }

// tablesByRows names the table that has a number of rows, if only one has, and too many for chance.
func (s *stage) tablesByRows() map[int64]string {
	const fewest = 1000
	tables := map[int64]string{}
	for _, v := range s.vertices {
		if o := v.mainScan(); o.table != "" && o.size.rows >= fewest {
			if other, seen := tables[o.size.rows]; seen && other != o.table {
				tables[o.size.rows] = ""
			} else {
				tables[o.size.rows] = o.table
			}
		}
	}
	return tables
}
