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

// count writes one of the engine's counts, in which -1 means that it is not known.
func count[N int | int64](n N) string {
	if n < 0 {
		return "?"
	}
	return term.Number(int64(n))
}

// simpleName drops the package from the name of a Java class.
func simpleName(class string) string { return class[strings.LastIndex(class, ".")+1:] }

func arrow(from, to string) string { return from + " → " + to }
