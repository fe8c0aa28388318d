package yamldoc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

func parsed(t *testing.T, text string) *yamldoc.Document {
	t.Helper()
	d, err := yamldoc.Parse(text, yamldoc.Limits{})
	require.NoError(t, err)
	return d
}

func TestAppend(t *testing.T) {
	for before, after := range map[string]string{
		"a: 1 # one\n":                     "a: 1 # one\nl:\n  - {v: B, n: 2}\n",
		"l: # none\n":                      "l: [{v: B, n: 2}] # none\n",
		"l: []":                            "l: [{v: B, n: 2}]",
		"l: [x] # c":                       "l: [x, {v: B, n: 2}] # c",
		"l: [\n  x # c\n]":                 "l: [\n  x, # c\n  {v: B, n: 2}\n]",
		"l:\r\n- x # c\r\n# d\r\nm: 1\r\n": "l:\r\n- x # c\r\n- {v: B, n: 2}\r\n# d\r\nm: 1\r\n",
		"l:\n  - v: |\n      x\nm: 1":      "l:\n  - v: |\n      x\n  - {v: B, n: 2}\nm: 1",
		"l: &all\n  - &one x":              "l: &all\n  - &one x\n  - {v: B, n: 2}",
		"k: &k [x]\nl: *k":                 "k: &k [x]\nl: [x, {v: B, n: 2}]",
		`{"a": 1}`:                         `{"a": 1, "l": [{"v": "B", "n": 2}]}`,
		"{\"l\": [\n  1\n]}":               "{\"l\": [\n  1,\n  {\"v\": \"B\", \"n\": 2}\n]}",
	} {
		edits, err := parsed(t, before).Append("/l", `{"v": "B", "n": 2}`)
		require.NoError(t, err, before)
		assert.Equal(t, after, yamldoc.Apply(before, edits))
	}
}

func TestAppendKeepsStringsStrings(t *testing.T) {
	edits, err := parsed(t, "l: []").Append("/l", `["1", "true", "null", "a: b", "", 1, true]`)
	require.NoError(t, err)
	assert.Equal(t, `l: [["1", "true", "null", "a: b", "", 1, true]]`, yamldoc.Apply("l: []", edits))
}

func TestRemove(t *testing.T) {
	for _, c := range [][3]string{
		{"l:\n  # a\n  - x # b\n  # c\n  - y\n", "/l/0", "l:\n  # a\n  # c\n  - y\n"},
		{"l:\r\n- x\r\n- v: 1\r\n  w: 2\r\nm: 1", "/l/1", "l:\r\n- x\r\nm: 1"},
		{"l: # c\n  - x\nm: 1", "/l/0", "l: [] # c\nm: 1"},
		{"l: &a\r\n# c\r\n- x", "/l/0", "l: &a []\r\n# c\r\n"},
		{"l:\n  - - x # c\n  - y\n", "/l/0/0", "l:\n  - [] # c\n  - y\n"},
		{"l:\n  -\n    v: 1\n", "/l/0/v", "l:\n  - {}\n"},
		{"m:\n  l:\n    v: 1\n", "/m/l/v", "m:\n  l: {}\n"},
		{"# c\nv: 1\n", "/v", "# c\n{}\n"},
		{"l: [x, &y y, z]", "/l/1", "l: [x, z]"},
		{"l: [x, y] # c", "/l/1", "l: [x] # c"},
		{"l: [x]", "/l/0", "l: []"},
		{"{\"l\": [\n  1,\n  2\n]}", "/l/1", "{\"l\": [\n  1\n]}"},
		{"l: [\n  x, # a\n  y, # b\n]", "/l/0", "l: [\n  y, # b\n]"},
		{"l:\n  - v: 1\n    w: 2\n", "/l/0/v", "l:\n  - w: 2\n"},
		{"l: {v: 1, w: 2}", "/l/v", "l: {w: 2}"},
		{"l:\n  - x\nm: 1\n", "/l", "m: 1\n"},
	} {
		edits, err := parsed(t, c[0]).Remove(diag.Path(c[1]))
		require.NoError(t, err, c[0])
		assert.Equal(t, c[2], yamldoc.Apply(c[0], edits))
	}
}

func TestAppendAndRemoveRefuse(t *testing.T) {
	d := parsed(t, "a: 1\nk: &k [x]\nl: *k\n")
	for cause, edit := range map[string]func() ([]diag.Edit, error){
		"not a list":       func() ([]diag.Edit, error) { return d.Append("/a", "1") },
		"not a JSON value": func() ([]diag.Edit, error) { return d.Append("/l", "{") },
		"alias on line 3":  func() ([]diag.Edit, error) { return d.Append("/k", "1") },
		"would change too": func() ([]diag.Edit, error) { return d.Remove("/k/0") },
		"not there":        func() ([]diag.Edit, error) { return d.Remove("/k/1") },
		"with a slash":     func() ([]diag.Edit, error) { return d.Remove("") },
	} {
		_, err := edit()
		assert.ErrorContains(t, err, cause)
	}
}
