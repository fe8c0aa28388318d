// Package csv splits delimited text into fields, as RFC 4180 describes. It also accepts spaces
// around a quoted field, and a quote inside an unquoted one.
//
// encoding/csv cannot replace it. That package rejects spaces after a closing quote, accepts a bare
// quote only in a mode that also hides unclosed quotes, skips blank lines, does not say whether a
// field was quoted, and copies every row.
package csv

import (
	"errors"
	"strings"
)

// The errors that stop a Scanner.
var (
	ErrUnclosedQuote  = errors.New("a quote is never closed")
	ErrTextAfterQuote = errors.New("text follows a closing quote")
)

// Cut splits one line around the delimiter that ends its first field, as bytes.Cut does. The field
// keeps its quotes and padding. Broken quoting is no error: an unclosed quote runs to the end of the line.
func Cut(line []byte, delimiter byte) (field, rest []byte, found bool) {
	end, _ := fieldEnd(line, delimiter)
	if end == len(line) {
		return line, nil, false
	}
	return line[:end], line[end+1:], true
}

// fieldEnd returns the length of the first field of text, and the offset of its opening quote or -1.
func fieldEnd[T string | []byte](text T, delimiter byte) (end, open int) {
	for open < len(text) && text[open] == ' ' {
		open++
	}
	if open == len(text) || text[open] != '"' {
		for end < len(text) && text[end] != delimiter && text[end] != '\n' {
			end++
		}
		return end, -1
	}
	inQuotes := false
	for end = open; end < len(text); end++ {
		if text[end] == '"' {
			inQuotes = !inQuotes
		} else if !inQuotes && (text[end] == delimiter || text[end] == '\n') {
			break
		}
	}
	return end, open
}

// A Field is one cell of a row.
type Field struct {
	// Text is unquoted. It is a substring of the input unless it contains an escaped quote.
	Text   string
	Offset int
	Quoted bool
}

// Blank reports whether the field is empty or only white space.
func (f Field) Blank() bool { return strings.TrimSpace(f.Text) == "" }

// A Scanner reads rows from text with LF line ends. Copy it, and clear the copy's Row, to save a position.
type Scanner struct {
	Text string
	// Delimiter is '\n' if each row has one field.
	Delimiter byte
	// MaxFields bounds memory. A wider row is cut to MaxFields+1 fields, the last of which is blank
	// only if all the extra fields are.
	MaxFields int
	// Offset and Line locate the next row. After an error, Offset is that of the opening quote.
	Offset, Line int
	// Row is overwritten by each call of Scan.
	Row []Field
	Err error
}

// Scan reads the next row. It returns false at the end of the text or on an error.
func (s *Scanner) Scan() bool {
	if s.Offset >= len(s.Text) {
		return false
	}
	s.Row = s.Row[:0]
	for {
		rest := s.Text[s.Offset:]
		end, open := fieldEnd(rest, s.Delimiter)
		f := Field{Text: rest[:end], Offset: s.Offset, Quoted: open >= 0}
		if f.Quoted {
			if f.Text, s.Err = unquote(rest[open:end]); s.Err != nil {
				s.Offset += open
				return false
			}
			s.Line += strings.Count(f.Text, "\n")
		}
		if len(s.Row) <= s.MaxFields {
			s.Row = append(s.Row, f)
		} else if !f.Blank() {
			s.Row[s.MaxFields] = f
		}
		s.Offset += end + 1
		if end == len(rest) || rest[end] == '\n' {
			s.Line++
			return true
		}
	}
}

// unquote returns the content of a field that starts with a quote.
func unquote(field string) (string, error) {
	for end := 1; ; end += len(`""`) {
		n := strings.IndexByte(field[end:], '"')
		if n < 0 {
			return "", ErrUnclosedQuote
		}
		end += n
		switch after := field[end+1:]; {
		case strings.TrimLeft(after, " ") == "":
			return strings.ReplaceAll(field[1:end], `""`, `"`), nil
		case after[0] != '"':
			return "", ErrTextAfterQuote
		}
	}
}
