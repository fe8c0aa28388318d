package amlog

import (
	"bytes"
	"strconv"
)

// pause is the longest time, in seconds, that is taken to pass between two source groups of one scan.
const pause = 3

// A thread is the work in progress on one thread. Vertices interleave, but a thread's lines do not.
type thread struct {
	vertex []byte
	named  bool // whether the prefixes name the thread at all
	// scan is open, and led says that a line of the split generator began it or is in it.
	scan *Scan
	led  bool
	// scanned is the DAG of the thread's last scan.
	scanned *DAG
	// estimates are for the calls to come. Hive prints them all before the first.
	estimates []int
	// call is open, and has come as far as the message of this kind.
	call  *Call
	stage kind

	// sample and taskSize are for the decision that the next line will name.
	sample   *Sample
	taskSize int64
}

func (r *Reader) thread() *thread {
	name := r.prefix.thread()
	t := r.threads[string(name)]
	if t == nil {
		if r.threads == nil {
			r.threads = map[string]*thread{}
		}
		t = &thread{vertex: bytes.Clone(r.prefix.vertex()), named: name != nil}
		r.threads[string(name)], r.inOrder, r.facts = t, append(r.inOrder, t), r.facts+1
	}
	return t
}

func (r *Reader) takeGrouping(k kind) {
	if k == startingInitializer {
		r.identified(r.texts[1], r.texts[2])
	}
	t := r.thread()
	switch k {
	case startingInitializer:
		t.vertex = bytes.Clone(r.texts[2])
		r.lead(t, true).Input = r.text(0)
	case askingFor:
		s := r.lead(t, t.busy() || t.scan != nil && t.scan.Asked != Unknown)
		s.Input, s.Asked, s.Headroom, s.TaskMemory, s.Waves = r.text(0), max(0, r.count(0)), r.numbers[1], r.numbers[2], waves(r.texts[1])
	case preferredSize:
		r.lead(t, t.busy() || t.scan != nil && t.scan.Splits != Unknown).SplitSize = r.numbers[0]
	case inputSplits:
		s := r.lead(t, t.busy() || t.scan != nil && t.scan.Splits != Unknown)
		s.Splits, s.Slots, s.Waves = max(0, r.count(0)), max(0, r.count(1)), waves(r.texts[0])
	case estimatedTasks:
		r.endCall(t)
		r.lead(t, !t.led || r.count(1) == 1 && t.busy() && t.vertex != nil)
		t.estimates, r.facts = append(t.estimates, max(0, r.count(0))), r.facts+1
	case splitGroups:
		r.endCall(t)
		r.lead(t, false).Groups = max(0, r.count(0))
		t.scan, t.led = nil, false
	default:
		r.takeCall(t, k)
	}
}

func waves(text []byte) float32 {
	f, err := strconv.ParseFloat(string(bytes.TrimRight(text, ".,")), 32)
	if err != nil || !(f > 0 && f < 1<<31) {
		return 0
	}
	return float32(f)
}

// busy reports whether the grouper has been called in the thread's scan.
func (t *thread) busy() bool { return t.call != nil || t.scan != nil && len(t.scan.Calls) > 0 }

// lead returns the scan that a line of the split generator belongs to.
func (r *Reader) lead(t *thread, fresh bool) *Scan {
	if fresh || t.scan == nil {
		r.endCall(t)
		r.beginScan(t, r.line)
	}
	t.led, t.scan.Presumed = true, false
	return t.scan
}

// beginScan also begins a DAG if the thread has scanned before, since it serves a single input.
func (r *Reader) beginScan(t *thread, line int) {
	if t.scanned == r.dag && t.vertex != nil {
		for _, other := range r.inOrder {
			if other != t && other.call != nil && other.call.Line < line {
				r.endCall(other)
			}
		}
		r.add()
		r.dag.Line = line
	}
	t.scan = &Scan{
		Line: line, Headroom: Unknown, TaskMemory: Unknown, SplitSize: Unknown, Splits: Unknown, Slots: Unknown, Asked: Unknown, Groups: Unknown,
	}
	if r.headroom > 0 {
		t.scan.Headroom = r.headroom
	}
	t.led, t.estimates, t.scanned = false, nil, r.dag
	v := r.vertex(t.vertex)
	v.Scans, v.Line, r.facts = append(v.Scans, t.scan), min(v.Line, line), r.facts+1
}

