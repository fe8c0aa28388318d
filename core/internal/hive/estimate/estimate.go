// Package estimate computes the task counts that Hive asks of Tez: mappers from the files of a table,
// and reducers from the optimizer's estimate of a data size. Each count comes with steps, which are for
// people, and with typed reasons, which are for code.
package estimate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// A version is a release of Hive.
type version string

const (
	hive2 version = "2.1"
	hive3 version = "3.1"
	hive4 version = "4"
)

func readVersion(r *settings.Reader) (version, error) {
	switch v := version(strings.TrimSpace(r.Text(settings.HiveVersion))); v {
	case hive2, hive3, hive4:
		return v, nil
	case "4.0":
		return hive4, nil
	default:
		return "", settings.HiveVersion.Refuse("%s must be 2.1, 3.1 or 4, not %q.", settings.HiveVersion.Name, v)
	}
}

// javaInt is Java's cast to int, which drops the fraction, saturates, and makes 0 of NaN.
func javaInt(f float64) int {
	if math.IsNaN(f) {
		return 0
	}
	return int(max(math.MinInt32, min(f, math.MaxInt32)))
}

// scale is Java's (int) (n * factor), a product of two floats.
func scale(n int, factor float32) int { return javaInt(float64(float32(float32(n) * factor))) }

func formatFloat(f float32) string { return strconv.FormatFloat(float64(f), 'g', -1, 32) }

// step makes a step whose rule is also the name of its value. The key may be empty.
func step[N int | int64](rule string, value N, key, upstream, format string, args ...any) why.Step {
	return why.Step{
		Rule: rule, Text: fmt.Sprintf(format, args...), Setting: key, Upstream: upstream,
		Values: []why.Value{{Name: rule, Value: int64(value)}},
	}
}
