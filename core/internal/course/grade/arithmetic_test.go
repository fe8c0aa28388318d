package grade

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

var sAndD = []namedValue{{"S", big.NewRat(4, 1)}, {"D", big.NewRat(3, 1)}}

func TestArithmeticAsLearnersTypeIt(t *testing.T) {
	for want, sums := range map[string][]string{
		"250000": {
			"250000", "250,000", "250 000", "250\u202f000", "250_000", "250'000", "500 × 500", "500x500",
			"500 * 500 = 250,000", "= 250000", "250000.0", "1,000,000 ÷ 4", "(200 + 300)·500",
		},
		"12":                    {"S × D", "sxd", "D*S", "S x D = 12", "2 + 2 × 5", "20 − 5 − 3", "48 / 2 / 2", "012"},
		"-1/2":                  {"-0.5", "-1/2", "-0.500"},
		"100000000000000000001": {"10,000,000,000 × 10,000,000,000 + 1"},
	} {
		for _, sum := range sums {
			got, err := calculate(sum, sAndD)
			require.NoError(t, err, sum)
			assert.Equal(t, want, got.RatString(), sum)
		}
	}
}

func TestUnreadableArithmeticIsExplained(t *testing.T) {
	for sum, cause := range map[string]string{
		"250.000":                "could mark thousands",
		"2,5":                    `"," is out of place`,
		"25,0000":                `"," is out of place`,
		"3 4":                    `"4" is out of place`,
		"four":                   `"four" is out of place; use numbers, S, D and the signs`,
		"4 ×":                    "is incomplete",
		"(4":                     "not closed",
		"4 / (3 - 3)":            "divides by zero",
		"4 × 3 = 7":              "not equal",
		strings.Repeat("(", 201): "longer than 200",
	} {
		_, err := calculate(sum, sAndD)
		assert.ErrorContains(t, err, cause, sum)
	}
}

func TestEveryNumberThatTheEnginePrintsReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64().Draw(t, "n")
		got, err := calculate(humanize.Number(n), nil)
		require.NoError(t, err)
		assert.Zero(t, got.Cmp(big.NewRat(n, 1)))
	})
}

// FuzzCalculate checks that a result reads back as the same value.
func FuzzCalculate(f *testing.F) {
	for _, seed := range []string{"500 x 500 = 250 000", "(S + 1.5) ÷ -D", "1/0", "250.000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sum string) {
		value, err := calculate(sum, sAndD)
		if err != nil || len(value.RatString()) > maxExpression {
			return
		}
		again, err := calculate(value.RatString(), nil)
		require.NoError(t, err)
		assert.Zero(t, value.Cmp(again))
	})
}
