// Package dag is the logical plan: the vertices, groups and edges that a person writes, and the
// checks that Tez makes before it accepts them.
//
// The types are also the schema of the DAG file. A field's json tag is its key, a key without
// omitempty or omitzero is required, and its doc tag is the help that an editor shows. A lone
// scalar in place of a struct is the value of the field with the shorthand tag.
package dag

// FormatVersion is the newest version of the DAG file that this release reads.
const FormatVersion = 1

// Unknown is the parallelism of a vertex whose task count is not settled yet.
const Unknown = -1

// A DAG is a job as its author wrote it.
type DAG struct {
	Version  int      `json:"version,omitempty" doc:"The version of the file format. 1 if left out."`
	Name     string   `json:"name,omitempty" doc:"A title for the job."`
	Rules    Rules    `json:"rules,omitempty" doc:"Whether durability and scheduling do what Tez 0.10.5 does, the default, or what they are documented to do."`
	Cluster  *Cluster `json:"cluster,omitempty" doc:"The machines that run the job. Left out, there is a slot for every task."`
	Settings Settings `json:"settings,omitempty" doc:"Tez and Hive settings for every vertex."`
	Inputs   []Input  `json:"inputs,omitempty" doc:"The tables and files that vertices read."`
	Vertices []Vertex `json:"vertices" doc:"The steps of the job. Each runs as a number of tasks."`
	Groups   []Group  `json:"groups,omitempty" doc:"Unions of vertices, which a consumer reads as one merged input."`
	Edges    []Edge   `json:"edges,omitempty" doc:"How data moves from one vertex to the next."`
	Faults   []Fault  `json:"faults,omitempty" doc:"What goes wrong during a run."`
}

// A Vertex is one step of a job.
type Vertex struct {
	Name          string     `json:"name" doc:"What edges call this vertex. Letter case matters."`
	Parallelism   *int       `json:"parallelism,omitempty" doc:"How many tasks run this vertex. Left out, or -1, it is worked out for you."`
	Input         string     `json:"input,omitempty" doc:"The name of the input that this vertex reads. It gets one task for each grouped split."`
	Reducer       *Reducer   `json:"reducer,omitempty" doc:"Makes this a Hive reducer, whose task count Hive estimates from a data size."`
	Operators     []Operator `json:"operators,omitempty" doc:"What each task does with its records, in order."`
	Output        string     `json:"output,omitempty" doc:"The name under which the vertex's records leave the DAG."`
	OutputBytes   Bytes      `json:"outputBytes,omitempty" doc:"How much each task writes to each of its edges, such as 100MiB."`
	OutputRecords int64      `json:"outputRecords,omitempty" doc:"How many records each task writes to each of its edges. The fair cartesian manager goes by this."`
	Manager       *Manager   `json:"manager,omitempty" doc:"The vertex manager. Left out, Tez picks one by the in-edges."`
	Settings      Settings   `json:"settings,omitempty" doc:"Settings for this vertex alone. They win over the DAG's."`

	Observed *int   `json:"observed,omitempty" doc:"The task count that a real run ended with, to set beside the predicted one. It changes no plan."`
	Assumed  string `json:"assumed,omitempty" doc:"What had to be assumed about this vertex, and what would settle it. It changes no count."`
}

// Declared returns the parallelism as written, or Unknown.
func (v Vertex) Declared() int {
	if v.Parallelism == nil {
		return Unknown
	}
	return *v.Parallelism
}

// A Group is a union of vertices. It has no tasks: an edge from it is one edge from each member.
type Group struct {
	Name    string   `json:"name" doc:"What edges call this group."`
	Members []string `json:"members" doc:"The names of two or more vertices."`
}

// An Edge says how data moves between two vertices, but not which task reads from which.
type Edge struct {
	From       string       `json:"from" doc:"The vertex or group that writes."`
	To         string       `json:"to" doc:"The vertex that reads."`
	Movement   Movement     `json:"movement" doc:"Which tasks get which outputs."`
	Router     *Router      `json:"router,omitempty" doc:"The edge manager of a CUSTOM edge. Left out, the destination's vertex manager must give one."`
	Key        []string     `json:"key,omitempty" doc:"The columns that records are partitioned and sorted by. Left out, records are dealt out in turn."`
	Partition  *Partitioner `json:"partition,omitempty" doc:"How a record's key picks its output. By HASH if left out."`
	Sorted     *bool        `json:"sorted,omitempty" doc:"Whether each partition is sorted by key. Left out, only a scatter-gather edge is."`
	Durability Durability   `json:"durability,omitempty" doc:"How long an output outlives the task that wrote it. PERSISTED if left out."`
	Scheduling Scheduling   `json:"scheduling,omitempty" doc:"Whether the two ends may run together. SEQUENTIAL if left out."`
	Events     Events       `json:"events,omitempty" doc:"Whether a task announces all its outputs in one event, the default, or each in its own."`

	Bytes   Bytes `json:"bytes,omitempty" doc:"How much all source tasks together write to this edge, such as 10GB. The source's outputBytes wins over it."`
	Records int64 `json:"records,omitempty" doc:"How many records all source tasks together write to this edge. The source's outputRecords wins over it."`
}

// IsSorted returns Sorted, or its default.
func (e Edge) IsSorted() bool {
	if e.Sorted == nil {
		return e.Movement == ScatterGather
	}
	return *e.Sorted
}

// Bytes is a size. A file may give it with a unit, as in 256MB or 1 GiB.
type Bytes int64

// Settings are configuration keys with their values, as Tez would be given them.
type Settings map[string]string
