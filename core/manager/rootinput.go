package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// rootInput is RootInputVertexManager. It makes one task of each grouped split.
type rootInput struct {
	Base
	ramp       ramp
	configured bitset.Set
	// awaited has the sources that had tasks when the vertex started. It is nil until then.
	awaited      map[int]*sourceTally
	unconfigured int
	scheduled    int
}

type sourceTally struct {
	tasks     int
	completed bitset.Set
}

func (m *rootInput) Initialize(c Context) (err error) {
	m.Context = c
	if r := settings.NewReader(c.Settings()); r.Bool(settings.RootInputSlowStart) {
		m.ramp, err = readRamp(r, settings.RootInputMinFraction, settings.RootInputMaxFraction)
	}
	return err
}

func (m *rootInput) OnInputInitialized(input RootInput) error {
	shape, err := taskPerSplit(m.Context, input)
	if err != nil {
		return err
	}
	return m.Context.Reconfigure(shape)
}

// taskPerSplit returns the shape in which task i reads split i, near where it is stored.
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
	m.awaited = map[int]*sourceTally{}
	for i, source := range m.Context.Sources() {
		if source.Tasks > 0 {
			m.awaited[i] = &sourceTally{}
			if !m.configured.Has(i) {
				m.unconfigured++
			}
		}
	}
	return m.settle()
}

func (m *rootInput) OnSourceConfigured(source int) error {
	if m.configured.Add(source); m.awaited[source] == nil {
		return nil
	}
	m.unconfigured--
	return m.settle()
}

// settle notes the sources' task counts once they are all final.
func (m *rootInput) settle() error {
	if m.unconfigured > 0 {
		return nil
	}
	for i, source := range m.Context.Sources() {
		if tally := m.awaited[i]; tally != nil {
			tally.tasks = source.Tasks
		}
	}
	return m.step()
}

func (m *rootInput) OnSourceTaskCompleted(source, task int) error {
	if tally := m.awaited[source]; tally != nil {
		tally.completed.Add(task)
	}
	return m.step()
}

func (m *rootInput) step() error {
	if m.unconfigured > 0 || m.scheduled == m.Context.Tasks() {
		return nil
	}
	p := progress{share: 1}
	for _, tally := range m.awaited {
		p = p.with(tally.completed.Len(), tally.tasks)
	}
	return m.scheduleUpTo(&m.scheduled, m.ramp.due(p, m.Context.Tasks()))
}
