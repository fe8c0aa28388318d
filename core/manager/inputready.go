package manager

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/tez/onetoone"
)

// inputReady is InputReadyVertexManager. Task i starts when task i of every one-to-one source and
// all tasks of every other source have succeeded.
type inputReady struct {
	Base
	unconfigured int          // the number of sources that are not CONFIGURED yet
	early        []completion // those that arrived while unconfigured > 0

	// The remaining fields are set once all sources are configured.
	sources         []Source
	completed       []bitset.Set // by source
	pendingOneToOne []int        // by task: how many of its one-to-one source tasks have not succeeded
	pendingOthers   int          // how many tasks of the other sources have not succeeded
	ready           []int        // unscheduled tasks whose pendingOneToOne is 0
}

func (m *inputReady) Initialize(c Context) error {
	m.Context, m.unconfigured = c, len(c.Sources())
	return c.AnnounceReconfiguration()
}

func (m *inputReady) OnSourceConfigured(int) error {
	m.unconfigured--
	if m.unconfigured > 0 {
		return nil
	}
	m.sources = m.Context.Sources()
	m.completed = make([]bitset.Set, len(m.sources))
	var oneToOne []Source
	for _, source := range m.sources {
		switch source.Movement {
		case dag.OneToOne:
			oneToOne = append(oneToOne, source)
		case dag.Broadcast, dag.ScatterGather:
			m.pendingOthers += source.Tasks
		default:
			return diag.Errorf("custom-edge", "", "InputReadyVertexManager cannot tell which tasks of %s feed which of %s.",
				source.Name, m.Context.Name()).WithUpstream("Cannot handle custom edge").Err()
		}
	}
	if err := m.matchParallelism(oneToOne); err != nil {
		return err
	}
	m.pendingOneToOne = slices.Repeat([]int{len(oneToOne)}, m.Context.Tasks())
	if len(oneToOne) == 0 {
		m.ready = upTo(m.Context.Tasks())
	}
	if err := m.Context.DoneReconfiguring(); err != nil {
		return err
	}
	for _, c := range m.early {
		if err := m.OnSourceTaskCompleted(c.source, c.task); err != nil {
			return err
		}
	}
	return nil
}

// matchParallelism gives the vertex the task count of its one-to-one sources, overriding its own.
func (m *inputReady) matchParallelism(oneToOne []Source) error {
	name := m.Context.Name()
	if len(oneToOne) == 0 {
		if m.Context.Tasks() == dag.Unknown {
			return diag.Refuse("unknown-parallelism", "%s has no parallelism, and no one-to-one source to take one from.", name)
		}
		return nil
	}
	first := oneToOne[0]
	for _, other := range oneToOne[1:] {
		if other.Tasks != first.Tasks {
			return onetoone.Unequal(name, first.Name, first.Tasks, other.Name, other.Tasks)
		}
	}
	if first.Tasks == m.Context.Tasks() {
		return nil
	}
	m.Context.Log(fmt.Sprintf("Update parallelism of vertex: %s to %d to match source 1-1 vertices.", name, first.Tasks))
	return m.Context.Reconfigure(Reconfiguration{Parallelism: first.Tasks, Why: onetoone.Follow(name, first.Name, first.Tasks)})
}

func (m *inputReady) OnSourceTaskCompleted(source, task int) error {
	if m.unconfigured > 0 {
		m.early = append(m.early, completion{source, task})
		return nil
	}
	if !m.completed[source].Add(task) {
		return nil
	}
	if m.sources[source].Movement == dag.OneToOne {
		m.pendingOneToOne[task]--
		if m.pendingOneToOne[task] == 0 {
			m.ready = append(m.ready, task)
		}
	} else {
		m.pendingOthers--
	}
	if m.pendingOthers > 0 {
		return nil
	}
	ready := m.ready
	m.ready = nil
	slices.Sort(ready)
	return m.schedule(ready)
}
