package diagram

import (
	"fmt"
	"strings"
)

// Outline returns the diagram as plain text, with a line for each box and arrow.
func (d *Diagram) Outline() string {
	var out strings.Builder
	out.WriteString(join(d.caption, "\n", verbatim) + "\n")
	for _, frame := range d.plans {
		out.WriteString("\n")
		frame.outline(&out, "")
	}
	return out.String()
}

func (b *box) outline(out *strings.Builder, indent string) {
	out.WriteString(indent + entry(b.label[0], b.label[1:]))
	for _, inner := range b.boxes {
		inner.outline(out, indent+"  ")
	}
	for _, a := range b.arrows {
		fmt.Fprint(out, indent, "  ", entry(a.from.label[0]+" → "+a.to.label[0], append([]string{a.ports}, a.label...)))
	}
}

func entry(name string, details []string) string {
	return join([]string{name, join(details, "; ", verbatim)}, ": ", verbatim) + "\n"
}

func verbatim(text string) string { return text }
