package crosscheck

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/infer"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// explainRounds describes what each phase of the packing made. That depends on the splits' locations, so
// the figures come from the log, and the engine has none to compare.
func (e *explanation) explainRounds(c *facts.GrouperCall) {
	hosts := "Each host"
	if c.Packing != nil {
		hosts = "The splits are on " + humanize.Count(c.Packing.Locations, "host") + ". Each"
	}
	rule, intro := "node-local", hosts+" in turn makes one group from the splits that it stores, round after round, while it can fill half a group."
	if c.Packing == nil && c.Rack == nil {
		rule = "" // the earlier phases may be cut off
	}
	var done facts.Fallback
	phase := func(end facts.Fallback) {
		if end.Groups < done.Groups || end.Splits > c.Splits && c.Splits != unknown {
			e.disagree("Biplane disagrees: the counts of groups and splits in these lines do not add up.")
		} else if rule != "" && (end.Groups > done.Groups || end.Round > done.Round) {
			e.step(rule, "%s %s", intro, describePhase(done, end, c.Splits)).Upstream = grouper
		}
		done = end
	}
	for _, fallback := range fallbacks(c) {
		phase(*fallback)
		switch {
		case fallback == c.Rack:
			rule, intro = "rack-local", fmt.Sprintf("No host can do so any more, so the rest is pooled by rack. Reading from another host is slower, "+
				"so rack-split-reduction changes the limit to %s.", humanize.Bytes(fallback.Bytes))
		case fallback.Splits == unknown:
			rule, intro = "small-groups", "No host can do so any more, and "+settings.GroupingNodeLocalOnly.Name+
				" forbids pooling by rack, so groups may now be as small as they come."
		default:
			rule, intro = "small-groups", "A round made too few groups, so they may now be as small as they come."
		}
	}
	if c.Created != unknown {
		phase(facts.Fallback{Groups: c.Created, Splits: c.Processed})
	}
}

// fallbacks lists the fallbacks of a call, in the order of their rounds.
func fallbacks(c *facts.GrouperCall) []*facts.Fallback {
	all := slices.DeleteFunc([]*facts.Fallback{c.Rack, c.Small}, func(f *facts.Fallback) bool { return f == nil })
	slices.SortStableFunc(all, func(a, b *facts.Fallback) int { return cmp.Compare(a.Round, b.Round) })
	return all
}

// describePhase describes the groups that were made between two fallbacks.
func describePhase(start, end facts.Fallback, splits int) string {
	text := "That made " + humanize.Count(end.Groups-start.Groups, "group")
	if end.Groups == start.Groups {
		text = "That made no group"
	} else if start.Splits != unknown && end.Splits != unknown {
		text += " from " + humanize.Count(end.Splits-start.Splits, "split")
	}
	if end.Splits != unknown && splits > end.Splits {
		text += ", and left " + humanize.Count(splits-end.Splits, "split")
	}
	return text + "."
}

// explainOutcome compares the count with the desired one, and says why it cannot be computed exactly.
func (e *explanation) explainOutcome(q infer.Request, c *facts.GrouperCall, sim *infer.Simulator) {
	if c.Created == unknown {
		return
	}
	if c.Bytes != unknown {
		e.check("the splits that were grouped", int64(c.Processed), int64(c.Splits))
	}
	if c.Created > c.Processed || c.Created == 0 {
		e.disagree("Biplane disagrees: %s cannot make %s.", humanize.Count(c.Processed, "split"), humanize.Count(c.Created, "group"))
		return
	}
	groups, desired := humanize.Count(c.Created, "group"), humanize.Number(c.Desired)
	switch {
	case c.Created > c.Desired:
		e.step("groups", "That is %s, %s more than the desired %s. The limit is a ceiling that whole splits seldom fill, "+
			"and leftovers make groups of their own.", groups, humanize.Number(c.Created-c.Desired), desired)
	case c.Created < c.Desired:
		e.step("groups", "That is %s, %s fewer than the desired %s. The grouper never cuts a split, so some must be larger than the limit.",
			groups, humanize.Number(c.Desired-c.Created), desired)
	default:
		e.step("groups", "That is %s, exactly the desired split count.", groups)
	}
	if e.quiet || c.Packing == nil {
		return
	}
	text := "The exact count depends on each split's size and hosts, which no log has, so Biplane cannot compute it."
	if counts, ok := sim.Counts(q, c, facts.EqualFiles(c.Splits, c.Bytes, dag.File{})); ok {
		text += " As an estimate, equal splits in " + humanize.Count(infer.Placements, "simulated placement") + " make " + counts.String() + "."
		if counts.Distance(c.Created) > 1+c.Created/20 {
			text += " So the real splits probably differ in size, or are spread unevenly over the hosts."
		}
	}
	e.step("placement", "%s", text)
}
