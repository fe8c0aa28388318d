package recordfile

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
)

// A layout is one way to see the start of a CSV file.
type layout struct {
	name dag.Delimiter
	// header is about to read the header.
	header scanner
	// title is the offset of the first text above the header, or -1.
	title int
	// fit counts the sampled rows that are as wide as the header, if that has several columns.
	fit int
	// whole holds if the first row is the header, and there are records, which all fit.
	whole bool
}

// findLayout finds the delimiter and the header. The input's own word comes first, then Excel's
// "sep=" line, and then the delimiter that gives most rows the header's width.
func (r *reader) findLayout() (layout, error) {
	start := scanner{text: r.text, line: 1}
	first, _, _ := strings.Cut(r.text, "\n")
	first = strings.Trim(first, `" `)
	const hint = "sep="
	var hinted byte
	if len(first) > len(hint) && strings.EqualFold(first[:len(hint)], hint) && strings.Trim(first[len(hint)+1:], ",;\t") == "" {
		start.delimiter = '\n'
		hinted = first[len(hint)]
		start.next()
		start.row = nil
	}
	const marks = ",;\t|\n" // in the order of the choices
	var layouts []layout
	for i, name := range r.Delimiter.Choices() {
		start.delimiter = marks[i]
		if layouts = append(layouts, survey(start, dag.Delimiter(name))); r.Delimiter == dag.Delimiter(name) {
			return layouts[i], nil
		}
	}
	if hinted != 0 {
		start.delimiter = hinted
		return survey(start, ""), nil
	}
	if tabs := layouts[strings.IndexByte(marks, '\t')]; extension(r.Name) == "tsv" && tabs.fit > 0 {
		return tabs, nil
	}
	// To another delimiter, the lines of a quoted cell can look like a table, and the header like its title.
	if slices.ContainsFunc(layouts, func(l layout) bool { return l.whole }) {
		layouts = slices.DeleteFunc(layouts, func(l layout) bool { return l.title >= 0 })
	}
	best := layouts[0]
	for _, l := range layouts {
		if l.fit > best.fit {
			best = l
		}
	}
	for _, l := range layouts {
		if l.fit == best.fit && l.fit > 0 && l.name != best.name {
			return layout{}, r.problem(codeAmbiguous, best.header.at,
				`can be cut at each %s or at each %s. Say which beside the input's name, as in "delimiter: %[2]s".`,
				strings.ToLower(string(best.name)), strings.ToLower(string(l.name))).Err()
		}
	}
	return best, nil
}

// A sample is what survey notes of one row that is not blank.
type sample struct {
	before        scanner
	width, filled int
	// gap holds if a blank row comes before it, and named if none of its cells is a number.
	gap, named bool
}

// survey looks at the first rows as s cuts them.
func survey(s scanner, name dag.Delimiter) layout {
	const enough = 50
	l := layout{name: name, header: s, title: -1}
	var rows []sample
	for before, gap := s, false; len(rows) < enough && s.next(); before = s {
		n := filled(s.row)
		if n > 0 {
			before.row = nil
			rows = append(rows, sample{before, len(s.row), n, gap, !slices.ContainsFunc(s.row, numeric)})
		}
		gap = n == 0
	}
	if len(rows) == 0 {
		return l
	}
	header := findHeader(rows)
	if l.header = rows[header].before; header > 0 {
		l.title = rows[0].before.at
	}
	for _, row := range rows[header:] {
		if row.width > 1 && row.width == rows[header].width {
			l.fit++
		}
	}
	l.whole = l.fit == len(rows) && l.fit > 1 && s.fault == ""
	return l
}

func numeric(f field) bool {
	_, ok := plainNumber(strings.TrimSpace(f.text))
	return ok
}

// findHeader passes over a title: a few rows that are narrower than the table, and either have one
// cell each or stand apart from it. What follows must look like a header with a record under it.
func findHeader(rows []sample) int {
	const longestTitle = 10
	widest := 0
	for i := 1; i < min(len(rows)-1, longestTitle+1); i++ {
		widest = max(widest, rows[i-1].filled)
		if row := rows[i]; row.filled > widest && (widest == 1 || row.gap) {
			if row.named && rows[i+1].width == row.width {
				return i
			}
			if widest > 1 || row.width == rows[i+1].width {
				break
			}
		}
	}
	return 0
}
