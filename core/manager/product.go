package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// product is what the two cartesian managers share: CartesianProductVertexManager's checks, and
// the factors, which are the CUSTOM in-edges in order. Broadcast sources are side inputs.
type product struct {
	Base
	productConfig
	factors []*factor
	// sides has the factors of each axis of the grid: one vertex, or the members of a group.
	sides [][]*factor
	// bySource is nil for a side input.
	bySource     []*factor
	unconfigured int // factors
	started      bool
}

type factor struct {
	Source
	source, axis int
	completed    bitset.Set
	// The rest is for the fair product.
	reported bitset.Set
	records  int64
}

type productConfig struct {
	minFraction, maxFraction float32
	maxTasks, partitions     int
	minOps                   int64
	// sample is the grouping fraction, or 0 if there is none.
	sample   float32
	grouping bool
}

const codeProduct = "bad-product"

func (m *product) initialize(c Context) (err error) {
	m.Context = c
	if c.Tasks() != dag.Unknown {
		return diag.Errorf(codeProduct, "", "The manager of a cartesian product works out the task count, so leave out the parallelism of %s.", c.Name()).
			WithUpstream("Vertex with CartesianProductVertexManager cannot use pre-defined parallelism").Err()
	}
	sources := c.Sources()
	m.bySource = make([]*factor, len(sources))
	for i, source := range sources {
		switch {
		case source.Movement == dag.Broadcast:
		case source.Movement != dag.Custom:
			return m.foreignEdge("The edge from %s is "+string(source.Movement)+", but %s takes only CUSTOM edges, as factors, and BROADCAST ones.", source)
		default:
			m.bySource[i] = m.addFactor(source, i)
		}
	}
	if m.unconfigured = len(m.factors); len(m.sides) < 2 {
		return diag.Errorf(codeProduct, "", "A cartesian product needs 2 or more factors, and %s has %s.", c.Name(), humanize.Count(len(m.sides), "CUSTOM in-edge")).
			WithUpstream("there must be more than 1 source").Err()
	}
	m.productConfig, err = readProductConfig(settings.NewReader(c.Settings()), len(m.sides))
	return err
}

// addFactor gives a source an axis of its own, unless it is a further member of a group.
func (m *product) addFactor(source Source, index int) *factor {
	f := &factor{Source: source, source: index, axis: len(m.sides)}
	if last := len(m.factors) - 1; last >= 0 && source.Group != "" && source.Group == m.factors[last].Group {
		f.axis = m.factors[last].axis
	} else {
		m.sides = append(m.sides, nil)
	}
	m.factors, m.sides[f.axis] = append(m.factors, f), append(m.sides[f.axis], f)
	return f
}

func (m *product) foreignEdge(format string, source Source) error {
	return diag.Errorf(codeProduct, "", format, source.Name, m.Context.Name()).
		WithUpstream("Only broadcast and cartesian product edges are allowed in cartesian product vertex").Err()
}

// announce ends Initialize, if no factor has a router that contradicts the manager's own.
func (m *product) announce(router func(source int) dag.Router) error {
	for _, f := range m.factors {
		if !f.Router.Yields(router(f.source)) {
			return m.foreignEdge("Leave out the router on the edge from %s: the manager of %s gives each factor its own.", f.Source)
		}
	}
	return m.Context.AnnounceReconfiguration()
}

func (m *product) OnInputInitialized(RootInput) error {
	return diag.Errorf(codeProduct, "", "%s is a cartesian product, so it cannot read an input of its own.", m.Context.Name()).
		WithUpstream("Direct input to cartesian product vertex is not supported yet").Err()
}

// configured takes a source's notice, and reads the factors' final task counts after the last.
func (m *product) configured(source int) {
	if m.bySource[source] == nil {
		return
	}
	if m.unconfigured--; m.unconfigured == 0 {
		sources := m.Context.Sources()
		for _, f := range m.factors {
			f.Tasks = sources[f.source].Tasks
		}
	}
}

func (m *product) reconfigure(to Reconfiguration) error {
	if err := m.Context.Reconfigure(to); err != nil {
		return err
	}
	return m.Context.DoneReconfiguring()
}

// readProductConfig checks every key for both managers, as Tez does.
func readProductConfig(r *settings.Reader, factors int) (productConfig, error) {
	c := productConfig{
		minFraction: r.Float(settings.CartesianMinFraction), maxFraction: r.Float(settings.CartesianMaxFraction),
		maxTasks: r.Int(settings.CartesianMaxTasks), minOps: r.Int64(settings.CartesianMinOps), grouping: r.Bool(settings.CartesianGrouping),
	}
	if r.IsSet(settings.CartesianSample) {
		c.sample = r.Float(settings.CartesianSample)
	}
	if r.IsSet(settings.CartesianPartitions) {
		c.partitions = r.Int(settings.CartesianPartitions)
	} else if c.maxTasks > 0 {
		c.partitions = int(root(int64(c.maxTasks), factors))
	}
	if r.Err() != nil {
		return c, r.Err()
	}
	fraction, bound := settings.CartesianMinFraction, "at most max-src-fraction, which is "+r.Text(settings.CartesianMaxFraction)
	if !r.IsSet(fraction) {
		fraction, bound = settings.CartesianMaxFraction, "at least min-src-fraction, which is "+r.Text(fraction)
	}
	for _, check := range []struct {
		ok             bool
		key            settings.Key
		want, upstream string
	}{
		{c.minFraction <= c.maxFraction, fraction, bound, "should be less than max fraction"},
		{c.maxTasks > 0, settings.CartesianMaxTasks, "1 or more", "max parallelism must be positive"},
		{c.minOps > 0, settings.CartesianMinOps, "1 or more", "Min ops per worker must be positive"},
		{c.partitions > 0, settings.CartesianPartitions, "1 or more", "Number of partitions for fair cartesian product should be positive integer"},
		{
			!r.IsSet(settings.CartesianSample) || 0 < c.sample && c.sample <= 1, settings.CartesianSample,
			"above 0 and at most 1", "grouping fraction should be larger than 0 and less or equal to 1",
		},
	} {
		if !check.ok {
			return c, check.key.Blame(diag.Errorf("bad-setting", "", "%s is %s, and must be %s.", check.key.Name, r.Text(check.key), check.want).
				WithUpstream("%s", check.upstream).Err())
		}
	}
	return c, nil
}

// root returns the n-th root as Tez takes it. A third is a little less as a float64, so the cube
// root of 1,000 comes out as 9.
func root(x int64, n int) int64 { return int64(strictmath.Pow(float64(x), 1/float64(n))) }
