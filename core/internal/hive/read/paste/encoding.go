package paste

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/charset"
)

// decode returns r's text as UTF-8 or Latin-1. It refuses a binary file.
func decode(r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, chunkBytes)
	head, err := in.Peek(charset.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	binary := charset.Identify(string(head))
	if binary == nil {
		return charset.NewReader(in, string(head)), nil
	}
	advice := "If it is a log that YARN aggregated, yarn logs prints it as text."
	switch binary.Kind {
	case charset.Document:
		advice = "Paste the text itself."
	case charset.Columnar:
		advice = "Biplane needs only the table's listing: hdfs dfs -ls -R."
	default:
	}
	return nil, diag.Refuse("encoding", "This is %s. %s", binary.Description, cmp.Or(binary.Advice, advice))
}
