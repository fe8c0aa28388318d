// Package yamldoc reads YAML and JSON that people wrote. It keeps the place of every value, so that
// a problem can be underlined and a value changed without touching the text around it.
//
// Parse turns text into a tree of Nodes, Document.Decode fills Go values from the tree by their json
// tags, and Set, Append and Remove work out edits. Every error is a *diag.Error.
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

// Limits bound the work that a text can cause. A zero field takes its default.
type Limits struct {
	// Bytes bounds the text, and also what its aliases repeat. The default is 4 MiB.
	Bytes int
	// Depth bounds how deep lists and mappings nest, aliases followed. The default is 32.
	Depth int
}

// A Document is one parsed YAML document, or a JSON text.
type Document struct {
	Root *Node

	source *source
	limits Limits
	isJSON bool
	// unquoted makes a value that is written lose the quotes that it does not need.
	unquoted bool
	// index counts the documents before this one in the text.
	index int
}

// Parse reads a text that holds one document.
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

// ParseAll reads all the documents of a text but the empty ones. There must be at least one.
func ParseAll(text string, limits Limits) ([]*Document, error) {
	limits = Limits{Bytes: cmp.Or(limits.Bytes, 4<<20), Depth: cmp.Or(limits.Depth, 32)}
	if len(text) > limits.Bytes {
		return nil, wholeFile(diag.CodeLimit, "the file has %s, and the limit is %s", humanize.Bytes(len(text)), humanize.Bytes(limits.Bytes))
	}
	src, err := readSource(text)
	if err != nil {
		return nil, err
	}
	// YAML parsers refuse some JSON, such as surrogate pairs and long keys, so JSON has its own.
	parse, isJSON := parseYAML, json.Valid([]byte(src.text))
	if isJSON {
		parse = parseJSON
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
	switch first := src.skipBlank(0); {
	case len(documents) > 0:
		return documents, nil
	case first < len(src.text) && src.text[first] == '#':
		return nil, wholeFile(CodeEmpty, "the file holds only comments")
	default:
		return nil, wholeFile(CodeEmpty, "the file is empty")
	}
}

// wholeFile returns a problem that has no better place than the start.
func wholeFile(code, format string, args ...any) error {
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

// Range returns where the value at path is written, or else its nearest ancestor.
func (d *Document) Range(path diag.Path) diag.Range {
	n, _ := d.Find(path)
	return d.source.rangeOf(n.span)
}

// fixBudget is about how many bytes one Place may parse.
const fixBudget = 256 << 10

// Place returns a copy of list with the missing ranges and edits filled in from the paths.
// A fix that cannot be made is dropped.
func (d *Document) Place(list diag.List) diag.List {
	// Set reads the text again to check its edit, so the longer the file, the fewer fixes it gets.
	fixes := min(maxProblems, 1+fixBudget/len(d.source.text))
	placed := slices.Clone(list)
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
		if fixes--; fixes < 0 {
			continue
		}
		if edits, err := d.Set(fix.Path, fix.Value); err == nil {
			fix.Edits = edits
			p.Fix = &fix
		}
	}
	return placed
}
