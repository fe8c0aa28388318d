package grouper

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// limits bound one group. At least one of the two is active.
type limits struct {
	length, count     int64 // bytes and splits
	byLength, byCount bool
}

// groupLimits gives each of the desired groups an equal share of the bytes and of the splits.
func (g *grouper) groupLimits() (limits, error) {
	l := limits{
		length: g.totals.Bytes / g.desired, byLength: g.settings.Bool(settings.GroupingByLength),
		count: g.count() / g.desired, byCount: g.settings.Bool(settings.GroupingByCount),
	}
	if !l.byLength && !l.byCount {
		return l, settings.GroupingByLength.Blame(diag.Refuse("no-grouping-limit",
			"Nothing limits a group: %s or %s must be true.", settings.GroupingByLength.Name, settings.GroupingByCount.Name))
	}
	if l.count < 0 {
		// TezSplitGrouper makes a list of this capacity, which throws.
		return l, settings.GroupingMaxSize.Blame(diag.Refuse("negative-desired-count",
			"%s is so small that the desired split count overflows Tez's 32-bit int, to %s. Raise it.",
			settings.GroupingMaxSize.Name, humanize.Number(g.desired)))
	}
	return l, nil
}

func (l limits) exceededBy(length int64, count int) bool {
	return l.byLength && length > l.length || l.byCount && int64(count) > l.count
}

// small reports whether a group is under half of every active limit.
func (l limits) small(length int64, count int) bool {
	return (!l.byLength || length < l.length/2) && (!l.byCount || int64(count) < l.count/2)
}

// reduced returns the limits of a rack-local group.
func (l limits) reduced(factor float32) limits {
	if factor > 0 {
		l.length, l.count = scale(l.length, factor, math.MaxInt64), scale(l.count, factor, math.MaxInt32)
	}
	return l
}

// scale multiplies in float32, as TezSplitGrouper does, so that 97,890,789 × 0.75 is 73,418,096 and
// not 73,418,091. Like a Java cast, it saturates at limit. A product under 1 leaves n unchanged.
func scale(n int64, factor float32, limit int64) int64 {
	switch product := float32(float32(n) * factor); {
	case product >= float32(limit):
		return limit
	case product >= 1:
		return int64(product)
	default:
		return n
	}
}
