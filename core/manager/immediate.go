package manager

import "github.com/biplane-dag/biplane/core/internal/bitset"

// immediateStart is ImmediateStartVertexManager. It schedules all tasks without waiting for source tasks.
type immediateStart struct {
	Base
	// ready holds the sources that are configured, or that had no tasks when the vertex started.
	ready   bitset.Set
	sources int
	// waiting is true from OnVertexStarted until the tasks are scheduled.
	waiting bool
}

func (m *immediateStart) OnVertexStarted() error {
	sources := m.Context.Sources()
	for i, source := range sources {
		if source.Tasks <= 0 {
			m.ready.Add(i)
		}
	}
	m.sources, m.waiting = len(sources), true
	return m.step()
}

func (m *immediateStart) OnSourceConfigured(source int) error {
	m.ready.Add(source)
	return m.step()
}

func (m *immediateStart) step() error {
	if !m.waiting || m.ready.Len() < m.sources {
		return nil
	}
	m.waiting = false
	return m.schedule(upTo(m.Context.Tasks()))
}
