package yamldoc

import (
	"errors"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// ParseOrEmpty is like Parse, but accepts a text that is blank or has only comments. The root of such a
// document is Null, and Set and Append write its first key.
func ParseOrEmpty(text string, limits Limits) (*Document, error) {
	document, err := Parse(text, limits)
	if e, ok := errors.AsType[*diag.Error](err); !ok || e.Code != CodeEmpty {
		return document, err
	}
	src, err := readSource(text)
	if err != nil {
		return nil, err
	}
	return &Document{Root: &Node{}, source: src, limits: limits.OrDefault()}, nil
}

// addFirstEntry returns the edit that writes an entry below whatever comments an empty document has.
func (d *Document) addFirstEntry(e Entry) []diag.Edit {
	src, newline := d.source, d.source.newline()
	text := d.indented(e, newline) + newline
	if src.text != "" && !strings.HasSuffix(src.text, newline) {
		text = newline + text
	}
	return []diag.Edit{src.insert(len(src.text), text)}
}
