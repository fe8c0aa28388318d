package amlog

import (
	"bytes"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
)

// maxPause is the longest time, in seconds, between two source groups of one grouping.
const maxPause = 3

// A thread is the state of one thread of the application master. The lines of different vertices
// interleave, but those of one thread are in order.
type thread struct {
	vertex []byte
	named  bool // whether the prefixes name the thread at all
	// grouping is the open grouping. fromGenerator is set if it has a line of the split generator.
	grouping      *facts.Grouping
	fromGenerator bool
	// groupedIn is the DAG of the thread's last grouping.
	groupedIn *run
	// estimates are for the next calls. Hive logs them all before the first call.
	estimates []int
	// call is the open call, and stage the kind of its last message.
	call  *facts.GrouperCall
	stage kind
	// These are times of day, in seconds: of the open call's first and last line, and of the last
	// line of the call before it.
	callStart, callEnd, previousEnd int

	// sample and taskSize belong to the decision on the next line.
	sample   *facts.Sample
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
		r.threads[string(name)] = t
		r.inOrder = append(r.inOrder, t)
		r.kept++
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
		r.groupingFor(t, true).Input = r.text(0)
	case askingFor:
		g := r.groupingFor(t, t.busy() || t.grouping != nil && t.grouping.Requested != unknown)
		g.Input, g.Requested, g.Headroom, g.TaskMemory, g.Waves = r.text(0), max(0, r.count(0)), r.numbers[1], r.numbers[2], waves(r.texts[1])
	case preferredSize:
		r.groupingFor(t, t.busy() || t.grouping != nil && t.grouping.Splits != unknown).SplitSize = r.numbers[0]
	case inputSplits:
		g := r.groupingFor(t, t.busy() || t.grouping != nil && t.grouping.Splits != unknown)
		g.Splits, g.Slots, g.Waves = max(0, r.count(0)), max(0, r.count(1)), waves(r.texts[0])
	case estimatedTasks:
		r.endCall(t)
		r.groupingFor(t, !t.fromGenerator || r.count(1) == 1 && t.busy() && t.vertex != nil)
		t.estimates = append(t.estimates, max(0, r.count(0)))
		r.kept++
	case splitGroups:
		r.endCall(t)
		r.groupingFor(t, false).Groups = max(0, r.count(0))
		t.grouping, t.fromGenerator = nil, false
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

// busy reports whether the thread's open grouping has called the grouper.
func (t *thread) busy() bool { return t.call != nil || t.grouping != nil && len(t.grouping.Calls) > 0 }

// groupingFor returns the grouping that a line of the split generator belongs to.
func (r *Reader) groupingFor(t *thread, fresh bool) *facts.Grouping {
	if fresh || t.grouping == nil {
		r.endCall(t)
		r.beginGrouping(t, r.line)
	}
	t.fromGenerator, t.grouping.Inferred = true, false
	return t.grouping
}

// beginGrouping starts a grouping. A thread serves a single input, so its second grouping starts a new DAG.
func (r *Reader) beginGrouping(t *thread, line int) {
	if t.groupedIn == r.dag && t.vertex != nil {
		for _, other := range r.inOrder {
			if other != t && other.call != nil && other.call.Line < line {
				r.endCall(other)
			}
		}
		r.add()
		r.dag.Line = line
	}
	t.grouping = &facts.Grouping{
		Source: facts.At(line), Headroom: unknown, TaskMemory: unknown, SplitSize: unknown, Splits: unknown, Slots: unknown, Requested: unknown, Groups: unknown,
	}
	if r.headroom > 0 {
		t.grouping.Headroom = r.headroom
	}
	t.fromGenerator, t.estimates, t.groupedIn = false, nil, r.dag
	v := r.vertex(t.vertex)
	v.Groupings = append(v.Groupings, t.grouping)
	v.Line = min(v.Line, line)
	r.kept++
}

// takeCall reads a message of the grouper. These come in a fixed order, so one that is out of order
// starts the next call.
func (r *Reader) takeCall(t *thread, k kind) {
	if k == returned && t.call == nil && t.busy() {
		if last := t.grouping.Calls[len(t.grouping.Calls)-1]; last.Returned == unknown {
			last.Returned = max(0, r.count(1))
			return
		}
	}
	if t.call == nil || t.past(k) {
		r.endCall(t)
		t.call = &facts.GrouperCall{
			Line: r.line, HasStart: k == groupingSplits, Requested: unknown, Splits: unknown, Desired: unknown, Bytes: unknown,
			Created: unknown, Processed: unknown, Returned: unknown,
		}
		t.callStart = r.prefix.time()
		r.kept++
	}
	t.stage, t.callEnd = stageOf(k), r.prefix.time()
	r.fillCall(t.call, k)
	if t.stage >= created {
		r.endCall(t)
	}
}

// fillCall copies the figures of a line into its call.
func (r *Reader) fillCall(c *facts.GrouperCall, k kind) {
	n := r.numbers
	size := func(i int) { c.Bytes, c.Splits = max(0, n[i]), max(0, r.count(i+1)) }
	switch k {
	case splitCount:
		c.SplitCount = r.count(0)
	case onLocalhost:
		c.Localhost = true
	case tooSmall:
		c.Bounds = &facts.Bounds{Desired: r.count(0), Average: n[1], Min: unknown, Max: n[2], Revised: r.count(3)}
		size(4)
	case tooLarge:
		c.Bounds = &facts.Bounds{Desired: r.count(0), Average: n[1], Min: n[2], Max: unknown, Revised: r.count(3)}
		size(4)
	case tooLargeFinal:
		c.Bounds, c.Localhost = &facts.Bounds{Desired: r.count(0), Average: n[1], Min: n[2], Max: unknown, Revised: r.count(4)}, r.flag(0)
		size(5)
	case outOfBounds:
		c.Bounds = &facts.Bounds{Average: n[0], Min: n[1], Max: n[2], Desired: r.count(3), Revised: r.count(4)}
		size(5)
	case ungrouped:
		c.Ungrouped, c.Splits, c.Desired = true, max(0, r.count(0)), r.count(1)
		c.Created, c.Processed = c.Splits, c.Splits
	case packing:
		c.Desired, c.Packing = r.count(0), &facts.Packing{
			Limit: facts.Limit{Bytes: n[1], Splits: r.count(4)}, Locations: r.count(2),
			ByLength: r.flag(0), ByCount: r.flag(1), NodeLocalOnly: bytes.Contains(r.rest, []byte("true")),
		}
		size(5)
	case rackLocal:
		c.Rack = &facts.Fallback{Round: r.count(0), Splits: r.count(1), Groups: r.count(3), Limit: facts.Limit{Bytes: n[4], Splits: r.count(5)}}
	case smallGroups:
		c.Small = &facts.Fallback{Round: r.count(0), Splits: r.count(1), Groups: r.count(3)}
	case smallGroupsEarly:
		if c.Small == nil {
			c.Small = &facts.Fallback{Round: r.count(0), Splits: unknown, Groups: r.count(1)}
		}
	case created:
		c.Desired, c.Created, c.Processed = r.count(0), max(0, r.count(1)), max(0, r.count(2))
	case returned:
		c.Returned = max(0, r.count(1))
		if c.Splits == unknown {
			c.Splits = max(0, r.count(0))
		}
	default: // the first line has no fields
	}
	if c.Splits == unknown {
		c.Splits = c.Processed
	}
}

// past reports whether the open call is already beyond a kind of message. The fallbacks come in
// either order, since with many hosts small groups are allowed before rack-local ones.
func (t *thread) past(k kind) bool {
	stage := stageOf(k)
	return stage < t.stage || stage == t.stage && stage != rackLocal
}

// stageOf maps the messages that are alternatives within a call to one kind.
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

// endCall adds the open call to a grouping. The choice needs the call's input size, so it comes last.
func (r *Reader) endCall(t *thread) {
	c := t.call
	if c == nil {
		return
	}
	t.call = nil
	switch {
	case t.grouping == nil:
		r.beginGrouping(t, c.Line)
	case t.fromGenerator:
	case t.continues(c):
		t.grouping.Inferred = true
	default:
		r.beginGrouping(t, c.Line)
	}
	if len(t.estimates) > 0 {
		c.Requested, t.estimates = t.estimates[0], t.estimates[1:]
	}
	t.grouping.Calls = append(t.grouping.Calls, c)
	t.previousEnd = t.callEnd
}

// continues guesses whether a call is the next source group of the open grouping, and not another
// query's. That is needed where grep has kept only the grouper's lines.
func (t *thread) continues(c *facts.GrouperCall) bool {
	last := t.grouping.Calls[len(t.grouping.Calls)-1]
	if !t.named || c.Bytes == last.Bytes && c.Splits == last.Splits {
		return false
	}
	wait := t.callStart - t.previousEnd
	return t.callStart == unknown || t.previousEnd == unknown || 0 <= wait && wait <= maxPause
}
