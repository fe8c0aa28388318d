// Package listing reads lists of files: hdfs dfs -ls, ls -l, aws s3 ls and CSV.
//
// It sorts the files into the folders of their tables, and leaves out those that Hadoop would not read.
package listing

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	// mostHeld bounds a Reader's memory, in bytes.
	mostHeld = 48 << 20
	// mostPath is the DAG file's limit.
	mostPath     = 1024
	mostWarnings = 5
)

// A Listing is the files that one paste names.
type Listing struct {
	// Form is the command that printed the first file, or "CSV".
	Form    string
	Folders []*Folder
	// Hidden counts the files that Hadoop skips, such as _SUCCESS, and Unread the rows that make no sense.
	Hidden, Unread int
}

// A row is one file or folder of a listing. Its slices are valid only while its line is.
type row struct {
	form string
	path []byte
	size int64
	// replication is 0 if the row does not say.
	replication int64
	// rounded holds for a size such as 1.2G, and remote for a file in an object store.
	isFolder, rounded, remote bool
}

// A Reader picks a listing out of a paste. The zero value is ready.
type Reader struct {
	listing Listing
	byPath  map[string]*Folder
	// veiled is the fewest hidden folders that any file lies in. Those are above the table, as
	// .snapshot may be, and only a file in more of them is hidden from Hadoop.
	veiled int
	held   int

	shell shell
	// csv is the table that is being read, and header the line of the last one's header.
	csv    *table
	header int
	rows   int
	// promise is the last "Found 12 items": its line, and the value of rows that will keep it.
	promise  struct{ line, items, rows int }
	problems diag.List
}

// Read takes one line.
func (r *Reader) Read(line paste.Line) {
	text := paste.Unindent(line.Text)
	if len(text) == 0 || r.held > mostHeld {
		return
	}
	if paste.IsLogged(text) {
		r.endTable()
		return
	}
	if r.csv != nil && r.readCell(line) {
		return
	}
	switch entry, looksLikeRow := r.shell.parse(text); {
	case entry.form != "":
		r.add(entry, line.Number)
	case looksLikeRow:
		r.skip(line.Number, "This row of the listing lacks its size, its date or its name, so its file is left out. Was the text cut short or wrapped?")
	case paste.Starts(text, "Found 0") && bytes.HasSuffix(text, []byte(" items")):
		r.checkPromise()
		items, _ := paste.Digits(text[len("Found ") : len(text)-len(" items")])
		r.promise.line, r.promise.items, r.promise.rows = line.Number, int(items), r.rows+int(items)
	default:
		if header := readHeader(text); header != nil {
			r.endTable()
			r.csv, r.header = header, line.Number
		}
	}
}

func (r *Reader) skip(line int, format string, args ...any) {
	if r.listing.Unread++; r.listing.Unread <= mostWarnings {
		r.problems = append(r.problems, paste.Warningf("bad-listing", line, format, args...))
	}
}

func (r *Reader) checkPromise() {
	if p := r.promise; r.rows < p.rows && len(r.problems) < 2*mostWarnings {
		r.problems = append(r.problems, paste.Warningf("cut-short", p.line, "The listing announces %s, but shows only %s. Paste all of it.",
			humanize.Count(p.items, "item"), humanize.Number(p.items-p.rows+r.rows)))
	}
	r.promise.rows = 0
}

func (r *Reader) add(entry row, line int) {
	if r.rows++; r.listing.Form == "" {
		r.listing.Form = entry.form
	}
	if entry.isFolder || bytes.HasSuffix(entry.path, []byte("/")) || bytes.HasSuffix(entry.path, []byte("_$folder$")) {
		return
	}
	place := locate(entry.path)
	switch {
	case len(entry.path) > mostPath:
		r.skip(line, "This path is longer than %s, so its file is left out.", humanize.Count(mostPath, "byte"))
		return
	case place.hidden, r.byPath != nil && place.veiled > r.veiled:
		r.listing.Hidden++
		return
	case r.byPath == nil || place.veiled < r.veiled:
		for _, f := range r.listing.Folders {
			r.listing.Hidden += f.Files
		}
		r.byPath, r.listing.Folders, r.veiled, r.held = map[string]*Folder{}, nil, place.veiled, 0
	}
	folder := r.byPath[string(place.folder)]
	if folder == nil {
		folder = &Folder{Path: string(place.folder), Line: line}
		r.byPath[folder.Path], r.listing.Folders = folder, append(r.listing.Folders, folder)
		r.held += folderBytes + len(folder.Path)
	}
	entry.path, entry.remote = place.within, entry.remote || place.remote
	// Names are a comfort. They give way to size classes well before the memory is used up.
	if r.held += folder.add(entry, r.held < mostHeld/2); r.held > mostHeld {
		r.problems = append(r.problems, paste.Errorf(diag.CodeLimit, line,
			"By this line the listing has %s, which is more than an import holds. List only the tables that the query reads.",
			humanize.Count(len(r.listing.Folders), "folder")))
	}
}

// Found reports whether the paste had a row of a listing, even one that could not be read.
func (r *Reader) Found() bool { return r.rows > 0 || r.listing.Unread > 0 || r.promise.line > 0 }

// Header returns the line of a CSV header, or 0. Alone it is too little to tell a listing by.
func (r *Reader) Header() int { return r.header }

// Result returns the listing.
func (r *Reader) Result() (Listing, diag.List) {
	r.endTable()
	r.checkPromise()
	problems := r.problems
	if more := r.listing.Unread - mostWarnings; more > 0 {
		problems = append(problems, diag.Warningf("bad-listing", "", "The listing has %s like these.", humanize.Count(more, "more row")))
	}
	if r.rows > 0 && len(r.listing.Folders) == 0 {
		problems = append(problems, diag.Warningf("no-files", "",
			"The listing has only folders and hidden files. To list what is in the folders, add -R, or --recursive for aws s3 ls."))
	}
	return r.listing, problems
}
