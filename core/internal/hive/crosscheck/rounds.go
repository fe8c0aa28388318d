package crosscheck

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// tellRounds tells what each phase of the packing made. That depends on where the splits lie, so
// these figures are the log's, and the engine has none to compare.
func (t *teller) tellRounds(c *amlog.Call) {
	hosts := "Each host"
	if c.Packing != nil {
		hosts = "The splits lie on " + humanize.Count(c.Packing.Locations, "host") + ". Each"
	}
	rule, intro := "node-local", hosts+" in turn makes one group from the splits that it holds, round after round, while it can fill half a group."
	if c.Packing == nil && c.Rack == nil {
		rule = "" // the earlier phases may be cut off
	}
	var done amlog.Turn
	phase := func(end amlog.Turn) {
		if end.Groups < done.Groups || end.Splits > c.Splits && c.Splits != unknown {
			t.disagree("Biplane disagrees: the counts of groups and splits in these lines do not add up.")
		} else if rule != "" && (end.Groups > done.Groups || end.Round > done.Round) {
			t.tell(rule, "%s %s", intro, made(done, end, c.Splits)).Upstream = grouper
		}
		done = end
	}
	for _, turn := range turns(c) {
		phase(*turn)
		switch {
		case turn == c.Rack:
			rule, intro = "rack-local", fmt.Sprintf("No host can do so any more, so the rest is pooled by rack. Reading from another host is slower, "+
				"so rack-split-reduction changes the limit to %s.", humanize.Bytes(turn.Limit.Bytes))
		case turn.Splits == unknown:
			rule, intro = "small-groups", "No host can do so any more, and "+settings.GroupingNodeLocalOnly.Name+
				" forbids pooling by rack, so groups may now be as small as they come."
		default:
			rule, intro = "small-groups", "A round made too few groups, so they may now be as small as they come."
		}
	}
	if c.Created != unknown {
		phase(amlog.Turn{Groups: c.Created, Splits: c.Processed})
	}
}

func turns(c *amlog.Call) []*amlog.Turn {
	switch {
	case c.Rack == nil && c.Small == nil:
		return nil
	case c.Small == nil:
		return []*amlog.Turn{c.Rack}
	case c.Rack == nil:
		return []*amlog.Turn{c.Small}
	case c.Small.Round < c.Rack.Round:
		return []*amlog.Turn{c.Small, c.Rack}
	default:
		return []*amlog.Turn{c.Rack, c.Small}
	}
}

// made words what happened between two turns.
func made(start, end amlog.Turn, splits int) string {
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

// tellOutcome sets the count beside the aim, and says what the log cannot tell about it.
func (t *teller) tellOutcome(q request, c *amlog.Call, sim *simulator) {
	if c.Created == unknown {
		return
	}
	if c.Bytes != unknown {
		t.check("the splits that were grouped", int64(c.Processed), int64(c.Splits))
	}
	if c.Created > c.Processed || c.Created == 0 {
		t.disagree("Biplane disagrees: %s cannot make %s.", humanize.Count(c.Processed, "split"), humanize.Count(c.Created, "group"))
		return
	}
	groups, aim := humanize.Count(c.Created, "group"), humanize.Number(c.Aim)
	switch {
	case c.Created > c.Aim:
		t.tell("groups", "That is %s, %s more than the aim of %s. The limit is a ceiling that whole splits seldom fill, "+
			"and leftovers make groups of their own.", groups, humanize.Number(c.Created-c.Aim), aim)
	case c.Created < c.Aim:
		t.tell("groups", "That is %s, %s fewer than the aim of %s. The grouper never cuts a split, so some must be larger than the limit.",
			groups, humanize.Number(c.Aim-c.Created), aim)
	default:
		t.tell("groups", "That is %s, just as many as the aim.", groups)
	}
	if t.mute || c.Packing == nil {
		return
	}
	text := "The exact count depends on each split's size and hosts, which no log has, so Biplane cannot work it out."
	if counts, ok := sim.counts(q, c, evenly(c.Splits, c.Bytes, "")); ok {
		text += " As an estimate, equal splits in " + humanize.Count(placements, "simulated placement") + " make " + counts.String() + "."
		if counts.miss(c.Created) > 1+c.Created/20 {
			text += " So the real splits probably differ in size, or lie unevenly."
		}
	}
	t.tell("placement", "%s", text)
}
