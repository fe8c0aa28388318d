// Package yamldoc reads hand-written YAML and JSON. It keeps the position of every value, so that
// a problem can be underlined and a value changed without touching the text around it.
//
// Parse turns text into a tree of Nodes, Document.Decode fills Go values from the tree by their json
// tags, and Set, Append and Remove compute text edits. Every error is a *diag.Error.
package yamldoc

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The codes of this package's diagnostics, besides diag.CodeLimit.
const (
	CodeEmpty        = "empty-file"
	CodeEncoding     = "not-text"
	CodeSyntax       = "syntax"
	CodeDocuments    = "several-documents"
	CodeDuplicateKey = "duplicate-key"
	CodeUnknownKey   = "unknown-key"
	CodeMissingKey   = "missing-key"
	CodeBadValue     = "bad-value"
	CodeCannotEdit   = "cannot-edit"
)

// Limits bound the cost of parsing. A zero field selects the default.
type Limits struct {
	// Bytes limits the text, and separately the text that aliases expand to. The default is 4 MiB.
	Bytes int
	// Depth limits the nesting of lists and mappings, with aliases expanded. The default is 32.
	Depth int
	// Values limits the keys and values of a YAML text together. By default only Bytes limits them, as
	// it does for JSON, whose parser needs much less memory.
	Values int
}

// OrDefault returns l with the defaults filled in.
func (l Limits) OrDefault() Limits {
	return Limits{Bytes: cmp.Or(l.Bytes, 4<<20), Depth: cmp.Or(l.Depth, 32), Values: l.Values}
}

// A Document is one parsed YAML document, or a JSON text.
type Document struct {
	Root *Node

	source *source
	limits Limits
	isJSON bool
	// unquoted drops unnecessary quotes when values are written.
	unquoted bool
	// index counts the documents before this one in the text.
	index int
}

// Parse parses a text that contains exactly one document.
func Parse(text string, limits Limits) (*Document, error) {
	documents, err := ParseAll(text, limits)
	if err != nil {
		return nil, err
	}
	if len(documents) > 1 {
		second := documents[1]
		return nil, second.source.problem(CodeDocuments, second.Root.head(),
			"a second document starts here, but the file may hold only one; remove the --- above it, or move it to a file of its own").Err()
	}
	return documents[0], nil
}

// ParseAll parses all the documents in a text, and skips the empty ones. There must be at least one.
func ParseAll(text string, limits Limits) ([]*Document, error) {
	limits = limits.OrDefault()
	if len(text) > limits.Bytes {
		return nil, fileError(diag.CodeLimit, "the file has %s, and the limit is %s", humanize.Bytes(len(text)), humanize.Bytes(limits.Bytes))
	}
	src, err := readSource(text)
	if err != nil {
		return nil, err
	}
	// YAML parsers reject some JSON, such as surrogate pairs and long keys, so JSON has its own parser.
	parse, isJSON := parseYAML, json.Valid([]byte(src.text))
	if isJSON {
		parse = parseJSON
	} else if err := src.checkValues(limits.Values); err != nil {
		return nil, err
	}
	roots, err := parse(src, limits)
	if err != nil {
		return nil, err
	}
	var documents []*Document
	for _, root := range roots {
		if root.Kind != Null {
			documents = append(documents, &Document{Root: root, source: src, limits: limits, isJSON: isJSON, index: len(documents)})
		}
	}
	if len(documents) > 0 {
		return documents, nil
	}
	if src.at(src.skipBlank(0)) == '#' {
		return nil, fileError(CodeEmpty, "the file holds only comments")
	}
	return nil, fileError(CodeEmpty, "the file is empty")
}

// fileError returns an error about the file as a whole, positioned at its start.
func fileError(code, format string, args ...any) error {
	return newSource("").problem(code, span{}, format, args...).Err()
}

// Find returns the node at path and true, or else its nearest ancestor and false.
func (d *Document) Find(path diag.Path) (*Node, bool) {
	n := d.Root
	for _, step := range path.Steps() {
		child := n.child(step)
		if child == nil {
			return n, false
		}
		n = child
	}
	return n, true
}

// Range returns where the value at path is written, or else its nearest ancestor. It is zero if d is nil.
func (d *Document) Range(path diag.Path) diag.Range {
	if d == nil {
		return diag.Range{}
	}
	n, _ := d.Find(path)
	return d.source.rangeOf(n.span)
}

// fixBudget is roughly how many bytes one call of Place may parse.
const fixBudget = 256 << 10

// Place returns a copy of list with the missing ranges and edits filled in from the paths.
// A fix that cannot be applied is dropped. If d is nil, nothing is filled in.
func (d *Document) Place(list diag.List) diag.List {
	placed := slices.Clone(list)
	if d == nil {
		return placed
	}
	// Set parses the text again to check its edit, so a longer file gets fewer fixes.
	fixes := min(maxProblems, 1+fixBudget/len(d.source.text))
	for i := range placed {
		p := &placed[i]
		switch {
		case p.Range != (diag.Range{}):
		case p.Within != (diag.Position{}):
			p.Range = d.Within(p.Path, p.Within)
		default:
			p.Range = d.Range(p.Path)
		}
		p.Notes = slices.Clone(p.Notes)
		for j, note := range p.Notes {
			if note.Range == (diag.Range{}) {
				p.Notes[j].Range = d.Range(note.Path)
			}
		}
		if p.Fix == nil || len(p.Fix.Edits) > 0 {
			continue
		}
		fix := *p.Fix
		p.Fix = nil
		fixes--
		if fixes < 0 {
			continue
		}
		if edits, err := d.Set(fix.Path, fix.Value); err == nil {
			fix.Edits = edits
			p.Fix = &fix
		}
	}
	return placed
}
