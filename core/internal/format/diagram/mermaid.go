package diagram

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mermaid returns the diagram as a Mermaid flowchart.
func (d *Diagram) Mermaid() string {
	var out strings.Builder
	fmt.Fprintf(&out, "flowchart LR\n  caption[%s]\n  style caption fill:none,stroke:none\n", mermaidLabel(d.caption))
	for _, frame := range d.plans {
		frame.mermaid(&out, "  ")
	}
	return out.String()
}

func (b *box) mermaid(out *strings.Builder, indent string) {
	if len(b.boxes) == 0 {
		fmt.Fprintf(out, "%s%s[%s]\n", indent, b.id, mermaidLabel(b.label))
		return
	}
	fmt.Fprintf(out, "%ssubgraph %s[%s]\n%[1]s  direction LR\n", indent, b.id, mermaidLabel(b.label))
	for _, inner := range b.boxes {
		inner.mermaid(out, indent+"  ")
	}
	for _, a := range b.arrows {
		line := "-->"
		if label := mermaidLabel(a.label); label != `""` {
			line += "|" + label + "|"
		}
		fmt.Fprintf(out, "%s  %s %s %s\n", indent, a.from.id, line, a.to.id)
	}
	out.WriteString(indent + "end\n")
}

func mermaidLabel(label []string) string { return `"` + join(label, "<br>", mermaidText) + `"` }

// mermaidText escapes whatever Mermaid might read as HTML, Markdown, a formula or its own syntax.
// Mermaid matches "direction LR" even inside quotes, and uses ¶ and ° internally to mark entities.
func mermaidText(text string) string {
	var b strings.Builder
	for i, r := range text {
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && r != '¶' && r != '°'
		switch r {
		case ' ':
			plain = i > 0
		case '.', ',', '-', '=':
			// At the start of a line, "- " and "1. " begin a list.
			plain = i > 0 && (r != '.' || text[i-1] > '9' || !strings.HasPrefix(text[i+1:], " "))
		}
		if plain && !strings.HasSuffix(text[:i], "direction") {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
		// Mermaid 11 scans the decoded text again for \n, $$, fa:fa-icon and its entity markers. An
		// invisible word joiner breaks those up.
		if strings.ContainsRune(`\$¶ﬂ`, r) || strings.HasPrefix(text[i:], ":fa-") {
			b.WriteString("#8288;")
		}
	}
	return b.String()
}
