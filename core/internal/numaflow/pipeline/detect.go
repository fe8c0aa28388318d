package pipeline

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// Detect reports whether a text is meant as a Kubernetes resource rather than as a DAG file. It
// weighs the outermost keys without parsing, so the answer holds still while a file is being typed.
func Detect(text string) bool {
	var kubernetes, dag []string
	outerKeys(strings.TrimLeft(yamldoc.FromUTF16(text), "\uFEFF"), func(key string) {
		switch key = strings.ToLower(strings.Trim(key, "\"' \t\r\n")); {
		case slices.Contains(kubernetes, key), slices.Contains(dag, key):
		case key == "apiversion", key == "kind", key == "metadata", key == "spec":
			kubernetes = append(kubernetes, key)
		case key == "vertices", key == "edges":
			dag = append(dag, key)
		}
	})
	return len(kubernetes) > len(dag)
}

// outerKeys visits the text before the colon on each line that is indented no more than any above it.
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
