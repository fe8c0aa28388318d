package yamldoc

import (
	"encoding/json"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// A jsonParser walks a text that is known to be valid JSON.
type jsonParser struct {
	*source
	limits Limits
}

func parseJSON(src *source, limits Limits) ([]*Node, error) {
	root, err := jsonParser{src, limits}.value(src.skipBlank(0), 0)
	return []*Node{root}, err
}

// value reads the value that starts at an offset, inside depth collections.
func (p jsonParser) value(start, depth int) (*Node, error) {
	switch p.text[start] {
	case '[':
		return p.collection(List, start, depth+1)
	case '{':
		return p.collection(Mapping, start, depth+1)
	case '"':
		n := &Node{Kind: Scalar, style: doubleQuoted, isString: true, span: span{start, p.quotedEnd(start)}}
		n.Text = p.text[start+1 : n.end-1]
		if !strings.Contains(n.Text, `\`) {
			return n, nil
		}
		return n, json.Unmarshal([]byte(p.text[start:n.end]), &n.Text)
	}
	n := &Node{Kind: Scalar, span: span{start, p.seek(start, ",]} \t\r\n")}}
	n.Text = p.text[start:n.end]
	if n.Text == "null" {
		n.Kind = Null
	}
	return n, nil
}

func (p jsonParser) collection(kind Kind, start, depth int) (*Node, error) {
	if depth > p.limits.Depth {
		return nil, p.tooDeep(p.char(start), p.limits)
	}
	n := &Node{Kind: kind, style: bracketed}
	var key *Node
	i := p.skipBlank(start + 1)
	for p.text[i] != ']' && p.text[i] != '}' {
		child, err := p.value(i, depth)
		switch {
		case err != nil:
			return nil, err
		case kind == List:
			n.Items = append(n.Items, child)
		case key == nil:
			key = child
		default:
			n.add(Entry{Key: key, Value: child, name: key.Text})
			key = nil
		}
		i = p.skip(child.end, ",: \t\r\n")
	}
	n.span = span{start, i + 1}
	return n, nil
}

func (s *source) tooDeep(at span, limits Limits) error {
	return s.problem(diag.CodeLimit, at, "lists and mappings nest deeper here than the limit of %d levels", limits.Depth).Err()
}
