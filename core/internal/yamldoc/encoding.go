package yamldoc

import (
	"strings"

	"github.com/biplane-dag/biplane/core/internal/charset"
)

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

// isUnprintable reports whether YAML allows r only as an escape. That includes the three characters
// that the parser treats as line ends but editors do not.
func isUnprintable(r rune) bool {
	return r < ' ' && !isBlank(byte(r)) || 0x7F <= r && r <= 0x9F ||
		r == 0x2028 || r == 0x2029 || r == 0xFEFF || r == 0xFFFE || r == 0xFFFF
}
