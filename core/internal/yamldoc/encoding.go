package yamldoc

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// readSource takes a file's bytes in UTF-8 or UTF-16, and refuses what is not text.
func readSource(text string) (*source, error) {
	text = strings.TrimLeft(FromUTF16(text), byteOrderMark)
	switch {
	case strings.HasPrefix(text, "\uFFFD\uFFFD") && strings.Contains(text[:min(len(text), 10)], "\x00"):
		// This is what is left of UTF-16's byte order mark when a caller has read it as UTF-8.
		return nil, wholeFile(CodeEncoding, "the file looks like UTF-16 that was opened as UTF-8; save it as UTF-8")
	case IsBinary(text):
		return nil, wholeFile(CodeEncoding, "this is a binary file, not YAML or JSON text")
	}
	src := newSource(text)
	if !utf8.ValidString(text) {
		for i, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
				return nil, src.problem(CodeEncoding, src.char(i), "the byte 0x%02X is not UTF-8; save the file as UTF-8", text[i]).Err()
			}
		}
	}
	return src, nil
}

// FromUTF16 converts a text that starts as UTF-16 does: with a byte order mark, or with two ASCII
// characters that are each padded with a zero.
func FromUTF16(text string) string {
	var order binary.ByteOrder
	switch {
	case len(text)%2 != 0:
		return text
	case strings.HasPrefix(text, "\xFF\xFE"), len(text) >= 4 && text[1] == 0 && text[3] == 0:
		order = binary.LittleEndian
	case strings.HasPrefix(text, "\xFE\xFF"), len(text) >= 4 && text[0] == 0 && text[2] == 0:
		order = binary.BigEndian
	default:
		return text
	}
	data, units := []byte(text), make([]uint16, len(text)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// IsBinary looks for a zero byte, or for more control characters than a slip of the hand leaves.
func IsBinary(text string) bool {
	controls := 0
	for i := range len(text) {
		if text[i] == 0 {
			return true
		}
		if text[i] < ' ' && !isBlank(text[i]) {
			controls++
		}
	}
	return controls > 1+len(text)/20
}

// isUnprintable reports whether YAML takes r only as an escape. That includes the three characters
// that the parser would count as line ends, though no editor does.
func isUnprintable(r rune) bool {
	return r < ' ' && !isBlank(byte(r)) || 0x7F <= r && r <= 0x9F ||
		r == 0x2028 || r == 0x2029 || r == 0xFEFF || r == 0xFFFE || r == 0xFFFF
}
