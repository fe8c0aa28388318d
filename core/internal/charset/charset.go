// Package charset turns the bytes of a file into text, and recognizes files that are not text.
//
// UTF-16 is converted to UTF-8. All other bytes pass through unchanged, so that a reader can report
// invalid UTF-8 with its position instead of finding it replaced.
package charset

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

// Decode returns a whole file as text, without leading byte order marks. UTF-8 is not copied.
func Decode(data string) string {
	// UTF-16 of odd length was cut short. Left undecoded, it is rejected rather than read in part.
	if len(data)%2 == 0 {
		data = toUTF8(data)
	}
	return strings.TrimLeft(data, BOM)
}

// NewReader decodes a stream whose first bytes, still unread, are head. For UTF-8 it returns r itself.
func NewReader(r io.Reader, head string) io.Reader {
	if decoder := utf16Decoder(head); decoder != nil {
		return decoder.Reader(r)
	}
	return r
}

// toUTF8 converts UTF-16, and returns anything else unchanged.
func toUTF8(data string) string {
	if decoder := utf16Decoder(data); decoder != nil {
		data, _ = decoder.String(data) // never fails: a broken surrogate pair becomes U+FFFD
	}
	return data
}

// utf16Decoder returns nil if the file is not UTF-16. Released versions accept UTF-16 without a byte
// order mark, so the default byte order comes from the zeros that pad two leading ASCII characters.
func utf16Decoder(head string) *encoding.Decoder {
	padded := func(zero int) bool {
		return len(head) >= 4 && head[zero] == 0 && head[zero+2] == 0 && head[1-zero] != 0 && head[3-zero] != 0
	}
	switch {
	case strings.HasPrefix(head, "\xFF\xFE"), strings.HasPrefix(head, "\xFE\xFF"), padded(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	case padded(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	}
	return nil
}

// IndexInvalid returns the offset of the first byte that is not valid UTF-8, or -1.
func IndexInvalid(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}
