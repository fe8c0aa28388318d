package charset

import "strings"

// HeadBytes is how much of the start of a file Identify needs.
const HeadBytes = 4096

// A Kind is a class of file that is not text. Readers use it to add advice of their own.
type Kind int

// The kinds of file that Identify recognizes.
const (
	Unknown    Kind = iota // binary data with no known signature
	Compressed             // gzip, zip and the like
	Document               // a picture or a PDF
	Columnar               // ORC or Parquet
	Garbled                // UTF-16 that another program has already decoded as UTF-8
)

// A Binary describes a file that is not text.
type Binary struct {
	Kind Kind
	// Description completes the sentence "This is ...", without the full stop.
	Description string
	// Advice says in whole sentences how to get text from the file. It is empty if that depends on the reader.
	Advice string
	// MayBeText is true if the only evidence is a printable signature, which text could also start with.
	MayBeText bool
}

var signatures = []struct {
	prefix              string
	kind                Kind
	description, advice string
}{
	{"\x1F\x8B", Compressed, "a gzip file, not text", "Unpack it with gunzip first."},
	{"\x1F\uFFFD", Compressed, "a gzip file, not text", "Unpack it with gunzip first."}, // opened as UTF-8
	{"\x28\xB5\x2F\xFD", Compressed, "a Zstandard file, not text", "Unpack it with unzstd first."},
	{"\xFD7zXZ", Compressed, "an xz file, not text", "Unpack it with unxz first."},
	{"BZh91AY", Compressed, "a bzip2 file, not text", "Unpack it with bunzip2 first."},
	{"PK\x03\x04", Compressed, "a zip archive or a spreadsheet, not text", "Unpack it, or save it as CSV."},
	{"\x89PNG", Document, "a picture, not text", ""},
	{"\xFF\xD8\xFF", Document, "a picture, not text", ""},
	{"%PDF-", Document, "a PDF file, not text", ""},
	{"PAR1\x15", Columnar, "a Parquet file, not text", ""},
}

// Identify describes the file that starts with the undecoded bytes head, or returns nil if it is text.
func Identify(head string) *Binary {
	head = toUTF8(head[:min(len(head), HeadBytes)])
	binary := hasManyControls(head)
	for _, s := range signatures {
		if strings.HasPrefix(head, s.prefix) {
			printable := !strings.ContainsFunc(s.prefix, func(r rune) bool { return r < ' ' || r > '~' })
			return &Binary{Kind: s.kind, Description: s.description, Advice: s.advice, MayBeText: printable && !binary}
		}
	}
	switch {
	case strings.HasPrefix(head, "\uFFFD\uFFFD") && strings.Contains(head, "\x00"):
		// Each byte of the byte order mark has become a replacement character.
		return &Binary{Kind: Garbled, Description: "UTF-16 that was opened as UTF-8", Advice: "Save it as UTF-8."}
	case !binary:
		return nil
	case strings.HasPrefix(head, "ORC"): // too common a word to count as a signature by itself
		return &Binary{Kind: Columnar, Description: "an ORC file, not text"}
	}
	return &Binary{Kind: Unknown, Description: "binary data, not text"}
}

// hasManyControls reports whether over 5% of text is control characters that terminal output does not use.
func hasManyControls(text string) bool {
	controls := 0
	for _, b := range []byte(text) {
		if b < ' ' && strings.IndexByte("\a\b\t\n\v\f\r\x1B", b) < 0 {
			controls++
		}
	}
	return controls > 1+len(text)/20
}
