package paste_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

type lines []string

func (l *lines) Read(line paste.Line) { *l = append(*l, fmt.Sprintf("%d:%s", line.Number, line.Text)) }

func scan(r io.Reader) (got lines, err error) {
	err = paste.Scan(context.Background(), r, &got)
	return got, err
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryWayOfSavingGivesTheSameLines(t *testing.T) {
	long := strings.Repeat("é😀", 11_000)
	text := "Edges:\n\n  Map 1\tx\n" + long
	for name, saved := range map[string]string{
		"plain":            text,
		"BOM and CRLF":     "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n",
		"CR":               strings.ReplaceAll(text, "\n", " \r"),
		"UTF-16":           inUTF16(binary.LittleEndian, "\uFEFF"+text),
		"UTF-16 BE no BOM": inUTF16(binary.BigEndian, text),
		"a web page":       strings.ReplaceAll(text, " ", "\u00A0"),
		"Latin-1":          strings.NewReplacer("é", "\xE9", " ", "\xA0").Replace(text),
		"a terminal":       "\x1B]0;title\a\x1B[1;31mEdgex\bs:\x1B(B\x1B[m\n\x1B[2K" + text[7:],
	} {
		for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			got, err := scan(r)
			require.NoError(t, err, name)
			assert.Equal(t, lines{"1:Edges:", "2:", "3:  Map 1\tx", "4:" + long}, got, name)
		}
	}
}

func TestBeelineFrames(t *testing.T) {
	got, err := scan(strings.NewReader(`+------------+--+
|  Explain   |
+------------+--+
|   Edges:   |
|            |
| a || b overruns the frame |
| cut off
    |  a plan's own bar
    +------+
    | quoted in a mail`))
	require.NoError(t, err)
	assert.Equal(t, lines{
		"2: Explain", "4:  Edges:", "5:", "6:a || b overruns the frame", "7:cut off",
		"8:    |  a plan's own bar", "10:quoted in a mail",
	}, got)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"\x1F\x8B\x08\x00":            "gzip",
		"ORC\x00\x01\x02\x03":         "an ORC file",
		"\x7FELF\x02\x01\x01\x00\x00": "binary data",
		"\uFFFD\uFFFDa\x00b\x00":      "opened as UTF-8",
	} {
		_, err := scan(strings.NewReader(text))
		require.ErrorContains(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, paste.Scan(ctx, strings.NewReader("a")), context.Canceled)
}

func FuzzLinesAreCleanText(f *testing.F) {
	for _, seed := range []string{"| |\r\n+--+", "\xFF\xFEa\x00\x00\xD8", "\x1B[\x1B]\x1B", "\b\xC3\b\x7F"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		whole, _ := scan(strings.NewReader(text))
		piecemeal, _ := scan(iotest.OneByteReader(strings.NewReader(text)))
		require.Equal(t, whole, piecemeal)
		for _, line := range whole {
			require.True(t, utf8.ValidString(line))
			require.False(t, strings.ContainsFunc(line, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }), "%q", line)
		}
	})
}
