package main

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core/why"
)

// printSteps lists the steps behind a number, each with its setting and its class in the real system.
func printSteps(p *term.Printer, indent string, steps why.Steps) {
	for _, step := range steps {
		p.Paragraph(indent+"- ", step.Text)
		origins := slices.DeleteFunc([]string{step.Setting, step.Upstream}, func(s string) bool { return s == "" })
		if len(origins) > 0 {
			p.Line("%s  [%s]", indent, strings.Join(origins, ", "))
		}
	}
}
