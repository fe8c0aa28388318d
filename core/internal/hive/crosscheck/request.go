package crosscheck

import (
	"cmp"
	"math"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A request is what the grouper must have been given, to have logged a call.
type request struct {
	group.Totals
	// desired is unknown if split-count hid it.
	desired  int
	settings dag.Settings
	// inferred are sentences on the settings that the log implies but does not print.
	inferred []string
}

func requestOf(s *amlog.Scan, c *amlog.Call) request {
	q := request{Totals: group.Totals{Splits: c.Splits, Bytes: c.Bytes, Localhost: c.Localhost}, desired: desiredOf(s, c), settings: dag.Settings{}}
	if p := c.Packing; p != nil {
		q.settings[settings.GroupingByLength.Name] = strconv.FormatBool(p.ByLength)
		q.settings[settings.GroupingByCount.Name] = strconv.FormatBool(p.ByCount)
		q.settings[settings.GroupingNodeLocalOnly.Name] = strconv.FormatBool(p.NodeLocalOnly)
	}
	switch b := c.Bounds; {
	case c.SplitCount > 0:
		q.set(settings.GroupingSplitCount, int64(c.SplitCount))
	case b != nil:
		q.bound(b.Min, b.Max)
	case c.Bytes != unknown && q.desired > 0:
		q.admit(c.Bytes/int64(q.desired), c.Whole)
	}
	if c.Rack != nil && c.Packing != nil {
		q.inferReduction(c.Packing.Bytes, c.Rack.Limit.Bytes)
	}
	return q
}

func (q *request) set(key settings.Key, value int64) {
	q.settings[key.Name] = strconv.FormatInt(value, 10)
}

// desiredOf returns the count that the grouper was asked for.
func desiredOf(s *amlog.Scan, c *amlog.Call) int {
	b := c.Bounds
	switch {
	case c.Asked != unknown:
		return c.Asked
	case s.Asked != unknown:
		return s.Asked
	case c.SplitCount > 0:
		return unknown
	case b == nil:
		return c.Aim
	case b.Max != unknown || c.Localhost || b.Desired != b.Revised || b.Desired > 0 && c.Bytes/int64(b.Desired) == b.Average:
		return b.Desired
	default:
		// Tez 0.8.4 to 0.10.4 correct the count before they print it, but the average is still the old one.
		return int(min(c.Bytes/max(1, b.Average), math.MaxInt32-1) + max(0, 1-b.Average))
	}
}

func defaultBounds() (least, most int64) {
	r := settings.NewReader(nil)
	return r.Int64(settings.GroupingMinSize), r.Int64(settings.GroupingMaxSize)
}

// bound sets the size bounds. One that the log leaves out keeps its default, if the other allows that.
func (q *request) bound(least, most int64) {
	usualLeast, usualMost := defaultBounds()
	if least == unknown {
		least = min(usualLeast, most)
	}
	if most == unknown {
		most = max(usualMost, least)
	}
	q.set(settings.GroupingMinSize, least)
	q.set(settings.GroupingMaxSize, most)
}

// admit widens the default bounds to hold an average of which the log does not complain.
func (q *request) admit(average int64, whole bool) {
	least, most := defaultBounds()
	key, side := settings.GroupingMaxSize, "at least"
	switch {
	case average < least && !q.Localhost:
		key, side = settings.GroupingMinSize, "at most"
	case average <= most:
		return
	}
	q.set(key, max(1, average))
	text := "The default " + key.Name + " would have changed the aim, and the log shows no such change. So the job must have set it to " +
		side + " " + humanize.Bytes(average)
	if !whole {
		text += ", unless that line is cut off"
	}
	q.inferred = append(q.inferred, text+".")
}

// inferReduction finds a round rack-split-reduction that explains the rack limit, if the default does not.
func (q *request) inferReduction(node, rack int64) {
	gives := func(factor string) bool {
		target, err := group.Aim(group.Totals{Splits: 2, Bytes: node}, 1,
			dag.Settings{settings.GroupingSplitCount.Name: "1", settings.GroupingRackReduction.Name: factor})
		return err == nil && target.Rack.Bytes == rack
	}
	key := settings.GroupingRackReduction
	if gives(key.Default) {
		return
	}
	// At 0 the limit stays as it is, and at 1 it is rounded to a float.
	for _, factor := range []string{strconv.FormatFloat(math.Round(float64(rack)/float64(node)*100)/100, 'f', -1, 64), "0"} {
		if gives(factor) {
			q.settings[key.Name] = factor
			q.inferred = append(q.inferred, "The limit for racks fits a "+key.Name+" of "+factor+", not the default of "+key.Default+".")
			return
		}
	}
}

// allEmpty reports whether the size of every split is the one that Hive gives an empty file.
func allEmpty(c *amlog.Call) bool {
	return c.Splits > 0 && c.Bytes == int64(c.Splits)*estimate.EmptySize
}

// capacity returns the slots and waves of a scan. If the log lacks them, guessed is set, and they
// are such that Hive would ask for the same count. Slots are unknown if that count is.
func capacity(s *amlog.Scan) (slots int, waves float32, guessed bool) {
	waves = cmp.Or(s.Waves, defaultWaves())
	if s.Slots != unknown {
		return s.Slots, waves, false
	}
	desired := 0
	for _, c := range s.Calls {
		n := desiredOf(s, c)
		if n < 0 {
			return unknown, waves, true
		}
		desired += n
	}
	if len(s.Calls) == 0 {
		desired = s.Asked
	}
	if desired < 1 {
		return unknown, waves, true
	}
	slots = int(min(math.Ceil(float64(desired)/float64(waves)-1e-3), math.MaxInt32))
	if n, _ := estimate.Desired(slots, waves); n == desired || len(s.Calls) > 1 {
		return slots, waves, true
	}
	// No whole number of slots gives the count, so the waves take the middle of the range that does.
	slots = max(1, slots)
	return slots, float32((float64(desired) + 0.5) / float64(slots)), true
}

func defaultWaves() float32 { return settings.NewReader(nil).Float(settings.GroupingWaves) }

func sayFloat(f float32) string { return strconv.FormatFloat(float64(f), 'g', -1, 32) }
