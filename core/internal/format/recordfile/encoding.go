package recordfile

import (
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// SniffBytes is how much of a file Sniff looks at.
const SniffBytes = 4096

const byteOrderMark = "\uFEFF"

// Sniff refuses a file whose first bytes show that it is not text.
func Sniff(name, data string) error {
	start := yamldoc.FromUTF16(data[:min(len(data), SniffBytes)])
	advice := "Save it as text, CSV or JSON Lines, in UTF-8."
	// White space and a log's colours are text. A stray zero is refused later, with its line.
	tolerant := strings.NewReplacer("\v", " ", "\f", " ", "\x1B", " ", "\x00", "\x01")
	switch {
	case strings.HasPrefix(start, "\x1F\x8B"):
		advice = "Unpack it with gunzip first."
	case strings.HasPrefix(start, "PK\x03\x04"):
		advice = "If it is a spreadsheet, save it as CSV. If it is a zip archive, unpack it."
	case !yamldoc.IsBinary(tolerant.Replace(start)):
		return nil
	}
	return diag.Refuse(codeEncoding, "%s holds binary data. %s", Called(name), advice)
}

// decode sets the text: in UTF-8, with LF line ends and without byte order marks. A file that is
// so already is not copied.
func (r *reader) decode(data string) error {
	if err := Sniff(r.Name, data); err != nil {
		return err
	}
	// DOS ends a file with Ctrl-Z.
	text := strings.TrimSuffix(strings.TrimLeft(yamldoc.FromUTF16(data), byteOrderMark), "\x1A")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if strings.Contains(text, byteOrderMark) {
		text = strings.ReplaceAll(text, "\n"+byteOrderMark, "\n") // files that were joined end to end
	}
	r.text = text
	if zero := strings.IndexByte(text, 0); zero >= 0 {
		return r.problem(codeEncoding, zero, "has a zero byte, which text never holds. Remove it, or save the file as UTF-8.").Err()
	}
	if utf8.ValidString(text) {
		return nil
	}
	for i, char := range text {
		if char == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return r.problem(codeEncoding, i, "has the byte 0x%02X, which is not UTF-8. Save the file as UTF-8.", text[i]).Err()
		}
	}
	return nil
}
