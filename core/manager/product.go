package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// product is the part that both cartesian managers share: the checks of CartesianProductVertexManager,
// and the sources of the product, which are the CUSTOM in-edges. Broadcast in-edges are side inputs.
type product struct {
	Base
	productConfig
	sources []*productSource // in the order of the in-edges
	// factors has the sources of each axis of the grid: one vertex, or the members of a group.
	factors [][]*productSource
	// bySource is indexed like Context.Sources, and is nil for a side input.
	bySource     []*productSource
	unconfigured int // how many of sources are not CONFIGURED yet
	started      bool
}

type productSource struct {
	Source
	source, axis int // its index in Context.Sources, and in product.factors
	completed    bitset.Set
	// Only fairCartesian uses these: the tasks that have reported, and their total record count.
	reported bitset.Set
	records  int64
}

type productConfig struct {
	minFraction, maxFraction float32 // slow start
	maxTasks, partitions     int     // max-parallelism, and the partitions per source task
	minOps                   int64   // the desired record combinations per task
	// groupingFraction is the share of a source's tasks to wait for. It is 0 if not set.
	groupingFraction float32
	grouping         bool
}

const codeProduct = "bad-product"

func (m *product) initialize(c Context) (err error) {
	m.Context = c
	if c.Tasks() != dag.Unknown {
		return diag.Errorf(codeProduct, "", "The manager of a cartesian product works out the task count, so leave out the parallelism of %s.", c.Name()).
			WithUpstream("Vertex with CartesianProductVertexManager cannot use pre-defined parallelism").Err()
	}
	sources := c.Sources()
	m.bySource = make([]*productSource, len(sources))
	for i, source := range sources {
		if source.Movement == dag.Custom {
			m.bySource[i] = m.addSource(source, i)
		} else if source.Movement != dag.Broadcast {
			return m.badEdge("The edge from %s is "+string(source.Movement)+", but %s takes only CUSTOM edges, as factors, and BROADCAST ones.", source)
		}
	}
	m.unconfigured = len(m.sources)
	if len(m.factors) < 2 {
		return diag.Errorf(codeProduct, "", "A cartesian product needs 2 or more factors, and %s has %s.", c.Name(), humanize.Count(len(m.factors), "CUSTOM in-edge")).
			WithUpstream("there must be more than 1 source").Err()
	}
	m.productConfig, err = readProductConfig(settings.NewReader(c.Settings()), len(m.factors))
	return err
}

// addSource gives a source a new axis, unless it is in the same vertex group as the previous source.
func (m *product) addSource(source Source, index int) *productSource {
	f := &productSource{Source: source, source: index, axis: len(m.factors)}
	if last := len(m.sources) - 1; last >= 0 && source.Group != "" && source.Group == m.sources[last].Group {
		f.axis = m.sources[last].axis
	} else {
		m.factors = append(m.factors, nil)
	}
	m.sources = append(m.sources, f)
	m.factors[f.axis] = append(m.factors[f.axis], f)
	return f
}

func (m *product) badEdge(format string, source Source) error {
	return diag.Errorf(codeProduct, "", format, source.Name, m.Context.Name()).
		WithUpstream("Only broadcast and cartesian product edges are allowed in cartesian product vertex").Err()
}

// announce checks that no in-edge has a router that conflicts with the manager's own, and then
// announces the reconfiguration.
func (m *product) announce(router func(source int) dag.Router) error {
	for _, f := range m.sources {
		if !f.Router.Yields(router(f.source)) {
			return m.badEdge("Leave out the router on the edge from %s: the manager of %s gives each factor its own.", f.Source)
		}
	}
	return m.Context.AnnounceReconfiguration()
}

func (m *product) OnInputInitialized(RootInput) error {
	return diag.Errorf(codeProduct, "", "%s is a cartesian product, so it cannot read an input of its own.", m.Context.Name()).
		WithUpstream("Direct input to cartesian product vertex is not supported yet").Err()
}

// configured handles a source's CONFIGURED event. After the last one, it reads the final task counts.
func (m *product) configured(source int) {
	if m.bySource[source] == nil {
		return
	}
	m.unconfigured--
	if m.unconfigured == 0 {
		sources := m.Context.Sources()
		for _, f := range m.sources {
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

// readProductConfig validates the keys of both managers, whichever is in use, as Tez does.
func readProductConfig(r *settings.Reader, factors int) (productConfig, error) {
	c := productConfig{
		minFraction: r.Float(settings.CartesianMinFraction), maxFraction: r.Float(settings.CartesianMaxFraction),
		maxTasks: r.Int(settings.CartesianMaxTasks), minOps: r.Int64(settings.CartesianMinOps), grouping: r.Bool(settings.CartesianGrouping),
	}
	if r.IsSet(settings.CartesianSample) {
		c.groupingFraction = r.Float(settings.CartesianSample)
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
			!r.IsSet(settings.CartesianSample) || 0 < c.groupingFraction && c.groupingFraction <= 1, settings.CartesianSample,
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

// root returns the n-th root as Tez computes it. As a float64, 1/3 is slightly too small, so the
// cube root of 1,000 is truncated to 9.
func root(x int64, n int) int64 { return int64(strictmath.Pow(float64(x), 1/float64(n))) }
