package estimate

import (
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/tez/grouper"
	"github.com/biplane-dag/biplane/core/why"
)

// A recording is one call of the grouper, repeated with an observer. A plan does not keep one until a
// trace is asked for. It indexes splits and groups from the call's first, and never changes once made.
type recording struct {
	mappers *Mappers
	call    int
	source  sourceGroup
	splits  []rawSplit
	groups  []Group
	why     why.Steps
	desired int

	// steps begin with atStart and end with atResult, unless the only one is ungrouped.
	steps     []recordedStep
	phases    []GroupingPhase
	locations []location
	// hosts and racks count the locations that have a name.
	hosts, racks int
	// groupOf is indexed by split, and stepOf by group.
	groupOf, stepOf []int32

	// byFile lists the splits in file order. A split's position in it is its ID, which idOf gives.
	byFile, idOf []int32
	files        int
	// size is the sum of the sizes that the grouper was told.
	size, unitBase int64
}

// A recordedStep is a compact GroupingStep. Its next is a split's index in the call, not its ID.
type recordedStep struct {
	reason                 StepReason
	size                   int64
	round, phase, location int32
	rawSplits, next        int32
	groupsMade, splitsLeft int32
}

type location struct {
	locationKey
	// queue is its splits at the start of its first phase, and step is where that phase starts.
	queue []int32
	step  int
}

type locationKey struct {
	name string
	rack bool
}

// recording returns the recording of a call, and keeps it for the next window.
func (m *Mappers) recording(call int) (*recording, error) {
	if last := m.recorded.Load(); last != nil && last.call == call {
		return last, nil
	}
	source := m.sources[call]
	r := &recording{mappers: m, call: call, source: source, splits: m.table.splits[source.first:source.end], phases: []GroupingPhase{}}
	r.steps = []recordedStep{{reason: atStart, location: -1, next: -1, splitsLeft: int32(len(r.splits))}}
	hosts, indexes := newHostCache(m.table), map[locationKey]int32{}
	result, err := grouper.Run(m.grouperInput(source, hosts), source.desired, hosts.racks, m.scan.Settings, func(turn grouper.Turn) {
		r.addTurn(turn, indexes)
	})
	if err != nil {
		return nil, err
	}
	r.finish(result)
	r.sortByFile()
	m.recorded.Store(r)
	return r, nil
}

// following returns a step that leaves the grouping as the latest step did.
func (r *recording) following(reason StepReason, round int) recordedStep {
	last := r.steps[len(r.steps)-1]
	return recordedStep{
		reason: reason, round: int32(round), phase: int32(max(0, len(r.phases)-1)), location: -1, next: -1,
		groupsMade: last.groupsMade, splitsLeft: last.splitsLeft,
	}
}

func (r *recording) addTurn(turn grouper.Turn, indexes map[locationKey]int32) {
	phase := r.enterPhase(turn)
	key := locationKey{turn.Location, turn.RackLocal}
	if _, seen := indexes[key]; !seen {
		indexes[key] = int32(len(r.locations))
		r.addLocation(location{locationKey: key, queue: slices.Clone(turn.Queue), step: phase.Step})
	}
	s := r.following(StepReason(turn.Reason), turn.Round)
	s.location, s.rawSplits, s.size, s.next = indexes[key], int32(turn.Splits), turn.Length, int32(turn.Next)
	if s.madeGroup() {
		s.groupsMade++
		s.splitsLeft -= s.rawSplits
		phase.Groups++
		r.stepOf = append(r.stepOf, int32(len(r.steps)))
	}
	r.steps = append(r.steps, s)
}

func (s recordedStep) madeGroup() bool {
	return s.location >= 0 && s.reason != tooSmall && s.reason != noSplits
}

func (r *recording) addLocation(l location) {
	switch {
	case l.name == grouper.EmptyLocation:
		l.name = ""
	case l.rack:
		l.name = cmp.Or(l.name, "/")
		r.racks++
	default:
		r.hosts++
	}
	r.locations = append(r.locations, l)
}

// enterPhase returns the phase of a turn. Every phase but the first begins with a step of its own.
func (r *recording) enterPhase(turn grouper.Turn) *GroupingPhase {
	kind := nodeLocal
	if turn.SmallGroups {
		kind = smallGroups
	} else if turn.RackLocal {
		kind = rackLocal
	}
	last := len(r.phases) - 1
	if last >= 0 && r.phases[last].Kind == kind {
		return &r.phases[last]
	}
	r.phases = append(r.phases, GroupingPhase{Kind: kind})
	phase := &r.phases[last+1]
	if turn.ByLength {
		phase.MaxBytes = new(turn.Limit.Bytes)
	}
	if turn.ByCount {
		phase.MaxSplits = new(turn.Limit.Splits)
	}
	if last >= 0 {
		phase.Step = len(r.steps)
		r.steps = append(r.steps, r.following(newPhase, turn.Round))
	}
	return phase
}

func (r *recording) finish(result *grouper.Result) {
	m := r.mappers
	r.groups = m.Groups[r.source.firstGroup:][:len(result.Groups)]
	r.desired = grouperDecision(result.Why).Desired
	r.why = slices.Clone(m.Why[:m.sharedSteps])
	if m.Calls > 1 {
		r.why = append(r.why, m.shareStep(r.source))
	}
	r.why = append(r.why, result.Why...)
	r.groupOf = make([]int32, len(r.splits))
	for i, g := range result.Groups {
		r.size += g.Length
		for _, split := range g.Splits {
			r.groupOf[split] = int32(i)
		}
	}
	if len(r.phases) == 0 {
		r.steps[0] = recordedStep{reason: ungrouped, location: -1, next: -1, groupsMade: int32(len(r.groups))}
		r.stepOf = make([]int32, len(r.groups))
		return
	}
	rounds := int(r.steps[len(r.steps)-1].round)
	r.steps = append(r.steps, r.following(atResult, rounds+1))
}

func (r *recording) sortByFile() {
	r.byFile, r.idOf = make([]int32, len(r.splits)), make([]int32, len(r.splits))
	for i := range r.byFile {
		r.byFile[i] = int32(i)
	}
	slices.SortFunc(r.byFile, func(a, b int32) int {
		x, y := &r.splits[a], &r.splits[b]
		if x.file != y.file {
			return x.file - y.file
		}
		return cmp.Compare(x.offset, y.offset)
	})
	// Sizes that were written as 70MB read badly as 66.8 MiB.
	r.unitBase = 1000
	lastFile := -1
	for id, i := range r.byFile {
		r.idOf[i] = int32(id)
		if r.splits[i].file != lastFile {
			lastFile = r.splits[i].file
			r.files++
		}
		if r.splits[i].length%1000 != 0 {
			r.unitBase = 1024
		}
	}
}
