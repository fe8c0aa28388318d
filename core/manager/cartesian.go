package manager

import (
	"fmt"
	"maps"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
	"github.com/biplane-dag/biplane/core/why"
)

// cartesianManager is CartesianProductVertexManagerPartitioned. It runs one task for each
// combination of the factors' partitions.
type cartesianManager struct {
	product
	descriptor dag.Manager
	grid       cartesian.Grid
	// sourceTasks and completed are task counts, summed over all factors.
	sourceTasks, completed int
	scheduled              int // the tasks below this index are scheduled
}

func (m *cartesianManager) Initialize(c Context) (err error) {
	if err := m.initialize(c); err != nil {
		return err
	}
	sizes, unused := make([]int, len(m.sources)), maps.Clone(m.descriptor.Partitions)
	for axis, f := range m.sources {
		if f.Group != "" {
			return diag.Refuse(codeProduct, "Only the FAIR_CARTESIAN manager takes a vertex group, such as %s, as a factor.", f.Group)
		}
		sizes[axis] = unused[f.Name]
		if sizes[axis] < 1 {
			return diag.Refuse(codeProduct, "The manager of %s needs to know how many partitions %s writes, 1 or more. Give it under partitions, by name.", c.Name(), f.Name)
		}
		delete(unused, f.Name)
	}
	if len(unused) > 0 {
		name := slices.Sorted(maps.Keys(unused))[0]
		return diag.Errorf(codeProduct, "", "The manager of %s has partitions for %s, but no CUSTOM edge comes from there.", c.Name(), name).
			WithUpstream("%s is in CartesianProductVertexManagerConfig but not a source vertex in DAG", name).Err()
	}
	if m.grid, err = cartesian.NewPartitioned(sizes, m.descriptor.Exclude, codeProduct); err != nil {
		return err
	}
	return m.announce(m.InitialRouter)
}

// InitialRouter returns a factor's edge manager. It already has the whole grid, so it is never replaced.
func (m *cartesianManager) InitialRouter(source int) dag.Router {
	return dag.Router{Type: dag.CartesianRouter, Grid: m.grid.Sizes, Axis: new(m.bySource[source].axis), Exclude: m.descriptor.Exclude}
}

// Settle sets the vertex's task count, which does not depend on anything in the run.
func (m *cartesianManager) Settle() error {
	if m.Context.Tasks() != dag.Unknown {
		return nil
	}
	const upstream = "CartesianProductVertexManagerPartitioned.reconfigureVertex"
	factors := make([]string, len(m.sources))
	for axis, f := range m.sources {
		factors[axis] = f.Name + " writes " + humanize.Count(m.grid.Sizes[axis], "partition")
	}
	steps := why.Steps{parallelismStep("grid", upstream, m.grid.Cells, fmt.Sprintf(
		"%s. Each combination gets a task: %s = %s.", humanize.List("and", factors...), m.grid, humanize.Count(m.grid.Cells, "task")))}
	if excluded := m.grid.Cells - m.grid.Tasks(); excluded > 0 {
		steps = append(steps, parallelismStep("exclude", upstream, m.grid.Tasks(), fmt.Sprintf(
			"The filter excludes %s, which leaves %s.", humanize.Count(excluded, "combination"), humanize.Count(m.grid.Tasks(), "task"))))
	}
	return m.reconfigure(Reconfiguration{Parallelism: m.grid.Tasks(), Why: steps})
}

func (m *cartesianManager) OnSourceConfigured(source int) error {
	if m.bySource[source] == nil {
		return nil
	}
	m.configured(source)
	if m.unconfigured == 0 {
		for _, f := range m.sources {
			m.sourceTasks += f.Tasks
		}
	}
	if err := m.Settle(); err != nil {
		return err
	}
	return m.step()
}

func (m *cartesianManager) OnVertexStarted() error {
	m.started = true
	return m.step()
}

func (m *cartesianManager) OnSourceTaskCompleted(source, task int) error {
	if f := m.bySource[source]; f != nil && f.completed.Add(task) {
		m.completed++
	}
	return m.step()
}

// step applies this manager's own slow start. Unlike slowStart, it sums the sources and rounds down.
func (m *cartesianManager) step() error {
	if !m.started || m.unconfigured > 0 {
		return nil
	}
	due := m.grid.Tasks()
	switch x := float32(m.completed) / float32(m.sourceTasks); {
	case m.sourceTasks == 0 || x > m.maxFraction:
	case x <= m.minFraction:
		due = 0
	default:
		share := float32(x-m.minFraction) / float32(m.maxFraction-m.minFraction)
		if !(share > 0) { // NaN from infinite fractions, which Java truncates to 0
			share = 0
		}
		due = min(due, int(float32(share*float32(due))))
	}
	return m.scheduleUpTo(&m.scheduled, due)
}
