package tune

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// A Sweep is the task count of one vertex against one setting.
type Sweep struct {
	Vertex  string `json:"vertex"`
	Setting string `json:"setting"`
	// Title is for the plot: "Mappers of Map 1 by tez.grouping.min-size". Summary says what it shows.
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Settings are those worth plotting for this vertex, the most telling first.
	Settings []string `json:"settings"`
	// Points ascend. Numbers grow by about one factor from each to the next, so space them evenly.
	Points []SweepPoint `json:"points"`
	// Diagnostics are the warnings of the plan at the current value.
	Diagnostics diag.List `json:"diagnostics"`
}

// A SweepPoint is the count at one value of the setting.
type SweepPoint struct {
	// Value is as a set line has it, and Tick as an axis does: "268435456" and "256 MiB".
	Value string `json:"value"`
	Tick  string `json:"tick"`
	TaskCount
	// Current marks the value that the job has.
	Current bool `json:"current,omitempty"`
	// Lines and Changes lead there, as a Proposal's do. A size bound takes the other along where they would cross.
	Lines   []string `json:"lines"`
	Changes []Change `json:"changes"`
}

// Sweep plans the job at each of a setting's values. Without a setting it takes the vertex's most
// telling one, and without a vertex the largest that the setting bears on.
func (j *Job) Sweep(name, setting string) (*Sweep, error) {
	v, key, err := j.subject(name, setting)
	if err != nil {
		return nil, err
	}
	_, noun, _ := strings.Cut(v.tasks(""), " ")
	sweep := &Sweep{
		Vertex: v.Name, Setting: key.Name, Settings: v.origin().worthPlotting(),
		Title: strings.ToUpper(noun[:1]) + noun[1:] + " of " + v.Name + " by " + key.Name,
	}
	const effort, fewestPoints, mostPoints = 4 * quick, 4, 20
	current := j.shared.Text(key)
	each := cost(j.Plan, j.Plan)
	if estimate.Affects(key.Name) {
		each = cost(j.Plan, nil)
	}
	for _, value := range axis(v.origin(), key, current, max(fewestPoints, min(mostPoints, budget/each))) {
		point, p := SweepPoint{Value: value, Tick: tick(key, value), Current: value == current}, j.Plan
		var change dag.Settings
		if point.Current {
			point.TaskCount = j.count(v, thorough)
		} else {
			change = j.moved(key, value)
			if p, err = j.try(change); err != nil {
				continue // Tez would refuse this value
			}
			if moved := vertexOf(p, v.index); slices.Contains(aimKeys(), key.Name) && sameAim(v.origin(), moved.origin()) {
				point.TaskCount = j.count(v, thorough)
			} else {
				point.TaskCount = j.count(moved, effort)
			}
		}
		point.Lines, point.Changes = lines(change), j.changes(p)
		sweep.Points = append(sweep.Points, point)
	}
	sweep.Summary = sweep.summary(v)
	return sweep, j.ctx.Err()
}

// moved returns the change that gives a key a value. Tez refuses a min-size above max-size, so
// either takes the other along.
func (j *Job) moved(key settings.Key, value string) dag.Settings {
	change := dag.Settings{key.Name: value}
	least, most, size := settings.GroupingMinSize, settings.GroupingMaxSize, settings.NewReader(change).Int64(key)
	if key.Name == least.Name && size > j.shared.Int64(most) {
		change[most.Name] = value
	} else if key.Name == most.Name && size < j.shared.Int64(least) {
		change[least.Name] = value
	}
	return change
}

