package am

import (
	"slices"
	"sort"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	maxStepsPerSide = 1000 // for EventStepWindow.Before and After
	maxChanges      = 4000
)

// EventSteps expands a window of the run into single events. The first call with a filter indexes
// the journal. After that, a window costs its own steps and one look at the tasks that they connect to.
func (r *Run) EventSteps(w EventStepWindow) (*EventSteps, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	filter, err := r.checkFilter(w.EventStepFilter)
	if err != nil {
		return nil, err
	}
	x := r.indexFor(filter)
	result := &EventSteps{Total: x.total(), Index: x.pick(w), Steps: []EventStep{}, LastDecision: -1}
	if len(x.decisions) > 0 {
		result.LastDecision = x.decisions[len(x.decisions)-1]
	}
	if result.Index >= 0 {
		result.Steps = x.steps(max(0, result.Index-int64(w.Before)), min(result.Total, result.Index+int64(w.After)+1))
		result.Changes = x.changes(w.ChangesOf, result.Steps[0].Time, result.Steps[len(result.Steps)-1].Time)
	}
	return result, nil
}

func (w EventStepWindow) check() error {
	switch {
	case w.Index < 0 || w.Before < 0 || w.After < 0 || w.ChangesOf < 0 || w.Time != nil && *w.Time < 0 || w.Position != nil && *w.Position < 0:
		return diag.Refuse(diag.CodeBadRequest, "No number in a window of steps can be negative.")
	case max(w.Before, w.After) > maxStepsPerSide:
		return diag.Refuse(diag.CodeLimit, "One answer lists at most %s on each side. Ask for a smaller window.", humanize.Count(maxStepsPerSide, "step"))
	case w.NextKind != "":
		return w.NextKind.check()
	}
	return nil
}

// pick returns the index of the step that w picks, or -1.
func (x *stepIndex) pick(w EventStepWindow) int64 {
	index := w.Index
	switch {
	case w.Time != nil:
		index = x.stepAt(*w.Time)
	case w.Position != nil:
		index = x.start(min(*w.Position, len(x.ends)))
	}
	switch {
	case w.NextDecision:
		return x.nextDecision(index)
	case w.NextKind != "":
		return x.nextOfKind(index, w.NextKind)
	}
	return min(index, x.total()-1)
}

func (x *stepIndex) stepAt(time int64) int64 {
	journal := x.run.journal
	index := x.start(sort.Search(len(journal), func(p int) bool { return journal[p].time >= time }))
	if index < x.total() && journal[x.positionOf(index)].time == time {
		return index
	}
	return max(0, index-1)
}

func (x *stepIndex) nextDecision(from int64) int64 {
	next, _ := slices.BinarySearch(x.decisions, from)
	if next == len(x.decisions) {
		return -1
	}
	return x.decisions[next]
}

func (x *stepIndex) nextOfKind(from int64, kind EventStepKind) int64 {
	for position := x.positionOf(from); position < len(x.ends); position++ {
		index := x.start(position)
		if subject, ok := x.ownStep(position); ok {
			if subject.kind == kind && index >= from {
				return index
			}
			index++
		}
		if index < x.ends[position] && x.run.journal[position].deliveryKind() == kind {
			return max(index, from)
		}
	}
	return -1
}

// steps returns the steps from first up to but not including end.
func (x *stepIndex) steps(first, end int64) []EventStep {
	steps := make([]EventStep, 0, end-first)
	for next := first; next < end; next = first + int64(len(steps)) {
		position := x.positionOf(next)
		add := func(step EventStep) {
			step.Index, step.Position, step.Time = first+int64(len(steps)), position, x.run.journal[position].time
			step.Reconfigurations = sort.SearchInts(x.run.log.reconfigurePositions, position+1)
			steps = append(steps, step)
		}
		skip := next - x.start(position)
		if subject, ok := x.ownStep(position); ok {
			if skip == 0 {
				add(x.describe(position, subject))
				continue
			}
			skip--
		}
		for _, d := range x.deliveries(position, skip, int(min(end, x.ends[position])-next)) {
			add(x.describeDelivery(position, d))
		}
	}
	return steps
}

// changes lists the changes between two times of each vertex's first tasks and its last.
func (x *stepIndex) changes(firstTasks int, from, to int64) (changes []TaskChange) {
	if firstTasks == 0 {
		return nil
	}
	for _, v := range x.run.vertices {
		for task := 0; task < len(v.tasks) && len(changes) < maxChanges; task++ {
			if task >= firstTasks {
				task = len(v.tasks) - 1
			}
			for i := x.latest[v.index][task]; i > 0; i = x.attempts[i-1].previous {
				for _, change := range x.changesOf(&x.attempts[i-1]) {
					if from <= change.Time && change.Time <= to {
						changes = append(changes, change)
					}
				}
			}
		}
	}
	return changes
}

func (x *stepIndex) changesOf(s *attemptSpan) (changes []TaskChange) {
	add := func(phase Phase, position int32) {
		if position != never {
			stage := Stage{Phase: phase, Time: x.run.journal[position].time}
			changes = append(changes, TaskChange{s.vertex.name, int(s.task), int(s.number), stage, int(position)})
		}
	}
	add(PhaseQueued, s.scheduledAt)
	add(PhaseWaiting, s.startAt)
	add(PhaseWorking, s.workAt)
	add(s.endPhase(), s.endedAt)
	add(PhaseOutputLost, s.outputLostAt)
	return changes
}
