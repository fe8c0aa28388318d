package yamldoc

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// parseYAML parses the text with the YAML library, and converts its trees to Nodes.
func parseYAML(src *source, limits Limits) ([]*Node, error) {
	if i := strings.IndexFunc(src.text, isUnprintable); i >= 0 {
		return nil, src.unprintable(i)
	}
	input := newParserInput(src)
	loader, err := yaml.NewLoader(strings.NewReader(input.adjusted), yaml.WithPlugin(depthGuard(limits.Depth)))
	if err != nil {
		return nil, diag.Refuse(diag.CodeInternal, "The YAML parser cannot start: %v.", err)
	}
	b := builder{parserInput: input, limits: limits, anchors: map[*yaml.Node]anchor{}}
	var roots []*Node
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, input.syntaxError(err, limits)
		}
		for _, top := range document.Content {
			root, err := b.node(top, 0)
			if err != nil {
				return nil, err
			}
			roots = append(roots, root)
		}
	}
}

// A parserInput is a source, adjusted for the YAML library.
type parserInput struct {
	*source
	adjusted string
	// markedLine is the line where a documentMarker was inserted, or 0.
	markedLine int
}

const documentMarker = "--- "

func newParserInput(src *source) parserInput {
	f := parserInput{source: src, adjusted: src.text}
	switch i := src.nextToken(0); {
	case strings.HasPrefix(src.text[i:], "%YAML 1.2"):
		// The library rejects this version. It affects only the types of scalars, which come from
		// the Go values here, so the directive can be commented out.
		f.adjusted = src.text[:i] + "#" + src.text[i+1:]
	case src.at(i) == '{' || src.at(i) == '[':
		// A bracket at the start of a line may begin a key, so the library buffers every token until it
		// knows. After a marker it cannot be a key, which saves two thirds of the memory.
		line := src.lineStart(i)
		f.adjusted, f.markedLine = src.text[:line]+documentMarker+src.text[line:], src.position(i).Line
	}
	return f
}

// locate converts a position reported by the library to an offset in the source.
func (f parserInput) locate(line, column int) int {
	if line == f.markedLine {
		column = max(1, column-len(documentMarker))
	}
	return f.offset(diag.Position{Line: line, Column: column})
}

// depthGuard stops the library before its recursion can overflow a browser's stack. The library
// counts brackets and indentation separately, so the builder makes the exact check.
type depthGuard int

const tooDeepMessage = "too deep"

func (g depthGuard) CheckDepth(depth int, _ *yaml.DepthContext) error {
	if depth > int(g) {
		return errors.New(tooDeepMessage)
	}
	return nil
}

// CheckAlias has nothing to check, as the library is never asked to expand an alias.
func (depthGuard) CheckAlias(_, _ int) error { return nil }

// A builder adds what the library's tree lacks: where values end, and what aliases cost.
type builder struct {
	parserInput
	limits  Limits
	anchors map[*yaml.Node]anchor
	// size estimates the bytes of the nodes so far with aliases expanded.
	// repeated is the part of size that comes from aliases.
	size, repeated int
	// deepest is the greatest depth reached inside the node being built.
	deepest int
}

// An anchor is a finished node that aliases may refer to.
type anchor struct {
	node         *Node
	size, height int
}

// node converts y, which lies inside depth collections.
func (b *builder) node(y *yaml.Node, depth int) (*Node, error) {
	start := b.locate(y.Line, y.Column)
	if y.Kind == yaml.AliasNode {
		return b.alias(y, span{start, start + len("*") + len(y.Value)}, depth)
	}
	if y.Style&yaml.TaggedStyle != 0 && !slices.Contains(coreTags, y.Tag) {
		return nil, b.problem(CodeSyntax, span{start, b.seek(start, " \t\r\n")},
			"YAML reads %s as a tag, which has no meaning here; put text that starts with ! in quotes", humanize.Quote(y.Tag)).Err()
	}
	sizeBefore, deepestBefore := b.size, b.deepest
	b.size += len(y.Value) + len(", ")
	b.deepest = depth
	var n *Node
	if y.Kind == yaml.ScalarNode {
		n = b.scalar(y, start)
	} else {
		var err error
		if n, err = b.collection(y, start, depth+1); err != nil {
			return nil, err
		}
	}
	if y.Anchor != "" {
		b.anchors[y] = anchor{node: n, size: b.size - sizeBefore, height: b.deepest - depth}
	}
	b.deepest = max(b.deepest, deepestBefore)
	return n, nil
}

var coreTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge"}

func (b *builder) alias(y *yaml.Node, at span, depth int) (*Node, error) {
	a, finished := b.anchors[y.Alias]
	b.size += a.size
	b.repeated += a.size
	b.deepest = max(b.deepest, depth+a.height)
	switch {
	case !finished:
		return nil, b.problem(CodeSyntax, at, "this alias is inside the value that it refers to, so it would never end").Err()
	case b.repeated > b.limits.Bytes:
		return nil, b.problem(diag.CodeLimit, at, "with its aliases expanded, the file would exceed the limit of %s", humanize.Bytes(b.limits.Bytes)).Err()
	case depth+a.height > b.limits.Depth:
		return nil, b.tooDeep(at, b.limits)
	}
	n := *a.node
	n.span, n.target = at, a.node
	return &n, nil
}

func (b *builder) scalar(y *yaml.Node, start int) *Node {
	n := &Node{Kind: Scalar, Text: y.Value}
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.style = doubleQuoted
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.style = singleQuoted
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.style = blockScalar
	}
	n.isString = n.style != plain || y.Style&yaml.TaggedStyle != 0 && y.Tag == "!!str"
	if !n.isString && isNullWord(n.Text) {
		n.Kind = Null
	}
	n.span = b.scalarSpan(n, start)
	return n
}

func (b *builder) collection(y *yaml.Node, start, depth int) (*Node, error) {
	b.deepest = depth
	if depth > b.limits.Depth {
		return nil, b.tooDeep(b.char(start), b.limits)
	}
	n := &Node{Kind: List, span: span{start, start}}
	opener := byte('[')
	if y.Kind == yaml.MappingNode {
		n.Kind, opener = Mapping, '{'
	}
	if y.Style&yaml.FlowStyle != 0 {
		n.style = pair
		if i := b.skipProperties(start); b.at(i) == opener {
			n.style, n.span = bracketed, span{i, i + 1}
		}
	}
	children := make([]*Node, len(y.Content))
	for i, content := range y.Content {
		child, err := b.node(content, depth)
		if err != nil {
			return nil, err
		}
		if n.Kind == Mapping && i%2 == 1 && child.start == child.end && content.Anchor == "" && content.Style == 0 {
			child.span = b.afterColon(children[i-1].end)
		}
		children[i], n.end = child, max(n.end, child.end)
	}
	if n.style == bracketed {
		n.end = b.closerEnd(n.end)
	}
	if n.Kind == List {
		n.Items = children
		return n, nil
	}
	return n, b.entries(n, children)
}

// entries fills a mapping from its keys and values, which alternate.
func (b *builder) entries(n *Node, children []*Node) error {
	n.Entries = make([]Entry, 0, len(children)/2)
	var merges []*Node
	for i := 0; i < len(children); i += 2 {
		key, value := children[i], children[i+1]
		if err := b.keyError(key); err != nil {
			return err
		}
		switch {
		case key.Text == mergeKey && !key.isString && value.Kind == List:
			merges = append(merges, value.Items...)
		case key.Text == mergeKey && !key.isString:
			merges = append(merges, value)
		case !b.rejoinNumber(n, key, value):
			n.add(Entry{Key: key, Value: value, name: key.Text})
		}
	}
	for _, from := range merges {
		if from.Kind != Mapping {
			return b.problem(CodeSyntax, from.span, "<< merges keys from a mapping, as in <<: *defaults, but this is %s", describe(from)).Err()
		}
		earlier := len(n.Entries)
		for _, e := range from.Entries {
			// A duplicate key within one merged mapping is kept, so that Decode reports it.
			if i := n.indexOf(e.name); i < 0 || i >= earlier {
				e.merged = true
				n.add(e)
			}
		}
	}
	return nil
}

// rejoinNumber repairs {size: 256,000}, which YAML reads as the number 256 and a key 000 without a
// value. It reports whether key was such a group of digits.
func (b *builder) rejoinNumber(n, key, value *Node) bool {
	if len(n.Entries) == 0 || value.end != key.end || key.style != plain {
		return false
	}
	last := n.Entries[len(n.Entries)-1].Value
	if last.target != nil || last.end+1 != key.start || b.at(last.end) != ',' || !isDigit(b.at(last.end-1)) || !isDigit(b.at(key.start)) {
		return false
	}
	last.end = key.end
	last.Text = b.text[last.start:last.end]
	return true
}
