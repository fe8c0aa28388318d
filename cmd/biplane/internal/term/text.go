// Package term lays out text for a terminal. The text may come from a user's file, so it is escaped:
// it cannot move the cursor, change colours or reorder a line.
package term

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// isControl reports whether a terminal would interpret r rather than show it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape writes control characters as Go escapes, and replaces bytes that are not UTF-8.
func escape(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// width counts the terminal cells of escaped text: two for 漢, none for a combining accent.
func width(text string) int { return uniseg.StringWidth(text) }

// Number groups the digits of n in threes: "1,009".
func Number(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Underline returns line, and a row of marks to print under its code points from start up to end.
// A long line, such as a whole JSON file, is cut down to the part around start.
func Underline(line string, start, end int, mark string) (text, marks string) {
	const shown, lead = 100, 40 // code points in all, and before start if the line is cut
	first := 0
	if start > shown-lead && utf8.RuneCountInString(line) > shown {
		first = start - lead
	}
	var before, marked, after strings.Builder
	if first > 0 {
		before.WriteRune('…')
	}
	index := -1
	for _, r := range line {
		index++
		if index == first+shown {
			after.WriteRune('…')
			break
		}
		if r == '\t' {
			r = ' '
		}
		switch {
		case index < first:
		case index < start:
			before.WriteRune(r)
		case index < end:
			marked.WriteRune(r)
		default:
			after.WriteRune(r)
		}
	}
	indent, under := escape(before.String()), escape(marked.String())
	return indent + under + escape(after.String()),
		strings.Repeat(" ", width(indent)) + strings.Repeat(mark, max(1, width(under)))
}

// Cell returns text for a CSV file that may be shown on a terminal or opened in a spreadsheet,
// which would run a cell that starts like a formula. Some spreadsheets also split at semicolons.
func Cell(text string) string {
	parts := strings.Split(escape(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
