package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// rootInput is RootInputVertexManager. It creates one task for each grouped split.
type rootInput struct {
	Base
	slowStart  slowStart
	configured bitset.Set // sources
	// awaited has the sources that had tasks when the vertex started. It is nil until then.
	awaited      map[int]*sourceProgress
	unconfigured int // how many of awaited are not CONFIGURED yet
	scheduled    int // the tasks below this index are scheduled
}

type sourceProgress struct {
	tasks     int
	completed bitset.Set
}

func (m *rootInput) Initialize(c Context) (err error) {
	m.Context = c
	if r := settings.NewReader(c.Settings()); r.Bool(settings.RootInputSlowStart) {
		m.slowStart, err = readSlowStart(r, settings.RootInputMinFraction, settings.RootInputMaxFraction)
	}
	return err
}

func (m *rootInput) OnInputInitialized(input RootInput) error {
	update, err := taskPerSplit(m.Context, input)
	if err != nil {
		return err
	}
	return m.Context.Reconfigure(update)
}

// taskPerSplit returns a Reconfiguration in which task i reads split i and has its location hint.
func taskPerSplit(c Context, input RootInput) (Reconfiguration, error) {
	if c.Tasks() != dag.Unknown {
		return Reconfiguration{}, diag.Errorf("input-with-parallelism", "", "%s gets its task count from its input, so it may not have a parallelism too.", c.Name()).
			WithUpstream("Parallelism for the vertex should be set to -1 if the InputInitializer is setting parallelism").Err()
	}
	hints := make([]Hint, len(input.Splits))
	for i, split := range input.Splits {
		hints[i] = split.Hint
	}
	return Reconfiguration{Parallelism: len(hints), Hints: hints, RootInputs: map[string][]int{input.Name: {1}}}, nil
}

func (m *rootInput) OnVertexStarted() error {
	m.awaited = map[int]*sourceProgress{}
	for i, source := range m.Context.Sources() {
		if source.Tasks > 0 {
			m.awaited[i] = &sourceProgress{}
			if !m.configured.Has(i) {
				m.unconfigured++
			}
		}
	}
	return m.readTaskCounts()
}

func (m *rootInput) OnSourceConfigured(source int) error {
	m.configured.Add(source)
	if m.awaited[source] == nil {
		return nil
	}
	m.unconfigured--
	return m.readTaskCounts()
}

// readTaskCounts records the sources' task counts once they are all final, and schedules what is due.
func (m *rootInput) readTaskCounts() error {
	if m.unconfigured > 0 {
		return nil
	}
	for i, source := range m.Context.Sources() {
		if awaited := m.awaited[i]; awaited != nil {
			awaited.tasks = source.Tasks
		}
	}
	return m.step()
}

func (m *rootInput) OnSourceTaskCompleted(source, task int) error {
	if awaited := m.awaited[source]; awaited != nil {
		awaited.completed.Add(task)
	}
	return m.step()
}

func (m *rootInput) step() error {
	if m.unconfigured > 0 || m.scheduled == m.Context.Tasks() {
		return nil
	}
	p := progress{share: 1}
	for _, awaited := range m.awaited {
		p = p.with(awaited.completed.Len(), awaited.tasks)
	}
	return m.scheduleUpTo(&m.scheduled, m.slowStart.due(p, m.Context.Tasks()))
}
