package grouper

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// computeDesired sets the desired split count: split-count if that is set, or else the caller's
// count, adjusted for min-size and max-size.
func (g *grouper) computeDesired() error {
	fixed := int64(g.settings.Int(settings.GroupingSplitCount))
	if err := g.settings.Err(); err != nil {
		return err
	}
	input := fmt.Sprintf("The input is %s, %s in all.", humanize.Count(g.count(), "split"), humanize.Bytes(g.totals.Bytes))
	size := values{{Name: "splits", Value: g.count()}, {Name: "totalLength", Value: g.totals.Bytes}}
	if fixed > 0 {
		g.logf("Desired numSplits overridden by config to: %d", fixed)
		g.explain("desired", settings.GroupingSplitCount.Name, size.and("desired", fixed),
			"%s split-count changes the desired split count from %s to %s, and min-size and max-size are ignored.",
			input, humanize.Number(g.desired), humanize.Number(fixed))
		g.desired = fixed
		return nil
	}
	if g.desired < 0 {
		return diag.Refuse("negative-desired-count", "The desired split count is %s, but it cannot be negative.", humanize.Number(g.desired))
	}
	g.explain("desired", "", size.and("desired", g.desired),
		"%s The desired split count is %s. Each group of splits becomes one task.", input, humanize.Number(g.desired))
	if g.count() == 0 {
		return nil
	}
	return g.applySizeBounds()
}

// sizeBounds returns min-size and max-size.
func (g *grouper) sizeBounds() (minSize, maxSize int64, err error) {
	minKey, maxKey := settings.GroupingMinSize, settings.GroupingMaxSize
	maxSize, minSize = g.settings.Int64(maxKey), g.settings.Int64(minKey)
	if err := g.settings.Err(); err != nil {
		return 0, 0, err
	}
	if minSize <= 0 {
		return 0, 0, minKey.Blame(diag.Refuse("grouping-size-bounds", "%s must be above 0, not %s.", minKey.Name, humanize.Number(minSize)))
	}
	if minSize > maxSize {
		blamed := maxKey
		if !g.settings.IsSet(maxKey) {
			blamed = minKey
		}
		return 0, 0, blamed.Blame(diag.Refuse("grouping-size-bounds", "%s, %s, must not be above %s, %s. Set both.",
			minKey.Name, humanize.Bytes(minSize), maxKey.Name, humanize.Bytes(maxSize)))
	}
	return minSize, maxSize, nil
}

// applySizeBounds changes the desired split count if the average group would be too large or too small.
func (g *grouper) applySizeBounds() error {
	minSize, maxSize, err := g.sizeBounds()
	if err != nil {
		return err
	}
	groups := cmp.Or(g.desired, g.count())
	average, revised := g.totals.Bytes/groups, g.desired
	var setting, verdict string
	switch {
	case average > maxSize:
		// TezSplitGrouper casts to an int here, which can overflow.
		revised = int64(int32(g.totals.Bytes/maxSize + 1))
		setting, verdict = settings.GroupingMaxSize.Name, "above max-size, "+g.describeRevision(maxSize, revised)
	case average >= minSize:
		verdict = fmt.Sprintf("between min-size, %s, and max-size, %s, so the desired split count does not change.", humanize.Size(minSize), humanize.Size(maxSize))
	case g.totals.Localhost:
		g.logf("Ignore %s configuration cause all splits seem to be on localhost.", settings.GroupingMinSize.Name)
		verdict = fmt.Sprintf("below min-size, %s. But every split is on localhost, as on an object store such as S3, "+
			"so Tez ignores min-size and the desired split count does not change.", humanize.Bytes(minSize))
	default:
		revised = g.totals.Bytes/minSize + 1
		setting, verdict = settings.GroupingMinSize.Name, "below min-size, "+g.describeRevision(minSize, revised)
	}
	if revised == -1 {
		// TezSplitGrouper uses -1 for "no change", even when an overflow produced it.
		revised = g.desired
		verdict += " Tez reads -1 as no change, so it keeps the original count."
	} else if average < minSize || average > maxSize {
		g.logf("Desired splitLength %d exceeds min/max bounds.  Min splitLength: %d Max splitLength: %d "+
			"Desired splits: %d New Desired splits: %d Total length: %d Original splits: %d",
			average, minSize, maxSize, g.desired, revised, g.totals.Bytes, g.count())
	}
	g.desired = revised
	g.explain("size-bounds", setting, values{}.and("averageLength", average).and("desired", revised),
		"With %s, the average group would hold %s. That is %s", humanize.Count(groups, "group"), humanize.Bytes(average), verdict)
	return nil
}

// describeRevision explains how min-size or max-size gave a new desired split count.
func (g *grouper) describeRevision(bound, revised int64) string {
	exact := g.totals.Bytes/bound + 1
	text := fmt.Sprintf("%s, so the desired split count becomes %s ÷ %s, rounded down, plus 1: %s.",
		humanize.Bytes(bound), humanize.Number(g.totals.Bytes), humanize.Number(bound), humanize.Number(exact))
	if exact != revised {
		text += fmt.Sprintf(" Tez stores that in a 32-bit int, where it overflows to %s.", humanize.Number(revised))
	}
	return text
}

func allOnLocalhost(splits []Split) bool {
	for _, s := range splits {
		if len(s.Hosts) == 0 {
			return false
		}
		for _, host := range s.Hosts {
			if !strings.EqualFold(host, "localhost") {
				return false
			}
		}
	}
	return true
}
