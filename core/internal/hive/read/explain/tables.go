package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A table is the scans that are taken to read the same files.
type table struct {
	name  string
	scans []scan
}

type scan struct {
	*operator
	vertex *vertex
	// tableName is qualified by its database, and empty if the text gives only an alias.
	tableName string
}

// mainScan returns the scan whose splits determine the vertex's tasks. A sort-merge join has several
// scans, and prints the big table last.
func (v *vertex) mainScan() *operator {
	for _, o := range slices.Backward(v.all(tableScan)) {
		if !o.minor {
			return o
		}
	}
	return &operator{}
}

// tables groups the scans by table. Where the text gives only aliases, two scans read the same table
// if they agree on the alias and the row count.
func (s *stage) tables() []*table {
	var tables []*table
	byKey, names := map[string]*table{}, map[string]int{}
	byRows := s.tablesByRows()
	for _, v := range s.vertices {
		if !v.isMapper() {
			continue
		}
		o := v.mainScan()
		qualified := o.table
		if o.isNameless() {
			qualified = byRows[o.size.rows]
		}
		name := cmp.Or(strings.TrimPrefix(qualified, "default."), o.alias, "table of "+v.name)
		key := cmp.Or(qualified, name+" "+strconv.FormatInt(o.size.rows, 10))
		t := byKey[key]
		if t == nil {
			names[name]++
			if names[name] > 1 {
				name += " (" + v.name + ")"
			}
			t = &table{name: name}
			byKey[key] = t
			tables = append(tables, t)
		}
		t.scans = append(t.scans, scan{o, v, qualified})
	}
	return tables
}

// isNameless is true for the scans of a union's members in the user-level form of Hive 3 and 4.
func (o *operator) isNameless() bool { return o.table == "" && o.alias == "" && o.size.known }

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
