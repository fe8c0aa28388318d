package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// Append returns the edits that add an item, given as JSON, to the end of the list at path. It creates
// the list if it is missing. The item is written on one line, in the document's own notation.
func (d *Document) Append(path diag.Path, item string) ([]diag.Edit, error) {
	return d.revise(path, revision{
		verb: "add to", steps: path.Steps(), write: d.addItem,
		newValue: func(list *Node) (*Node, error) {
			if list.Kind != List && list.Kind != Null {
				return nil, fmt.Errorf("it is %s, not a list", describe(list))
			}
			parsed, err := Parse(item, d.limits)
			if err != nil || !parsed.isJSON {
				return nil, errors.New("the new item is not a JSON value")
			}
			if !d.isJSON {
				unquote(parsed.Root)
			}
			return &Node{Kind: List, Items: append(slices.Clone(list.Items), parsed.Root)}, nil
		},
	})
}

// unquote drops quotes, except from strings that would otherwise parse as a number or a boolean.
func unquote(n *Node) {
	if n.Kind == Scalar && !isJSONNumber(n.Text) && n.Text != "true" && n.Text != "false" {
		n.style = plain
	}
	for _, item := range n.Items {
		unquote(item)
	}
	for _, e := range n.Entries {
		unquote(e.Value)
	}
}

func (d *Document) addItem(list, want *Node) []diag.Edit {
	src, item := d.source, d.inline(want.Items[len(list.Items)])
	if len(list.Items) == 0 {
		return []diag.Edit{src.insert(list.end-len("]"), item)}
	}
	last := d.member(list, len(list.Items)-1)
	if list.style == bracketed {
		return d.addAfter(last, ",", item)
	}
	margin := src.newline() + strings.Repeat(" ", src.position(last.start).Column-1)
	return []diag.Edit{src.insert(src.lineEnd(last.end), margin+"- "+item)}
}

// Remove returns the edits that delete the list item, or the key and its value, at path. Comments are
// deleted only from lines that the item has to itself.
func (d *Document) Remove(path diag.Path) ([]diag.Edit, error) {
	steps := path.Steps()
	parent, index := steps[:max(len(steps)-1, 0)], -1
	return d.revise(path, revision{
		verb: "remove", steps: parent,
		write: func(n, want *Node) []diag.Edit {
			if n.style == plain && len(want.Items)+len(want.Entries) == 0 {
				return d.removeOnlyMember(n, want, parent)
			}
			return d.removeMember(n, want, index)
		},
		newValue: func(n *Node) (*Node, error) {
			index = n.indexOf(steps[len(parent)])
			rest := &Node{Kind: n.Kind, Items: slices.Clone(n.Items), Entries: slices.Clone(n.Entries)}
			switch {
			case index < 0:
				return nil, errors.New("it is not there")
			case n.Kind == List:
				rest.Items = slices.Delete(rest.Items, index, index+1)
			case n.Entries[index].merged:
				return nil, errors.New("it comes from a << merge; edit the text instead")
			default:
				rest.Entries = slices.Delete(rest.Entries, index, index+1)
			}
			return rest, nil
		},
	})
}

// member returns the span of item or entry i of a collection, including its dash, anchor and tag.
func (d *Document) member(n *Node, i int) span {
	src := d.source
	if n.Kind == Mapping {
		return span{n.Entries[i].Key.start, n.Entries[i].Value.end}
	}
	start := src.skipProperties(n.start)
	if i > 0 {
		start = src.nextToken(n.Items[i-1].end)
	}
	if n.style == bracketed {
		start = src.nextToken(start + len(","))
	}
	return span{start, n.Items[i].end}
}

// removeOnlyMember returns the edits that empty the block collection n, which is at the end of steps.
// Block style cannot express an empty collection, so [] or {} is written after the key or dash.
func (d *Document) removeOnlyMember(n, want *Node, steps []string) []diag.Edit {
	src, removed := d.source, d.member(n, 0)
	at := removed.start
	if last := len(steps) - 1; last >= 0 {
		parent := d.Root
		for _, step := range steps[:last] {
			parent = parent.child(step)
		}
		i := parent.indexOf(steps[last])
		if parent.Kind == List {
			at = d.member(parent, i).start + len("-")
		} else {
			at = src.nextToken(parent.Entries[i].Key.end) + len(":")
		}
	}
	for src.nextToken(at) < removed.start { // an anchor or a tag
		at = max(at+1, src.propertyEnd(src.nextToken(at)))
	}
	if src.lineEnd(at) > removed.start {
		return []diag.Edit{src.edit(removed, d.inline(want))}
	}
	return append([]diag.Edit{src.insert(at, " "+d.inline(want))}, d.removeMember(n, want, 0)...)
}

// removeMember returns the edits that delete member i of a collection, leaving want.
func (d *Document) removeMember(n, want *Node, i int) (edits []diag.Edit) {
	if n.style == pair {
		return d.replace(n, d.inline(want))
	}
	src, removed := d.source, d.member(n, i)
	if n.style == bracketed {
		if next := src.nextToken(removed.end); src.at(next) == ',' {
			removed.end = src.skip(next+1, " \t")
		} else if i > 0 {
			comma := src.nextToken(d.member(n, i-1).end)
			if src.skip(comma+1, " \t") == removed.start {
				removed.start = comma
			} else {
				edits = append(edits, src.edit(span{comma, comma + 1}, ""))
			}
		}
	}
	line, after := src.lineStart(removed.start), src.skip(removed.end, " \t")
	startsLine := src.skip(line, " \t") == removed.start
	endsLine := after == src.lineEnd(after) || src.at(after) == '#'
	switch {
	case startsLine && endsLine:
		removed = span{line, min(src.lineEnd(after)+len(src.newline()), len(src.text))}
	case n.style == plain: // it shares its line with a dash, which the next member takes over
		removed.end = src.skipBlank(src.lineEnd(after))
	}
	return append(edits, src.edit(removed, ""))
}
