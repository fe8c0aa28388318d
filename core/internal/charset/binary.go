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

// signatures are the first bytes of binary formats. The second one is gzip's after it was decoded as UTF-8.
var signatures = map[string]Binary{
	"\x1F\x8B":         {Compressed, "a gzip file, not text", "Unpack it with gunzip first.", false},
	"\x1F\uFFFD":       {Compressed, "a gzip file, not text", "Unpack it with gunzip first.", false},
	"\x28\xB5\x2F\xFD": {Compressed, "a Zstandard file, not text", "Unpack it with unzstd first.", false},
	"\xFD7zXZ":         {Compressed, "an xz file, not text", "Unpack it with unxz first.", false},
	"BZh91AY":          {Compressed, "a bzip2 file, not text", "Unpack it with bunzip2 first.", true},
	"PK\x03\x04":       {Compressed, "a zip archive or a spreadsheet, not text", "Unpack it, or save it as CSV.", false},
	"\x89PNG":          {Document, "a picture, not text", "", false},
	"\xFF\xD8\xFF":     {Document, "a picture, not text", "", false},
	"%PDF-":            {Document, "a PDF file, not text", "", true},
	"PAR1\x15":         {Columnar, "a Parquet file, not text", "", false},
}

// Identify describes the file that starts with the undecoded bytes head, or returns nil if it is text.
func Identify(head string) *Binary {
	head = toUTF8(head[:min(len(head), HeadBytes)])
	for signature, binary := range signatures {
		if strings.HasPrefix(head, signature) {
			binary.MayBeText = binary.MayBeText && !hasManyControls(head)
			return &binary
		}
	}
	switch {
	case strings.HasPrefix(head, "\uFFFD\uFFFD") && strings.Contains(head, "\x00"):
		// Each byte of the byte order mark has become a replacement character.
		return &Binary{Kind: Garbled, Description: "UTF-16 that was opened as UTF-8", Advice: "Save it as UTF-8."}
	case !hasManyControls(head):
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
