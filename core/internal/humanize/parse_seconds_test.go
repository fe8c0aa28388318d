package humanize_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

func TestParseSeconds(t *testing.T) {
	for text, want := range map[string]float64{"2.5": 2.5, "5s": 5, "1500 MS": 1.5, "2m": 120, "1h": 3600, "0": 0} {
		got, err := humanize.ParseSeconds(text)
		assert.NoError(t, err, text)
		assert.InDelta(t, want, got, 0, text)
	}
	for _, text := range []string{"", "-1s", "soon", "1,5s", "5 days"} {
		_, err := humanize.ParseSeconds(text)
		assert.ErrorContains(t, err, "is not a time", text)
	}
}
