package yamldoc

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/biplane-dag/biplane/core/diag"
)

// strayColon is how the library reports a colon inside a plain value.
const strayColon = "mapping values are not allowed"

// syntaxError turns the library's error, which says what the parser expected, into one that names
// the likely mistake.
func (f parserInput) syntaxError(err error, limits Limits) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fileError(CodeSyntax, "this is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	at := f.locate(e.Mark.Line, e.Mark.Column)
	if e.Message == tooDeepMessage {
		return f.tooDeep(f.char(at), limits)
	}
	opened := at
	if e.ContextMark.Line > 0 {
		opened = f.locate(e.ContextMark.Line, e.ContextMark.Column)
	}
	if first := f.skip(f.lineStart(at), " "); f.at(first) == '\t' && at <= f.skip(first, " \t") {
		return f.problem(CodeSyntax, f.char(first), "this line is indented with a tab, but YAML allows only spaces").Err()
	}
	// These mistakes turn a line into plain text, so the library may fail only on a later line.
	above := f.lineAbove(at)
	for _, line := range []int{f.nextToken(0), above, at} {
		if mistake, ok := f.lineMistake(line); ok {
			return mistake.Err()
		}
	}
	if strings.HasPrefix(f.text[at:], "//") {
		return f.slashComment(at).Err()
	}
	if strings.Contains(e.Message, strayColon) && above < f.lineStart(at) {
		if mistake, ok := f.missingColon(above); ok {
			return mistake.Err()
		}
	}
	where, cause := f.cause(e, at, opened)
	return f.problem(CodeSyntax, where, "%s", cause).Err()
}

// lineAbove returns the first token of the nearest earlier line that has one, or 0.
func (s *source) lineAbove(offset int) int {
	for start := s.lineStart(offset); start > 0; {
		start = s.lineStart(start - 1)
		if first := s.skip(start, " \t"); !isBreak(s.at(first)) && s.at(first) != '#' {
			return first
		}
	}
	return 0
}

// cause explains an error at one offset, inside a construct opened at another. The library's errors
// have no codes, so only their text distinguishes them.
func (s *source) cause(e *yaml.LoadError, at, opened int) (span, string) {
	mentions := func(words string) bool { return strings.Contains(e.Message, words) }
	rest := func(i int) span { return span{i, s.lineEnd(i)} }
	misplaced := mentions("expected key") || mentions("expected '-'") || mentions("<document start>")
	switch {
	case mentions("expected ',' or"):
		return s.bracketCause(at, s.skipProperties(opened))
	case mentions("expected node content") && s.skipBlank(at) == len(s.text):
		end := len(strings.TrimRight(s.text, " \t\r\n"))
		return s.char(max(end-1, 0)), "the file ends inside brackets; a ] or } is missing"
	case mentions("expected node content"):
		return s.char(at), "a value is missing before this; look for an extra comma, or a bracket that is not closed"
	case strings.Contains(e.ContextMsg, "quoted scalar") && (mentions("end of stream") || mentions("document indicator")):
		return rest(opened), "this quote is never closed"
	case mentions("escape") || mentions("hexadecimal"):
		return s.char(at), `in double quotes a backslash starts an escape, and this is not a valid one; write \\, or use single quotes`
	case mentions("could not find expected ':'"):
		return rest(opened), `this line needs a colon and a space after its key, as in "name: A"`
	case mentions(strayColon):
		return s.colonCause(at)
	case mentions("sequence entries are not allowed"):
		return s.char(at), "a list item must start on a line of its own; if the dash is text, put it in quotes"
	case misplaced && s.skip(s.lineStart(at), " ") == at && s.at(at) != ']' && s.at(at) != '}':
		return rest(at), "this line does not line up with those above it; the keys of a mapping, or the dashes of a list, must start in the same column"
	case misplaced:
		return rest(at), "this is left over after the end of a value; look for a stray bracket, comma or quote"
	case mentions("cannot start any token") && s.at(at) == '\t':
		return s.char(at), "YAML does not allow a tab here; use a space"
	case mentions("cannot start any token") && strings.HasPrefix(s.text[at:], "```"):
		return rest(at), "this Markdown code fence is not YAML; remove the line"
	case mentions("cannot start any token"):
		return s.char(at), "a value that starts with this character must be in quotes"
	case mentions("unknown anchor"):
		return span{at, s.propertyEnd(at)}, "a * starts an alias, but no &anchor above has this name; if it is text, put it in quotes"
	}
	return s.char(at), "this is not valid YAML: " + e.Message
}

// bracketCause explains a bracketed list or mapping that lacks a comma or its closing bracket.
func (s *source) bracketCause(at, opened int) (span, string) {
	opener, closer := "[", "]"
	if s.at(opened) == '{' {
		opener, closer = "{", "}"
	}
	switch c := s.at(at); {
	case (c == ']' || c == '}') && at <= s.lineEnd(opened):
		return s.char(opened), "this " + opener + " needs a " + closer + " before the " + string(c) + " that follows it"
	case at < len(s.text) && (at <= s.lineEnd(opened) || s.indentation(at) > s.indentation(opened)):
		return s.char(at), "a comma or a " + closer + " is missing before this"
	}
	return s.char(opened), "this " + opener + " is not closed; add a " + closer + " after its last value"
}

// indentation returns the width of the indentation of the line that contains offset.
func (s *source) indentation(offset int) int {
	start := s.lineStart(offset)
	return s.skip(start, " \t") - start
}

// keyError finds the mistakes that YAML accepts by reading them as part of a key.
func (s *source) keyError(key *Node) error {
	if key.Kind == List || key.Kind == Mapping {
		return s.problem(CodeSyntax, key.span, "a key must be a name, but this is %s; if it is text, put it in quotes", describe(key)).Err()
	}
	// Any other key that looks like a mistake may be meant, so only a problem with its value reports it.
	_, afterColon, _ := strings.Cut(key.Text, ":")
	misread := strings.HasPrefix(key.Text, "//") || strings.HasPrefix(key.Text, noBreakSpace) || strings.HasPrefix(afterColon, noBreakSpace)
	if key.style != plain || !misread {
		return nil
	}
	if mistake, ok := s.mistakeAt(key.start); ok {
		return mistake.Err()
	}
	return nil
}

// colonCause explains a colon where no key is allowed.
func (s *source) colonCause(at int) (span, string) {
	start := s.skip(s.lineStart(at), " ")
	if start < at && !strings.Contains(s.text[start:at], ": ") && s.lineStart(at) > 0 {
		return span{start, at}, "this key is read as part of the value above it; line it up with the other keys"
	}
	return s.char(at), "a line can have only one key; start a new line, or put quotes around a value that contains a colon"
}

// isUnprintable reports whether YAML allows r only as an escape. That includes the three characters
// that the parser treats as line ends but editors do not.
func isUnprintable(r rune) bool {
	return r < ' ' && !isBlank(byte(r)) || 0x7F <= r && r <= 0x9F ||
		r == 0x2028 || r == 0x2029 || r == 0xFEFF || r == 0xFFFE || r == 0xFFFF
}

func (s *source) unprintable(offset int) error {
	r, _ := utf8.DecodeRuneInString(s.text[offset:])
	d := s.problem(CodeSyntax, s.char(offset), `the invisible character %U is not allowed in YAML; remove it, or write \u%04X in double quotes`, r, r)
	d.Fix = &diag.Fix{Title: "Remove it", Edits: []diag.Edit{{Range: d.Range}}}
	return d.Err()
}
