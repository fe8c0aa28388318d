package importer

import (
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/infer"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// shrinks reports whether the log shows auto-parallelism on a vertex.
func (v logged) shrinks() bool {
	if resize := v.Resize; resize != nil {
		return resize.Shuffle || resize.To < resize.From && !infer.Estimates(resize.From, resize.To).Empty()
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

// connect adds the edges that the log shows, and a placeholder for sources that it does not.
func (a *applier) connect(placed []logged, edges []*facts.Edge) {
	in, out := map[string][]dag.Edge{}, map[string][]string{}
	for _, e := range edges {
		in[e.To] = append(in[e.To], e.Edge)
	}
	for _, v := range placed {
		to, shuffled := a.Vertices[v.at].Name, false
		for _, edge := range in[v.Name] {
			if reaches(out, to, edge.From, map[string]bool{}) {
				continue // lines of several DAGs are mixed
			}
			if edge.Movement == "" {
				edge.Movement = dag.Broadcast
				assume(&a.Vertices[v.at].Assumed, "The edge from %s is taken to be a broadcast. An EXPLAIN would settle it.", edge.From)
			}
			a.Edges = append(a.Edges, edge)
			out[edge.From] = append(out[edge.From], to)
			shuffled = shuffled || edge.Movement == dag.ScatterGather
		}
		if v.shrinks() && !shuffled {
			at := a.add(dag.Vertex{
				Name: "Sources of " + to, Parallelism: new(max(1, v.SourceTasks)),
				Assumed: "This is a placeholder for the vertices that feed " + to + ", which the log does not name. An EXPLAIN would.",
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
		if v.shrinks() && (a.Vertices[v.at].Reducer != nil || a.bare && facts.IsReducer(v.Name)) {
			values := dag.Settings{settings.AutoReduce.Name: "true"}
			if size := v.taskSize(); size != unknown {
				values[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
			}
			a.pending = append(a.pending, loggedSettings{v.at, v.Line, values})
		}
	}
	a.writeSettings()
	for _, v := range placed {
		if vertex := &a.Vertices[v.at]; a.bare && vertex.Input == "" && vertex.Reducer == nil {
			a.setTaskCount(v, vertex)
		}
		a.setOutputBytes(v)
	}
	for _, v := range placed {
		if v.Resize != nil && v.Resize.From > 0 && v.shrinks() {
			a.setInputBytes(v)
		}
	}
}

// setTaskCount sets the task count of a vertex without an input. A Hive reducer gets an estimate, so that
// Hive's settings can change it. Any other vertex gets a fixed number.
func (a *applier) setTaskCount(v logged, vertex *dag.Vertex) {
	start := v.start()
	if start == unknown && vertex.Observed != nil {
		start = *vertex.Observed
	}
	if start == unknown {
		vertex.Parallelism = new(1)
		assume(&vertex.Assumed, "The log does not give its task count. The line \"Creating … tasks for vertex\" would.")
		return
	}
	if facts.IsReducer(v.Name) && start == 1 && !v.shrinks() {
		vertex.Parallelism, vertex.Reducer = nil, &dag.Reducer{Count: 1}
		assume(&vertex.Assumed, "The query is taken to fix it at 1 task. An EXPLAIN would settle that.")
		return
	}
	// The run is assumed to have had the job's settings, unless they cannot give its count.
	values, usual := a.settingsOf(vertex), dag.Settings{settings.AutoReduce.Name: strconv.FormatBool(v.shrinks())}
	if size := v.taskSize(); size != unknown && v.shrinks() {
		values[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
		usual[settings.BytesPerReducer.Name] = strconv.FormatInt(size, 10)
	}
	reducer, c := infer.EstimateFor(v.Name, start, v.shrinks(), values)
	if c == nil && len(a.given) > 0 {
		reducer, c = infer.EstimateFor(v.Name, start, v.shrinks(), usual)
	}
	if c != nil && facts.IsReducer(v.Name) && (c.Passed == nil || infer.AllowsMinTasks(v.Vertex, settings.NewReader(c.Passed).Int(settings.ShuffleMinTasks))) {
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
		for key, value := range infer.ShuffleSettings(size, max(1, infer.ImpliedMinTasks(v.Vertex))) {
			put(&vertex.Settings, key, value)
		}
	}
}
