package yamldoc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
)

// This file finds the typing mistakes that make YAML read a key or a list item as plain text.

const noBreakSpace = "\u00A0"

// lineMistake finds a mistake at the start of the line that contains offset, or after its dashes.
func (s *source) lineMistake(offset int) (diag.Diagnostic, bool) {
	return s.mistakeAt(s.skipDashes(s.lineStart(offset)))
}

// skipDashes skips indentation, and the dashes of list items.
func (s *source) skipDashes(i int) int {
	for i = s.skip(i, " "); strings.HasPrefix(s.text[i:], "- "); {
		i = s.skip(i+1, " ")
	}
	return i
}

// mistakeAt finds a mistake in what starts at i, where a key or a dash is expected.
func (s *source) mistakeAt(i int) (diag.Diagnostic, bool) {
	line := s.text[i:s.lineEnd(i)]
	first, size := utf8.DecodeRuneInString(line)
	second, _ := utf8.DecodeRuneInString(line[size:])
	colon := strings.IndexByte(line, ':')
	switch {
	case isWideSpace(first):
		return s.wideSpaces(i, "this line is indented with no-break spaces, as text copied from a web page often is; type ordinary spaces"), true
	case first == '-' && isWideSpace(second):
		return s.wideSpaces(i+1, "a no-break space follows this dash, as in text copied from a web page; type an ordinary space"), true
	case colon >= 0 && strings.HasPrefix(line[colon+1:], noBreakSpace):
		d := s.wideSpaces(i+colon+1, "a no-break space follows this colon, as in text copied from a web page; type an ordinary space")
		d.Range.Start = s.position(i + colon)
		return d, true
	case strings.HasPrefix(line, "//"):
		return s.slashComment(i), true
	case first == '-' && (second == '{' || second == '[' || unicode.IsLetter(second) && colon > 0):
		return s.fixable(span{i, i + 1}, "a space is missing after this dash", "Add the space", s.insert(i+1, " ")), true
	case strings.ContainsRune("–—−•", first) && second == ' ':
		return s.fixable(s.char(i), "a list item starts with the plain hyphen of a keyboard", "Use a hyphen", s.edit(s.char(i), "-")), true
	}
	return diag.Diagnostic{}, false
}

// missingColon finds a key without its colon and space, on a line that the next one would continue.
func (s *source) missingColon(offset int) (diag.Diagnostic, bool) {
	start := s.skipDashes(s.lineStart(offset))
	line, _, _ := strings.Cut(s.text[start:s.lineEnd(start)], " #")
	if strings.Contains(line+" ", ": ") || line == "" {
		return diag.Diagnostic{}, false
	}
	key := span{start, s.seek(start, ": \t\r\n")}
	if s.at(key.end) == ':' {
		return s.fixable(span{start, key.end + 1}, "a space is missing after the colon of this key", "Add the space", s.insert(key.end+1, " ")), true
	}
	return s.fixable(key, "a colon is missing after this key", "Add the colon", s.insert(key.end, ":")), true
}

func (s *source) slashComment(offset int) diag.Diagnostic {
	return s.problem(CodeSyntax, span{offset, s.lineEnd(offset)}, "a comment starts with #, not with //")
}

// isWideSpace reports whether r looks like a space, but is text to YAML.
func isWideSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

// wideSpaces reports the wide space at offset. Its fix replaces all of them, since a pasted text has one on most lines.
func (s *source) wideSpaces(offset int, message string) diag.Diagnostic {
	plain := strings.Map(func(r rune) rune {
		if isWideSpace(r) {
			return ' '
		}
		return r
	}, s.text)
	return s.fixable(s.char(offset), message, "Replace all no-break spaces", s.edit(span{0, len(s.text)}, plain))
}

func (s *source) fixable(at span, message, title string, edit diag.Edit) diag.Diagnostic {
	d := s.problem(CodeSyntax, at, "%s", message)
	d.Fix = &diag.Fix{Title: title, Edits: []diag.Edit{edit}}
	return d
}
