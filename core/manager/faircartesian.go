package manager

import (
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
	"github.com/biplane-dag/biplane/core/why"
)

// fairCartesian is FairCartesianProductVertexManager. It waits until it can estimate each factor's
// records, cuts the factors into chunks, and starts each task when its own chunks are complete.
type fairCartesian struct {
	product
	// enough is how many records of a factor make a sample, if there is no grouping fraction.
	enough  int64
	decided bool
	grid    cartesian.Grid
	axes    []chunkAxis // nil if the product is empty
	// unseen holds the completions that have yet to be counted against their chunks.
	unseen []completion
}

// A chunkAxis tracks the chunks of one factor.
type chunkAxis struct {
	missing  []int // by chunk: the source tasks that hold a part of it and have yet to complete
	complete []int
}

func (m *fairCartesian) Initialize(c Context) error {
	if err := m.initialize(c); err != nil {
		return err
	}
	m.enough = root(strictmath.Mul(m.minOps, int64(m.maxTasks)), len(m.sides))
	return m.announce(m.InitialRouter)
}

// InitialRouter returns a router without a grid, which can only tell the sources what to write.
func (m *fairCartesian) InitialRouter(int) dag.Router {
	return dag.Router{Type: dag.FairCartesianRouter, Partitions: m.partitions}
}

// Forecast tells the planner what decide will do if all tasks of a source write the same.
func (m *fairCartesian) Forecast(tasks []int, each []Report) (Reconfiguration, error) {
	g, steps, err := m.shape(func(f *factor) recordSample {
		n := tasks[f.source]
		return recordSample{f.Name, n, n, strictmath.Mul(each[f.source].Records, int64(n))}
	})
	return Reconfiguration{Parallelism: g.Cells, Why: steps}, err
}

// shape decides the grid from a sample of each source.
func (m *fairCartesian) shape(sample func(*factor) recordSample) (cartesian.Grid, why.Steps, error) {
	sides := make([]side, len(m.sides))
	for axis, members := range m.sides {
		sides[axis].name = cmp.Or(members[0].Group, members[0].Name)
		for _, f := range members {
			sides[axis].members = append(sides[axis].members, sample(f))
		}
	}
	return m.chunk(sides)
}

func (m *fairCartesian) OnSourceConfigured(source int) error {
	m.configured(source)
	return m.step()
}

func (m *fairCartesian) OnVertexStarted() error {
	m.started = true
	return m.step()
}

// OnReport adds up the records of a task that reports twice, as Tez does.
func (m *fairCartesian) OnReport(r Report) error {
	if f := m.bySource[r.Source]; f != nil {
		f.reported.Add(r.Task)
		f.records = strictmath.Add(f.records, r.Records)
	}
	return m.step()
}

func (m *fairCartesian) OnSourceTaskCompleted(source, task int) error {
	if f := m.bySource[source]; f != nil && f.completed.Add(task) {
		m.unseen = append(m.unseen, completion{source, task})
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
	for _, c := range m.unseen {
		ready = m.count(ready, m.bySource[c.source], c.task)
	}
	m.unseen = m.unseen[:0]
	slices.Sort(ready)
	return m.schedule(ready)
}

func (m *fairCartesian) canDecide() bool {
	empty := func(members []*factor) bool {
		return !slices.ContainsFunc(members, func(f *factor) bool { return f.Tasks > 0 })
	}
	return m.unconfigured == 0 && (slices.ContainsFunc(m.sides, empty) || !slices.ContainsFunc(m.factors, m.unsampled))
}

// unsampled reports whether too little is known of a factor. The vertex has no task count yet, so
// it has not started and hears of no completion: the reports stand in for them.
func (m *fairCartesian) unsampled(f *factor) bool {
	switch done := f.reported.Len(); {
	case done >= f.Tasks:
		return false
	case m.sample > 0:
		return f.records == 0 || float32(done) < float32(float32(f.Tasks)*m.sample)
	default:
		return f.records < m.enough
	}
}

func (m *fairCartesian) decide() (err error) {
	reported := func(f *factor) recordSample { return recordSample{f.Name, f.Tasks, f.reported.Len(), f.records} }
	var shape Reconfiguration
	if m.grid, shape.Why, err = m.shape(reported); err != nil {
		return err
	}
	if m.decided = true; m.grid.Cells == 0 {
		return m.reconfigure(shape)
	}
	shape.Parallelism, shape.Routers = m.grid.Cells, map[string]dag.Router{}
	for _, f := range m.factors {
		shape.Routers[f.Name] = dag.Router{Type: dag.FairCartesianRouter, Grid: m.grid.Sizes, Axis: new(f.axis), Partitions: m.partitions}
	}
	if err := m.reconfigure(shape); err != nil {
		return err
	}
	for axis, members := range m.sides {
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

// split cuts the outputs of a source into chunks. A group's chunk is that chunk of every member.
func (m *fairCartesian) split(f *factor) strictmath.EvenSplit {
	return strictmath.EvenSplit{Items: f.Tasks * m.partitions, Pieces: m.grid.Sizes[f.axis]}
}

// count takes one completion, and adds to ready the tasks that waited for nothing else.
func (m *fairCartesian) count(ready []int, f *factor, task int) []int {
	a, split := &m.axes[f.axis], m.split(f)
	for chunk, last := split.Piece(task*m.partitions), split.Piece((task+1)*m.partitions-1); chunk <= last; chunk++ {
		if a.missing[chunk]--; a.missing[chunk] == 0 {
			a.complete = append(a.complete, chunk)
			ready = append(ready, m.combine(f.axis, chunk)...)
		}
	}
	return ready
}

// combine returns the cells that join one chunk with complete chunks of all other factors. A cell
// is thus found once, when the last of its chunks completes.
func (m *fairCartesian) combine(axis, chunk int) []int {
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
