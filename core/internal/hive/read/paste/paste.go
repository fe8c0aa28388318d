// Package paste splits text that was copied from a terminal, a log or a web page into clean lines.
//
// It streams. Every Reader sees every line once, so one text may contain a plan, a log and settings.
package paste

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/charset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Line is one line of a paste.
type Line struct {
	// Number counts from 1, as an editor does.
	Number int
	// Text is UTF-8 with no control characters but tabs. Indentation is kept. Trailing white space,
	// terminal escapes and Beeline's frame are removed. It may be empty, and it is valid only during
	// the call.
	Text []byte
	// Logged is set if the text starts with a log4j timestamp, as most lines of a large paste do.
	Logged bool
}

// A Reader is given every line of a paste, and ignores those of other formats.
type Reader interface{ Read(Line) }

const (
	chunkBytes = 64 << 10
	// maxLine leaves room for EXPLAIN FORMATTED, which is one line.
	maxLine = 32 << 20
)

// Warningf returns a warning about a line.
func Warningf(code string, line int, format string, args ...any) diag.Diagnostic {
	d := diag.Warningf(code, "", format, args...)
	d.Range = diag.Range{Start: diag.Position{Line: line, Column: 1}, End: diag.Position{Line: line + 1, Column: 1}}
	return d
}

// Errorf returns an error about a line.
func Errorf(code string, line int, format string, args ...any) diag.Diagnostic {
	d := Warningf(code, line, format, args...)
	d.Severity = diag.SeverityError
	return d
}

// Scan gives each line of r to each reader. It accepts UTF-8, UTF-16 and Latin-1, and lines that end
// in LF, CRLF or CR. It refuses a binary file.
func Scan(ctx context.Context, r io.Reader, readers ...Reader) error {
	text, err := decode(r)
	if err != nil {
		return err
	}
	var split splitter
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, chunkBytes), maxLine)
	lines.Split(split.line)
	var beeline frame
	var cleaned []byte
	number := 1
	for ; ctx.Err() == nil && lines.Scan(); number++ {
		line := lines.Bytes()
		if split.unclean {
			cleaned, split.unclean = clean(cleaned[:0], line), false
			line = cleaned
		}
		if row, isRule := beeline.remove(trimEnd(line)); !isRule {
			logged := Starts(Unindent(row), "0000-00-00?00:00:00,000")
			for _, r := range readers {
				r.Read(Line{Number: number, Text: row, Logged: logged})
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return Errorf(diag.CodeLimit, number, "A line has at most %s.", humanize.Size(maxLine)).Err()
	}
	return cmp.Or(lines.Err(), ctx.Err())
}

// decode returns r's text as UTF-8 or Latin-1. It refuses a binary file.
func decode(r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, chunkBytes)
	head, err := in.Peek(charset.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if file := charset.Identify(string(head)); file != nil {
		advice := cmp.Or(file.Advice, binaryAdvice[file.Kind], "If it is a log that YARN aggregated, yarn logs prints it as text.")
		return nil, diag.Refuse("encoding", "This is %s. %s", file.Description, advice)
	}
	return charset.NewReader(in, string(head)), nil
}

var binaryAdvice = map[charset.Kind]string{
	charset.Document: "Paste the text itself.",
	charset.Columnar: "Biplane needs only the table's listing: hdfs dfs -ls -R.",
}

// A splitter finds the end of a line and, in the same pass, whether the line needs cleaning.
type splitter struct {
	// seen is how many bytes of the current line have been searched.
	seen int
	// unclean is set once the line has a byte that is neither printable ASCII nor a tab.
	unclean bool
}

// line is a bufio.SplitFunc.
func (s *splitter) line(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := skipPrintable(data, s.seen)
	for ; end < len(data) && data[end] != '\n' && data[end] != '\r'; end = skipPrintable(data, end+1) {
		s.unclean = s.unclean || data[end] != '\t'
	}
	s.seen = 0
	switch rest := data[end:]; {
	case len(data) == 0, !atEOF && (len(rest) == 0 || string(rest) == "\r"): // an LF may follow the CR
		s.seen = end
		return 0, nil, nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// skipPrintable returns the first index from i on whose byte is not printable ASCII.
func skipPrintable(b []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(b); i += 8 {
		// A byte's high bit ends up set if the byte is below the space or above the tilde.
		if word := binary.LittleEndian.Uint64(b[i:]); (word|(word-' '*ones)|(word+ones))&highs != 0 {
			break
		}
	}
	for i < len(b) && ' ' <= b[i] && b[i] <= '~' {
		i++
	}
	return i
}
