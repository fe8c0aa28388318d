package pipeline

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A duration is in nanoseconds. Kubernetes uses Go's syntax: 90s, 1m30s, -1.5h or 0.
type duration int64

const millisecond, second duration = 1e6, 1e9

var durationTerm = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h)`)

// UnmarshalText accepts the syntax of time.ParseDuration. The engine may not import package time.
func (d *duration) UnmarshalText(text []byte) error {
	rest, negative := strings.CutPrefix(string(text), "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	*d = 0
	if rest == "0" {
		return nil
	}
	units := map[string]float64{"ns": 1, "us": 1e3, "µs": 1e3, "μs": 1e3, "ms": 1e6, "s": 1e9, "m": 60e9, "h": 3600e9}
	total := 0.0
	for more := true; more; more = rest != "" {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil {
			return fmt.Errorf("%.64q is not a time that Numaflow reads; write one such as 500ms, 60s or 1h30m", text)
		}
		number, _ := strconv.ParseFloat(term[1], 64) // Only an overflow can fail, and that gives infinity.
		total += math.Round(number * units[term[2]])
		rest = rest[len(term[0]):]
	}
	if total >= math.MaxInt64 {
		return fmt.Errorf("%.64q is longer than the 292 years that a time can hold", text)
	}
	if negative {
		total = -total
	}
	*d = duration(total)
	return nil
}

// milliseconds returns 0 for a nil duration.
func (d *duration) milliseconds() int64 { return int64(valueOr(d, 0) / millisecond) }
