package manager

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/why"
)

// shuffleBase is ShuffleVertexManagerBase. It schedules tasks by slow start and, with
// auto-parallelism, reconfigures the vertex at most once, before it schedules the first task.
type shuffleBase struct {
	Base
	policy shufflePolicy
	shuffleConfig

	sources      []shuffleSource
	unconfigured int // how many sources are not CONFIGURED yet
	started      bool
	// undecided is true until auto-parallelism has chosen the task count. No task is scheduled before.
	undecided bool
	// partitions is the vertex's initial task count, and so the partitions that each source task writes.
	partitions int
	scheduled  int // a count of tasks
	sizes      reportedSizes
	// slowest caches the source that is furthest behind. It is nil if that must be recomputed.
	slowest *shuffleSource
}

// A shufflePolicy is what differs between ShuffleVertexManager and FairShuffleVertexManager.
type shufflePolicy interface {
	// configure reads the settings.
	configure(*settings.Reader, []Source) (shuffleConfig, error)
	// resize is computeRouting. It returns nil to leave the vertex as it is.
	resize(*shuffleBase) (*Reconfiguration, error)
	// forecast predicts the task count that resize will choose, from reports without partition sizes.
	forecast(*shuffleBase, []sample) (Reconfiguration, error)
	// pick chooses up to n tasks to schedule; after is the completion being handled, if any.
	// Once the task count is final, it is called on every step, even if n is 0.
	pick(m *shuffleBase, n int, after *completion) []int
}

type shuffleConfig struct {
	slowStart
	taskSize int64 // bytes
	auto     bool
}

type shuffleSource struct {
	Source
	completed bitset.Set
}

// shuffled reports whether s is what Tez calls a bipartite source. Only those count for slow start.
func (s Source) shuffled() bool { return s.Movement == dag.ScatterGather }

func (m *shuffleBase) Initialize(c Context) (err error) {
	m.Context = c
	sources := c.Sources()
	if m.shuffleConfig, err = m.policy.configure(settings.NewReader(c.Settings()), sources); err != nil {
		return err
	}
	if !slices.ContainsFunc(sources, Source.shuffled) {
		return diag.Errorf("no-shuffled-source", "", "%s has a shuffle vertex manager, but no scatter-gather in-edge.", c.Name()).
			WithUpstream("At least 1 bipartite source should exist").Err()
	}
	for _, source := range sources {
		m.sources = append(m.sources, shuffleSource{Source: source})
	}
	m.unconfigured = len(sources)
	m.undecided = m.auto
	m.partitions = c.Tasks()
	m.sizes = reportedSizes{sources: make([]reportedSource, len(sources)), settings: settings.NewReader(c.Settings())}
	if m.auto {
		return c.AnnounceReconfiguration()
	}
	return nil
}

func (m *shuffleBase) OnVertexStarted() error {
	m.started, m.partitions = true, m.Context.Tasks()
	return m.step(nil)
}

func (m *shuffleBase) OnSourceConfigured(int) error {
	m.unconfigured--
	if m.unconfigured == 0 {
		for i, source := range m.Context.Sources() {
			m.sources[i].Tasks = source.Tasks
		}
	}
	return m.step(nil)
}

func (m *shuffleBase) OnReport(r Report) error { return m.sizes.add(r, m.partitions) }

func (m *shuffleBase) OnSourceTaskCompleted(source, task int) error {
	m.sources[source].completed.Add(task)
	if m.slowest == &m.sources[source] {
		m.slowest = nil
	}
	return m.step(&completion{source, task})
}

func (m *shuffleBase) step(after *completion) error {
	if !m.started || m.unconfigured > 0 || !m.undecided && m.unscheduled() == 0 {
		return nil
	}
	p := m.progress()
	if m.undecided {
		if err := m.decide(p); err != nil || m.undecided {
			return err
		}
	}
	tasks := m.policy.pick(m, max(0, m.due(p, m.Context.Tasks())-m.scheduled), after)
	m.scheduled += len(tasks)
	return m.schedule(tasks)
}

func (m *shuffleBase) unscheduled() int { return m.Context.Tasks() - m.scheduled }

// progress rescans the sources only after the slowest has advanced, which keeps a wide union cheap.
func (m *shuffleBase) progress() progress {
	p := progress{share: 1}
	if s := m.slowest; s != nil {
		return p.with(s.completed.Len(), s.Tasks)
	}
	for i := range m.sources {
		s := &m.sources[i]
		if own := (progress{share: 1}).with(s.completed.Len(), s.Tasks); s.shuffled() && own.unfinished && own.share <= p.share {
			p, m.slowest = own, s
		}
	}
	return p
}

// decide is determineParallelismAndApply. It chooses the task count once enough sizes are reported.
func (m *shuffleBase) decide(p progress) error {
	hasTasks := slices.ContainsFunc(m.sources, func(s shuffleSource) bool { return s.shuffled() && s.Tasks > 0 })
	switch {
	case p.unfinished && m.due(p, m.Context.Tasks()) == 0:
		return nil
	case m.sizes.reports == 0 && hasTasks:
		// Tasks are due before any size is reported. This is why fractions of 0 disable auto-parallelism.
	case m.sizes.bytes < m.taskSize && p.share < m.maxFraction:
		return nil
	default:
		update, err := m.policy.resize(m)
		if err != nil {
			return err
		}
		if update != nil {
			if err := m.Context.Reconfigure(*update); err != nil {
				return err
			}
		}
	}
	m.undecided = false
	return m.Context.DoneReconfiguring()
}

// Forecast predicts the result of decide, assuming that all tasks of a source write the same amount.
func (m *shuffleBase) Forecast(tasks []int, each []Report) (Reconfiguration, error) {
	if m.partitions == dag.Unknown {
		return Reconfiguration{Parallelism: dag.Unknown}, nil
	}
	var samples []sample
	for i, s := range m.sources {
		m.sources[i].Tasks = tasks[i]
		if s.shuffled() && tasks[i] > 0 {
			samples = append(samples, sample{s.Name, tasks[i], tasks[i], strictmath.Mul(each[i].Bytes, int64(tasks[i]))})
		}
	}
	if len(samples) > 0 && m.due(progress{unfinished: true}, m.partitions) > 0 {
		return Reconfiguration{Parallelism: m.partitions, Why: why.Steps{parallelismStep(
			"no-reports", "ShuffleVertexManagerBase.determineParallelismAndApply", m.partitions,
			"With both slow-start fractions at 0, tasks are scheduled before any source has reported a size, so the task count does not change.",
		)}}, nil
	}
	return m.policy.forecast(m, samples)
}

// newRouters returns Reconfiguration.Routers, with a new edge manager for each scatter-gather source.
func (m *shuffleBase) newRouters(router func(Source) dag.Router) map[string]dag.Router {
	routers := map[string]dag.Router{}
	for _, s := range m.sources {
		if s.shuffled() {
			routers[s.Name] = router(s.Source)
		}
	}
	return routers
}
