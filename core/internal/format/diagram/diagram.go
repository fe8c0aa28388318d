// Package diagram writes a plan for other tools to draw: as Graphviz's DOT, as a Mermaid flowchart,
// or as an outline in plain text.
//
// A user's name is only ever a label. Boxes are told apart by numbers.
package diagram

import (
	"strconv"
	"strings"
	"unicode"
)

// A physical plan is drawn up to this size. Mermaid refuses a chart of more than 500 arrows.
const (
	maxBoxes  = 200
	maxArrows = 400
)

// A Diagram is a plan as boxes and arrows.
type Diagram struct {
	caption []string
	// wings are the logical plan and, if it can be drawn, the physical one.
	wings []*box
	boxes int
}

// A box is a node, or a frame around the boxes and arrows in it.
type box struct {
	id     string
	label  []string
	boxes  []*box
	arrows []arrow
}

type arrow struct {
	from, to *box
	label    []string
	// ports would bury a drawing, so only the outline has them.
	ports string
}

// add puts a new box into a frame, or with nil starts a wing.
func (d *Diagram) add(frame *box, label ...string) *box {
	d.boxes++
	b := &box{id: "n" + strconv.Itoa(d.boxes), label: label}
	if frame == nil {
		d.wings = append(d.wings, b)
	} else {
		frame.boxes = append(frame.boxes, b)
	}
	return b
}

// join escapes the lines of a label, without the empty ones, and puts separator between them.
func join(label []string, separator string, escape func(string) string) string {
	var lines []string
	for _, line := range label {
		if line != "" {
			lines = append(lines, escape(visible(line)))
		}
	}
	return strings.Join(lines, separator)
}

// visible spells out, as Go does, what would steer a terminal or is not allowed in XML.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
