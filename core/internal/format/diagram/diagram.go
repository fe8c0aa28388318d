// Package diagram writes a plan for other tools to draw: as Graphviz's DOT, as a Mermaid flowchart,
// or as an outline in plain text.
//
// User-supplied names appear only in labels. Boxes are identified by number.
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
	// plans are the logical plan and, if it can be drawn, the physical one.
	plans []*box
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
	// ports would clutter a drawing, so only the outline shows them.
	ports string
}

// add puts a new box into a frame. With a nil frame it starts a new plan.
func (d *Diagram) add(frame *box, label ...string) *box {
	d.boxes++
	b := &box{id: "n" + strconv.Itoa(d.boxes), label: label}
	if frame == nil {
		d.plans = append(d.plans, b)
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
			lines = append(lines, escape(escapeControls(line)))
		}
	}
	return strings.Join(lines, separator)
}

// escapeControls writes Go escapes for characters that could control a terminal or are not allowed in XML.
func escapeControls(text string) string {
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
