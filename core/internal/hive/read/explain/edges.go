package explain

import "bytes"

// An edgeList parses "Reducer 2 <- Map 1 (SIMPLE_EDGE), Map 4 (SIMPLE_EDGE)" word by word, so line
// breaks do not matter.
type edgeList struct {
	stage *stage
	// name is the vertex that is being read, and to the one before the last arrow.
	name, to string
	// open is set from an arrow or a comma up to the type that ends the entry.
	open bool
}

func startsEdge(text []byte) bool {
	const maxStart = len("Reducer 123456789 <-")
	to, _, found := bytes.Cut(text[:min(len(text), maxStart)], []byte(" <-"))
	return found && isVertexName(to)
}

// read reports whether a line is a part of the list.
func (e *edgeList) read(text []byte) bool {
	for i := 0; len(text) > 0 && !e.stage.reader.refused; i++ {
		var word []byte
		word, text, _ = bytes.Cut(text, []byte(" "))
		if !e.take(word) {
			if i == 0 {
				return false
			}
			e.open = true
			break
		}
	}
	e.stage.brokenEdge = 0
	if e.open || e.name != "" {
		e.stage.brokenEdge = e.stage.reader.line
	}
	return true
}

func (e *edgeList) take(word []byte) bool {
	word, more := bytes.CutSuffix(word, []byte(","))
	switch {
	case len(word) == 0:
	case isVertexKind(word):
		e.name = string(word)
	case isDigits(word) && isVertexKind([]byte(e.name)):
		e.name += " " + clip(word)
	case !isVertexName([]byte(e.name)):
		return false
	case string(word) == "<-":
		e.to, e.name, e.open = e.name, "", true
	case e.to != "" && len(word) > 2 && word[0] == '(' && word[len(word)-1] == ')':
		e.stage.connect(e.name, e.to, clip(word[1:len(word)-1]), e.stage.reader.line)
		e.name, e.open = "", more
	default:
		return false
	}
	return true
}
