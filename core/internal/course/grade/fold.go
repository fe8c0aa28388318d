package grade

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// A section is the unit of folding: one item of a scenario's lists, or any other top-level key.
type section struct {
	steps []string  // its path by name, such as edges, A->B
	at    diag.Path // its path in the file
}

// sections lists the sections that are written in a scenario.
func (s *scenario) sections() (all []section) {
	for _, key := range slices.Sorted(maps.Keys(s.top)) {
		at := diag.At(key)
		if s.isPipeline && key != "metadata" {
			at = diag.At("spec", key)
		}
		if _, written := s.doc.Find(at); !written {
			continue
		}
		if s.names[key] == nil {
			all = append(all, section{[]string{key}, at})
		}
		for i, name := range s.names[key] {
			all = append(all, section{[]string{key, name}, at.At(i)})
		}
	}
	return all
}

// reaches reports whether a free path lets something in a section change, and returns the rest of that path.
func (l lock) reaches(free diag.Path, s section) (rest []string, ok bool) {
	pattern := free.Steps()
	if pattern[0] == "settings" && s.steps[0] == "vertices" {
		return pattern, true
	}
	shared := min(len(pattern), len(s.steps))
	return pattern[shared:], l.allows(pattern[:shared], s.steps)
}

// locate returns the runs of whole lines of a text in which nothing may change, and the place to start
// editing. It returns no runs if the text cannot be read, or if all that may change has yet to be added.
func (l lock) locate(text string) (locked []diag.Range, start diag.Position) {
	s, err := readScenario(text)
	if err != nil {
		return nil, diag.Position{}
	}
	lines, sections := strings.Split(lineEnds.Replace(text), "\n"), s.sections()
	open := make([]bool, len(lines))
	var exact, near diag.Position // at a value that may change; in a section to which one may be added
	for _, free := range l.free {
		for _, section := range sections {
			rest, ok := l.reaches(free, section)
			if !ok {
				continue
			}
			markOpen(open, lines, s.doc, section.at)
			at, written := resolve(s.doc, section.at, rest)
			if written {
				exact = cmp.Or(exact, valueStart(s.doc, at))
			}
			near = cmp.Or(near, s.doc.Range(at).Start)
		}
	}
	if !slices.Contains(open, true) {
		return nil, endOfLine(lines, len(lines)-1)
	}
	return closedRuns(lines, open), cmp.Or(exact, near)
}

// markOpen marks the lines of the value at a path, and the line of each key that leads to it.
func markOpen(open []bool, lines []string, doc *yamldoc.Document, at diag.Path) {
	r := doc.Range(at)
	last := r.End.Line
	if r.End.Column == 1 && last > r.Start.Line {
		last-- // the range ends with a line break
	}
	for line := r.Start.Line; line <= last; line++ {
		open[line-1] = true
	}
	var parent diag.Path
	for _, step := range at.Steps() {
		parent = parent.At(step)
		open[keyLine(lines, doc.Range(parent).Start)] = true
	}
}

// keyLine returns the index of the line with a value's key, which is an earlier one if the value starts its line.
func keyLine(lines []string, value diag.Position) int {
	i := value.Line - 1
	indent := len(lines[i]) - len(strings.TrimLeft(lines[i], " "))
	if value.Column-1 > indent {
		return i
	}
	for i > 0 {
		i--
		if line := strings.TrimSpace(lines[i]); line != "" && line[0] != '#' {
			break
		}
	}
	return i
}

// resolve follows patterns of keys down from a path as far as the file has them, taking the first match of each.
func resolve(doc *yamldoc.Document, at diag.Path, patterns []string) (deepest diag.Path, complete bool) {
	for _, pattern := range patterns {
		node, _ := doc.Find(at)
		i := slices.IndexFunc(node.Entries, func(e yamldoc.Entry) bool {
			matches, _ := path.Match(pattern, e.Key.Text) // a malformed pattern matches nothing
			return matches
		})
		if i < 0 {
			return at, false
		}
		at = at.At(node.Entries[i].Key.Text)
	}
	return at, true
}

// valueStart returns where the value at a path begins. For a script, or a plugin that has one, that is its code.
func valueStart(doc *yamldoc.Document, at diag.Path) diag.Position {
	if _, hasScript := doc.Find(at.At("script")); hasScript {
		at = at.At("script")
	}
	return doc.Within(at, diag.Position{Line: 1, Column: 1}).Start
}

// closedRuns returns each run of lines that are not open, without the blank lines at its ends.
func closedRuns(lines []string, open []bool) (runs []diag.Range) {
	inRun := false
	for i, line := range lines {
		switch {
		case open[i]:
			inRun = false
		case strings.TrimSpace(line) == "":
		case inRun:
			runs[len(runs)-1].End = endOfLine(lines, i)
		default:
			runs = append(runs, diag.Range{Start: diag.Position{Line: i + 1, Column: 1}, End: endOfLine(lines, i)})
			inRun = true
		}
	}
	return runs
}

func endOfLine(lines []string, i int) diag.Position {
	return diag.Position{Line: i + 1, Column: utf8.RuneCountInString(lines[i]) + 1}
}