func (j *Job) subject(name, setting string) (v vertex, key settings.Key, err error) {
	key, modelled := settings.Lookup(setting)
	if setting != "" && !modelled {
		return v, key, unknownSetting(setting)
	}
	if name != "" {
		i, err := j.lookup(name)
		if err != nil {
			return v, key, err
		}
		v = vertexOf(j.Plan, i)
	}
	for i := 0; name == "" && i < len(j.Plan.Vertices); i++ {
		other := vertexOf(j.Plan, i)
		bears := !other.fixed() && slices.ContainsFunc(other.worthPlotting(), func(k string) bool { return setting == "" || k == key.Name })
		if bears && (v.Vertex == nil || other.data() > v.data()) {
			v = other
		}
	}
	if v.Vertex == nil {
		return v, key, diag.Refuse("no-such-role", "No vertex has a count that %s bears on. Name one to plot it all the same.", orAny(setting))
	}
	if setting == "" {
		worth := v.origin().worthPlotting()
		if len(worth) == 0 {
			return v, key, diag.Refuse("no-setting", "No setting bears on the count of %s. Name one to plot it all the same.", v.Name)
		}
		key, _ = settings.Lookup(worth[0])
	}
	return v, key, nil
}

func orAny(setting string) string {
	if setting == "" {
		return "a setting"
	}
	return setting
}

func unknownSetting(name string) error {
	var known []string
	for _, k := range settings.Table() {
		if known = append(known, k.Name); strings.HasSuffix(k.Name, "."+name) {
			return diag.Refuse("unknown-setting", "Biplane models no setting named %s. Did you mean %s?", name, k.Name)
		}
	}
	if nearest, ok := spell.Nearest(name, known); ok {
		return diag.Refuse("unknown-setting", "Biplane models no setting named %s. Did you mean %s?", name, nearest)
	}
	return diag.Refuse("unknown-setting", "Biplane models no setting named %s.", name)
}

// aimKeys act on mappers only through the size of a raw split and the grouper's aim.
func aimKeys() []string {
	return keyNames(settings.GroupingMinSize, settings.GroupingMaxSize, settings.GroupingSplitCount, settings.GroupingWaves, settings.SplitMinSize)
}

// sameAim reports whether two plans of a mapper cut and aim alike, in one call of the grouper.
func sameAim(a, b vertex) bool {
	same := func(name string) bool {
		x, _ := a.Why.Lookup(name)
		y, _ := b.Why.Lookup(name)
		return x == y
	}
	_, several := a.Why.Lookup("share")
	return a.role() == Mapper && !several && same("splitSize") && same("desired")
}

func mapperKeys() []string {
	return append(aimKeys(), keyNames(settings.GroupingByCount, settings.GroupingNodeLocalOnly, settings.GroupingRackReduction,
		settings.GroupingByLength, settings.GroupingRepeatable, settings.HiveVersion)...)
}

// worthPlotting names the settings that bear on the vertex's count, the most telling first.
func (v vertex) worthPlotting() []string {
	switch {
	case v.role() == Mapper:
		return mapperKeys()
	case v.role() == Reducer:
		return keyNames(settings.BytesPerReducer, settings.MaxReducers, settings.JobReduces, settings.AutoReduce, settings.MinPartitionFactor,
			settings.MaxPartitionFactor, settings.AutoReduceThreshold, settings.LLAPExecutors, settings.LLAPReducersPerExecutor, settings.HiveVersion)
	case v.Descriptor.Type == dag.ShuffleManager:
		return keyNames(settings.ShuffleTaskSize, settings.ShuffleMinTasks, settings.ShuffleAuto)
	}
	return []string{}
}

func keyNames(keys ...settings.Key) (names []string) {
	for _, k := range keys {
		names = append(names, k.Name)
	}
	return names
}

func (s *Sweep) summary(v vertex) string {
	now := s.Points[slices.IndexFunc(s.Points, func(p SweepPoint) bool { return p.Current })]
	all, flat := now.TaskCount, true
	for _, p := range s.Points {
		// Estimates of unlike effort differ at their edges, so it takes a gap between them to show a change.
		flat = flat && (p.Text == now.Text || p.Basis == Estimate && p.Low <= now.typical && now.typical <= p.High)
		all.Low, all.High = min(all.Low, p.Low), max(all.High, p.High)
	}
	text := "Now, at " + now.Tick + ", " + v.Name + " has " + v.tasks(now.span())
	if now.Basis != Exact {
		text += " (" + now.Label + ")"
	}
	if flat {
		return text + ". No value here changes that."
	}
	return text + ". The values here give from " + humanize.Number(max(0, all.Low)) + " to " + humanize.Number(all.High) + "."
}
