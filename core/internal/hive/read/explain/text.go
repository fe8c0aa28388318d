package explain

import (
	"bytes"
	"math"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// maxValue bounds how much of a name or an expression is kept.
const maxValue = 512

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// clip copies a value, up to maxValue bytes.
func clip(value []byte) string {
	return strings.ToValidUTF8(string(value[:min(len(value), maxValue)]), "")
}

func isDigits(text []byte) bool {
	_, length := paste.Leading(text)
	return length > 0 && length == len(text)
}

// count reads a number of files or buckets. It is 0 for the -1 that Hive writes for none.
func count(text []byte) int {
	n, _ := paste.Leading(text)
	return int(min(n, math.MaxInt32))
}

// after is paste.After without the spaces that follow the label.
func after(text []byte, label string) []byte { return bytes.TrimLeft(paste.After(text, label), " ") }

// isVertexName reports whether text is a name that Hive gives to a vertex or a union.
func isVertexName(text []byte) bool {
	kind, digits, _ := bytes.Cut(text, []byte(" "))
	return isVertexKind(kind) && isDigits(digits) && len(digits) < 10 || isFileMerge(string(text))
}

// isFileMerge recognises the vertex that merges a query's small output files.
func isFileMerge(name string) bool { return name == "File Merge" || name == "Tez Merge File Work" }

func isVertexKind(word []byte) bool {
	return string(word) == "Map" || string(word) == "Reducer" || string(word) == "Union"
}

// isStageName also accepts "Stage-8(CONDITIONAL)".
func isStageName(text []byte) bool {
	return hasPrefix(text, "Stage-") && isDigits(paste.Before(text[len("Stage-"):], "("))
}

// A wrappedLine rejoins the lines that decide a count, if a mail program has wrapped them.
type wrappedLine struct {
	text          []byte
	indent, lines int
}

// join returns a whole line, or nil while it waits for the rest of one.
func (w *wrappedLine) join(indent int, text []byte) (int, []byte) {
	const maxLines = 3
	if w.lines > 0 {
		w.text = append(append(w.text, ' '), text...)
		indent, text = w.indent, w.text
	}
	bare := bytes.TrimLeft(text, "| ")
	open := hasPrefix(bare, "Statistics:") && !paste.Has(text, " Basic") ||
		hasPrefix(bare, "Map-reduce") && !paste.Has(text, ": ") ||
		text[len(text)-1] != ')' && hasRows(text)
	w.lines++
	if !open || w.lines == maxLines {
		w.lines = 0
		return indent, text
	}
	w.indent, w.text = indent, append(w.text[:0], text...)
	return 0, nil
}
