package manager

import "github.com/biplane-dag/biplane/core/internal/bitset"

// immediateStart is ImmediateStartVertexManager. Its tasks start while their sources still run.
type immediateStart struct {
	Base
	// settled holds the sources that are configured, or that had no tasks when the vertex started.
	settled bitset.Set
	sources int
	// waiting holds from the start of the vertex until its tasks are scheduled.
	waiting bool
}

func (m *immediateStart) OnVertexStarted() error {
	sources := m.Context.Sources()
	for i, source := range sources {
		if source.Tasks <= 0 {
			m.settled.Add(i)
		}
	}
	m.sources, m.waiting = len(sources), true
	return m.step()
}

func (m *immediateStart) OnSourceConfigured(source int) error {
	m.settled.Add(source)
	return m.step()
}

func (m *immediateStart) step() error {
	if !m.waiting || m.settled.Len() < m.sources {
		return nil
	}
	m.waiting = false
	return m.schedule(upTo(m.Context.Tasks()))
}
