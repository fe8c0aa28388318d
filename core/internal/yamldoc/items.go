package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// Append returns the edits that add an item, given as JSON, to the end of the list at path. It makes
// the list if it is missing. The item is written on one line, in the document's own notation.
func (d *Document) Append(path diag.Path, item string) ([]diag.Edit, error) {
	return d.revise(path, revision{
		verb: "add to", steps: path.Steps(), write: d.addItem,
		make: func(list *Node) (*Node, error) {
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

// unquote drops the quotes that do not keep a string from being read as a number or a boolean.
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
		at := list.end - len("]")
		return []diag.Edit{src.edit(span{at, at}, item)}
	}
	last := d.member(list, len(list.Items)-1)
	if list.style == bracketed {
		return d.addAfter(last, ",", item)
	}
	at := src.lineEnd(last.end)
	margin := src.newline() + strings.Repeat(" ", src.position(last.start).Column-1)
	return []diag.Edit{src.edit(span{at, at}, margin+"- "+item)}
}

// Remove returns the edits that take out the list item, or the key with its value, at path. The
// comments on lines that are its alone go with it, and all others stay.
func (d *Document) Remove(path diag.Path) ([]diag.Edit, error) {
	steps := path.Steps()
	parent, index := steps[:max(len(steps)-1, 0)], -1
	return d.revise(path, revision{
		verb: "remove", steps: parent,
		write: func(n, want *Node) []diag.Edit {
			if n.style == plain && len(want.Items)+len(want.Entries) == 0 {
				return d.empty(n, want, parent)
			}
			return d.cut(n, want, index)
		},
		make: func(n *Node) (*Node, error) {
			index = n.indexOf(steps[len(parent)])
			rest := &Node{Kind: n.Kind, Items: slices.Clone(n.Items), Entries: slices.Clone(n.Entries)}
			switch {
			case index < 0:
				return nil, errors.New("it is not there")
			case n.Kind == List:
				rest.Items = slices.Delete(rest.Items, index, index+1)
			case n.Entries[index].merged:
				return nil, errors.New("it comes by a merge; edit the text instead")
			default:
				rest.Entries = slices.Delete(rest.Entries, index, index+1)
			}
			return rest, nil
		},
	})
}

// member returns where a collection has its item or entry i, with any dash, anchor or tag before it.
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

// empty returns the edits that take the only member out of the block collection n, which is at the
// end of steps. Indentation cannot spell what is left, so brackets do, after its key or its dash.
func (d *Document) empty(n, want *Node, steps []string) []diag.Edit {
	src, gone := d.source, d.member(n, 0)
	at := gone.start
	if last := len(steps) - 1; last >= 0 {
		holder := d.Root
		for _, step := range steps[:last] {
			holder = holder.child(step)
		}
		if i := holder.indexOf(steps[last]); holder.Kind == List {
			at = d.member(holder, i).start + len("-")
		} else {
			at = src.nextToken(holder.Entries[i].Key.end) + len(":")
		}
	}
	for src.nextToken(at) < gone.start { // an anchor or a tag
		at = max(at+1, src.propertyEnd(src.nextToken(at)))
	}
	if src.lineEnd(at) > gone.start {
		return []diag.Edit{src.edit(gone, d.inline(want))}
	}
	return append([]diag.Edit{src.edit(span{at, at}, " "+d.inline(want))}, d.cut(n, want, 0)...)
}

// cut returns the edits that take member i out of a collection, which leaves want.
func (d *Document) cut(n, want *Node, i int) (edits []diag.Edit) {
	if n.style == pair {
		return d.replace(n, d.inline(want))
	}
	src, gone := d.source, d.member(n, i)
	if n.style == bracketed {
		if next := src.nextToken(gone.end); src.at(next) == ',' {
			gone.end = src.skip(next+1, " \t")
		} else if i > 0 {
			comma := src.nextToken(d.member(n, i-1).end)
			if src.skip(comma+1, " \t") == gone.start {
				gone.start = comma
			} else {
				edits = append(edits, src.edit(span{comma, comma + 1}, ""))
			}
		}
	}
	line, after := src.lineStart(gone.start), src.skip(gone.end, " \t")
	startsLine := src.skip(line, " \t") == gone.start
	endsLine := after == src.lineEnd(after) || src.at(after) == '#'
	switch {
	case startsLine && endsLine:
		gone = span{line, min(src.lineEnd(after)+len(src.newline()), len(src.text))}
	case n.style == plain: // it shares its line with a dash, which the next member takes over
		gone.end = src.skipBlank(src.lineEnd(after))
	}
	return append(edits, src.edit(gone, ""))
}
