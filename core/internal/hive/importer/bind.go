package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// bind gives each scan the listing that the request names, or else the one that clearly belongs to it.
func (b *builder) bind(all folders, asked map[string]string) error {
	bindings, err := b.resolveBindings(asked)
	if err != nil {
		return err
	}
	bound, named := make([]folders, len(b.Scans)), map[string]folders{}
	for _, table := range scanNames(b.Scans) {
		named[table] = all.ofTable(table)
	}
	for i := range b.Scans {
		scan := &b.Scans[i]
		name, requested := bindings[i]
		switch {
		case requested && name != "":
			bound[i], scan.Reason = all.lookup(name, scan.Table), "You bound it."
			if bound[i] == nil {
				return diag.Refuse("unknown-listing", "No single listing is named %s. %s", name, suggest(all.names(), "No paste has a listing."))
			}
		case requested:
		case scan.Listing != "":
			own := all.where(func(l *folder) bool { return l.Name == scan.Listing })[0]
			bound[i] = all.where(func(l *folder) bool { return l == own || l.Folder == own.Folder && l.Folder != "" })
			scan.Reason = "The vertex was made for it."
		default:
			bound[i], scan.Reason = b.match(all, named, *scan)
		}
		if bound[i] == nil && (requested || scan.Reason == "") {
			scan.Reason = "No listing is bound, so the count is based on " + b.format.origin + "."
			if scan.logged {
				scan.Reason = "The AM log gives the number of its splits and their total size."
			}
		}
	}
	b.fill(bound)
	b.warnUnbound(all, bound)
	return nil
}

// match returns the listings that clearly belong to a scan, and why. named has the listings for each table's name.
func (b *builder) match(all folders, named map[string]folders, scan Scan) (found folders, reason string) {
	twin := slices.IndexFunc(b.Scans, func(s Scan) bool { return s.identity == scan.identity && named[s.Table] != nil })
	found = named[scan.Table]
	switch {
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
	// The size that the grouper saw is more reliable than a listing of all partitions, or of all columns.
	if listed, seen := found.files().Bytes, b.loggedBytes(scan); seen > 0 && max(listed-seen, seen-listed) > seen/20 {
		reason = "The log's splits total " + humanize.Size(seen) + " and " + found.name() + " lists " + humanize.Size(listed) + ", so the log's are kept."
		b.warn("listing-differs", "%s To use the listing, bind it to %s.", reason, scan.Vertex)
		return nil, reason
	}
	return found, reason
}

// suggest ends an error with the names to choose from.
func suggest(names []string, otherwise string) string {
	if len(names) == 0 {
		return otherwise
	}
	return "Choose " + paste.Few("or", names) + "."
}

// resolveBindings returns the requested listing's name for each scan, by the scan's index. A binding
// for a vertex also applies to the other scans of its table, unless they have a more specific one.
func (b *builder) resolveBindings(asked map[string]string) (map[int]string, error) {
	bindings, best := map[int]string{}, make([]int, len(b.Scans))
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		is := func(name string) bool { return name != "" && strings.EqualFold(name, strings.TrimSpace(key)) }
		named := slices.IndexFunc(b.Scans, func(s Scan) bool { return is(s.Vertex) })
		known := false
		for i, s := range b.Scans {
			var specificity int
			switch {
			case i == named:
				specificity = 3
			case is(s.Table), is(s.Input), is(s.Table[strings.LastIndexByte(s.Table, '.')+1:]):
				specificity = 2
			case named >= 0 && s.identity == b.Scans[named].identity:
				specificity = 1
			default:
				continue
			}
			known = true
			if specificity > best[i] {
				bindings[i], best[i] = asked[key], specificity
			}
		}
		if !known {
			return nil, diag.Refuse("unknown-scan", "No table or scanning vertex is named %s. %s", key, suggest(scanNames(b.Scans), "The job reads no table."))
		}
	}
	return bindings, nil
}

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

func (b *builder) warnUnbound(all folders, bound []folders) {
	var open []Scan
	used := map[*folder]bool{}
	for i, files := range bound {
		if files == nil {
			open = append(open, b.Scans[i])
		}
		for _, l := range files {
			used[l] = true
		}
	}
	spare := all.where(func(l *folder) bool { return !used[l] })
	switch {
	case slices.ContainsFunc(b.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "listing-differs" }):
	case len(open) > 0 && len(spare) > 0:
		verb := "list"
		if len(spare) == 1 {
			verb = "lists"
		}
		b.warn("unbound-listing", "Nothing says which table %s %s. Bind each to its table or vertex: %s.",
			paste.Few("and", spare.names()), verb, paste.Few("or", scanNames(open)))
	case b.format.rank == facts.RankPlan && slices.ContainsFunc(open, func(s Scan) bool { return !s.logged }):
		open = slices.DeleteFunc(open, func(s Scan) bool { return s.logged })
		b.warn("missing-paste", "EXPLAIN does not list a table's files, so the mapper counts are based on its statistics. Add a listing of %s: hdfs dfs -ls -R.",
			paste.Few("and", scanNames(open)))
	case len(spare) > 0 && b.format.rank != facts.RankListing:
		b.warn("unused-listing", "No vertex reads %s: %s.", humanize.Count(len(spare), "listed folder"), paste.Few("and", spare.names()))
	}
}