// takeCall reads a line of the grouper's. They come in a fixed order, so one that is out of it
// belongs to the next call.
func (r *Reader) takeCall(t *thread, k kind) {
	if k == returned && t.call == nil && t.busy() {
		if last := t.scan.Calls[len(t.scan.Calls)-1]; last.Returned == Unknown {
			last.Returned = max(0, r.count(1))
			return
		}
	}
	if t.call == nil || t.past(k) {
		r.endCall(t)
		t.call = &Call{
			Line: r.line, Whole: k == groupingSplits, Asked: Unknown, Splits: Unknown, Aim: Unknown, Bytes: Unknown,
			Created: Unknown, Processed: Unknown, Returned: Unknown,
		}
		t.call.at.first, r.facts = r.prefix.time(), r.facts+1
	}
	t.stage, t.call.at.last = stageOf(k), r.prefix.time()
	r.fillCall(t.call, k)
	if t.stage >= created {
		r.endCall(t)
	}
}

// fillCall copies the figures of a line into its call.
func (r *Reader) fillCall(c *Call, k kind) {
	n := r.numbers
	size := func(i int) { c.Bytes, c.Splits = max(0, n[i]), max(0, r.count(i+1)) }
	switch k {
	case splitCount:
		c.SplitCount = r.count(0)
	case onLocalhost:
		c.Localhost = true
	case tooSmall:
		c.Bounds = &Bounds{Desired: r.count(0), Average: n[1], Min: Unknown, Max: n[2], Revised: r.count(3)}
		size(4)
	case tooLarge:
		c.Bounds = &Bounds{Desired: r.count(0), Average: n[1], Min: n[2], Max: Unknown, Revised: r.count(3)}
		size(4)
	case tooLargeFinal:
		c.Bounds, c.Localhost = &Bounds{Desired: r.count(0), Average: n[1], Min: n[2], Max: Unknown, Revised: r.count(4)}, r.flag(0)
		size(5)
	case outOfBounds:
		c.Bounds = &Bounds{Average: n[0], Min: n[1], Max: n[2], Desired: r.count(3), Revised: r.count(4)}
		size(5)
	case ungrouped:
		c.Ungrouped, c.Splits, c.Aim = true, max(0, r.count(0)), r.count(1)
		c.Created, c.Processed = c.Splits, c.Splits
	case packing:
		c.Aim, c.Packing = r.count(0), &Packing{
			Limit: Limit{n[1], r.count(4)}, Locations: r.count(2),
			ByLength: r.flag(0), ByCount: r.flag(1), NodeLocalOnly: bytes.Contains(r.rest, []byte("true")),
		}
		size(5)
	case rackLocal:
		c.Rack = &Turn{Round: r.count(0), Splits: r.count(1), Groups: r.count(3), Limit: Limit{n[4], r.count(5)}}
	case smallGroups:
		c.Small = &Turn{Round: r.count(0), Splits: r.count(1), Groups: r.count(3)}
	case smallGroupsEarly:
		if c.Small == nil {
			c.Small = &Turn{Round: r.count(0), Splits: Unknown, Groups: r.count(1)}
		}
	case created:
		c.Aim, c.Created, c.Processed = r.count(0), max(0, r.count(1)), max(0, r.count(2))
	case returned:
		if c.Returned = max(0, r.count(1)); c.Splits == Unknown {
			c.Splits = max(0, r.count(0))
		}
	default: // the first line has no fields
	}
	if c.Splits == Unknown {
		c.Splits = c.Processed
	}
}

// past reports whether the open call has gone beyond a message. The changes of rules come in any
// order, since with many hosts small groups are allowed before racks are.
func (t *thread) past(k kind) bool {
	stage := stageOf(k)
	return stage < t.stage || stage == t.stage && stage != rackLocal
}

// stageOf gives the same answer for messages that take each other's place in a call.
func stageOf(k kind) kind {
	switch k {
	case tooSmall, tooLarge, tooLargeFinal:
		return outOfBounds
	case onLocalhost:
		return splitCount
	case ungrouped:
		return created
	case smallGroups, smallGroupsEarly:
		return rackLocal
	default:
		return k
	}
}

// endCall puts the open call into its scan. Only now is it known how large its input was.
func (r *Reader) endCall(t *thread) {
	c := t.call
	if c == nil {
		return
	}
	t.call = nil
	switch {
	case t.scan == nil:
		r.beginScan(t, c.Line)
	case t.led:
	case t.continues(c):
		t.scan.Presumed = true
	default:
		r.beginScan(t, c.Line)
	}
	if len(t.estimates) > 0 {
		c.Asked, t.estimates = t.estimates[0], t.estimates[1:]
	}
	t.scan.Calls = append(t.scan.Calls, c)
}

// continues guesses whether a call is the next source group of the open scan, and not another
// query's. That is needed where grep has kept only the grouper's lines.
func (t *thread) continues(c *Call) bool {
	last := t.scan.Calls[len(t.scan.Calls)-1]
	if !t.named || c.Bytes == last.Bytes && c.Splits == last.Splits {
		return false
	}
	wait := c.at.first - last.at.last
	return c.at.first == Unknown || last.at.last == Unknown || 0 <= wait && wait <= pause
}
