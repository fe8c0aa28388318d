package crosscheck

import (
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// shrinks reports whether the log shows auto-parallelism on a vertex.
func (v logged) shrinks() bool {
	if z := v.Resize; z != nil {
		return z.Shuffle || z.To < z.From && !estimates(z.From, z.To).empty()
	}
	return v.Deferred > 0 || v.Manager != nil && v.Manager.Auto
}

// start returns the count that a vertex was submitted with.
func (v logged) start() int {
	if v.Resize != nil && v.shrinks() {
		return v.Resize.From
	}
	return v.Tasks
}

func (v logged) taskSize() int64 {
	if v.Resize != nil && v.Resize.TaskSize > 0 {
		return v.Resize.TaskSize
	} else if v.Manager != nil && v.Manager.TaskSize > 0 {
		return v.Manager.TaskSize
	}
	return unknown
}

// connect adds the edges that the log shows, and a stand-in for sources that it does not.
func (a *applier) connect(placed []logged) {
	out := map[string][]string{}
	for _, v := range placed {
		to, shuffled := a.Vertices[v.at].Name, false
		for _, source := range v.Sources {
			if reaches(out, to, source.Name, map[string]bool{}) {
				continue // lines of several DAGs are mixed
			}
			edge := dag.Edge{From: source.Name, To: to, Movement: dag.ScatterGather}
			if !source.Shuffled {
				edge.Movement = dag.Broadcast
				assume(&a.Vertices[v.at].Assumed, "The edge from %s is taken to be a broadcast. An EXPLAIN would settle it.", source.Name)
			}
			a.Edges, out[source.Name], shuffled = append(a.Edges, edge), append(out[source.Name], to), shuffled || source.Shuffled
		}
		if v.shrinks() && !shuffled {
			at := a.add(dag.Vertex{
				Name: "Sources of " + to, Parallelism: new(max(1, v.SourceTasks)),
				Assumed: "This stands for the vertices that feed " + to + ", which the log does not name. An EXPLAIN would.",
			})
			a.Edges = append(a.Edges, dag.Edge{From: a.Vertices[at].Name, To: to, Movement: dag.ScatterGather})
		}
	}
}

func reaches(out map[string][]string, from, to string, seen map[string]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(out[from], func(next string) bool { return reaches(out, next, to, seen) })
}

func (a *applier) applyReducers(placed []logged) {
	for _, v := range placed {
		if v.shrinks() && (a.Vertices[v.at].Reducer != nil || a.bare && isReducer(v.Name)) {
			values := dag.Settings{settings.AutoReduce.Name: "true"}
			if size := v.taskSize(); size != unknown {
				values[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
			}
			a.wanted = append(a.wanted, wish{v.at, v.Line, values})
		}
	}
	a.settle()
	for _, v := range placed {
		if vertex := &a.Vertices[v.at]; a.bare && vertex.Input == "" && vertex.Reducer == nil {
			a.count(v, vertex)
		}
		a.weigh(v)
	}
	for _, v := range placed {
		if v.Resize != nil && v.Resize.From > 0 && v.shrinks() {
			a.feed(v)
		}
	}
}

// count gives a vertex without an input its task count: as Hive's estimate if the name is Hive's, so
// that Hive's settings change it, and otherwise as a number.
func (a *applier) count(v logged, vertex *dag.Vertex) {
	start := v.start()
	if start == unknown && vertex.Observed != nil {
		start = *vertex.Observed
	}
	if start == unknown {
		vertex.Parallelism = new(1)
		assume(&vertex.Assumed, "The log does not give its task count. The line \"Creating … tasks for vertex\" would.")
		return
	}
	if isReducer(v.Name) && start == 1 && !v.shrinks() {
		vertex.Parallelism, vertex.Reducer = nil, &dag.Reducer{Count: 1}
		assume(&vertex.Assumed, "The query is taken to fix it at 1 task. An EXPLAIN would settle that.")
		return
	}
	// The job's settings are taken for the run's, unless they cannot give its count.
	values, usual := a.settingsOf(vertex), dag.Settings{settings.AutoReduce.Name: strconv.FormatBool(v.shrinks())}
	if size := v.taskSize(); size != unknown && v.shrinks() {
		values[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
		usual[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
	}
	reducer, c := estimateBehind(v.Name, start, v.shrinks(), values)
	if c == nil && len(a.given) > 0 {
		reducer, c = estimateBehind(v.Name, start, v.shrinks(), usual)
	}
	if c != nil && isReducer(v.Name) && (c.Passed == nil || allows(v.Vertex, settings.NewReader(c.Passed).Int(settings.ShuffleMinTasks))) {
		vertex.Parallelism, vertex.Reducer = nil, &reducer
		assume(&vertex.Assumed, "The data size is one from which Hive starts with the logged %s. An EXPLAIN would give the real one.", humanize.Count(start, "task"))
		if start == settings.NewReader(values).Int(settings.MaxReducers) {
			assume(&vertex.Assumed, "That count is the cap, which any larger size gives too, so another bytes.per.reducer may leave more reducers than predicted.")
		}
		return
	}
	vertex.Parallelism = &start
	if v.shrinks() {
		size := v.taskSize()
		if size == unknown {
			size = settings.NewReader(nil).Int64(settings.BytesPerReducer)
		}
		for key, value := range shuffleSettings(size, max(1, impliedFloor(v.Vertex))) {
			put(&vertex.Settings, key, value)
		}
	}
}
