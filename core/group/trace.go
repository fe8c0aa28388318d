package group

import (
	"math"

	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A Turn is the attempt of one host or rack to make a group.
type Turn struct {
	// Round counts from 1, like the "iteration" of the log.
	Round int
	// Location is a host, or a rack if RackLocal is true. It is "EmptyLocation" for the splits without hosts.
	Location               string
	RackLocal, SmallGroups bool
	// Limit is math.MaxInt64 in a field that by-length or by-count turns off.
	Limit Limit
	// Queue has the indexes of the location's ungrouped splits, ascending, and may also have grouped
	// ones. It is valid only until the observer returns.
	Queue []int32
	// Splits and Length measure the first ungrouped splits of Queue, as many as fit.
	Splits int
	Length int64
	// Next is the index of the split that did not fit, or -1.
	Next int
	// Reason is why those splits became a group: "length-limit" or "count-limit" if Next did not fit,
	// "last-splits" if the location had no more, and "small-group" if they also filled under half a group.
	// Or it is why they did not: "too-small" or "no-splits".
	Reason string
}

// Trace is [Splits], and calls observe for each turn. There are none if each split is a group of its own.
// A location that makes no group cannot make one until RackLocal or SmallGroups changes, so the turns
// that Tez gives it until then are left out.
func Trace(splits []Split, desired int, racks, values map[string]string, observe func(Turn)) (*Result, error) {
	g := &grouper{splits: splits, desired: int64(desired), racks: racks, settings: settings.NewReader(values), observe: observe}
	return g.run()
}

// reportTurn is called before q changes. Rest is the part of q that the candidate group left.
func (p *packer) reportTurn(q *queue, splits int, length int64, rest []int32, made bool) {
	turn := Turn{
		Round: p.round, Location: q.name, RackLocal: p.byRack, SmallGroups: p.smallGroups,
		Limit: Limit{math.MaxInt64, math.MaxInt64}, Queue: q.splits, Splits: splits, Length: length, Next: -1,
	}
	if p.limits.byLength {
		turn.Limit.Bytes = p.limits.length
	}
	if p.limits.byCount {
		turn.Limit.Splits = p.limits.count
	}
	if len(rest) > 0 {
		turn.Next = int(rest[0])
	}
	switch {
	case splits == 0:
		turn.Reason = "no-splits"
	case !made:
		turn.Reason = "too-small"
	case turn.Next >= 0 && int64(splits) >= turn.Limit.Splits:
		turn.Reason = "count-limit"
	case turn.Next >= 0:
		turn.Reason = "length-limit"
	case p.limits.small(length, splits):
		turn.Reason = "small-group"
	default:
		turn.Reason = "last-splits"
	}
	p.observe(turn)
}
