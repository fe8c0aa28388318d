package term

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func printed(t require.TestingT, write func(*Printer)) string {
	var b strings.Builder
	p := NewPrinter(&b)
	write(p)
	require.NoError(t, p.Flush())
	return b.String()
}

func TestLineEscapesControlCharacters(t *testing.T) {
	got := printed(t, func(p *Printer) { p.Line("%s", "a\x1b[2J\r\n\u009b\u202e\x7f\xff é漢") })
	assert.Equal(t, `a\x1b[2J\r\n\u009b\u202e\x7f`+"\ufffd é漢\n", got)
}

func TestNoTextReachesTheTerminalAsAControl(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a '\"\\漢"), unicode.Cc, unicode.Bidi_Control)).Draw(t, "text")
		encoded := printed(t, func(p *Printer) { require.NoError(t, p.JSON(text)) })
		var decoded string
		require.NoError(t, json.Unmarshal([]byte(encoded), &decoded))
		require.Equal(t, text, decoded)

		all := encoded + printed(t, func(p *Printer) {
			table := NewTable(Left(text))
			table.Add(text + "\xc2")
			p.Tables(table)
			p.Paragraph(text, text)
			p.Line("%s", text)
		})
		require.True(t, utf8.ValidString(all))
		for _, r := range strings.ReplaceAll(all, "\n", "") {
			require.False(t, unicode.In(r, unicode.Cc, unicode.Bidi_Control), "%U in %q", r, all)
		}
	})
}

func TestTablesAlignByWidthOnTheScreen(t *testing.T) {
	table := NewTable(Left("NAME"), Right("N"))
	table.Add("漢字漢", "1")
	table.Add("e\u0301", "100")
	table.Add(strings.Repeat("x", maxColumnWidth+1), "2")
	assert.Equal(t, []string{
		"",
		"NAME      N",
		"漢字漢    1",
		"e\u0301       100",
		strings.Repeat("x", maxColumnWidth+1) + "    2",
		"",
	}, strings.Split(printed(t, func(p *Printer) { p.Tables(NewTable(Left("EMPTY")), table) }), "\n"))
}

func TestParagraphHangsUnderItsLabel(t *testing.T) {
	fills, long := strings.Repeat("漢", 37), strings.Repeat("x", 90)
	got := printed(t, func(p *Printer) { p.Paragraph("  - ", "a "+fills+" b "+long) })
	assert.Equal(t, "  - a "+fills+"\n    b\n    "+long+"\n", got)
}

func TestUnderline(t *testing.T) {
	dots := strings.Repeat(".", 500)
	for _, c := range []struct {
		line        string
		start, end  int
		text, marks string
	}{
		{"to: B", 4, 5, "to: B", "    ^"},
		{"漢: 字字", 3, 5, "漢: 字字", "    ^^^^"},
		{"\t\x1b x", 3, 4, ` \x1b x`, "      ^"},
		{"to:", 3, 3, "to:", "   ^"},
		{"to:", 99, 0, "to:", "   ^"},
		{dots + "B" + dots, 500, 501, "…" + dots[:40] + "B" + dots[:59] + "…", strings.Repeat(" ", 41) + "^"},
		{dots, 0, 500, dots[:100] + "…", strings.Repeat("^", 100)},
	} {
		text, marks := Underline(c.line, c.start, c.end, "^")
		assert.Equal(t, c.text, text)
		assert.Equal(t, c.marks, marks, "under %q", text)
	}
}

func TestNumber(t *testing.T) {
	for n, want := range map[int64]string{
		0: "0", 999: "999", 1009: "1,009", -100: "-100", -100_000: "-100,000", math.MaxInt64: "9,223,372,036,854,775,807",
	} {
		assert.Equal(t, want, Number(n))
	}
}
