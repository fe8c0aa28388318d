package importer

import (
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/infer"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// maxSlots is the largest cluster that a DAG file takes.
const maxSlots = 1_000_000

// applyGrouping gives a vertex the input, the slots and the settings of its first grouping that has splits.
func (a *applier) applyGrouping(v logged) {
	i := slices.IndexFunc(v.Groupings, func(g *facts.Grouping) bool { return max(g.Splits, g.SplitsInCalls()) > 0 })
	if i < 0 || !a.noPlan && a.Vertices[v.at].Input == "" {
		return
	}
	g := v.Groupings[i]
	if len(v.Groupings) > 1 {
		a.warn("log-several-inputs", g.Line, "%s reads %s, and a vertex of Biplane's reads one, so only this one is kept.", v.Name, humanize.Count(len(v.Groupings), "input"))
	}
	in, described := a.inputFor(v, g)
	values := dag.Settings{}
	for _, c := range g.Calls {
		for key, value := range infer.RequestOf(g, c).Settings {
			if _, set := values[key]; !set || c.Bounds != nil {
				values[key] = value
			}
		}
	}
	if !described {
		a.describe(in, g)
	}
	// If the log lacks the waves, use the job's, so that the slots still give the logged request.
	withWaves := *g
	withWaves.Waves = cmp.Or(g.Waves, max(0, settings.NewReader(a.given).Float(settings.GroupingWaves)))
	slots, waves, guessed := infer.Capacity(&withWaves)
	if slots != unknown {
		values[settings.GroupingWaves.Name] = infer.FormatWaves(waves)
		a.applySlots(min(max(1, slots), maxSlots), guessed, v, g)
	}
	a.pending = append(a.pending, loggedSettings{v.at, g.Line, values})
}

func (a *applier) applySlots(slots int, guessed bool, v logged, g *facts.Grouping) {
	if a.Cluster == nil {
		a.Cluster = &dag.Cluster{Slots: slots}
		if guessed && g.Requested == unknown {
			assume(&a.Vertices[v.at].Assumed, "The cluster's size, %s, is inferred from the count that the grouper was asked for. "+
				"Hive's line \"Number of input splits\" would settle it.", humanize.Count(slots, "slot"))
		}
	} else if a.Cluster.Slots != slots && !guessed {
		a.warn("log-slots-differ", g.Line, "%s saw %s, but a job has one cluster, and this one has %s.", v.Name, humanize.Count(slots, "slot"), humanize.Number(a.Cluster.Slots))
	}
}

// inputFor returns the input for a grouping, and whether an equal grouping has already described it.
// Two scans of one table may see different sizes, as when they read different columns.
func (a *applier) inputFor(v logged, g *facts.Grouping) (in *dag.Input, described bool) {
	vertex := &a.Vertices[v.at]
	at := slices.IndexFunc(a.Inputs, func(in dag.Input) bool { return in.Name == vertex.Input })
	other, taken := a.scanned[vertex.Input]
	if taken && slices.EqualFunc(g.Calls, other.Calls, func(a, b *facts.GrouperCall) bool { return a.Splits == b.Splits && a.Bytes == b.Bytes }) {
		return &a.Inputs[at], true
	}
	if at < 0 || taken {
		fresh := dag.Input{Name: cmp.Or(g.Input, "table of "+vertex.Name)}
		if taken {
			fresh = a.Inputs[at]
		}
		for _, used := a.scanned[fresh.Name]; used; _, used = a.scanned[fresh.Name] {
			fresh.Name += " for " + vertex.Name
		}
		at = len(a.Inputs)
		a.Inputs = append(a.Inputs, fresh)
		vertex.Input, vertex.Parallelism = fresh.Name, nil
	}
	a.scanned[vertex.Input] = g
	return &a.Inputs[at], false
}

// describe makes one file of each raw split. The sizes are those that the grouper saw, after
// partition pruning and column projection, so the input needs no warning about either.
func (a *applier) describe(in *dag.Input, g *facts.Grouping) {
	*in = dag.Input{Name: in.Name, Buckets: in.Buckets, Splittable: new(false), Placement: dag.PlacementUnknown, Files: []dag.File{}}
	assume(&in.Assumed, "Each raw split of the log is a file here.")
	calls := g.Calls
	if missing := g.Splits - g.SplitsInCalls(); missing > 0 {
		calls = append(slices.Clip(calls), &facts.GrouperCall{Splits: missing, Bytes: unknown, Desired: unknown, Created: unknown})
	}
	var sizeless bool
	var total int64
	for i, c := range calls {
		var like dag.File
		if len(calls) > 1 {
			like.Format = "source group " + humanize.Number(i+1)
		}
		bytes := c.Bytes
		if bytes == unknown {
			bytes, sizeless = unboundBytes(g, c), true
		} else if infer.AllEmpty(c) {
			bytes = 0
		}
		bytes = min(bytes, infer.MaxBytes-total)
		total += bytes
		files := facts.EqualFiles(c.Splits, bytes, like)
		if len(calls) == 1 && bytes == c.Bytes {
			var large int
			if files, large = a.sim.Fit(infer.RequestOf(g, c), c); large < c.Splits {
				assume(&in.Assumed, "Equal splits would not make the logged %s, so %s are taken to be small.",
					humanize.Count(c.Created, "group"), humanize.Number(c.Splits-large))
			}
		}
		for n := range files {
			if c.Localhost {
				files[n].Hosts = []string{"localhost"}
			}
		}
		in.Files = append(in.Files, files...)
		in.Hosts = max(in.Hosts, infer.HostsOf(c))
	}
	if sizeless {
		assume(&in.Assumed, "The log lacks their size, so it is one at which no size bound applies. A listing of the files would settle it.")
	} else {
		assume(&in.Assumed, "The log gives only their number and total size. A listing of the files would settle their sizes.")
	}
}

// unboundBytes returns a size for a call that logged none, which means that no size bound applied.
func unboundBytes(g *facts.Grouping, c *facts.GrouperCall) int64 {
	minSize, _ := infer.DefaultBounds()
	if c.Desired < 1 && g.Slots > 0 {
		return strictmath.Mul(2*minSize, int64(g.Slots))
	}
	return strictmath.Mul(minSize, int64(max(1, c.Desired)))
}
