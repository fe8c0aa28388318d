package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// Set returns the edits that make value the scalar at path. It adds the key, and the mappings above
// it, if they are missing, and leaves comments and layout alone.
//
// No other value changes. A value that comes from an alias or a merge is overridden locally, and
// changing an anchored value that aliases refer to is an error.
func (d *Document) Set(path diag.Path, value string) ([]diag.Edit, error) {
	return d.set(path, value, false)
}

// SetText is like Set, but quotes a value that would otherwise parse as a number or a boolean.
func (d *Document) SetText(path diag.Path, value string) ([]diag.Edit, error) {
	return d.set(path, value, !(&Node{Kind: Scalar, Text: value}).IsText())
}

func (d *Document) set(path diag.Path, value string, quoted bool) ([]diag.Edit, error) {
	return d.revise(path, revision{verb: "set", steps: path.Steps(), newValue: func(n *Node) (*Node, error) {
		switch {
		case !utf8.ValidString(value):
			return nil, errors.New("the text is not UTF-8")
		case n.Kind == List || n.Kind == Mapping:
			return nil, fmt.Errorf("it is %s, not a single value", describe(n))
		case quoted && (n.style == plain || n.style == blockScalar):
			return &Node{Kind: Scalar, Text: value, style: doubleQuoted}, nil
		case n.style == blockScalar:
			return &Node{Kind: Scalar, Text: value}, nil
		}
		return &Node{Kind: Scalar, Text: value, style: n.style}, nil
	}})
}

// A revision changes the node at the end of a path.
type revision struct {
	verb  string
	steps []string
	// newValue returns the node's new value. A missing node is passed as Null.
	newValue func(n *Node) (*Node, error)
	// write returns the text edits for the change. It is called only for a collection that is not an alias.
	write func(n, want *Node) []diag.Edit
}

func (d *Document) revise(path diag.Path, r revision) ([]diag.Edit, error) {
	n, _ := d.Find(path)
	refuse := func(code string, cause any) error {
		problem := d.source.problem(code, n.head(), "cannot %s %s: %v", r.verb, humanize.Quote(string(path)), cause)
		problem.Path = path
		return problem.Err()
	}
	switch {
	case !strings.HasPrefix(string(path), "/"):
		return nil, refuse(CodeCannotEdit, "a path starts with a slash, as /name does")
	case !utf8.ValidString(string(path)):
		return nil, refuse(CodeCannotEdit, "the text is not UTF-8")
	case len(r.steps) > d.limits.Depth:
		return nil, refuse(diag.CodeLimit, fmt.Sprintf("it is deeper than the limit of %d levels", d.limits.Depth))
	}
	want, err := r.apply(d.Root, r.steps)
	if err != nil {
		return nil, refuse(CodeCannotEdit, err)
	}
	edits := d.change(d.Root, want, r.steps, r)

	// YAML has more layouts than the rules below cover, so parse the result to check it.
	after, err := ParseAll(Apply(d.source.text, edits), d.limits)
	if e, ok := errors.AsType[*diag.Error](err); ok && e.Code == diag.CodeLimit {
		return nil, refuse(diag.CodeLimit, "the file would exceed the limit on its size or depth")
	}
	if err == nil && d.index < len(after) && equal(after[d.index].Root, want) {
		return edits, nil
	}
	if alias := findAlias(d.Root, n.span); alias != nil {
		return nil, refuse(CodeCannotEdit, fmt.Sprintf("the alias on line %d would change too; edit the text instead", d.source.position(alias.start).Line))
	}
	return nil, refuse(CodeCannotEdit, "the layout here is unusual; edit the text instead")
}

// apply returns a copy of n with the node at the end of steps revised.
func (r revision) apply(n *Node, steps []string) (*Node, error) {
	if len(steps) == 0 || len(steps) == 1 && n.shorthand != "" && steps[0] == n.shorthand {
		return r.newValue(n)
	}
	if n.shorthand != "" {
		n = n.longhand()
	}
	step, i := steps[0], n.indexOf(steps[0])
	changed := &Node{Kind: Mapping, Entries: slices.Clone(n.Entries)}
	var err error
	_, notIndex := strconv.Atoi(step)
	switch {
	case n.Kind == Scalar:
		err = fmt.Errorf("%s is a single value, with no %s inside", describe(n), humanize.Quote(step))
	case n.Kind == List && i < 0, n.Kind == Null && notIndex == nil:
		err = fmt.Errorf("there is no item %s", humanize.Quote(step))
	case n.Kind == List:
		changed = &Node{Kind: List, Items: slices.Clone(n.Items)}
		changed.Items[i], err = r.apply(n.Items[i], steps[1:])
	default:
		if i < 0 {
			i = len(changed.Entries)
			changed.Entries = append(changed.Entries, Entry{Key: &Node{Kind: Scalar, Text: step}, Value: &Node{}, name: step})
		}
		changed.Entries[i].Value, err = r.apply(changed.Entries[i].Value, steps[1:])
	}
	return changed, err
}

