package explain

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// readTree reads a line of the user-level tree, and finds the vertex that it belongs to.
func (u *user) readTree(indent int, line []byte) bool {
	// Hive 1 draws bars down to the inputs, and its arrow is "|<-".
	text := bytes.TrimLeft(line, "| ")
	start := indent + len(line) - len(text)
	text, arrow := bytes.CutPrefix(text, []byte("<-"))
	column := start
	if arrow {
		column += len("<-")
		if start > indent && line[start-indent-1] == '|' {
			start--
		}
	}
	text, again := bytes.CutPrefix(bytes.TrimLeft(text, " "), []byte(reference))
	name, rest, _ := bytes.Cut(text, []byte(" ["))
	if !arrow {
		name = withoutMode(name)
	}
	id, _, bracketed := bytes.Cut(rest, []byte("]"))
	k, isOperator := operatorKind(name)
	switch {
	case isVertexName(name) && arrow && len(u.path) > 0:
		u.descend(string(name), start, column, rest)
	case isVertexName(name) && !again:
		u.begin(string(name), column, text)
	case len(u.path) == 0:
		if string(text) == fetchOnly {
			u.engine = fetchOnly
		}
		return false
	case bracketed && (isOperator || hasRows(rest)):
		u.climb(start, k, arrow)
		u.operator(k, clip(id), rest, again)
	default:
		return u.at.op != nil && u.attributes(text)
	}
	return true
}

// withoutMode cuts "vectorized, llap" from the name of a vertex.
func withoutMode(text []byte) []byte {
	for _, mode := range [...]string{" llap", " uber", ",", " vectorized"} {
		text = bytes.TrimSuffix(text, []byte(mode))
	}
	return text
}

// begin starts a vertex that feeds no other, and finds the edge list that contains it.
func (u *user) begin(name string, column int, text []byte) {
	s := u.at.stage
	if s == nil {
		stageName, _, _ := strings.Cut(u.name, "(")
		s = u.newStage(formUser, stageName)
		u.tez = append(u.tez, s)
	}
	if i := slices.IndexFunc(u.lists, func(list *stage) bool { return list.byName[name] != nil }); i >= 0 {
		list := u.lists[i]
		for _, l := range list.links {
			s.connect(l.from.name, l.to.name, l.kind, l.line)
		}
		s.line, s.brokenEdge = list.line, list.brokenEdge
		u.lists = slices.Delete(u.lists, i, i+1)
	}
	u.path, u.at.stage = nil, s
	u.push(s.describe(name), column, text)
}

// descend moves to the source of an edge. Without indentation, the consumer is the nearest vertex
// above whose edge from that source has not been printed yet.
func (u *user) descend(name string, start, column int, text []byte) {
	v := u.at.stage.describe(name)
	unprinted := func(b branch) *link {
		for _, l := range b.vertex.in {
			if l.from == v && l.kind != membership && !l.printed {
				return l
			}
		}
		for _, l := range v.in {
			if l.from == b.vertex && l.kind == membership && hasPrefix(text, membership) {
				return l
			}
		}
		return nil
	}
	u.popWhile(func(b branch) bool { return u.indented() && start < b.column || !u.indented() && unprinted(b) == nil })
	consumer := u.path[len(u.path)-1]
	if l := unprinted(consumer); l != nil {
		l.printed = true
		if ops := consumer.vertex.operators; l.kind != broadcastEdge && len(ops) > 0 {
			consumer.vertex.first = cmp.Or(consumer.vertex.first, ops[len(ops)-1])
		}
	}
	u.push(v, column, text)
}

// climb returns to the vertex that an operator belongs to. Without indentation, that is the nearest
// vertex above that can still have such an operator.
func (u *user) climb(start int, k kind, branches bool) {
	u.popWhile(func(b branch) bool {
		v := b.vertex
		switch {
		case u.indented():
			return start < b.column
		case branches:
			return !v.awaitsBranch()
		case k == reduceSink && !u.fresh:
			return v.isUnion() || len(v.byKind[reduceSink]) > 0 && !v.hasInEdge(membership)
		}
		return k == tableScan && !v.isMapper()
	})
	if v := u.path[len(u.path)-1].vertex; v != u.at.vertex {
		u.at.enter(v)
		u.consumer = nil
	}
}

// awaitsBranch reports whether a join of v has yet to be followed down to the vertex's input.
func (v *vertex) awaitsBranch() bool {
	joins, scans := v.byKind[join], len(v.byKind[tableScan])
	return len(joins) > 0 && v.first == nil && (scans == 0 || scans == 1 && joins[len(joins)-1].merges)
}

// indented checks the stage's last vertex, which Hive never prints at the margin.
func (u *user) indented() bool { return u.path[0].column > 1 }

func (u *user) popWhile(left func(branch) bool) {
	for len(u.path) > 1 && left(u.path[len(u.path)-1]) {
		u.path = u.path[:len(u.path)-1]
	}
}

func (u *user) push(v *vertex, column int, text []byte) {
	u.countPart()
	v.llap = v.llap || paste.Has(text, "llap")
	u.path = append(u.path, branch{v, column})
	u.consumer, u.fresh = nil, true
	u.at.enter(v)
}
