package yamldoc_test

import (
	"encoding/json"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

type manager struct {
	Type string  `json:"type" shorthand:"true"`
	Min  float32 `json:"min,omitempty"`
}

type Common struct {
	Name  string `json:"name,omitempty"`
	Small int    `json:"small,omitempty"`
}

type sample struct {
	*Common
	Small   int8            `json:"small,omitempty"`
	Count   uint64          `json:"count,omitzero"`
	On      *bool           `json:"on,omitempty"`
	Pair    [2]int          `json:"pair,omitzero"`
	Manager *manager        `json:"manager,omitempty"`
	Wait    time.Duration   `json:"wait,omitempty"`
	Address netip.Addr      `json:"address,omitzero"`
	Any     any             `json:"any,omitempty"`
	Raw     json.RawMessage `json:"raw,omitempty"`
	Later   *yamldoc.Node   `json:"later,omitempty"`
	Hidden  int             `json:"-"`
}

var options = yamldoc.Options{Hooks: []yamldoc.Hook{yamldoc.NewHook("a time", time.ParseDuration)}}

func parse(t require.TestingT, text string) *yamldoc.Document {
	document, err := yamldoc.Parse(text, yamldoc.Limits{})
	require.NoError(t, err, text)
	return document
}

func TestDecodeFillsEveryKindOfField(t *testing.T) {
	document := parse(t, `
name: 007
small: -128
count: 1_000
on: no
pair: [1, "2"]
manager: shuffle
wait: 2s
address: 192.0.2.1
any: [1, "1", True, ~, no, {a: 9007199254740993}]
raw: {b: [x], a: 1.50}
later: {type: root, min: .25}
`)
	var got sample
	warnings, err := document.Decode(&got, options)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	require.NotNil(t, got.Later)
	assert.Equal(t, sample{
		Common: &Common{Name: "007"}, Small: -128, Count: 1000, On: new(false), Pair: [2]int{1, 2},
		Manager: &manager{Type: "shuffle"}, Wait: 2 * time.Second, Address: netip.MustParseAddr("192.0.2.1"),
		Any: []any{json.Number("1"), "1", true, nil, "no", map[string]any{"a": json.Number("9007199254740993")}},
		Raw: json.RawMessage(`{"a":1.50,"b":["x"]}`), Later: got.Later,
	}, got)

	var later manager
	_, err = document.DecodeAt("/later", &later, options)
	require.NoError(t, err)
	assert.Equal(t, manager{Type: "root", Min: 0.25}, later)
	_, err = document.DecodeAt("/sooner", &later, options)
	assert.EqualError(t, err, `"sooner" is missing.`)
}

func TestDecodeRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"small: 128":                   `"small" must be from -128 to 127, not "128"`,
		"count: -1":                    `"count" must be from 0 to 9,223,372,036,854,775,807, not "-1"`,
		"on: maybe":                    `"on" must be true or false, not "maybe"`,
		"pair: [1]":                    `"pair" must have 2 items, not 1`,
		"manager: [a]":                 `"manager" must be a mapping with "type", not a list`,
		"manager: {type: a, min: NaN}": `"min" must be a number such as 0.25, not "NaN"`,
		"wait: [1s]":                   `"wait" must be a time, not a list`,
		"address: here":                `In "address", ParseAddr("here")`,
		"any: {a: 1, a: 2}":            `"any" has the key "a" twice`,
		"any: {<<: {a: 1, a: 2}}":      `"any" has the key "a" twice`,
		"hidden: 1":                    `Unknown key "hidden"`,
	} {
		_, err := parse(t, text).Decode(&sample{}, options)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestKubernetesStyleDocuments(t *testing.T) {
	documents, err := yamldoc.ParseAll("---\nkind: Service\n---\n# nothing\n---\ntype: a\nMin: 1\nextra: {x: 1}\n", yamldoc.Limits{})
	require.NoError(t, err)
	require.Len(t, documents, 2)
	var got manager
	warnings, err := documents[1].Decode(&got, yamldoc.Options{AllowUnknown: true})
	require.NoError(t, err)
	assert.Equal(t, manager{Type: "a"}, got)
	require.Len(t, warnings, 1)
	assert.Equal(t, `The key "Min" is ignored. Did you mean "min"?`, warnings[0].Message)
	assert.Equal(t, diag.Position{Line: 7, Column: 1}, warnings[0].Range.Start)

	edits, err := documents[1].Set("/type", "b")
	require.NoError(t, err)
	assert.Equal(t, 6, edits[0].Range.Start.Line)
}

func TestSetExpandsAShorthandOnlyIfItMust(t *testing.T) {
	const text = "manager: shuffle # slow start\n"
	for path, want := range map[diag.Path]string{
		"/manager/type": "manager: 0.5 # slow start\n",
		"/manager/min":  "manager: {type: shuffle, min: 0.5} # slow start\n",
	} {
		document := parse(t, text)
		_, err := document.Decode(&sample{}, options)
		require.NoError(t, err)
		edits, err := document.Set(path, "0.5")
		require.NoError(t, err)
		assert.Equal(t, want, yamldoc.Apply(text, edits))
	}
}

func TestProblemsAreCapped(t *testing.T) {
	_, err := parse(t, strings.Repeat("- x\n", 1000)).Decode(new([]int), options)
	problems := diag.From(err, "", "")
	require.Len(t, problems, 51)
	assert.Equal(t, "There are more problems; only the first 50 are listed.", problems[50].Message)
}