// change returns the edits that turn n into want, which differs from it only along steps.
func (d *Document) change(n, want *Node, steps []string, r revision) []diag.Edit {
	if n == d.Root && n.Kind == Null {
		return d.addFirstEntry(want.Entries[0])
	}
	if n.Kind == Null || n.Kind == Scalar || n.target != nil && (n.Kind == List || len(steps) == 0) {
		return d.replace(n, d.inline(want))
	}
	if len(steps) == 0 {
		return r.write(n, want)
	}
	i := want.indexOf(steps[0])
	switch {
	case n.Kind == List:
		return d.change(n.Items[i], want.Items[i], steps[1:], r)
	case n.target != nil:
		return d.replace(n, "{"+mergeKey+": "+d.source.text[n.start:n.end]+", "+d.inlineEntry(want.Entries[i])+"}")
	case n.style == pair:
		return d.replace(n, d.inline(want))
	case i < len(n.Entries) && !n.Entries[i].merged:
		e := n.Entries[i]
		if e.Value.end == e.Key.end { // {key} has no colon yet
			return []diag.Edit{d.source.edit(e.Value.span, ": "+d.inline(want.Entries[i].Value))}
		}
		return d.change(e.Value, want.Entries[i].Value, steps[1:], r)
	case n.style == bracketed:
		return d.addInBraces(n, d.inlineEntry(want.Entries[i]))
	}
	return d.addInBlock(n, want.Entries[i])
}

// replace returns the edit that replaces n with text.
func (d *Document) replace(n *Node, text string) []diag.Edit {
	src := d.source
	if n.start == n.end {
		text = " " + text
	}
	if n.style == blockScalar && n.target == nil {
		if header := src.blockHeaderEnd(n.start); header < n.end {
			text += src.text[header:src.lineEnd(header)] // a comment after the |
		}
	}
	return []diag.Edit{src.edit(n.span, text)}
}

func (d *Document) addInBraces(n *Node, entry string) []diag.Edit {
	own := n.own()
	if len(n.Entries) == 0 {
		return []diag.Edit{d.source.insert(n.end-len("}"), entry)}
	}
	if len(own) == 0 { // it has only a merge key
		return []diag.Edit{d.source.insert(n.start+len("{"), entry+", ")}
	}
	last := own[len(own)-1]
	comma := ","
	if last.Value.start == last.Value.end {
		comma = " ," // "a:," would be one word
	}
	return d.addAfter(span{last.Key.start, last.Value.end}, comma, entry)
}

// addAfter appends a member inside brackets, on a line of its own if the last member has one.
func (d *Document) addAfter(last span, comma, entry string) []diag.Edit {
	src, end := d.source, last.end
	indent := src.text[src.lineStart(last.start):last.start]
	if strings.Trim(indent, " \t") != "" {
		return []diag.Edit{src.insert(end, comma+" "+entry)}
	}
	line := src.newline() + indent + entry
	// A comment stays on the line of the value that it follows.
	if next := src.skip(end, " \t,"); src.at(next) == '#' {
		if strings.Contains(src.text[end:next], ",") {
			return []diag.Edit{src.insert(src.lineEnd(next), line+",")}
		}
		return []diag.Edit{src.insert(end, comma), src.insert(src.lineEnd(next), line)}
	}
	return []diag.Edit{src.insert(end, comma+line)}
}

func (d *Document) addInBlock(n *Node, e Entry) []diag.Edit {
	src := d.source
	first := n.start
	// The mapping's own anchor or tag is on a line above; one on the first key's line is the key's.
	for key := src.skipProperties(first); src.lineEnd(first) < key; {
		first = src.nextToken(src.lineEnd(first))
	}
	margin := src.newline() + strings.Repeat(" ", src.position(first).Column-1)
	text := d.indented(e, margin)
	// Blank lines after a block scalar may be part of it, so never insert directly after one.
	for _, before := range slices.Backward(n.own()) {
		if !before.Value.endsInBlockScalar() {
			return []diag.Edit{src.insert(src.lineEnd(before.Value.end), margin+text)}
		}
	}
	if len(n.own()) == 0 && !n.endsInBlockScalar() { // it has only a merge key
		return []diag.Edit{src.insert(src.lineEnd(n.end), margin+text)}
	}
	return []diag.Edit{src.insert(first, text+margin)}
}

// own returns the entries that are written in the mapping itself.
func (n *Node) own() []Entry {
	if i := slices.IndexFunc(n.Entries, func(e Entry) bool { return e.merged }); i >= 0 {
		return n.Entries[:i]
	}
	return n.Entries
}

func (n *Node) endsInBlockScalar() bool {
	ends := func(child *Node) bool { return child.end == n.end && child.endsInBlockScalar() }
	return n.target == nil && (n.style == blockScalar || slices.ContainsFunc(n.Items, ends) ||
		slices.ContainsFunc(n.Entries, func(e Entry) bool { return ends(e.Value) }))
}

// equal compares a parsed tree with the expected one, ignoring the order of keys.
func equal(got, want *Node) bool {
	if got.Kind != want.Kind || got.Kind == Scalar && got.Text != want.Text || len(got.Entries) != len(want.Entries) {
		return false
	}
	for i, e := range want.Entries {
		// Try the same index first, so that duplicate keys are paired in order.
		other := got.Entries[i].Value
		if got.Entries[i].Key.Text != e.Key.Text {
			other = got.child(e.Key.Text)
		}
		if other == nil || !equal(other, e.Value) {
			return false
		}
	}
	return slices.EqualFunc(got.Items, want.Items, equal)
}

// findAlias returns an alias under n that refers to the text in a span, or a mapping that merges
// that text. It returns nil if there is neither.
func findAlias(n *Node, at span) *Node {
	covers := func(n *Node) bool { return n.start <= at.start && at.end <= n.end }
	if n.target != nil {
		if covers(n.target) {
			return n
		}
		return nil
	}
	for _, item := range n.Items {
		if alias := findAlias(item, at); alias != nil {
			return alias
		}
	}
	for _, e := range n.Entries {
		if !e.merged {
			if alias := findAlias(e.Value, at); alias != nil {
				return alias
			}
		} else if !covers(n) && (covers(e.Value) || at.start <= e.Key.start && e.Value.end <= at.end) {
			return n
		}
	}
	return nil
}
