package importer

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
)

// A folder is one table's listing in one paste.
type folder struct {
	Listing
	files *facts.Listing
	// key is the path between slashes, in lower case like Hive's table names.
	key string
}

// folders are in the order of the pastes.
type folders []*folder

// gatherListings names the listings of all pastes. One that was pasted twice counts once.
func (b *builder) gatherListings() (all folders) {
	byPath := map[string]*facts.Listing{}
	for _, f := range b.facts.Listings {
		if old := byPath[f.Path]; old != nil && old.Files == f.Files && old.Bytes == f.Bytes && f.Path != "" {
			continue
		}
		byPath[f.Path] = f
		l := Listing{Name: f.Paste, Paste: f.Paste, Folder: f.Path, Summary: f.Summary()}
		if len(b.pastes[f.Paste].Listings) > 1 {
			l.Name += ":" + f.Path
		}
		b.Listings = append(b.Listings, l)
		all = append(all, &folder{l, f, "/" + strings.ToLower(f.Path) + "/"})
	}
	return all
}

func (s folders) where(test func(*folder) bool) (found folders) {
	for _, l := range s {
		if test(l) {
			found = append(found, l)
		}
	}
	return found
}

// name returns the name by which a request binds all of these listings.
func (s folders) name() string {
	if len(s) == 1 {
		return s[0].Name
	}
	return s[0].Paste
}

func (s folders) names() (names []string) {
	for _, l := range s {
		names = append(names, l.Name)
	}
	return names
}

func (s folders) files() *facts.Listing {
	listings := make([]*facts.Listing, len(s))
	for i, l := range s {
		listings[i] = l.files
	}
	return facts.Join(listings)
}

// lookup returns the listings that a request means by the name of a listing, a paste or a folder.
// From a paste with several tables, it takes those of the given table if it can.
func (s folders) lookup(name, table string) folders {
	if inPaste := s.where(func(l *folder) bool { return l.Paste == name }); inPaste != nil {
		if own := inPaste.ofTable(table); own != nil {
			return own
		}
		return inPaste
	}
	dir := strings.TrimSuffix(name, "/")
	if exact := s.where(func(l *folder) bool { return l.Name == name || l.Folder == dir }); exact != nil {
		return exact
	}
	return s.ofTable(dir)
}

// ofTable returns the listings whose folder is named after a table, or is inside one that is. It returns
// nil if several unrelated folders match, unless the table's database distinguishes them.
func (s folders) ofTable(table string) folders {
	table = strings.ToLower(table)
	database, name := "", table
	if dot := strings.LastIndexByte(table, '.'); dot >= 0 {
		database, name = table[:dot], table[dot+1:]
	}
	if name == "" {
		return nil
	}
	// A folder with the table's name is preferred to the folders inside one.
	for _, suffix := range []string{"/" + database + ".db/" + name + "/", "/" + database + "/" + name + "/", "/" + name + "/"} {
		for _, matches := range []func(key, suffix string) bool{strings.HasSuffix, strings.Contains} {
			var roots []string
			for _, l := range s {
				if matches(l.key, suffix) && len(roots) < 2 {
					roots = slices.Compact(append(roots, l.key[:strings.LastIndex(l.key, suffix)+len(suffix)]))
				}
			}
			if len(roots) == 1 {
				return s.where(func(l *folder) bool { return strings.HasPrefix(l.key, roots[0]) })
			} else if len(roots) > 1 {
				return nil
			}
		}
	}
	return s.where(func(l *folder) bool { return l.Folder == "" && strings.EqualFold(stem(l.Paste), name) })
}
