package manager

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
)

// fairCartesian is FairCartesianProductVertexManager. It waits until it can estimate each factor's
// record count, divides the factors into chunks, and schedules each task once its chunks are complete.
type fairCartesian struct {
	product
	// minRecords is how many records a source must report for an estimate, if no grouping fraction is set.
	minRecords int64
	decided    bool // the grid is chosen
	grid       cartesian.Grid
	axes       []chunkAxis // nil until the grid is chosen, and if the product is empty
	// uncounted holds the completions that are not yet reflected in axes.
	uncounted []completion
}

// A chunkAxis tracks the chunks of one factor.
type chunkAxis struct {
	missing  []int // by chunk: how many source tasks with outputs in it have not completed
	complete []int // the chunks for which that is 0
}

func (m *fairCartesian) Initialize(c Context) error {
	if err := m.initialize(c); err != nil {
		return err
	}
	m.minRecords = root(strictmath.Mul(m.minOps, int64(m.maxTasks)), len(m.factors))
	return m.announce(m.InitialRouter)
}

// InitialRouter returns an edge manager without a grid. It only gives the sources their output count.
func (m *fairCartesian) InitialRouter(int) dag.Router {
	return dag.Router{Type: dag.FairCartesianRouter, Partitions: m.partitions}
}

// Forecast predicts the result of decide, assuming that all tasks of a source write the same amount.
func (m *fairCartesian) Forecast(tasks []int, each []Report) (Reconfiguration, error) {
	g, steps, err := m.chooseGrid(func(f *productSource) sample {
		n := tasks[f.source]
		return sample{f.Name, n, n, strictmath.Mul(each[f.source].Records, int64(n))}
	})
	return Reconfiguration{Parallelism: g.Cells, Why: steps}, err
}

func (m *fairCartesian) OnSourceConfigured(source int) error {
	m.configured(source)
	return m.step()
}

func (m *fairCartesian) OnVertexStarted() error {
	m.started = true
	return m.step()
}

// OnReport counts the records of a task that reports twice both times, as Tez does.
func (m *fairCartesian) OnReport(r Report) error {
	if f := m.bySource[r.Source]; f != nil {
		f.reported.Add(r.Task)
		f.records = strictmath.Add(f.records, r.Records)
	}
	return m.step()
}

func (m *fairCartesian) OnSourceTaskCompleted(source, task int) error {
	if f := m.bySource[source]; f != nil && f.completed.Add(task) {
		m.uncounted = append(m.uncounted, completion{source, task})
	}
	return m.step()
}

func (m *fairCartesian) step() error {
	if !m.decided && m.canDecide() {
		if err := m.decide(); err != nil {
			return err
		}
	}
	if !m.started || m.axes == nil {
		return nil
	}
	var ready []int
	for _, c := range m.uncounted {
		ready = m.countCompletion(ready, m.bySource[c.source], c.task)
	}
	m.uncounted = m.uncounted[:0]
	slices.Sort(ready)
	return m.schedule(ready)
}

func (m *fairCartesian) canDecide() bool {
	empty := func(members []*productSource) bool {
		return !slices.ContainsFunc(members, func(f *productSource) bool { return f.Tasks > 0 })
	}
	return m.unconfigured == 0 && (slices.ContainsFunc(m.factors, empty) || !slices.ContainsFunc(m.sources, m.needsMoreReports))
}

// needsMoreReports reports whether f's record count cannot be estimated yet. It counts reports rather
// than completions, because a vertex without a task count has not started and receives none.
func (m *fairCartesian) needsMoreReports(f *productSource) bool {
	switch done := f.reported.Len(); {
	case done >= f.Tasks:
		return false
	case m.groupingFraction > 0:
		return f.records == 0 || float32(done) < float32(float32(f.Tasks)*m.groupingFraction)
	default:
		return f.records < m.minRecords
	}
}

func (m *fairCartesian) decide() (err error) {
	reported := func(f *productSource) sample { return sample{f.Name, f.Tasks, f.reported.Len(), f.records} }
	var update Reconfiguration
	if m.grid, update.Why, err = m.chooseGrid(reported); err != nil {
		return err
	}
	m.decided = true
	if m.grid.Cells == 0 {
		return m.reconfigure(update)
	}
	update.Parallelism, update.Routers = m.grid.Cells, map[string]dag.Router{}
	for _, f := range m.sources {
		update.Routers[f.Name] = dag.Router{Type: dag.FairCartesianRouter, Grid: m.grid.Sizes, Axis: new(f.axis), Partitions: m.partitions}
	}
	if err := m.reconfigure(update); err != nil {
		return err
	}
	for axis, members := range m.factors {
		missing := make([]int, m.grid.Sizes[axis])
		for _, f := range members {
			split := m.split(f)
			for chunk := range missing {
				first, last := split.First(chunk), split.First(chunk+1)-1
				missing[chunk] += last/m.partitions - first/m.partitions + 1
			}
		}
		m.axes = append(m.axes, chunkAxis{missing: missing})
	}
	return nil
}

// split divides the outputs of a source into chunks. Chunk i of a group is chunk i of every member.
func (m *fairCartesian) split(f *productSource) strictmath.EvenSplit {
	return strictmath.EvenSplit{Items: f.Tasks * m.partitions, Pieces: m.grid.Sizes[f.axis]}
}

// countCompletion records that a source task has completed, and appends the tasks that become ready.
func (m *fairCartesian) countCompletion(ready []int, f *productSource, task int) []int {
	a, split := &m.axes[f.axis], m.split(f)
	for chunk, last := split.Piece(task*m.partitions), split.Piece((task+1)*m.partitions-1); chunk <= last; chunk++ {
		a.missing[chunk]--
		if a.missing[chunk] == 0 {
			a.complete = append(a.complete, chunk)
			ready = append(ready, m.readyCells(f.axis, chunk)...)
		}
	}
	return ready
}

// readyCells returns the cells that combine the given chunk with complete chunks of all other
// factors. Each cell is therefore returned once, when the last of its chunks completes.
func (m *fairCartesian) readyCells(axis, chunk int) []int {
	if slices.ContainsFunc(m.axes, func(a chunkAxis) bool { return len(a.complete) == 0 }) {
		return nil
	}
	cells := []int{chunk * m.grid.Strides[axis]}
	for other, a := range m.axes {
		if other == axis || len(a.missing) == 1 {
			continue
		}
		longer := make([]int, 0, len(cells)*len(a.complete))
		for _, cell := range cells {
			for _, c := range a.complete {
				longer = append(longer, cell+c*m.grid.Strides[other])
			}
		}
		cells = longer
	}
	return cells
}
