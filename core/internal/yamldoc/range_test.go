package yamldoc_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// marked returns text without its « and », and the range that they enclosed.
func marked(text string) (string, diag.Range) {
	position := func(before string) diag.Position {
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(before), "\n")
		return diag.Position{Line: len(lines), Column: len([]rune(lines[len(lines)-1])) + 1}
	}
	before, rest, _ := strings.Cut(text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	return before + inside + after, diag.Range{Start: position(before), End: position(before + inside)}
}

func TestRange(t *testing.T) {
	for _, c := range []struct {
		path diag.Path
		text string
	}{
		{"/a", "a: «two  words»  # comment"},
		{"/a", "a: «folded\n\n  over lines»\nb: 1"},
		{"/a", `a: «'it''s'» # '`},
		{"/a", `a: «"a \" \\"» # "`},
		{"/a", "a: &x !!str # why\n  «1»"},
		{"/a", "a: «|+ # header\n  one\n\n  # two»\n\nb: 1"},
		{"/a", "a: «>-»\nb: 1"},
		{"/a", "a:«»\nb: 1"},
		{"/a", "a: &x «[1, ']', # ]\n  [], ]» # ]"},
		{"/a", "a:\n  «b: 1\n  c: {d}» # comment\ne: 1"},
		{"/a", "a:\n«- 1\n- - 2»\nb: 1"},
		{"/a/0", "a: [«b: 1», c]"},
		{"/a", "{a: «256,000,000», b: 1}"},
		{"/b", "a: &x [1]\nb: «*x»"},
		{"/b/0", "a: &x [«1»]\nb: *x"},
		{"/b/k", "a: &x {k: «1»}\nb: {<<: *x}"},
		{"/a/nowhere/0", "a: «{b: 1}»"},
		{"/a~1b", "{é😀: 1, a/b: «日本»}"},
		{"/b/1", "{\n\t\"😀\\ud83d\\ude00\": 1, \"b\": [1, «{\"c\": null}» ]}"},
		{"/b", `{"a": "` + strings.Repeat("é", 500) + `", "b": «1e3»}`},
		{"/b", `{a: ` + strings.Repeat("é", 500) + `, b: «1e3»}`},
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			text, want := marked(strings.ReplaceAll(c.text, "\n", newline))
			assert.Equal(t, want, parse(t, text).Range(c.path), "%q", text)
			assert.Equal(t, want, parse(t, "\uFEFF"+text).Range(c.path), "%q after a byte order mark", text)
		}
	}
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		line, column int
		text         string
	}{
		{2, 10, "s: | # script\n    def f():\n      return «x»\n"},
		{3, 1, "s: |\r\n  é\r\n\r\n    «b»\r\n"},
		{1, 9, "s: |\n  def f():«»\n  x\n"},
		{9, 1, "s: |\n  f(«»\nt: 1"},
		{1, 5, "s: >\n  a +\n  «b»\n"},
		{1, 6, "s: 'it''s «x»'"},
		{2, 4, `s: "a\n\t\"\u00e9«x»"`},
		{1, 2, `{"s": "\ud83d\ude00«\/»"}`},
		{1, 2, "t: &t a«b»\ns: *t"},
		{1, 1, "s: «[1]»"},
	} {
		text, want := marked(c.text)
		assert.Equal(t, want, parse(t, text).Within("/s", diag.Position{Line: c.line, Column: c.column}), c.text)
	}
}

func TestPlaceFillsACopy(t *testing.T) {
	const text = "a: 1\nb: [x]\n"
	list := diag.List{
		diag.Errorf("c", "/a", "one").WithNote("/b/0", "note").WithFix("fix", "/a", "2"),
		diag.Errorf("c", "/b", "two").WithFix("impossible", "/b/7", "2"),
	}
	placed := parse(t, text).Place(list)
	require.Len(t, placed, 2)
	assert.Equal(t, diag.Position{Line: 1, Column: 4}, placed[0].Range.Start)
	assert.Equal(t, diag.Position{Line: 2, Column: 5}, placed[0].Notes[0].Range.Start)
	assert.Equal(t, "a: 2\nb: [x]\n", yamldoc.Apply(text, placed[0].Fix.Edits))
	assert.Nil(t, placed[1].Fix)
	assert.Zero(t, list[0].Notes[0].Range)
	assert.Empty(t, list[0].Fix.Edits)
}
