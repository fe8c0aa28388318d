package paste

import "bytes"

// Word returns the first word of text, and what follows the blanks after it. It does not allocate.
func Word(text []byte) (word, rest []byte) {
	text = Unindent(text)
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[:end], Unindent(text[end:])
}

// LastWord returns the last word of text, and what comes before the blanks that lead it.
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
	if len(word) == 0 || len(word) > 18 {
		return 0, false
	}
	for _, b := range word {
		if b < '0' || b > '9' {
			return 0, false
		}
		n = 10*n + int64(b-'0')
	}
	return n, true
}

// Starts reports whether text starts with the given shape, in which 0 stands for any digit and ? for any byte.
func Starts(text []byte, shape string) bool {
	if len(text) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if b := text[i]; b != shape[i] && shape[i] != '?' && (shape[i] != '0' || b < '0' || b > '9') {
			return false
		}
	}
	return true
}

// IsLogged reports whether a line starts with log4j's time, as most lines of a large paste do.
func IsLogged(text []byte) bool { return Starts(text, "0000-00-00?00:00:00,000") }

// Has reports whether text holds part.
func Has(text []byte, part string) bool { return bytes.Contains(text, []byte(part)) }
