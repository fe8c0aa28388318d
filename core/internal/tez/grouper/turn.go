package grouper

// A Turn is the attempt of one host or rack to make a group.
type Turn struct {
	// Round counts from 1, like the "iteration" of the log.
	Round int
	// Location is a host, or a rack if RackLocal is true. It is EmptyLocation for the splits without hosts.
	Location               string
	RackLocal, SmallGroups bool
	// Limit.Bytes applies only if ByLength is true, and Limit.Splits only if ByCount is.
	Limit             Limit
	ByLength, ByCount bool
	// Queue has the indexes of the location's ungrouped splits, ascending, and may also have grouped
	// ones. It is valid only until the observer returns.
	Queue []int32
	// Splits and Length measure the first ungrouped splits of Queue, as many as fit.
	Splits int
	Length int64
	// Next is the index of the split that did not fit, or -1.
	Next   int
	Reason Reason
}

// A Reason is why the splits of a turn became a group, or why they did not.
type Reason string

// The reasons. The last two make no group.
const (
	LengthLimit Reason = "length-limit" // the next split would exceed Limit.Bytes
	CountLimit  Reason = "count-limit"  // the next split would exceed Limit.Splits
	LastSplits  Reason = "last-splits"  // the location has no more, and they fill at least half a group
	SmallGroup  Reason = "small-group"  // they fill under half a group, which is allowed
	TooSmall    Reason = "too-small"    // they fill under half a group, which is not allowed yet
	NoSplits    Reason = "no-splits"    // all the location's splits are grouped
)

// reportTurn is called before q changes. Rest is the part of q that the candidate group left.
func (p *packer) reportTurn(q *queue, splits int, length int64, rest []int32, made bool) {
	turn := Turn{
		Round: p.round, Location: q.name, RackLocal: p.byRack, SmallGroups: p.smallGroups,
		Limit: Limit{p.limits.length, p.limits.count}, ByLength: p.limits.byLength, ByCount: p.limits.byCount,
		Queue: q.splits, Splits: splits, Length: length, Next: -1,
	}
	if len(rest) > 0 {
		turn.Next = int(rest[0])
	}
	switch {
	case splits == 0:
		turn.Reason = NoSplits
	case !made:
		turn.Reason = TooSmall
	case turn.Next >= 0 && turn.ByCount && int64(splits) >= turn.Limit.Splits:
		turn.Reason = CountLimit
	case turn.Next >= 0:
		turn.Reason = LengthLimit
	case p.limits.small(length, splits):
		turn.Reason = SmallGroup
	default:
		turn.Reason = LastSplits
	}
	p.observe(turn)
}
