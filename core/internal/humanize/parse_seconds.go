package humanize

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var timePattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(ms|s|sec|m|min|h|)$`)

// ParseSeconds reads a duration: 5s, 1500ms, 2m or 1h. A bare number is in seconds.
func ParseSeconds(text string) (float64, error) {
	m := timePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if m != nil {
		milliseconds := map[string]float64{"ms": 1, "": 1e3, "s": 1e3, "sec": 1e3, "m": 60e3, "min": 60e3, "h": 3600e3}
		if n, err := strconv.ParseFloat(m[1], 64); err == nil {
			return n * milliseconds[m[2]] / 1e3, nil
		}
	}
	return 0, fmt.Errorf("%s is not a time; write one such as 5s, 1500ms or 2m", quote(text))
}
