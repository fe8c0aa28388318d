package yamldoc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
)

func valuesUnder(n *Node) (count int) {
	for _, item := range n.Items {
		count += 1 + valuesUnder(item)
	}
	for _, entry := range n.Entries {
		count += 2 + valuesUnder(entry.Value)
	}
	return count
}

func TestTheLimitOnValuesAgreesWithTheParser(t *testing.T) {
	for name, form := range map[string][3]string{
		"items in brackets":    {"a: [", "b, ", "c]"},
		"mappings in brackets": {"a: [", "{b},", "{c}]"},
		"pairs in brackets":    {"a: [", "b: c,", "d]"},
		"keys without values":  {"a: {", "b,", "c}"},
		"empty items":          {"a:\n", "-\n", ""},
		"empty keys":           {"a:\n", "- ?\n", ""},
		"rows":                 {"a:\r\n", "  - {b: it's, c: &x [1, 2]} # [,,]\r\n", ""},
		"keys":                 {"a:\n", "  - b: x, [y], {z} - w\n    c: -1\n", ""},
		"quotes":               {"a:\n", "  - \"b, \\\" [c]\"\n  - 'd: '', e'\n", ""},
		"block scalars":        {"a:\n", "  - b: |\n      [1,2,3]\n\n      - x: y\n    c: [d, e]\n", ""},
		"JSON after a comment": {"#\n" + `{"a":[`, `{"b":"c,d","e":[1,2]},`, `1]}`},
	} {
		t.Run(name, func(t *testing.T) {
			text := form[0] + strings.Repeat(form[1], 50) + form[2]
			document, err := Parse(text, Limits{})
			require.NoError(t, err)
			values := valuesUnder(document.Root)

			_, err = Parse(text, Limits{Values: values})
			require.NoError(t, err)
			_, err = Parse(text, Limits{Values: values - 1})
			var refusal *diag.Error
			require.ErrorAs(t, err, &refusal)
			assert.Equal(t, diag.CodeLimit, refusal.Code)
		})
	}
}

func TestTheLimitOnValuesLeavesJSONAlone(t *testing.T) {
	_, err := Parse(`{"a": [1, 2, 3]}`, Limits{Values: 2})
	assert.NoError(t, err)
}

func TestOnlyBracketsThatCouldBeginAKeyHaveALimitOfTheirOwn(t *testing.T) {
	const limit = 100
	items := strings.Repeat("abc, ", 80)
	for text, refused := range map[string]bool{
		"a: [" + items + "]":                      false,
		"# b\n{a: [" + items + "]}":               false,
		"a:\n- b: [" + items + "]":                false,
		"a:\n" + strings.Repeat("- [b, c]\n", 30): false,
		"a:\n- {b: [" + items + "]}":              true,
		"a: [{b: [" + items + "]}]":               true,
		"a:\n  [" + items + "]":                   true,
	} {
		_, err := Parse(text, Limits{Values: limit})
		if refused {
			assert.ErrorContains(t, err, "on indented lines", text)
		} else {
			assert.NoError(t, err, text)
		}
	}
}
