package crosscheck

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// Apply puts what one DAG of a log knows into d: inputs, slots, settings, output sizes and observed
// counts. If d has neither edges nor inputs, as without an EXPLAIN, it adds the vertices too.
//
// A setting that d already has is kept, since it may be a what-if. The files of a logged input are
// replaced, so bind listings afterwards. The diagnostics are placed on lines of the log.
func Apply(d *dag.DAG, log *amlog.DAG) diag.List {
	a := applier{DAG: d, bare: len(d.Edges)+len(d.Inputs) == 0, index: map[string]int{}, sim: newSimulator()}
	a.given = a.settingsOf(&dag.Vertex{})
	for i, v := range d.Vertices {
		a.index[v.Name] = i
	}
	if d.Name == "" {
		d.Name = log.ID
	}
	var placed []logged
	vertices := slices.Clone(log.Vertices)
	slices.SortStableFunc(vertices, func(a, b *amlog.Vertex) int { return numberIn(a.Name) - numberIn(b.Name) })
	for _, v := range vertices {
		if at, ok := a.place(v, log); ok {
			placed = append(placed, logged{v, at})
		}
	}
	for _, v := range placed {
		a.observe(v)
		a.applyScans(v)
	}
	a.settle()
	if a.bare {
		a.connect(placed)
	}
	a.applyReducers(placed)
	for _, v := range placed {
		a.checkAim(v)
		a.checkStart(v)
	}
	return a.problems
}

// Matches counts the vertices of a log's DAG that d has too, for choosing the DAG that goes with a plan.
func Matches(d *dag.DAG, log *amlog.DAG) (n int) {
	names := make(map[string]bool, len(d.Vertices))
	for _, v := range d.Vertices {
		names[v.Name] = true
	}
	for _, v := range log.Vertices {
		if names[v.Name] {
			n++
		}
	}
	return n
}

type applier struct {
	*dag.DAG
	bare  bool
	index map[string]int
	sim   *simulator
	// given are the DAG's settings from before the log, and wanted those of each logged vertex.
	given    dag.Settings
	wanted   []wish
	problems diag.List
	// disputed are the given keys that the log has been found to contradict.
	disputed []string
	// scanned holds, by input, the vertex whose scan it now describes.
	scanned map[string]*amlog.Scan
}

// logged is a vertex of the log, with its index in the DAG.
type logged struct {
	*amlog.Vertex
	at int
}

// A wish is the settings that a line of the log shows for a vertex. A key that it lacks is at its default.
type wish struct {
	at, line int
	values   dag.Settings
}

const mostProblems = 20

func (a *applier) warn(code string, line int, format string, args ...any) {
	if len(a.problems) < mostProblems {
		a.problems = append(a.problems, paste.Warningf(code, line, format, args...))
	}
}

func isReducer(name string) bool { return strings.HasPrefix(name, "Reducer ") }

// numberIn returns the number that Hive ends a vertex's name with, or 0.
func numberIn(name string) int {
	n, _ := strconv.ParseUint(name[strings.LastIndexByte(name, ' ')+1:], 10, 16)
	return int(n)
}

// place finds or adds the vertex that a logged one stands for.
func (a *applier) place(v *amlog.Vertex, log *amlog.DAG) (int, bool) {
	if at, ok := a.index[v.Name]; ok {
		return at, true
	}
	switch {
	case a.bare && v.Name != "":
		return a.add(dag.Vertex{Name: v.Name}), true
	case a.bare:
		name := "Unnamed " + humanize.Number(len(a.Vertices)+1)
		return a.add(dag.Vertex{Name: name, Assumed: "The log does not name this vertex. The start of its lines would."}), true
	case v.Name != "":
		a.warn("log-other-dag", v.Line, "The log has a vertex %s, and the plan has none, so it is left out. Are they from the same query?", v.Name)
		return 0, false
	}
	mappers, at := 0, 0
	for i, candidate := range a.Vertices {
		if candidate.Input != "" {
			mappers, at = mappers+1, i
		}
	}
	if mappers == 1 && !slices.ContainsFunc(log.Vertices, func(other *amlog.Vertex) bool { return other != v && len(other.Scans) > 0 }) {
		return at, true
	}
	a.warn("log-unnamed-vertex", v.Line, "This grouping names no vertex, and the plan has %s, so it is left out.", humanize.Count(mappers, "mapper"))
	return 0, false
}

func (a *applier) add(v dag.Vertex) int {
	for _, taken := a.index[v.Name]; taken; _, taken = a.index[v.Name] {
		v.Name += "'"
	}
	a.index[v.Name], a.Vertices = len(a.Vertices), append(a.Vertices, v)
	return len(a.Vertices) - 1
}

func (a *applier) observe(v logged) {
	tasks := v.Tasks
	if len(v.Scans) == 1 && tasks == unknown {
		tasks = v.Scans[0].Tasks()
	}
	if tasks != unknown && tasks < 1<<31 {
		a.Vertices[v.at].Observed = &tasks
	}
}

// settle writes the wanted settings: for the whole DAG where all vertices agree, as a set line would.
func (a *applier) settle() {
	for _, key := range settings.Table() {
		valueOf := func(w wish) string { return settings.NewReader(w.values).Text(key) }
		given, isGiven := a.given[key.Name]
		if isGiven && (key.Name == settings.GroupingMinSize.Name || key.Name == settings.GroupingMaxSize.Name) {
			continue // a wish may only have inferred its bounds, so checkAim judges these
		}
		first := slices.IndexFunc(a.wanted, func(w wish) bool { return valueOf(w) != key.Default || isGiven && w.values[key.Name] != "" })
		if first < 0 {
			continue
		}
		shown, shared := a.wanted[first], true
		for _, w := range a.wanted {
			_, told := w.values[key.Name]
			shared = shared && (valueOf(w) == valueOf(shown) || !told && key.Name != settings.GroupingSplitCount.Name)
		}
		switch {
		case isGiven && !sameValue(given, valueOf(shown)):
			a.dispute(key, shown.line, "had "+key.Name+" = "+valueOf(shown))
		case isGiven:
		case shared:
			put(&a.Settings, key.Name, valueOf(shown))
		default:
			for _, w := range a.wanted {
				if valueOf(w) != key.Default {
					put(&a.Vertices[w.at].Settings, key.Name, valueOf(w))
				}
			}
		}
	}
	a.wanted = nil
}

// settingsOf returns a new map of all that holds for a vertex.
func (a *applier) settingsOf(v *dag.Vertex) dag.Settings {
	values := dag.Settings{}
	for _, written := range []dag.Settings{a.Settings, v.Settings} {
		layer, _ := settings.Normalize(written, "")
		maps.Copy(values, layer.Values)
	}
	return values
}

func put(values *dag.Settings, key, value string) {
	if *values == nil {
		*values = dag.Settings{}
	}
	(*values)[key] = value
}

// assume adds a sentence to what a vertex or an input has had assumed.
func assume(assumed *string, format string, args ...any) {
	*assumed = strings.TrimSpace(*assumed + " " + fmt.Sprintf(format, args...))
}
