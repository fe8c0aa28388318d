package crosscheck

import (
	"cmp"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// mostSlots is the largest cluster that a DAG file takes.
const mostSlots = 1_000_000

// applyScans gives a vertex the input, the slots and the settings of its first scan that has splits.
func (a *applier) applyScans(v logged) {
	i := slices.IndexFunc(v.Scans, func(s *amlog.Scan) bool { return max(s.Splits, splitsOf(s)) > 0 })
	if i < 0 || !a.bare && a.Vertices[v.at].Input == "" {
		return
	}
	s := v.Scans[i]
	if len(v.Scans) > 1 {
		a.warn("log-several-inputs", s.Line, "%s reads %s, and a vertex of Biplane's reads one, so only this one is kept.", v.Name, humanize.Count(len(v.Scans), "input"))
	}
	in, described := a.inputFor(v, s)
	values := dag.Settings{}
	for _, c := range s.Calls {
		for key, value := range requestOf(s, c).settings {
			if _, set := values[key]; !set || c.Bounds != nil {
				values[key] = value
			}
		}
	}
	if !described {
		a.describe(in, s)
	}
	// Waves that the log lacks are taken to be the job's, so that the slots still give the logged request.
	told := *s
	told.Waves = cmp.Or(s.Waves, max(0, settings.NewReader(a.given).Float(settings.GroupingWaves)))
	slots, waves, guessed := capacity(&told)
	if slots != unknown {
		values[settings.GroupingWaves.Name] = sayFloat(waves)
		a.applySlots(min(max(1, slots), mostSlots), guessed, v, s)
	}
	a.wanted = append(a.wanted, wish{v.at, s.Line, values})
}

func (a *applier) applySlots(slots int, guessed bool, v logged, s *amlog.Scan) {
	if a.Cluster == nil {
		a.Cluster = &dag.Cluster{Slots: slots}
		if guessed && s.Asked == unknown {
			assume(&a.Vertices[v.at].Assumed, "The cluster's size, %s, is worked back from the count that the grouper was asked for. "+
				"Hive's line \"Number of input splits\" would settle it.", humanize.Count(slots, "slot"))
		}
	} else if a.Cluster.Slots != slots && !guessed {
		a.warn("log-slots-differ", s.Line, "%s saw %s, but a job has one cluster, and this one has %s.", v.Name, humanize.Count(slots, "slot"), humanize.Number(a.Cluster.Slots))
	}
}

// inputFor returns the input that a scan is to describe, and whether a like scan has done so. Two
// scans of one table may see different sizes, as when they read different columns.
func (a *applier) inputFor(v logged, s *amlog.Scan) (in *dag.Input, described bool) {
	vertex := &a.Vertices[v.at]
	at := slices.IndexFunc(a.Inputs, func(in dag.Input) bool { return in.Name == vertex.Input })
	other, taken := a.scanned[vertex.Input]
	if taken && slices.EqualFunc(s.Calls, other.Calls, func(a, b *amlog.Call) bool { return a.Splits == b.Splits && a.Bytes == b.Bytes }) {
		return &a.Inputs[at], true
	}
	if at < 0 || taken {
		fresh := dag.Input{Name: cmp.Or(s.Input, "table of "+vertex.Name)}
		if taken {
			fresh = a.Inputs[at]
		}
		for _, used := a.scanned[fresh.Name]; used; _, used = a.scanned[fresh.Name] {
			fresh.Name += " for " + vertex.Name
		}
		at, a.Inputs = len(a.Inputs), append(a.Inputs, fresh)
		vertex.Input, vertex.Parallelism = fresh.Name, nil
	}
	if a.scanned == nil {
		a.scanned = map[string]*amlog.Scan{}
	}
	a.scanned[vertex.Input] = s
	return &a.Inputs[at], false
}

// describe makes one file of each raw split. The sizes are those that the grouper saw, after
// pruning and the choice of columns, so neither is left to flag.
func (a *applier) describe(in *dag.Input, s *amlog.Scan) {
	*in = dag.Input{Name: in.Name, Buckets: in.Buckets, Splittable: new(false), Placement: dag.PlacementUnknown, Files: []dag.File{}}
	assume(&in.Assumed, "Each raw split of the log is a file here.")
	calls := s.Calls
	if missing := s.Splits - splitsOf(s); missing > 0 {
		calls = append(slices.Clip(calls), &amlog.Call{Splits: missing, Bytes: unknown, Aim: unknown, Created: unknown})
	}
	var sizeless bool
	var total int64
	for i, c := range calls {
		format := ""
		if len(calls) > 1 {
			format = "source group " + humanize.Number(i+1)
		}
		bytes := c.Bytes
		if bytes == unknown {
			bytes, sizeless = unboundBytes(s, c), true
		} else if allEmpty(c) {
			bytes = 0
		}
		bytes = min(bytes, mostBytes-total)
		total += bytes
		files := evenly(c.Splits, bytes, format)
		if len(calls) == 1 && bytes == c.Bytes {
			var large int
			if files, large = a.sim.fit(requestOf(s, c), c); large < c.Splits {
				assume(&in.Assumed, "Equal splits would not make the logged %s, so %s are taken to be small.",
					humanize.Count(c.Created, "group"), humanize.Number(c.Splits-large))
			}
		}
		for n := range files {
			if c.Localhost {
				files[n].Hosts = []string{"localhost"}
			}
		}
		in.Files, in.Hosts = append(in.Files, files...), max(in.Hosts, hostsOf(c))
	}
	if sizeless {
		assume(&in.Assumed, "The log lacks their size, so it is one at which no size bound applies. A listing of the files would settle it.")
	} else {
		assume(&in.Assumed, "The log gives only their number and total size. A listing of the files would settle their sizes.")
	}
}

// unboundBytes returns a size for a call that logged none. It would have if a bound had applied.
func unboundBytes(s *amlog.Scan, c *amlog.Call) int64 {
	least, _ := defaultBounds()
	if c.Aim < 1 && s.Slots > 0 {
		return strictmath.Mul(2*least, int64(s.Slots))
	}
	return strictmath.Mul(least, int64(max(1, c.Aim)))
}
