package term

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// proseWidth is fixed, so that the output is the same in every terminal and in a pipe.
const proseWidth = 80

// A Printer buffers output. After a failed write it drops the rest, and Flush returns the error.
type Printer struct{ out *bufio.Writer }

// NewPrinter returns a Printer that writes to w.
func NewPrinter(w io.Writer) *Printer { return &Printer{out: bufio.NewWriter(w)} }

// Write passes bytes on unchanged. It is not for a user's text.
func (p *Printer) Write(b []byte) (int, error) { return p.out.Write(b) }

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }

// Line prints exactly one line: a line break in an argument is escaped.
func (p *Printer) Line(format string, args ...any) { p.line(escape(fmt.Sprintf(format, args...))) }

// Blank prints an empty line.
func (p *Printer) Blank() { p.line("") }

func (p *Printer) line(text string) { _, _ = p.out.WriteString(strings.TrimRight(text, " ") + "\n") }

// Paragraph prints text after label, wrapped so that later lines start under the first.
func (p *Printer) Paragraph(label, text string) {
	line := escape(label)
	indent := width(line)
	used := indent
	for word := range strings.SplitSeq(escape(text), " ") {
		if used > indent && used+width(word) > proseWidth {
			p.line(line)
			line, used = strings.Repeat(" ", indent), indent
		}
		line, used = line+word+" ", used+width(word)+1
	}
	p.line(line)
}

// JSON prints value, indented. It also escapes the control characters that JSON itself allows.
func (p *Printer) JSON(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	rest := encoded.Bytes()
	for {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r != '\n' && isControl(r) })
		if at < 0 {
			_, err := p.Write(rest)
			return err
		}
		control, size := utf8.DecodeRune(rest[at:])
		if _, err := fmt.Fprintf(p, `%s\u%04x`, rest[:at], control); err != nil {
			return err
		}
		rest = rest[at+size:]
	}
}
