package group

import (
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// aim settles the desired count: split-count if that is set, or else the caller's, held to the
// size bounds.
func (g *grouper) aim() error {
	fixed := int64(g.settings.Int(settings.GroupingSplitCount))
	if err := g.settings.Err(); err != nil {
		return err
	}
	input := fmt.Sprintf("The input is %s, %s in all.", humanize.Count(g.count(), "split"), humanize.Bytes(g.totals.Bytes))
	size := values{{Name: "splits", Value: g.count()}, {Name: "totalLength", Value: g.totals.Bytes}}
	if fixed > 0 {
		g.logf("Desired numSplits overridden by config to: %d", fixed)
		g.explain("desired", settings.GroupingSplitCount.Name, size.and("desired", fixed),
			"%s split-count sets the aim at %s in place of %s, and the size bounds are not looked at.",
			input, humanize.Count(fixed, "group"), humanize.Number(g.desired))
		g.desired = fixed
		return nil
	}
	if g.desired < 0 {
		return diag.Refuse("negative-desired-count", "The desired number of groups is %s, but it cannot be negative.", humanize.Number(g.desired))
	}
	g.explain("desired", "", size.and("desired", g.desired),
		"%s The grouper is asked for %s, and each group that it makes is one task.", input, humanize.Count(g.desired, "group"))
	if g.count() == 0 {
		return nil
	}
	return g.holdToBounds()
}

// sizeBounds returns min-size and max-size.
func (g *grouper) sizeBounds() (least, most int64, err error) {
	minKey, maxKey := settings.GroupingMinSize, settings.GroupingMaxSize
	most, least = g.settings.Int64(maxKey), g.settings.Int64(minKey)
	if err := g.settings.Err(); err != nil {
		return 0, 0, err
	}
	if least <= 0 {
		return 0, 0, minKey.Blame(diag.Refuse("grouping-size-bounds", "%s must be above 0, not %s.", minKey.Name, humanize.Number(least)))
	}
	if least > most {
		blamed := maxKey
		if !g.settings.IsSet(maxKey) {
			blamed = minKey
		}
		return 0, 0, blamed.Blame(diag.Refuse("grouping-size-bounds", "%s, %s, must not be above %s, %s. Set both.",
			minKey.Name, humanize.Bytes(least), maxKey.Name, humanize.Bytes(most)))
	}
	return least, most, nil
}

// holdToBounds changes the desired count if the average group would be too large or too small.
func (g *grouper) holdToBounds() error {
	least, most, err := g.sizeBounds()
	if err != nil {
		return err
	}
	shares := g.desired
	if shares == 0 {
		shares = g.count()
	}
	average, revised := g.totals.Bytes/shares, g.desired
	var setting, verdict string
	switch {
	case average > most:
		// TezSplitGrouper casts to an int here, and so wraps.
		revised = int64(int32(g.totals.Bytes/most + 1))
		setting, verdict = settings.GroupingMaxSize.Name, "above max-size, "+g.revision(most, revised)
	case average >= least:
		verdict = fmt.Sprintf("within min-size, %s, and max-size, %s, so the aim stands.", humanize.Size(least), humanize.Size(most))
	case g.totals.Localhost:
		g.logf("Ignore %s configuration cause all splits seem to be on localhost.", settings.GroupingMinSize.Name)
		verdict = fmt.Sprintf("below min-size, %s. But every split is on localhost, as on an object store such as S3, "+
			"so Tez ignores min-size and the aim stands.", humanize.Bytes(least))
	default:
		revised = g.totals.Bytes/least + 1
		setting, verdict = settings.GroupingMinSize.Name, "below min-size, "+g.revision(least, revised)
	}
	if revised == -1 {
		// TezSplitGrouper takes -1 for "no change", even when a wrap gave it.
		revised = g.desired
		verdict += " Tez takes -1 for no change, so the aim stands."
	} else if average < least || average > most {
		g.logf("Desired splitLength %d exceeds min/max bounds.  Min splitLength: %d Max splitLength: %d "+
			"Desired splits: %d New Desired splits: %d Total length: %d Original splits: %d",
			average, least, most, g.desired, revised, g.totals.Bytes, g.count())
	}
	g.desired = revised
	g.explain("size-bounds", setting, values{}.and("averageLength", average).and("desired", revised),
		"With %s, the average group would hold %s. That is %s", humanize.Count(shares, "group"), humanize.Bytes(average), verdict)
	return nil
}

// revision words how a bound gave a new desired count.
func (g *grouper) revision(bound, revised int64) string {
	exact := g.totals.Bytes/bound + 1
	text := fmt.Sprintf("%s, so the aim becomes %s ÷ %s, rounded down, plus 1: %s.",
		humanize.Bytes(bound), humanize.Number(g.totals.Bytes), humanize.Number(bound), humanize.Count(exact, "group"))
	if exact != revised {
		text += fmt.Sprintf(" Tez keeps that in 32 bits, where it wraps to %s.", humanize.Number(revised))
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
