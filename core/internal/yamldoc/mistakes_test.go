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
