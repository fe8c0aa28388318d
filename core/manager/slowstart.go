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

// slowStart is ShuffleVertexManagerBase. It schedules a growing quota of tasks as the sources make
// progress and, with auto-parallelism, resizes the vertex once before the first of them.
type slowStart struct {
	Base
	policy shufflePolicy
	shuffleConfig

	sources      []shuffleSource
	unconfigured int
	started      bool
	// open holds while auto-parallelism has yet to decide.
	open bool
	// partitions is the task count that the vertex started with, which is what the sources write.
	partitions int
	scheduled  int
	sizes      reportedSizes
	// slowest is the source that set the progress when it was last worked out, or nil to do so again.
	slowest *shuffleSource
}

// A shufflePolicy is what tells ShuffleVertexManager from its fair twin.
type shufflePolicy interface {
	// configure reads the settings.
	configure(*settings.Reader, []Source) (shuffleConfig, error)
	// resize returns the new shape of the vertex, or nil to keep the one it has.
	resize(*slowStart) (*Reconfiguration, error)
	// forecast returns the task count that resize will choose, given reports without partition sizes.
	forecast(*slowStart, []sample) (Reconfiguration, error)
	// pick chooses up to n more tasks. Once the task count is final, it is called in every step, even if n is 0.
	pick(m *slowStart, n int, after *completion) []int
}

type shuffleConfig struct {
	ramp
	taskSize int64 // bytes
	auto     bool
}

type shuffleSource struct {
	Source
	completed bitset.Set
}

// shuffled tells the sources that hold scheduling back from the side sources.
func (s Source) shuffled() bool { return s.Movement == dag.ScatterGather }

type completion struct{ source, task int }

func (m *slowStart) Initialize(c Context) (err error) {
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
	m.unconfigured, m.open, m.partitions = len(sources), m.auto, c.Tasks()
	m.sizes = reportedSizes{sources: make([]reportedSource, len(sources)), settings: settings.NewReader(c.Settings())}
	if m.auto {
		return c.AnnounceReconfiguration()
	}
	return nil
}

func (m *slowStart) OnVertexStarted() error {
	m.started, m.partitions = true, m.Context.Tasks()
	return m.step(nil)
}

func (m *slowStart) OnSourceConfigured(int) error {
	if m.unconfigured--; m.unconfigured == 0 {
		for i, source := range m.Context.Sources() {
			m.sources[i].Tasks = source.Tasks
		}
	}
	return m.step(nil)
}

func (m *slowStart) OnReport(r Report) error { return m.sizes.add(r, m.partitions) }

func (m *slowStart) OnSourceTaskCompleted(source, task int) error {
	if m.sources[source].completed.Add(task); m.slowest == &m.sources[source] {
		m.slowest = nil
	}
	return m.step(&completion{source, task})
}

func (m *slowStart) step(after *completion) error {
	if !m.started || m.unconfigured > 0 || !m.open && m.unscheduled() == 0 {
		return nil
	}
	p := m.progress()
	if m.open {
		if err := m.decide(p); err != nil || m.open {
			return err
		}
	}
	tasks := m.policy.pick(m, max(0, m.due(p, m.Context.Tasks())-m.scheduled), after)
	m.scheduled += len(tasks)
	return m.schedule(tasks)
}

func (m *slowStart) unscheduled() int { return m.Context.Tasks() - m.scheduled }

// progress looks at every source only once the slowest has moved, which keeps a wide union cheap.
func (m *slowStart) progress() progress {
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

// decide closes the question of auto-parallelism if enough is known.
func (m *slowStart) decide(p progress) error {
	hasTasks := slices.ContainsFunc(m.sources, func(s shuffleSource) bool { return s.shuffled() && s.Tasks > 0 })
	switch {
	case p.unfinished && m.due(p, m.Context.Tasks()) == 0:
		return nil
	case m.sizes.reports == 0 && hasTasks:
		// Tasks are due and nothing is known, which is why fractions of 0 turn auto-parallelism off.
	case m.sizes.bytes < m.taskSize && p.share < m.maxFraction:
		return nil
	default:
		shape, err := m.policy.resize(m)
		if err != nil {
			return err
		}
		if shape != nil {
			if err := m.Context.Reconfigure(*shape); err != nil {
				return err
			}
		}
	}
	m.open = false
	return m.Context.DoneReconfiguring()
}

// Forecast tells the planner what decide will do if all tasks of a source write the same.
func (m *slowStart) Forecast(tasks []int, each []Report) (Reconfiguration, error) {
	if m.partitions == dag.Unknown {
		return Reconfiguration{Parallelism: dag.Unknown}, nil
	}
	var samples []sample
	for i, s := range m.sources {
		if m.sources[i].Tasks = tasks[i]; s.shuffled() && tasks[i] > 0 {
			samples = append(samples, sample{s.Name, tasks[i], tasks[i], strictmath.Mul(each[i].Bytes, int64(tasks[i]))})
		}
	}
	if len(samples) > 0 && m.due(progress{unfinished: true}, m.partitions) > 0 {
		return Reconfiguration{Parallelism: m.partitions, Why: why.Steps{{
			Rule: "no-reports", Upstream: "ShuffleVertexManagerBase.determineParallelismAndApply",
			Text:   "With both slow-start fractions at 0, tasks are due before any source has reported a size, so the count stays.",
			Values: []why.Value{{Name: "parallelism", Value: int64(m.partitions)}},
		}}}, nil
	}
	return m.policy.forecast(m, samples)
}

// rewire gives every shuffled source the router that makes for it.
func (m *slowStart) rewire(router func(Source) dag.Router) map[string]dag.Router {
	routers := map[string]dag.Router{}
	for _, s := range m.sources {
		if s.shuffled() {
			routers[s.Name] = router(s.Source)
		}
	}
	return routers
}
