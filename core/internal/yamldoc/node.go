package yamldoc

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/spell"
)

// Kind is the shape of a Node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota // nothing, ~ or null
	Scalar
	List
	Mapping
)

// style is how a node is written.
type style uint8

const (
	plain style = iota // a bare scalar, or a collection laid out by indentation
	singleQuoted
	doubleQuoted
	blockScalar // after | or >
	bracketed   // in [] or {}
	pair        // the mapping without braces in [a: b]
)

// A span is a range of byte offsets in a source.
type span struct{ start, end int }

// A Node is a value of a document. Aliases and merge keys are resolved, so nodes may be shared.
type Node struct {
	Kind Kind

	style style
	// isString is true if quotes or a tag rule out a number or a boolean.
	isString bool

	// Text is a scalar as written, with quotes and escapes removed.
	Text  string
	Items []*Node
	// Entries lists a mapping's own keys in file order, followed by the merged ones.
	Entries []Entry

	// span excludes the node's anchor and tag. For an alias it is the "*name".
	span
	// target is the node that an alias refers to. The alias has a copy of its fields.
	target *Node
	// byKey indexes Entries. It is nil unless there are more than maxUnindexedKeys.
	byKey map[string]int
	// shorthand is the key of the field that Decode filled from this scalar, if it was a struct's shorthand.
	shorthand string
}

// An Entry is a key of a mapping with its value.
type Entry struct {
	Key, Value *Node

	// name is the key's text, or the field's own spelling once Decode has matched it to a field.
	name   string
	merged bool
}

const mergeKey = "<<"

// maxUnindexedKeys is the size up to which a linear search is faster than building a map.
const maxUnindexedKeys = 16

// add appends an entry to a mapping.
func (n *Node) add(e Entry) {
	n.Entries = append(n.Entries, e)
	if len(n.Entries) <= maxUnindexedKeys {
		return
	}
	if n.byKey == nil {
		n.byKey = map[string]int{}
		for i, old := range slices.Backward(n.Entries) {
			n.byKey[old.name] = i
		}
	} else if _, ok := n.byKey[e.name]; !ok {
		n.byKey[e.name] = len(n.Entries) - 1
	}
}

// rename lets paths find entry i by its field's own spelling.
func (n *Node) rename(i int, name string) {
	n.Entries[i].name = name
	if n.byKey != nil {
		n.byKey[name] = i
	}
}

// indexOf returns the index in Entries or Items for a key or a list index, or -1.
func (n *Node) indexOf(step string) int {
	switch {
	case n.Kind == List:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
			return i
		}
	case n.byKey != nil:
		if i, ok := n.byKey[step]; ok {
			return i
		}
	default:
		return slices.IndexFunc(n.Entries, func(e Entry) bool { return e.name == step || e.Key.Text == step })
	}
	return -1
}

func (n *Node) child(step string) *Node {
	switch i := n.indexOf(step); {
	case i < 0:
		return nil
	case n.Kind == List:
		return n.Items[i]
	default:
		return n.Entries[i].Value
	}
}

// Field returns the key as written and the value that Decode would read into the field of the
// given name. The value is nil if there is none.
func (n *Node) Field(name string) (key string, value *Node) {
	name = spell.Fold(name)
	for _, e := range n.Entries {
		if spell.Fold(e.Key.Text) == name {
			return e.Key.Text, e.Value
		}
	}
	return "", nil
}

// IsText reports whether n is a scalar that is neither a number nor a boolean.
func (n *Node) IsText() bool {
	return n.Kind == Scalar && (n.isString || !isJSONNumber(n.Text) && !strings.EqualFold(n.Text, "true") && !strings.EqualFold(n.Text, "false"))
}

// head returns what to underline for a problem with n as a whole. For an indented block, that is its start.
func (n *Node) head() span {
	switch {
	case n.style != plain || n.target != nil:
		return n.span
	case len(n.Entries) > 0 && !n.Entries[0].merged:
		return n.Entries[0].Key.span
	case len(n.Items) > 0:
		return span{n.start, max(n.start, n.Items[0].head().end)}
	}
	return n.span
}

func isNullWord(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

func isJSONNumber(text string) bool {
	return text != "" && (text[0] == '-' || isDigit(text[0])) && isDigit(text[len(text)-1]) && json.Valid([]byte(text))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
