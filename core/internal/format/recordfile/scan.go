package recordfile

import "strings"

// A field is one cell of CSV, as it was written but for its quotes.
type field struct {
	text   string
	offset int
	quoted bool
}

func (f field) blank() bool { return strings.TrimSpace(f.text) == "" }

// A scanner cuts CSV into rows, as RFC 4180 does. It also takes spaces around a quoted field, and a
// quote inside one that is not quoted. Unlike encoding/csv, it does not copy the text.
type scanner struct {
	text string
	// delimiter is a line end if the rows have one field each.
	delimiter byte
	// at and line are where the next row starts.
	at, line int
	row      []field
	// fault says what is wrong at at, once next has met broken quotes.
	fault string
}

// next reads a row, and reports false at the end or at a fault.
func (s *scanner) next() bool {
	if s.at >= len(s.text) {
		return false
	}
	for s.row = s.row[:0]; ; {
		f := field{offset: s.at}
		if open := s.skipSpaces(s.at); open < len(s.text) && s.text[open] == '"' {
			if f.text, f.quoted = s.quoted(open), true; s.fault != "" {
				return false
			}
		} else {
			end := s.at
			for end < len(s.text) && s.text[end] != s.delimiter && s.text[end] != '\n' {
				end++
			}
			f.text, s.at = s.text[s.at:end], end
		}
		if len(s.row) <= mostColumns {
			s.row = append(s.row, f)
		} else if !f.blank() {
			s.row[mostColumns] = f // enough to show that the row is too wide
		}
		if s.at++; s.at > len(s.text) || s.text[s.at-1] == '\n' {
			s.line++
			return true
		}
	}
}

func (s *scanner) skipSpaces(at int) int {
	for at < len(s.text) && s.text[at] == ' ' {
		at++
	}
	return at
}

// quoted reads the field whose opening quote is at open.
func (s *scanner) quoted(open int) string {
	end := open + 1
	for {
		n := strings.IndexByte(s.text[end:], '"')
		if n < 0 {
			s.at, s.fault = open, "opens a quote that is never closed."
			return ""
		}
		if end += n; !strings.HasPrefix(s.text[end:], `""`) {
			break
		}
		end += 2
	}
	if s.at = s.skipSpaces(end + 1); s.at < len(s.text) && s.text[s.at] != s.delimiter && s.text[s.at] != '\n' {
		s.at, s.fault = open, `has a quoted cell that goes on after its closing quote. Write a quote inside a cell as "".`
		return ""
	}
	text := s.text[open+1 : end]
	s.line += strings.Count(text, "\n")
	return strings.ReplaceAll(text, `""`, `"`)
}

// filled returns the width of a row without the blank fields at its end.
func filled(row []field) int {
	n := len(row)
	for n > 0 && row[n-1].blank() {
		n--
	}
	return n
}
