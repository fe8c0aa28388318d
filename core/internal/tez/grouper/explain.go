package grouper

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

type values []why.Value

func (v values) and(name string, value int64) values {
	return append(v, why.Value{Name: name, Value: value})
}

func (g *grouper) explain(rule, setting string, v values, format string, args ...any) {
	g.Why = append(g.Why, why.Step{
		Rule: rule, Text: fmt.Sprintf(format, args...), Values: v, Setting: setting, Upstream: "TezSplitGrouper.getGroupedSplits",
	})
}

// explainOutcome adds the last step.
func (g *grouper) explainOutcome(groups int64, format string, args ...any) {
	g.explain("groups", "", values{}.and("desired", g.desired).and("groups", groups), format, args...)
}

func (g *grouper) explainUngrouped() {
	groups := humanize.Count(g.count(), "group")
	switch {
	case g.count() == 0:
		g.explainOutcome(g.count(), "With no splits there are no groups.")
	case g.desired == 0:
		g.explainOutcome(g.count(), "A desired split count of 0 means no grouping, so each split is a group of its own: %s.", groups)
	default:
		g.explainOutcome(g.count(), "The desired split count of %s is at least the number of splits, and the grouper never cuts a split. "+
			"So each is a group of its own: %s.", humanize.Number(g.desired), groups)
	}
}

// describe formats the active limits.
func (l limits) describe() string {
	var parts []string
	if l.byLength {
		parts = append(parts, humanize.Bytes(l.length))
	}
	if l.byCount {
		parts = append(parts, humanize.Count(l.count, "split"))
	}
	return humanize.List("and", parts...)
}

func (g *grouper) explainLimits(l limits) {
	var sums []string
	var setting string
	if l.byLength {
		sums = append(sums, fmt.Sprintf("%s ÷ %s = %s", humanize.Number(g.totals.Bytes), humanize.Number(g.desired), humanize.Bytes(l.length)))
	}
	if l.byCount {
		sums = append(sums, fmt.Sprintf("%s ÷ %s = %s", humanize.Number(g.count()), humanize.Number(g.desired), humanize.Count(l.count, "split")))
		setting = settings.GroupingByCount.Name
	}
	g.explain("group-limit", setting, values{}.and("lengthPerGroup", l.length).and("numSplitsInGroup", l.count),
		"Each group is limited to an equal share of the input, rounded down: %s. A group takes whole splits, at least one, "+
			"and stops before the first that does not fit.", humanize.List("and", sums...))
}

// describePhase reports the groups that the rounds of a phase made, and the splits that they left.
func (p *packer) describePhase(phase progress) string {
	text := fmt.Sprintf("%s made %s from %s", humanize.Count(phase.rounds, "round"), humanize.Count(phase.groups, "group"), humanize.Count(phase.splits, "split"))
	if phase.groups == 0 {
		text = humanize.Count(phase.rounds, "round") + " made no group"
	}
	if left := len(p.splits) - len(p.packed); left > 0 {
		text += " and left " + humanize.Count(left, "split")
	}
	return text
}

func (p *packer) explainNodeLocal(phase progress) {
	rule := fmt.Sprintf("In each round, every host (%s in all) makes one node-local group from its splits", humanize.Number(p.hosts))
	if p.hosts == 1 && p.queues[0].name == EmptyLocation {
		rule = "The splits have no hosts, so Tez treats them as one location, which makes one group in each round"
	}
	p.explain("node-local", "", values{}.and("numLocations", int64(p.hosts)).and("nodeLocalGroups", int64(phase.groups)),
		"%s, unless its remaining splits fill less than half a group. %s.", rule, p.describePhase(phase))
}

func (p *packer) explainRackLocal(phase progress) {
	p.explain("rack-local", settings.GroupingRackReduction.Name,
		values{}.and("rackLengthPerGroup", p.limits.length).and("rackLocalGroups", int64(phase.groups)),
		"No host can fill half a group any more, so the remaining splits are grouped by rack. Reading from another host is slower, "+
			"so rack-split-reduction limits a rack-local group to %s. %s.", p.limits.describe(), p.describePhase(phase))
}

func (p *packer) explainSmallGroups(phase progress) {
	cause, setting := "The last round made no group", ""
	if p.smallEarly {
		cause, setting = "No host can fill half a group any more, and node.local.only forbids rack-local groups", settings.GroupingNodeLocalOnly.Name
	} else if p.hosts >= 10 {
		cause = fmt.Sprintf("The last round made no more than %s, one for every ten hosts", humanize.Count(p.hosts/10, "group"))
	}
	p.explain("small-groups", setting, values{}.and("smallGroups", int64(phase.groups)),
		"%s, so Tez now allows small groups, of any size. %s.", cause, p.describePhase(phase))
}

// explainCount explains why there are more or fewer groups than desired.
func (p *packer) explainCount() {
	groups := int64(len(p.Groups))
	made := humanize.Count(groups, "group")
	switch {
	case p.desired < 0:
		p.explainOutcome(groups, "That makes %s: with a negative desired split count, no group has room for a second split.", made)
	case groups > p.desired:
		p.explainOutcome(groups, "That makes %s, %s more than the desired %s. %s", made, humanize.Number(groups-p.desired), humanize.Number(p.desired), p.whyMore())
	case groups < p.desired:
		p.explainOutcome(groups, "That makes %s, %s fewer than the desired %s. %s", made, humanize.Number(p.desired-groups), humanize.Number(p.desired), p.whyFewer())
	default:
		p.explainOutcome(groups, "That makes %s, exactly the desired split count.", made)
	}
}

func (p *packer) whyMore() string {
	groups := int64(len(p.Groups))
	if p.limits.byCount {
		return fmt.Sprintf("The limit on splits is rounded down, and a group may have fewer: %s shared the %s.",
			humanize.Count(groups, "group"), humanize.Count(p.count(), "split"))
	}
	return fmt.Sprintf("A group cannot exceed its limit, and whole splits seldom fill it: the average group holds %s of the %s allowed, "+
		"so more groups are needed.", humanize.Size(p.totals.Bytes/groups), humanize.Size(p.totals.Bytes/p.desired))
}

// whyFewer explains what let groups take more than their share.
func (p *packer) whyFewer() string {
	share, oversize := p.totals.Bytes/p.desired, 0
	for _, length := range p.lengths {
		if length > share {
			oversize++
		}
	}
	switch {
	case p.limits.byCount || p.limits.length > share:
		return "rack-split-reduction raised the limit, so rack-local groups took more than their share."
	case oversize > 0:
		return fmt.Sprintf("The grouper never cuts a split, and the input has %s larger than a group's share of %s.",
			humanize.Count(oversize, "split"), humanize.Size(share))
	default:
		return "The splits are empty, so any number of them fits in one group."
	}
}
