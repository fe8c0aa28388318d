package paste

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/diag"
)

const (
	codeEncoding = "encoding"
	sniffBytes   = 4096
)

// decode returns r's text, with UTF-16 made UTF-8. It refuses what starts as no text does.
func decode(r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, chunkBytes)
	head, err := in.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	start := string(head)
	if what := binaryKind(start); what != "" {
		return nil, diag.Refuse(codeEncoding, "This is %s.", what)
	}
	var order binary.ByteOrder
	switch {
	case strings.HasPrefix(start, "\xFF\xFE"), isPadded(start, 1):
		order = binary.LittleEndian
	case strings.HasPrefix(start, "\xFE\xFF"), isPadded(start, 0):
		order = binary.BigEndian
	case strings.HasPrefix(start, "\uFFFD\uFFFD") && strings.Contains(start, "\x00"):
		return nil, diag.Refuse(codeEncoding, "This looks like UTF-16 that was opened as UTF-8. Give the file itself, or save it as UTF-8.")
	case isBinary(head):
		return nil, diag.Refuse(codeEncoding, "This is binary data, not text. If it is a log that YARN aggregated, yarn logs prints it as text.")
	default:
		return in, nil
	}
	return &fromUTF16{in: in, order: order}, nil
}

// binaryKind names a file by its first bytes, and says what to do with it.
func binaryKind(start string) string {
	const listIt = " file, not text. Biplane needs only the table's listing: hdfs dfs -ls -R"
	for _, kind := range [][2]string{
		{"\x1F\x8B", "a gzip file, not text. Unpack it with gunzip first"},
		{"\x1F\uFFFD", "a gzip file, not text. Unpack it with gunzip first"},
		{"\x28\xB5\x2F\xFD", "a Zstandard file, not text. Unpack it with unzstd first"},
		{"\xFD7zXZ", "an xz file, not text. Unpack it with unxz first"},
		{"BZh91AY", "a bzip2 file, not text. Unpack it with bunzip2 first"},
		{"PK\x03\x04", "a zip archive or a spreadsheet, not text. Unpack it, or save it as CSV"},
		{"\x89PNG", "a picture. Paste the text itself"},
		{"\xFF\xD8\xFF", "a picture. Paste the text itself"},
		{"%PDF-", "a PDF file. Paste the text itself"},
		{"PAR1\x15", "a Parquet" + listIt},
	} {
		if strings.HasPrefix(start, kind[0]) {
			return kind[1]
		}
	}
	if strings.HasPrefix(start, "ORC") && isBinary([]byte(start)) {
		return "an ORC" + listIt
	}
	return ""
}

// isPadded reports whether a text starts with two ASCII characters of UTF-16, whose zeros are at zero.
func isPadded(s string, zero int) bool {
	return len(s) >= 4 && s[zero] == 0 && s[zero+2] == 0 && s[1-zero] != 0 && s[3-zero] != 0
}

// isBinary looks for more control characters than a terminal's capture holds.
func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < ' ' && bytes.IndexByte([]byte("\a\b\t\n\v\f\r\x1B"), b) < 0 {
			controls++
		}
	}
	return controls > 1+len(head)/20
}

// fromUTF16 reads UTF-16 as UTF-8.
type fromUTF16 struct {
	in    *bufio.Reader
	order binary.ByteOrder
	ready bytes.Buffer
	// high is the first half of a surrogate pair, while the second is awaited.
	high rune
}

func (u *fromUTF16) Read(p []byte) (int, error) {
	for u.ready.Len() == 0 {
		units, err := u.in.Peek(sniffBytes)
		if len(units) < 2 || err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		for i := 0; i+1 < len(units); i += 2 {
			u.add(rune(u.order.Uint16(units[i:])))
		}
		_, _ = u.in.Discard(len(units) &^ 1) // what was peeked can be discarded
	}
	return u.ready.Read(p)
}

func (u *fromUTF16) add(unit rune) {
	switch pair := utf16.DecodeRune(u.high, unit); {
	case pair != utf8.RuneError:
		u.ready.WriteRune(pair)
	case !utf16.IsSurrogate(unit):
		u.ready.WriteRune(unit)
	}
	u.high = unit
}
