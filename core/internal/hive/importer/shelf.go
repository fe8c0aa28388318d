package importer

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/hive/read/listing"
)

// A shelved listing is one folder of one paste.
type shelved struct {
	Listing
	files *listing.Folder
	// key is the folder between slashes, in lower case as Hive's table names are.
	key string
}

// A shelf is some listings, in the order of the pastes.
type shelf []*shelved

// shelve gathers the listings of all pastes. One that was pasted twice counts once.
func (b *builder) shelve() (all shelf) {
	byFolder := map[string]*listing.Folder{}
	for _, s := range b.sources {
		for _, f := range s.listing.Folders {
			if old := byFolder[f.Path]; old != nil && old.Files == f.Files && old.Bytes == f.Bytes && f.Path != "" {
				continue
			}
			l := Listing{Name: s.Name, Paste: s.Name, Folder: f.Path, Summary: describeFiles(f)}
			if len(s.listing.Folders) > 1 {
				l.Name += ":" + f.Path
			}
			all, b.Listings, byFolder[f.Path] = append(all, &shelved{l, f, "/" + strings.ToLower(f.Path) + "/"}), append(b.Listings, l), f
		}
	}
	return all
}

func (s shelf) where(test func(*shelved) bool) (found shelf) {
	for _, l := range s {
		if test(l) {
			found = append(found, l)
		}
	}
	return found
}

// name returns what binds these listings together.
func (s shelf) name() string {
	if len(s) == 1 {
		return s[0].Name
	}
	return s[0].Paste
}

func (s shelf) names() (names []string) {
	for _, l := range s {
		names = append(names, l.Name)
	}
	return names
}

func (s shelf) files() *listing.Folder {
	folders := make([]*listing.Folder, len(s))
	for i, l := range s {
		folders[i] = l.files
	}
	return listing.Join(folders)
}

// called returns the listings that a person means by a name: a listing's, a paste's or a folder's.
// Of a paste with several tables, it takes the given table's if it can.
func (s shelf) called(name, table string) shelf {
	if inPaste := s.where(func(l *shelved) bool { return l.Paste == name }); inPaste != nil {
		if own := inPaste.of(table); own != nil {
			return own
		}
		return inPaste
	}
	folder := strings.TrimSuffix(name, "/")
	if exact := s.where(func(l *shelved) bool { return l.Name == name || l.Folder == folder }); exact != nil {
		return exact
	}
	return s.of(folder)
}

// of returns the listings whose folder is named after a table, or lies in one that is. It returns
// nil if several unrelated folders are, unless the table's database tells them apart.
func (s shelf) of(table string) shelf {
	table = strings.ToLower(table)
	database, name := "", table
	if dot := strings.LastIndexByte(table, '.'); dot >= 0 {
		database, name = table[:dot], table[dot+1:]
	}
	if name == "" {
		return nil
	}
	// The files of a table's own folder come before those of folders that only lie in one of its name.
	for _, suffix := range []string{"/" + database + ".db/" + name + "/", "/" + database + "/" + name + "/", "/" + name + "/"} {
		for _, isOwn := range []func(folder, suffix string) bool{strings.HasSuffix, strings.Contains} {
			var roots []string
			for _, l := range s {
				if folder := l.key; isOwn(folder, suffix) && len(roots) < 2 {
					roots = slices.Compact(append(roots, folder[:strings.LastIndex(folder, suffix)+len(suffix)]))
				}
			}
			if len(roots) == 1 {
				return s.where(func(l *shelved) bool { return strings.HasPrefix(l.key, roots[0]) })
			} else if len(roots) > 1 {
				return nil
			}
		}
	}
	return s.where(func(l *shelved) bool { return l.Folder == "" && strings.EqualFold(stem(l.Paste), name) })
}
