package paste

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// Word returns the first word of text, and what follows the blanks after it. It does not allocate.
func Word(text []byte) (word, rest []byte) {
	text = Unindent(text)
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[:end], Unindent(text[end:])
}

// LastWord returns the last word of text, and what precedes the blanks before it.
func LastWord(text []byte) (rest, word []byte) {
	text = trimEnd(text)
	start := len(text)
	for start > 0 && !isBlank(text[start-1]) {
		start--
	}
	return trimEnd(text[:start]), text[start:]
}

// Unindent drops the blanks that text starts with.
func Unindent(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

// Digits reads a word of 1 to 18 digits.
func Digits(word []byte) (n int64, ok bool) {
	n, length := Leading(word)
	if length == 0 || length > 18 || length < len(word) {
		return 0, false
	}
	return n, true
}

// Leading parses the digits that text starts with, and returns their number. The value saturates, as
// Hive's statistics do.
func Leading(text []byte) (n int64, length int) {
	for ; length < len(text) && '0' <= text[length] && text[length] <= '9'; length++ {
		n = strictmath.Add(strictmath.Mul(n, 10), int64(text[length]-'0'))
	}
	return n, length
}

// Starts reports whether text starts with a pattern, in which 0 matches any digit and ? any byte.
func Starts(text []byte, pattern string) bool {
	if len(text) < len(pattern) {
		return false
	}
	for i := range len(pattern) {
		if b := text[i]; b != pattern[i] && pattern[i] != '?' && (pattern[i] != '0' || b < '0' || b > '9') {
			return false
		}
	}
	return true
}

// Has reports whether text contains part.
func Has(text []byte, part string) bool { return bytes.Contains(text, []byte(part)) }

// Before returns what precedes the first separator, or all of text. It and After do not allocate.
func Before(text []byte, separator string) []byte {
	before, _, _ := bytes.Cut(text, []byte(separator))
	return before
}

// After returns what follows the first label, or nil.
func After(text []byte, label string) []byte {
	_, after, _ := bytes.Cut(text, []byte(label))
	return after
}

// Few lists the first names for a message, and counts the rest.
func Few(conjunction string, names []string) string {
	const maxNames = 6
	if len(names) > maxNames {
		names = append(names[:maxNames-1:maxNames-1], humanize.Number(len(names)-maxNames+1)+" more")
	}
	return humanize.List(conjunction, names...)
}
