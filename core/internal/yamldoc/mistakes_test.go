package yamldoc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
)

func TestATypingMistakeIsReportedOnItsLineWithAFix(t *testing.T) {
	const clean = `vertices:
  - name: A
    settings:
      a: 2
  - {name: B}
edges:
  - from: A
    to: B
  - from: B
    to: C
`
	for _, c := range []struct {
		right, wrong string
		line         int
		cause        string
	}{
		{"vertices:", "vertices", 1, "A colon is missing"},
		{"edges:", "edges", 6, "A colon is missing"},
		{"settings:", "settings", 3, "A colon is missing"},
		{"name: A", "name A", 2, "A colon is missing"},
		{"name: A", "name:A", 2, "A space is missing after the colon"},
		{"- from: A", "-from: A", 7, "A space is missing after this dash"},
		{"- from: B", "-from: B", 9, "A space is missing after this dash"},
		{"- {name", "-{name", 5, "A space is missing after this dash"},
		{"- from: A", "– from: A", 7, "hyphen"},
		{"- from: A", "-\u00A0from: A", 7, "no-break space follows this dash"},
		{"from: A", "from:\u00A0A", 7, "no-break space follows this colon"},
		{"  - from: A", "\u00A0\u00A0- from: A", 7, "indented with no-break spaces"},
		{"  - from: A", " \u00A0- from: A", 7, "indented with no-break spaces"},
		{"    to: B", "\u00A0 \u00A0 to: B", 8, "indented with no-break spaces"},
		{"  - from: A", "\u2002\u2002- from: A", 7, "indented with no-break spaces"},
	} {
		t.Run(c.wrong, func(t *testing.T) {
			text := strings.Replace(clean, c.right, c.wrong, 1)
			_, err := Parse(text, Limits{})
			var refusal *diag.Error
			require.ErrorAs(t, err, &refusal)
			problem := refusal.Diagnostics[0]
			assert.Equal(t, c.line, problem.Range.Start.Line)
			assert.Contains(t, problem.Message, c.cause)
			require.NotNil(t, problem.Fix)
			assert.Equal(t, clean, Apply(text, problem.Fix.Edits))
		})
	}
}

func TestAKeyThatOnlyLooksLikeAMistakeIsAccepted(t *testing.T) {
	for _, key := range []string{"-a\u00A0b", "-\u00A0a", "\u2002a\u00A0b", "– a\u00A0b", "-a"} {
		document, err := Parse("keys:\n  "+key+": 1\n", Limits{})
		require.NoError(t, err, key)
		var asMapping map[string]map[string]int
		_, err = document.Decode(&asMapping, Options{})
		require.NoError(t, err, key)
		assert.Equal(t, map[string]int{key: 1}, asMapping["keys"])
	}
}

func TestMistypedDashesAreFixedWhereAListIsExpected(t *testing.T) {
	for _, dash := range []string{"-", "-\u00A0", "– ", "• "} {
		text := "items:\n  " + dash + "name: A\n"
		document, err := Parse(text, Limits{})
		require.NoError(t, err)
		_, err = document.Decode(&map[string][]any{}, Options{})
		var refusal *diag.Error
		require.ErrorAs(t, err, &refusal)
		require.NotNil(t, refusal.Diagnostics[0].Fix, dash)
		assert.Equal(t, "items:\n  - name: A\n", Apply(text, refusal.Diagnostics[0].Fix.Edits))
	}
}
