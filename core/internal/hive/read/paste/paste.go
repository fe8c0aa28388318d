// Package paste cuts what people copy from a terminal, a log or a web page into clean lines.
//
// It streams. Every Reader sees every line once, so one text may hold a plan, a log and settings.
package paste

import (
	"context"
	"encoding/binary"
	"errors"
	"io"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Line is one line of a paste.
type Line struct {
	// Number counts from 1, as an editor does.
	Number int
	// Text is UTF-8 without control characters, tabs aside. It keeps its indentation, but not the
	// white space at its end, terminal escapes or Beeline's frame. It may be empty, and it is valid
	// only during the call.
	Text []byte
}

// A Reader picks the lines of one kind of text out of all that it is given.
type Reader interface{ Read(Line) }

const (
	chunkBytes = 64 << 10
	// longestLine leaves room for EXPLAIN FORMATTED, which is one line.
	longestLine = 32 << 20
)

// At returns the place of a whole line, for a diagnostic's Range.
func At(line int) diag.Range {
	return diag.Range{Start: diag.Position{Line: line, Column: 1}, End: diag.Position{Line: line + 1, Column: 1}}
}

// Warningf returns a warning about a line.
func Warningf(code string, line int, format string, args ...any) diag.Diagnostic {
	d := diag.Warningf(code, "", format, args...)
	d.Range = At(line)
	return d
}

// Errorf returns an error about a line.
func Errorf(code string, line int, format string, args ...any) diag.Diagnostic {
	d := Warningf(code, line, format, args...)
	d.Severity = diag.SeverityError
	return d
}

// TooLong is the refusal of a text that has more than maxBytes.
func TooLong(maxBytes int64) error {
	return diag.Refuse(diag.CodeLimit, "An import reads at most %s. Keep the lines that matter: "+
		"for a log, those that grep -E 'plit|aralleli|Expected output' finds.", humanize.Size(maxBytes))
}

// Scan gives each line of r to each reader. It takes UTF-8, UTF-16 and Latin-1, and lines that end
// in LF, CRLF or CR. It refuses what is not text, and more than maxBytes.
func Scan(ctx context.Context, r io.Reader, maxBytes int64, readers ...Reader) error {
	text, err := decode(&metered{ctx: ctx, from: r, most: maxBytes})
	if err != nil {
		return err
	}
	s := scanner{readers: readers, buffer: make([]byte, 0, chunkBytes)}
	for {
		n, err := text.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		s.cut()
		switch {
		case errors.Is(err, io.EOF):
			if len(s.buffer) > 0 {
				s.emit(s.buffer)
			}
			return nil
		case err != nil:
			return err
		case len(s.buffer) >= longestLine:
			return Errorf(diag.CodeLimit, s.number+1, "A line has at most %s.", humanize.Size(longestLine)).Err()
		case len(s.buffer) == cap(s.buffer):
			s.buffer = append(make([]byte, 0, 2*len(s.buffer)), s.buffer...)
		}
	}
}

type scanner struct {
	readers []Reader
	// buffer starts where a line does. Its first seen bytes hold no line end.
	buffer []byte
	seen   int
	// unclean is set once the line has shown a byte that is neither printable ASCII nor a tab.
	unclean, afterCR bool
	cleaned          []byte
	frame            frame
	number           int
}

// cut emits the buffer's whole lines, and keeps the rest.
func (s *scanner) cut() {
	b, start := s.buffer, 0
	for i := skipPrintable(b, s.seen); i < len(b); i = skipPrintable(b, i+1) {
		switch b[i] {
		case '\n', '\r':
			if endsCRLF := b[i] == '\n' && i == start && s.afterCR; !endsCRLF {
				s.emit(b[start:i])
			}
			start, s.afterCR = i+1, b[i] == '\r'
		case '\t':
		default:
			s.unclean = true
		}
	}
	if start > 0 {
		s.buffer = b[:copy(b, b[start:])]
	}
	s.seen = len(s.buffer)
}

// skipPrintable returns the first index from i on whose byte is not printable ASCII.
func skipPrintable(b []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(b); i += 8 {
		// A byte's high bit shows if it is below the space or above the tilde.
		if word := binary.LittleEndian.Uint64(b[i:]); (word|(word-' '*ones)|(word+ones))&highs != 0 {
			break
		}
	}
	for i < len(b) && ' ' <= b[i] && b[i] <= '~' {
		i++
	}
	return i
}

func (s *scanner) emit(text []byte) {
	s.number++
	if s.unclean {
		s.cleaned, s.unclean = clean(s.cleaned[:0], text), false
		text = s.cleaned
	}
	text, isRule := s.frame.remove(trimEnd(text))
	if isRule {
		return
	}
	for _, r := range s.readers {
		r.Read(Line{Number: s.number, Text: text})
	}
}

// metered stops a text at its limit, or when the caller gives up.
type metered struct {
	ctx        context.Context
	from       io.Reader
	read, most int64
}

func (m *metered) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.from.Read(p)
	if m.read += int64(n); m.read > m.most {
		return 0, TooLong(m.most)
	}
	return n, err
}
