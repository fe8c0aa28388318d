package crosscheck

import (
	"cmp"
	"math"

	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// toldCalls is how many source groups are told in steps. The rest are only checked.
const toldCalls = 3

const grouper = "TezSplitGrouper.getGroupedSplits"

func retellScan(vertex string, s *amlog.Scan, sim *simulator) Decision {
	t := &teller{Decision: Decision{Vertex: vertex, Kind: Grouping, Line: s.Line}}
	t.tellCapacity(s)
	if len(s.Calls) > 1 {
		t.tell("sourceGroups", "Files of different formats cannot share a task, so Hive parts the splits into %s, which its log calls buckets. "+
			"Each is grouped apart, and asks for its share of the tasks by size.", humanize.Count(len(s.Calls), "source group"))
	}
	sum := 0
	for i, c := range s.Calls {
		if t.mute = i >= toldCalls; len(s.Calls) > 1 {
			t.tell("sourceGroup", "Source group %s starts at line %s.", humanize.Number(i+1), humanize.Number(c.Line))
		}
		t.tellShare(s, c)
		t.tellCall(s, c, sim)
		if sum += c.Tasks(); c.Tasks() == unknown {
			sum = math.MinInt64 / 2
		}
	}
	t.mute = false
	if s.Groups != unknown && len(s.Calls) > 0 && sum >= 0 && splitsOf(s) >= s.Splits && s.Splits != unknown {
		t.check("the groups of all source groups together", int64(s.Groups), int64(sum))
	}
	name, tasks := cmp.Or(vertex, "A vertex that the log does not name"), s.Tasks()
	if tasks == unknown {
		t.tell("missing", "The log stops before the result.")
		return t.finish(tasks, "%s: the log stops before the grouper's result.", name)
	}
	t.tell("parallelism", "Each group becomes one task, which makes %s.", humanize.Count(tasks, "task")).Values = []why.Value{{Name: "parallelism", Value: int64(tasks)}}
	if splits := max(s.Splits, splitsOf(s)); splits > 0 {
		return t.finish(tasks, "%s got %s from %s%s.", name, humanize.Count(tasks, "task"), humanize.Count(splits, "split"), cause(s))
	}
	return t.finish(tasks, "%s got %s.", name, humanize.Count(tasks, "task"))
}

func splitsOf(s *amlog.Scan) (splits int) {
	for _, c := range s.Calls {
		splits += max(0, c.Splits)
	}
	return splits
}

// cause ends a summary with what set the aim.
func cause(s *amlog.Scan) string {
	if len(s.Calls) > 1 {
		return " in " + humanize.Count(len(s.Calls), "source group")
	} else if len(s.Calls) == 0 || s.Calls[0].Aim == unknown {
		return ""
	}
	c, by := s.Calls[0], "the free slots"
	switch b := c.Bounds; {
	case c.SplitCount > 0:
		by = settings.GroupingSplitCount.Name
	case b != nil && b.Max != unknown && b.Average > b.Max:
		by = settings.GroupingMaxSize.Name
	case b != nil && !c.Localhost:
		by = settings.GroupingMinSize.Name
	case b == nil && !c.Whole:
		return ", with an aim of " + humanize.Number(c.Aim)
	}
	return ": " + by + " set an aim of " + humanize.Number(c.Aim)
}

// tellCapacity says where the desired count came from.
func (t *teller) tellCapacity(s *amlog.Scan) {
	slots, waves, guessed := capacity(s)
	switch {
	case s.Asked != unknown:
		t.tell("desired", "YARN had %s MB to spare, and a task takes %s MB. To fill that %s times, in waves, Tez asks for %s.",
			humanize.Number(s.Headroom), humanize.Number(s.TaskMemory), sayFloat(waves), humanize.Count(s.Asked, "task")).Upstream = "MRInputAMSplitGenerator.initialize"
	case !guessed:
		text := "Hive saw " + humanize.Count(slots, "free slot") + " in the queue: room for that many tasks at once."
		if s.Headroom != unknown {
			text += " It divides the first headroom that YARN reports, " + humanize.Number(s.Headroom) + " MB, by the memory of a task."
		}
		t.tell("slots", "%s", text).Values = []why.Value{{Name: "slots", Value: int64(slots)}}
		_, step := estimate.Desired(slots, waves)
		t.adopt(step)
	case slots != unknown && len(s.Calls) == 1 && waves == defaultWaves() && (s.Calls[0].Whole || s.Calls[0].Bounds != nil):
		desired, _ := estimate.Desired(slots, waves)
		step := t.tell("slots", "Hive asks for enough tasks to fill the queue's free slots %s times, unless split-waves says otherwise. "+
			"The log lacks that line, but it asked for %s, which fits %s.", sayFloat(waves), humanize.Number(desired), humanize.Count(slots, "slot"))
		step.Values, step.Setting = []why.Value{{Name: "slots", Value: int64(slots)}}, settings.GroupingWaves.Name
	}
	if s.SplitSize != unknown && s.Splits != unknown {
		t.tell("rawSplits", "The input's files make %s. Hive cuts none into pieces under %s.", humanize.Count(s.Splits, "raw split"), humanize.Bytes(s.SplitSize))
	}
}

// tellShare checks the count that Hive asked for a source group. Hive shares by the bytes on disk,
// and the log has only the grouper's estimate of them, so a difference need not be a disagreement.
func (t *teller) tellShare(s *amlog.Scan, c *amlog.Call) {
	if c.Asked == unknown || s.Slots == unknown || s.Waves == 0 || splitsOf(s) != s.Splits {
		return
	}
	const what = "the tasks that Hive asks for"
	if allEmpty(c) {
		t.tell("emptyFiles", "Hive tells the grouper that an empty file holds %s, and all of these are empty.", humanize.Bytes(estimate.EmptySize))
		t.check(what, int64(c.Asked), int64(estimate.Share(s.Slots, s.Waves, 0, 0)))
		return
	}
	if len(s.Calls) == 1 {
		// The size cancels out, but for a rounding that can take a whole product just below itself.
		desired := estimate.Share(s.Slots, s.Waves, 1, 1)
		if lower := estimate.Share(s.Slots, s.Waves, 1<<22-1, 1<<22); c.Asked == lower && lower < desired {
			t.tell("share", "Hive multiplies that by the input's size and divides it again, in floats, which leaves just under it: %s.", humanize.Number(lower))
			desired = lower
		}
		if c.Bytes == unknown && c.Asked != desired && c.Asked == estimate.Share(s.Slots, s.Waves, 0, 0) {
			t.tell("share", "Yet Hive asks for %s, as it does when all files are empty.", humanize.Count(c.Asked, "task"))
			return
		}
		t.check(what, int64(c.Asked), int64(desired))
		return
	}
	var total int64
	for _, other := range s.Calls {
		if other.Bytes == unknown || len(s.Calls) > mostShares {
			return
		}
		total = strictmath.Add(total, other.Bytes)
	}
	if share := estimate.Share(s.Slots, s.Waves, c.Bytes, total); share == c.Asked {
		t.check(what, int64(c.Asked), int64(share))
	} else {
		t.tell("share", "By its size here it would ask for %s, not %s. Hive shares by the bytes on disk, which the log lacks, "+
			"and those differ for columnar or empty files.", humanize.Count(share, "task"), humanize.Number(c.Asked))
	}
}

// mostShares keeps tellShare, which looks at all calls for each, from taking long.
const mostShares = 200

func (t *teller) tellCall(s *amlog.Scan, c *amlog.Call, sim *simulator) {
	q := requestOf(s, c)
	switch {
	case c.Ungrouped && c.Bytes == unknown:
		t.tellUngrouped(q, c)
	case c.Bytes == unknown:
		t.tell("missing", "The log lacks the line with the input's size and a group's limits, so the start of the grouping cannot be retold.")
	default:
		t.tellAim(q, s, c)
	}
	if !c.Ungrouped {
		t.tellRounds(c)
		t.tellOutcome(q, c, sim)
	}
	if c.Returned != unknown && c.Created != unknown && c.Returned != c.Created {
		t.check("the groups that Hive gets back", int64(c.Returned), int64(c.Created))
	}
}

// tellUngrouped has no size to go by, but with the aim fixed none is needed.
func (t *teller) tellUngrouped(q request, c *amlog.Call) {
	if c.SplitCount > 0 {
		t.tell("desired", "split-count sets the aim at %s.", humanize.Count(c.SplitCount, "group")).Setting = settings.GroupingSplitCount.Name
		t.check("the aim", int64(c.Aim), int64(c.SplitCount))
	} else if c.Asked != unknown && c.Whole {
		t.check("the aim", int64(c.Aim), int64(c.Asked))
	}
	q.set(settings.GroupingSplitCount, int64(c.Aim))
	q.bound(1, math.MaxInt64)
	q.Bytes = int64(q.Splits)
	if target, err := group.Aim(q.Totals, c.Aim, q.settings); err != nil || target.Packs {
		t.disagree("Biplane disagrees: with an aim of %s, the %s should have been grouped.", humanize.Number(c.Aim), humanize.Count(c.Splits, "split"))
	} else {
		t.adopt(target.Why[len(target.Why)-1])
		t.checkUngrouped(c, target)
	}
}

func (t *teller) checkUngrouped(c *amlog.Call, target group.Target) {
	groups, _ := target.Why.Lookup("groups")
	t.check("the groups", int64(c.Tasks()), groups)
}

func (t *teller) tellAim(q request, s *amlog.Scan, c *amlog.Call) {
	target, err := group.Aim(q.Totals, max(0, q.desired), q.settings)
	if err != nil {
		t.disagree("Biplane disagrees: its grouper refuses what the log starts from. %v", err)
		return
	}
	if q.desired == unknown {
		target.Why[0].Text = "The input is " + humanize.Count(c.Splits, "split") + ", " + humanize.Bytes(c.Bytes) + " in all. split-count sets the aim at " +
			humanize.Count(target.Desired, "group") + ", whatever Hive asked for, and the size bounds are not looked at."
	}
	if b := c.Bounds; b != nil && b.Max == unknown && b.Desired == b.Revised && b.Desired != q.desired {
		t.tell("misprint", "The log says \"Desired splits: %d too large\", but this Tez prints the count after it has corrected it. "+
			"The average in that line shows that the request was for %s.", b.Desired, humanize.Number(q.desired))
	}
	for _, step := range target.Why {
		if t.adopt(step); step.Rule == "size-bounds" && c.Bounds == nil && len(q.settings[settings.GroupingMinSize.Name]+q.settings[settings.GroupingMaxSize.Name]) == 0 {
			t.tell("unknown", "Those bounds are the defaults: the log prints them only when one applies.")
		}
	}
	for _, text := range q.inferred {
		t.tell("inferred", "%s", text)
	}
	if b := c.Bounds; b != nil {
		average, _ := target.Why.Lookup("averageLength")
		t.check("the average group", b.Average, average)
		if c.Aim != b.Revised {
			t.check("the corrected aim", int64(b.Revised), int64(target.Desired))
		}
	}
	// Without a request or a setting, the aim is where the engine starts, and so no check of it.
	if c.Aim != unknown && (c.Bounds != nil || c.SplitCount > 0 || max(c.Asked, s.Asked) != unknown && c.Whole) {
		t.check("the aim", int64(c.Aim), int64(target.Desired))
	}
	switch {
	case c.Ungrouped && target.Packs:
		t.disagree("Biplane disagrees: with an aim of %s, the %s should have been grouped.", humanize.Number(target.Desired), humanize.Count(c.Splits, "split"))
	case c.Ungrouped:
		t.checkUngrouped(c, target)
	case c.Packing != nil:
		t.check("the bytes in a group", c.Packing.Bytes, target.Node.Bytes)
		t.check("the splits in a group", int64(c.Packing.Splits), target.Node.Splits)
		if c.Rack != nil {
			t.check("the bytes in a rack's group", c.Rack.Limit.Bytes, target.Rack.Bytes)
		}
	}
}
