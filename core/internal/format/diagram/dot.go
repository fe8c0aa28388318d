package diagram

import (
	"fmt"
	"slices"
	"strings"
)

// DOT returns the diagram in Graphviz's language. In a left-to-right graph Graphviz stacks boxes from
// the bottom up, so they are written in reverse order.
func (d *Diagram) DOT() string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph {\n  graph [rankdir=LR, label=%s]\n  node [shape=box]\n", dotLabel(d.caption))
	for _, frame := range slices.Backward(d.plans) {
		frame.dot(&out, "  ")
	}
	return out.String() + "}\n"
}

func (b *box) dot(out *strings.Builder, indent string) {
	if len(b.boxes) == 0 {
		fmt.Fprintf(out, "%s%s [label=%s]\n", indent, b.id, dotLabel(b.label))
		return
	}
	fmt.Fprintf(out, "%ssubgraph cluster_%s {\n%[1]s  label=%[3]s\n", indent, b.id, dotLabel(b.label))
	for _, inner := range slices.Backward(b.boxes) {
		inner.dot(out, indent+"  ")
	}
	for _, a := range b.arrows {
		fmt.Fprintf(out, "%s  %s -> %s", indent, a.from.id, a.to.id)
		if label := dotLabel(a.label); label != `""` {
			fmt.Fprintf(out, " [label=%s]", label)
		}
		out.WriteString("\n")
	}
	out.WriteString(indent + "}\n")
}

// dotLabel quotes a label. Graphviz reads entities such as &lt; even in a plain string.
func dotLabel(label []string) string {
	return `"` + join(label, `\n`, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace) + `"`
}
