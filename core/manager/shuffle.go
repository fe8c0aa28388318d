package manager

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// shuffle is ShuffleVertexManager. Its auto-parallelism merges equal ranges of partitions, and it
// schedules the tasks with the most input first.
type shuffle struct {
	minTasks int // min-task-parallelism, at least 1
	// width is how many partitions a task reads: Tez's basePartitionRange.
	width int
	// waiting holds the unscheduled tasks, next first.
	waiting []int
	// sortedAt is the value of reportedSizes.changes when waiting was last sorted.
	sortedAt int
}

func (s *shuffle) configure(r *settings.Reader, _ []Source) (c shuffleConfig, err error) {
	c.auto, c.taskSize = r.Bool(settings.ShuffleAuto), r.Int64(settings.ShuffleTaskSize)
	s.minTasks, s.width = max(1, r.Int(settings.ShuffleMinTasks)), 1
	c.slowStart, err = readSlowStart(r, settings.ShuffleMinFraction, settings.ShuffleMaxFraction)
	return c, err
}

func (s *shuffle) resize(m *shuffleBase) (*Reconfiguration, error) {
	width, steps, err := s.merge(m, m.samples())
	if err != nil {
		return nil, err
	}
	name := m.Context.Name()
	if width <= 1 {
		m.Context.Log("Not reducing auto parallelism for vertex: " + name)
		return nil, nil
	}
	s.width = width
	tasks := strictmath.CeilDiv(m.partitions, width)
	m.Context.Log(fmt.Sprintf("Reducing auto parallelism for vertex: %s from %d to %d", name, m.partitions, tasks))
	router := dag.Router{Type: dag.RangeRouter, Partitions: m.partitions, Range: width}
	return &Reconfiguration{Parallelism: tasks, Routers: m.newRouters(func(Source) dag.Router { return router }), Why: steps}, nil
}

func (s *shuffle) forecast(m *shuffleBase, samples []sample) (Reconfiguration, error) {
	width, steps, err := s.merge(m, samples)
	return Reconfiguration{Parallelism: strictmath.CeilDiv(m.partitions, max(1, width)), Why: steps}, err
}

const computeRouting = "ShuffleVertexManager.computeRouting"

// merge returns how many partitions each task should read. If that is below 2, the vertex is not reconfigured.
func (s *shuffle) merge(m *shuffleBase, samples []sample) (width int, steps why.Steps, err error) {
	if m.taskSize == 0 {
		return 0, nil, settings.ShuffleTaskSize.Refuse("%s is 0, and Tez divides by it.", settings.ShuffleTaskSize.Name)
	}
	expected, steps := expectedBytes(samples)
	size := big.NewInt(m.taskSize)
	bySize := new(big.Int).Add(expected, size)
	bySize.Sub(bySize, big.NewInt(1)).Quo(bySize, size)
	estimate := 0 // a negative taskSize gives a negative estimate, which minTasks replaces below
	if bySize.Sign() > 0 {
		estimate = int(min(saturated(bySize), math.MaxInt32))
	}
	steps = append(steps, why.Step{
		Rule: "estimate",
		Text: fmt.Sprintf("%s ÷ %s for each task, rounded up, is an estimate of %s.",
			humanize.Count(saturated(expected), "byte"), humanize.Bytes(m.taskSize), humanize.Count(estimate, "task")),
		Values:  []why.Value{{Name: "estimate", Value: int64(estimate)}},
		Setting: settings.ShuffleTaskSize.Name, Upstream: computeRouting,
	})
	if estimate < s.minTasks {
		estimate = s.minTasks
		steps = append(steps, why.Step{
			Rule: "floor", Text: fmt.Sprintf("The estimate is raised to the minimum of %s.", humanize.Number(estimate)),
			Values:  []why.Value{{Name: "estimate", Value: int64(estimate)}},
			Setting: settings.ShuffleMinTasks.Name, Upstream: computeRouting,
		})
	}
	width = m.partitions / estimate
	return width, append(steps, mergeSteps(m.partitions, estimate, width)...), nil
}

func mergeSteps(partitions, estimate, width int) why.Steps {
	step := func(rule, text string, value int) why.Step {
		return why.Step{Rule: rule, Text: text, Values: []why.Value{{Name: rule, Value: int64(value)}}, Upstream: computeRouting}
	}
	if width <= 1 {
		return why.Steps{step("parallelism", fmt.Sprintf(
			"That is more than half of the %s declared. Tez only merges whole partitions, two or more to a task, so the task count does not change.",
			humanize.Count(partitions, "task")), partitions)}
	}
	tasks := strictmath.CeilDiv(partitions, width)
	last := fmt.Sprintf("%s ÷ %s, rounded up, is %s", humanize.Number(partitions), humanize.Number(width), humanize.Count(tasks, "task"))
	if rest := partitions % width; rest > 0 {
		last += ", the last of which reads only " + humanize.Count(rest, "partition")
	}
	return why.Steps{
		step("range", fmt.Sprintf("The sources still write %s, and each task takes a whole number of them: %s ÷ %s, rounded down, is %s.",
			humanize.Count(partitions, "partition"), humanize.Number(partitions), humanize.Number(estimate), humanize.Number(width)), width),
		step("parallelism", last+".", tasks),
	}
}

func (s *shuffle) pick(m *shuffleBase, n int, _ *completion) []int {
	if s.waiting == nil {
		s.waiting = upTo(m.Context.Tasks())
	}
	// Ties keep the order of earlier sorts, so sorting cannot be deferred until tasks are due.
	if s.sortedAt != m.sizes.changes {
		s.sortedAt = m.sizes.changes
		weights := make([]int64, m.Context.Tasks())
		for _, source := range m.sizes.sources {
			for p, mib := range source.partitionMiB {
				weights[p/s.width] = strictmath.Add(weights[p/s.width], mib)
			}
		}
		slices.SortStableFunc(s.waiting, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	}
	taken := s.waiting[:n:n]
	s.waiting = s.waiting[n:]
	return taken
}
