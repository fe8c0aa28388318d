package pipeline

import (
	"strings"

	"github.com/biplane-dag/biplane/core/internal/charset"
)

// Detect reports whether text looks like a Kubernetes resource rather than a DAG file. It counts
// top-level keys without parsing, so the answer is stable while the file is being typed.
func Detect(text string) bool {
	weights := map[string]int{"apiversion": 1, "kind": 1, "metadata": 1, "spec": 1, "vertices": -1, "edges": -1}
	score := 0
	outerKeys(charset.Decode(text), func(key string) {
		key = strings.ToLower(strings.Trim(key, "\"' \t\r\n"))
		score += weights[key]
		delete(weights, key) // each key counts once
	})
	return score > 0
}

// outerKeys visits the text before the colon of each line that is indented no further than the keys above it.
func outerKeys(text string, visit func(key string)) {
	margin := len(text)
	for text != "" {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		content := strings.TrimLeft(strings.TrimPrefix(text[:end], "---"), " \t\u00A0")
		if indent := end - len(content); content != "" && content[0] != '#' && indent <= margin {
			if content[0] == '{' {
				bracedKeys(text[indent:], visit)
				return
			}
			if key, _, ok := strings.Cut(content, ":"); ok {
				margin = indent
				visit(key)
			}
		}
		text = text[min(end+1, len(text)):]
	}
}

// bracedKeys visits the keys that are inside exactly one pair of braces.
func bracedKeys(text string, visit func(key string)) {
	depth, start, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{' || c == '[':
			depth, start = depth+1, i+1
		case c == '}' || c == ']':
			depth--
		case c == ',' || c == '\n':
			start = i + 1
		case c == ':' && depth == 1:
			visit(text[start:i])
			start = i + 1
		}
	}
}
