package yamldoc

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
)

// The YAML library reports only where a value starts. This file finds where it ends. Folding and
// indentation change only white space, so the other characters of a scalar's value match those of
// its source text one for one.

// skipProperties skips the anchor and tag before a value.
func (s *source) skipProperties(i int) int {
	for s.at(i) == '&' || s.at(i) == '!' {
		i = s.nextToken(s.propertyEnd(i))
	}
	return i
}

func (s *source) propertyEnd(i int) int {
	if strings.HasPrefix(s.text[i:], "!<") {
		return s.seek(i, " \t\r\n")
	}
	return s.seek(i, ",[]{} \t\r\n")
}

// scalarSpan finds a scalar, given where it or its anchor or tag starts.
func (s *source) scalarSpan(n *Node, start int) span {
	if n.style == plain && n.Text == "" {
		for i := start; s.at(i) == '&' || s.at(i) == '!'; i = s.skip(start, " \t") {
			start = s.propertyEnd(i)
		}
		return span{start, start}
	}
	start = s.skipProperties(start)
	if n.style == singleQuoted || n.style == doubleQuoted {
		return span{start, s.quotedEnd(start)}
	}
	end, left := start, countVisible(n.Text)
	if n.style == blockScalar {
		end = s.blockHeaderEnd(start)
	}
	for char := range s.visibleChars(n.style, start) {
		if left == 0 {
			break
		}
		end, left = char.end, left-1
	}
	return span{start, end}
}

func (s *source) blockHeaderEnd(start int) int { return s.skip(start, "|>+-0123456789") }

// quotedEnd returns the offset after the quote that closes the one at start.
func (s *source) quotedEnd(start int) int {
	mark := s.at(start)
	for i := start + 1; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case mark == '"' && c == '\\', mark == '\'' && c == mark && s.at(i+1) == mark:
			i++
		case c == mark:
			return i + 1
		}
	}
	return len(s.text)
}

// afterColon returns the position of an omitted value: after the key's colon, if there is one.
func (s *source) afterColon(keyEnd int) span {
	if i := s.skip(keyEnd, " \t"); s.at(i) == ':' {
		return span{i + 1, i + 1}
	}
	return span{keyEnd, keyEnd}
}

// closerEnd returns the offset after the bracket that follows a collection's last value.
func (s *source) closerEnd(i int) int {
	for i = s.nextToken(i); i < len(s.text); i = s.nextToken(i + 1) {
		if s.text[i] == ']' || s.text[i] == '}' {
			return i + 1
		}
	}
	return len(s.text)
}

// countVisible counts the characters of text that are not white space.
func countVisible(text string) (count int) {
	for _, r := range text {
		if isVisible(r) {
			count++
		}
	}
	return count
}

func isVisible(r rune) bool { return r >= utf8.RuneSelf || !isBlank(byte(r)) }

// visibleChars yields where each visible character of the scalar at start is written.
// It does not stop at the end of the scalar.
func (s *source) visibleChars(how style, start int) iter.Seq[span] {
	return func(yield func(span) bool) {
		i := start
		if how == blockScalar {
			i = s.lineEnd(start)
		} else if how != plain {
			i++
		}
		for i < len(s.text) {
			r, size := utf8.DecodeRuneInString(s.text[i:])
			if how == singleQuoted && r == '\'' {
				size = len("''")
			} else if how == doubleQuoted && r == '\\' {
				r, size = unescape(s.text[i:])
			}
			if isVisible(r) && !yield(span{i, i + size}) {
				return
			}
			i += size
		}
	}
}

// unescape returns the length of the escape at the start of text, and a character that is visible
// if and only if the escaped character is.
func unescape(text string) (r rune, size int) {
	size = len(`\n`)
	switch text[1] {
	case 'n', 'r', 't':
		return ' ', size
	case 'x':
		size += 2
	case 'u':
		size += 4
	case 'U':
		size += 8
	default:
		return rune(text[1]), size
	}
	code, _ := strconv.ParseUint(text[2:size], 16, 32) // the parser has checked the digits
	if rest := text[size:]; utf16.IsSurrogate(rune(code)) && strings.HasPrefix(rest, `\u`) {
		low, _ := strconv.ParseUint(rest[2:6], 16, 32)
		if utf16.DecodeRune(rune(code), rune(low)) != utf8.RuneError {
			size *= 2
		}
	}
	return rune(code), size
}

// Within converts a line and column inside the scalar at path, such as an error in a script, to a
// range of the file. White space maps to the next character on its line, and the end of a line to
// the empty range after its last character. If there is no text at path, Within returns Range(path).
func (d *Document) Within(path diag.Path, inner diag.Position) diag.Range {
	n, _ := d.Find(path)
	if n.target != nil {
		n = n.target
	}
	total := countVisible(n.Text)
	if n.Kind != Scalar || total == 0 {
		return d.Range(path)
	}
	value := newSource(n.Text)
	offset := value.skip(value.offset(inner), " \t")
	before := countVisible(n.Text[:offset])
	atLineEnd := before > 0 && (before == total || isBreak(value.at(offset)))
	if atLineEnd {
		before--
	}
	for char := range d.source.visibleChars(n.style, n.start) {
		before--
		if before < 0 {
			if atLineEnd {
				char.start = char.end
			}
			return d.source.rangeOf(char)
		}
	}
	return d.Range(path)
}
