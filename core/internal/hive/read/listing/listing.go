// Package listing reads lists of files: hdfs dfs -ls, ls -l, aws s3 ls and CSV.
//
// It groups the files by the folder of their table, and leaves out those that Hadoop would not read.
package listing

import (
	"bytes"
	"cmp"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	// maxMemory bounds a Reader's memory, in bytes, of which a folder takes folderBytes.
	maxMemory, folderBytes = 48 << 20, 400
	// maxPath is the DAG file's limit.
	maxPath     = 1024
	maxWarnings = 5
)

// A row is one file or folder of a listing. Its path is valid only while its line is.
type row struct {
	facts.File
	form     string
	isFolder bool
}

// A Reader finds file listings in a paste. The zero value is ready.
type Reader struct {
	From facts.Source // the paste and the format, for the source of each fact
	// form is the command that printed the first row, or "CSV".
	form    string
	folders []*facts.Listing
	byPath  map[string]*facts.Listing
	// hidden counts the files that Hadoop skips, such as _SUCCESS, and unread the rows that cannot be parsed.
	hidden, unread int
	// hiddenDepth is the smallest number of hidden folders in any file's path. Those are above the
	// table, as .snapshot may be, so only a file with more of them is hidden from Hadoop.
	hiddenDepth int
	memory      int

	shell shell
	// csv is the table that is being read, and header the line of the last CSV header.
	csv    *table
	header int
	rows   int
	// announced is the last "Found 12 items": its line, and the value of rows once all items are read.
	announced struct{ line, items, rows int }
	problems  diag.List
}

// Read takes one line.
func (r *Reader) Read(line paste.Line) {
	text := paste.Unindent(line.Text)
	if len(text) == 0 || r.memory > maxMemory {
		return
	}
	if line.Logged {
		r.endTable()
		return
	}
	if r.csv != nil && r.readCSVRow(line) {
		return
	}
	switch entry, looksLikeRow := r.shell.parse(text); {
	case entry.form != "":
		r.add(entry, line.Number)
	case looksLikeRow:
		r.skip(line.Number, "This row of the listing lacks its size, its date or its name, so its file is left out. Was the text cut short or wrapped?")
	case paste.Starts(text, "Found 0") && bytes.HasSuffix(text, []byte(" items")):
		r.checkAnnounced()
		items, _ := paste.Digits(text[len("Found ") : len(text)-len(" items")])
		r.announced.line, r.announced.items, r.announced.rows = line.Number, int(items), r.rows+int(items)
	default:
		if header := readHeader(text); header != nil {
			r.endTable()
			r.csv, r.header = header, line.Number
		}
	}
}

func (r *Reader) skip(line int, format string, args ...any) {
	r.unread++
	if r.unread <= maxWarnings {
		r.problems = append(r.problems, paste.Warningf("bad-listing", line, format, args...))
	}
}

func (r *Reader) checkAnnounced() {
	if p := r.announced; r.rows < p.rows && len(r.problems) < 2*maxWarnings {
		r.problems = append(r.problems, paste.Warningf("cut-short", p.line, "The listing announces %s, but shows only %s. Paste all of it.",
			humanize.Count(p.items, "item"), humanize.Number(p.items-p.rows+r.rows)))
	}
	r.announced.rows = 0
}

func (r *Reader) add(entry row, line int) {
	r.rows++
	r.form = cmp.Or(r.form, entry.form)
	if entry.isFolder || bytes.HasSuffix(entry.Path, []byte("/")) || bytes.HasSuffix(entry.Path, []byte("_$folder$")) {
		return
	}
	path := parsePath(entry.Path)
	switch {
	case len(entry.Path) > maxPath:
		r.skip(line, "This path is longer than %s, so its file is left out.", humanize.Count(maxPath, "byte"))
		return
	case path.hidden, r.byPath != nil && path.hiddenDepth > r.hiddenDepth:
		r.hidden++
		return
	case r.byPath == nil || path.hiddenDepth < r.hiddenDepth:
		for _, f := range r.folders {
			r.hidden += f.Files
		}
		r.byPath, r.folders, r.memory = map[string]*facts.Listing{}, nil, 0
		r.hiddenDepth = path.hiddenDepth
	}
	folder := r.byPath[string(path.folder)]
	if folder == nil {
		folder = &facts.Listing{Source: r.From.At(line), Path: string(path.folder)}
		r.byPath[folder.Path] = folder
		r.folders = append(r.folders, folder)
		r.memory += folderBytes + len(folder.Path)
	}
	entry.Path, entry.Encoding = path.within, encodingOf(path.within)
	entry.Remote = entry.Remote || path.remote
	// File names are optional, so size classes replace them well before the memory is used up.
	r.memory += folder.Add(entry.File, r.memory < maxMemory/2)
	if r.memory > maxMemory {
		r.problems = append(r.problems, paste.Errorf(diag.CodeLimit, line,
			"By this line the listing has %s, which is more than an import can keep. List only the tables that the query reads.",
			humanize.Count(len(r.folders), "folder")))
	}
}

// Result returns a listing for each table's folder.
func (r *Reader) Result() (facts.Job, diag.List) {
	r.endTable()
	r.checkAnnounced()
	job, problems := facts.Job{Listings: r.folders}, r.problems
	if more := r.unread - maxWarnings; more > 0 {
		problems = append(problems, diag.Warningf("bad-listing", "", "The listing has %s like these.", humanize.Count(more, "more row")))
	}
	switch {
	case len(r.folders) > 0:
		job.Summary = r.summary()
	case r.rows > 0:
		problems = append(problems, diag.Warningf("no-files", "",
			"The listing has only folders and hidden files. To list what is in the folders, add -R, or --recursive for aws s3 ls."))
	case r.header > 0:
		job.Hint = new(paste.Errorf("unrecognised", r.header, "This is the header of a listing in CSV, but no file follows it."))
	}
	return job, problems
}

func (r *Reader) summary() string {
	text := "a listing (" + r.form + ") of " + facts.Join(r.folders).Summary()
	if len(r.folders) > 1 {
		text += ", in " + humanize.Count(len(r.folders), "folder")
	}
	if r.hidden > 0 {
		text += ", leaving out " + humanize.Count(r.hidden, "hidden file")
	}
	if r.unread > 0 {
		text += ", without " + humanize.Count(r.unread, "row") + " that cannot be read"
	}
	return text
}
