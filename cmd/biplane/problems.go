package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core/diag"
)

// refuse prints err as a problem with src, and returns the error that ends the command.
// With asJSON, standard output gets the same answer that "biplane call" would give.
func (a *app) refuse(src source, err error, asJSON bool) error {
	refusal, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return err
	}
	a.report(src, diag.From(refusal, refusal.Code, ""))
	if asJSON {
		if err := a.stdout.JSON(map[string]*diag.Error{"error": refusal}); err != nil {
			return err
		}
	}
	return errReported
}

// report prints problems to standard error. Only a problem's first line is unindented, so that an
// editor's error list gets one entry for each.
func (a *app) report(src source, problems diag.List) {
	if len(problems) == 0 {
		return
	}
	_ = a.stdout.Flush() // Keeps the order on a terminal. The error is sticky, and execute reports it.
	p, lines := a.stderr, splitLines(src.text)
	system := "Tez"
	if a.isPipeline(context.Background(), src) {
		system = "Numaflow"
	}
	for i, d := range problems {
		if i > 0 {
			p.Blank()
		}
		if d.Severity == diag.SeverityWarning {
			d.Message = "warning: " + d.Message
		}
		if d.Data != nil {
			p.Line("%s: %s", place(d.Data.File, diag.Range{Start: d.Data.Position}), d.Message)
			continue
		}
		p.Line("%s: %s", place(src.name, d.Range), d.Message)
		excerpt(p, lines, d.Range, "^")
		for _, note := range d.Notes {
			p.Paragraph("  note: ", note.Message)
			excerpt(p, lines, note.Range, "-")
		}
		if d.Fix != nil {
			p.Paragraph("  fix: ", d.Fix.Title)
		}
		if d.Upstream != "" {
			p.Line("  %s says: %s", system, d.Upstream) // Unwrapped, so that it can be searched for.
		}
	}
}

func place(name string, r diag.Range) string {
	if r.Start.Line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d:%d", name, r.Start.Line, r.Start.Column)
}

// splitLines splits text as the engine's positions do: after any byte order mark, and at any line ending.
// A text with zero bytes is UTF-16 or binary, and gets no excerpts.
func splitLines(text string) []string {
	if strings.Contains(text, "\x00") {
		return nil
	}
	text = strings.TrimLeft(text, "\ufeff")
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// excerpt prints the first line of r, and underlines r with mark.
func excerpt(p *term.Printer, lines []string, r diag.Range, mark string) {
	if r.Start.Line < 1 || r.Start.Line > len(lines) || strings.TrimSpace(lines[r.Start.Line-1]) == "" {
		return
	}
	line := lines[r.Start.Line-1]
	end := r.End.Column - 1
	if r.End.Line > r.Start.Line {
		end = len(line)
	}
	text, underline := term.Underline(line, r.Start.Column-1, end, mark)
	number := strconv.Itoa(r.Start.Line)
	gutter := max(len(number), 4) + 1
	p.Line("%*s | %s", gutter, number, text)
	p.Line("%*s | %s", gutter, "", underline)
}
