package humanize_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

func check(t *testing.T, parse func(string) (int64, error), good map[string]int64, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		got, err := parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, cause := range bad {
		_, err := parse(text)
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestParseBytes(t *testing.T) {
	check(t, humanize.ParseBytes, map[string]int64{
		"0": 0, "12 bytes": 12, "7B": 7, "1_000": 1000, "256,000,000": 256e6, "256 000 000": 256e6, "1e9": 1e9,
		"256MB": 256e6, "256mb": 256e6, "1.5GB": 15e8, ".5kB": 500, "1,500 MB": 15e8, "1.500GB": 15e8,
		"1 GiB": 1 << 30, "1\u00A0GiB": 1 << 30, " 4Mi ": 4 << 20, "7EiB": 7 << 60, "0.1MiB": 104858,
		"010MB": 10e6, "9223372036854775807": math.MaxInt64,
	}, map[string]string{
		"4M":                     "4MB (powers of 1,000) or 4MiB (powers of 1,024)",
		"4 g":                    "4GB (powers of 1,000) or 4GiB",
		"-1":                     "cannot be negative",
		"-5MB":                   "cannot be negative",
		"1,5GB":                  "write 1.5GB",
		"0,500GB":                "write 0.500GB",
		"256.000":                "thousands or a fraction",
		"1.5":                    "not a whole number",
		"8EiB":                   "too large",
		"9223372036854775808":    "too many digits",
		"3 parsecs":              "not a unit of size",
		"":                       "not a size",
		"MB":                     "not a size",
		".":                      "not a size",
		"1e999999999":            "not a size",
		strings.Repeat("9", 1e5): "not a size",
	})
}

func TestParseInteger(t *testing.T) {
	check(t, humanize.ParseInteger, map[string]int64{
		"-14": -14, "+3": 3, "010": 10, "3.0": 3, "1e6": 1e6, "1.5E3": 1500, "-1,009": -1009, "1_000_000": 1e6, "\t3\t": 3,
	}, map[string]string{
		"2.5": "not a whole number", "1,5": "not a whole number", "3 4": "not a whole number", "0x10": "not a whole number",
		"1/1": "not a whole number", "": "not a whole number", "-": "not a whole number", "e3": "not a whole number",
		"1.000": "thousands or a fraction", "1e19": "too many digits",
	})
}

// FuzzRead checks that a number means the same as a count and as a size, and that none is out of range.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"1,000", "1_0e3", "1.5 GiB", "4M", "-0", "1.000", "1500ms", "9e999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		count, countErr := humanize.ParseInteger(text)
		size, sizeErr := humanize.ParseBytes(text)
		assert.GreaterOrEqual(t, size, int64(0))
		if countErr == nil && count >= 0 {
			assert.NoError(t, sizeErr)
			assert.Equal(t, count, size)
		}
		seconds, _ := humanize.ParseSeconds(text)
		assert.True(t, seconds >= 0 && seconds <= math.MaxFloat64, seconds)
	})
}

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
