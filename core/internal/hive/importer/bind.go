package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// bind gives each scan the listing that was asked for, or else the one that is plainly its own.
func (b *builder) bind(all shelf, asked map[string]string) error {
	wishes, err := b.wishes(asked)
	if err != nil {
		return err
	}
	bound, named := make([]shelf, len(b.Scans)), map[string]shelf{}
	for _, table := range scanNames(b.Scans) {
		named[table] = all.of(table)
	}
	for i := range b.Scans {
		scan := &b.Scans[i]
		name, wished := wishes[i]
		switch {
		case wished && name != "":
			if bound[i], scan.Reason = all.called(name, scan.Table), "You bound it."; bound[i] == nil {
				return diag.Refuse("unknown-listing", "No single listing is named %s. %s", name, offer(all.names(), "No paste holds a listing."))
			}
		case wished:
		case scan.Listing != "":
			own := all.where(func(l *shelved) bool { return l.Name == scan.Listing })[0]
			bound[i] = all.where(func(l *shelved) bool { return l == own || l.Folder == own.Folder && l.Folder != "" })
			scan.Reason = "The vertex was made for it."
		default:
			bound[i], scan.Reason = b.match(all, named, *scan)
		}
		if bound[i] == nil && (wished || scan.Reason == "") {
			scan.Reason = "No listing is bound, so the count rests on " + b.Kind.origin() + "."
			if scan.logged {
				scan.Reason = "The AM log gives the number of its splits and their total size."
			}
		}
	}
	b.fill(bound)
	b.ask(all, bound)
	return nil
}

// match returns the listings that are plainly a scan's, and why. Named has those of each table's name.
func (b *builder) match(all shelf, named map[string]shelf, scan Scan) (found shelf, reason string) {
	twin := slices.IndexFunc(b.Scans, func(s Scan) bool { return s.identity == scan.identity && named[s.Table] != nil })
	switch found = named[scan.Table]; {
	case found != nil:
		reason = "It is named after the table."
	case twin >= 0:
		found, reason = named[b.Scans[twin].Table], "The plan counts as many rows here as in "+b.Scans[twin].Table+", so it is taken for that table."
	case len(all) != 1 || slices.ContainsFunc(b.Scans, func(s Scan) bool { return s.identity != scan.identity }):
		return nil, ""
	case len(scanNames(b.Scans)) > 1:
		found, reason = all, "The scans are alike in size, and there is one listing."
	default:
		found, reason = all, "The job reads one table, and there is one listing."
	}
	// What the grouper saw is worth more than a listing of all partitions, or of all columns.
	if listed, seen := found.files().Bytes, b.loggedBytes(scan); seen > 0 && max(listed-seen, seen-listed) > seen/20 {
		reason = "The log's splits hold " + humanize.Size(seen) + " and " + found.name() + " lists " + humanize.Size(listed) + ", so the log's are kept."
		b.warn("listing-differs", "%s To use the listing, bind it to %s.", reason, scan.Vertex)
		return nil, reason
	}
	return found, reason
}

func offer(names []string, otherwise string) string {
	if len(names) == 0 {
		return otherwise
	}
	return "Choose " + few("or", names) + "."
}

// wishes returns the name that was asked for each scan, by its index. What is asked for a vertex
// holds for the other scans of its table too, unless they have a wish of their own.
func (b *builder) wishes(asked map[string]string) (map[int]string, error) {
	wishes, closeness := map[int]string{}, make([]int, len(b.Scans))
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		is := func(name string) bool { return name != "" && strings.EqualFold(name, strings.TrimSpace(key)) }
		named := slices.IndexFunc(b.Scans, func(s Scan) bool { return is(s.Vertex) })
		known := false
		for i, s := range b.Scans {
			near := 0
			switch {
			case i == named:
				near = 3
			case is(s.Table), is(s.Input), is(unqualified(s.Table)):
				near = 2
			case named >= 0 && s.identity == b.Scans[named].identity:
				near = 1
			}
			if known = known || near > 0; near > closeness[i] {
				wishes[i], closeness[i] = asked[key], near
			}
		}
		if !known {
			return nil, diag.Refuse("unknown-scan", "No table or scanning vertex is named %s. %s", key, offer(scanNames(b.Scans), "The job reads no table."))
		}
	}
	return wishes, nil
}

func unqualified(table string) string { return table[strings.LastIndexByte(table, '.')+1:] }

// scanNames returns the tables of some scans, or the vertices where those are not known.
func scanNames(scans []Scan) (names []string) {
	for _, s := range scans {
		if name := cmp.Or(s.Table, s.Vertex); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// stem returns a file's name without its folder and its extension.
func stem(file string) string {
	base := path.Base(file)
	return cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base)
}

// ask says what is left to bind.
func (b *builder) ask(all shelf, bound []shelf) {
	var open []Scan
	used := map[*shelved]bool{}
	for i, files := range bound {
		if files == nil {
			open = append(open, b.Scans[i])
		}
		for _, l := range files {
			used[l] = true
		}
	}
	spare := all.where(func(l *shelved) bool { return !used[l] })
	switch {
	case slices.ContainsFunc(b.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "listing-differs" }):
	case len(open) > 0 && len(spare) > 0:
		b.warn("unbound-listing", "Nothing says which table %s %s. Bind each to its table or vertex: %s.",
			few("and", spare.names()), plural(len(spare), "lists", "list"), few("or", scanNames(open)))
	case b.Kind == KindExplain && slices.ContainsFunc(open, func(s Scan) bool { return !s.logged }):
		open = slices.DeleteFunc(open, func(s Scan) bool { return s.logged })
		b.warn("missing-paste", "EXPLAIN does not list a table's files, so the mapper counts rest on its statistics. Add a listing of %s: hdfs dfs -ls -R.",
			few("and", scanNames(open)))
	case len(spare) > 0 && b.Kind != KindListing:
		b.warn("unused-listing", "No vertex reads %s: %s.", humanize.Count(len(spare), "listed folder"), few("and", spare.names()))
	}
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
