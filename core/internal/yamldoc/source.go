package yamldoc

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/charset"
)

// A source is a text in UTF-8 without a byte order mark. Its lines end in LF, CRLF or CR.
type source struct {
	text string
	// marks has the start of each line, and a position every markGap bytes within it, so that
	// finding a column never scans the whole of a long line.
	marks []mark
}

type mark struct {
	offset int
	diag.Position
}

const markGap = 64

// readSource decodes a file in UTF-8 or UTF-16, and rejects anything else.
func readSource(data string) (*source, error) {
	if binary := charset.Identify(data); binary != nil && !binary.MayBeText {
		message := strings.TrimSpace(binary.Description + ". " + binary.Advice)
		return nil, fileError(CodeEncoding, "this is %s", strings.TrimSuffix(message, "."))
	}
	text := charset.Decode(data)
	if strings.Contains(text, "\x00") {
		return nil, fileError(CodeEncoding, "this is a binary file, not YAML or JSON text")
	}
	src := newSource(text)
	if i := charset.IndexInvalid(text); i >= 0 {
		return nil, src.problem(CodeEncoding, src.char(i), "the byte 0x%02X is not UTF-8; save the file as UTF-8", text[i]).Err()
	}
	return src, nil
}

func newSource(text string) *source {
	at := mark{Position: diag.Position{Line: 1, Column: 1}}
	marks := append(make([]mark, 0, 2+len(text)/markGap+strings.Count(text, "\n")), at)
	for at.offset < len(text) {
		at = at.next(text)
		if at.Column == 1 || at.offset-marks[len(marks)-1].offset >= markGap {
			marks = append(marks, at)
		}
	}
	return &source{text: text, marks: marks}
}

// next advances by one character or line end.
func (m mark) next(text string) mark {
	switch c := text[m.offset]; {
	case c == '\n' || c == '\r':
		if strings.HasPrefix(text[m.offset:], "\r\n") {
			m.offset++
		}
		m.offset, m.Line, m.Column = m.offset+1, m.Line+1, 1
	case c < utf8.RuneSelf:
		m.offset, m.Column = m.offset+1, m.Column+1
	default:
		_, size := utf8.DecodeRuneInString(text[m.offset:])
		m.offset, m.Column = m.offset+size, m.Column+1
	}
	return m
}

func (s *source) position(offset int) diag.Position {
	at := s.marks[sort.Search(len(s.marks), func(i int) bool { return s.marks[i].offset > offset })-1]
	for at.offset < min(offset, len(s.text)) {
		at = at.next(s.text)
	}
	return at.Position
}

// offset is the inverse of position. A column past the end of its line means that end.
func (s *source) offset(p diag.Position) int {
	after := sort.Search(len(s.marks), func(i int) bool { return comparePositions(s.marks[i].Position, p) > 0 })
	at := s.marks[max(after-1, 0)]
	for at.offset < len(s.text) && !isBreak(s.text[at.offset]) && comparePositions(at.Position, p) < 0 {
		at = at.next(s.text)
	}
	return at.offset
}

func comparePositions(a, b diag.Position) int {
	return cmp.Or(a.Line-b.Line, a.Column-b.Column)
}

func (s *source) rangeOf(at span) diag.Range {
	return diag.Range{Start: s.position(at.start), End: s.position(at.end)}
}

func (s *source) edit(at span, text string) diag.Edit {
	return diag.Edit{Range: s.rangeOf(at), Text: text}
}

func (s *source) insert(at int, text string) diag.Edit { return s.edit(span{at, at}, text) }

func (s *source) problem(code string, at span, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Severity: diag.SeverityError, Code: code, Message: sentence(fmt.Sprintf(format, args...)), Range: s.rangeOf(at)}
}

// char returns the span of the character at offset, which is empty at the end of a line.
func (s *source) char(offset int) span {
	if isBreak(s.at(offset)) {
		return span{offset, offset}
	}
	_, size := utf8.DecodeRuneInString(s.text[offset:])
	return span{offset, offset + size}
}

// at returns the byte at offset, or 0 outside the text.
func (s *source) at(offset int) byte {
	if offset < 0 || offset >= len(s.text) {
		return 0
	}
	return s.text[offset]
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isBlank(c byte) bool { return c == ' ' || c == '\t' || isBreak(c) }

// skip returns the first offset from i on whose byte is not in set.
func (s *source) skip(i int, set string) int {
	for i < len(s.text) && strings.IndexByte(set, s.text[i]) >= 0 {
		i++
	}
	return i
}

// seek returns the first offset from i on whose byte is in set, or the end of the text.
func (s *source) seek(i int, set string) int {
	for i < len(s.text) && strings.IndexByte(set, s.text[i]) < 0 {
		i++
	}
	return i
}

func (s *source) skipBlank(i int) int { return s.skip(i, " \t\r\n") }
func (s *source) lineEnd(i int) int   { return s.seek(i, "\r\n") }
func (s *source) lineStart(i int) int { return strings.LastIndexAny(s.text[:i], "\r\n") + 1 }

// nextToken skips white space and comments.
func (s *source) nextToken(i int) int {
	for i = s.skipBlank(i); s.at(i) == '#'; {
		i = s.skipBlank(s.lineEnd(i))
	}
	return i
}

// newline returns the line end that the text uses.
func (s *source) newline() string {
	switch rest := s.text[s.lineEnd(0):]; {
	case strings.HasPrefix(rest, "\r\n"):
		return "\r\n"
	case strings.HasPrefix(rest, "\r"):
		return "\r"
	}
	return "\n"
}

// Apply returns text with the edits applied. A UTF-8 byte order mark is kept, and counts as no column.
func Apply(text string, edits []diag.Edit) string {
	src := newSource(strings.TrimLeft(text, charset.BOM))
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return comparePositions(a.Range.Start, b.Range.Start) })
	var out strings.Builder
	out.WriteString(text[:len(text)-len(src.text)])
	done := 0
	for _, e := range edits {
		out.WriteString(src.text[done:max(done, src.offset(e.Range.Start))])
		out.WriteString(e.Text)
		done = max(done, src.offset(e.Range.End))
	}
	out.WriteString(src.text[done:])
	return out.String()
}
