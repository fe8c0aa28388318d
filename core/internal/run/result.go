package run

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/core/why"
)

// State is how a DAG, a vertex or an attempt ended.
type State string

// The final states.
const (
	Succeeded State = "SUCCEEDED"
	Failed    State = "FAILED"
	Killed    State = "KILLED"
)

// A Result sums up a run. All times are simulated milliseconds from the start of the DAG.
type Result struct {
	State State `json:"state"`
	// Summary is the run in a sentence.
	Summary  string `json:"summary"`
	Duration int64  `json:"duration"`
	// Vertices and Edges have the same indexes as the plan's. An invalid DAG has none.
	Vertices []VertexResult `json:"vertices"`
	Edges    []EdgeResult   `json:"edges"`
	// Diagnostics hold the warnings and, in a failed run, the cause.
	Diagnostics diag.List `json:"diagnostics"`
}

// A VertexResult is how one vertex ended.
type VertexResult struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Parallelism is the final task count. Why is empty unless the run changed it.
	Parallelism int       `json:"parallelism"`
	Why         why.Steps `json:"why,omitempty"`
	// Start is when its first attempt got a container, and End when its last one ended.
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	// Completed counts tasks; FailedAttempts and KilledAttempts count attempts.
	Completed      int `json:"completed"`
	FailedAttempts int `json:"failedAttempts"`
	KilledAttempts int `json:"killedAttempts"`
	// Tasks are by index. A brief result leaves them out.
	Tasks []TaskResult `json:"tasks,omitzero"`
}

// A TaskResult holds one task's counts, each by the name of the vertex at the edge's other end.
type TaskResult struct {
	// Inputs and Outputs are the physical edge counts of its TaskSpec.
	Inputs  map[string]int `json:"inputs"`
	Outputs map[string]int `json:"outputs"`
	// Events counts the data-movement events that its successful attempt received.
	Events map[string]int `json:"events"`
	// Attempts leaves out those that were killed.
	Attempts int `json:"attempts"`
}

// An EdgeResult is what went over one edge.
type EdgeResult struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Class and Connections are those of the edge manager that the edge ended with.
	Class       string `json:"class"`
	Connections int64  `json:"connections"`
	// Events counts the data-movement events that successful attempts received.
	Events int64 `json:"events"`
}

// An Attempt is one try at one task. Scheduled ≤ Launched ≤ Ready ≤ Ended: it waits for a
// container, then for its inputs, then works. A stage that it never reached has the time Ended.
type Attempt struct {
	Vertex    string `json:"vertex"`
	Task      int    `json:"task"`
	Attempt   int    `json:"attempt"`
	State     State  `json:"state"`
	Scheduled int64  `json:"scheduled"`
	Launched  int64  `json:"launched"`
	Ready     int64  `json:"ready"`
	Ended     int64  `json:"ended"`
	// WaitedFor names the source task whose output came last, if it had to wait for one: "A.2".
	WaitedFor string `json:"waitedFor,omitempty"`
	// Cause says why it failed or was killed.
	Cause string `json:"cause,omitempty"`
}

// An Event is one thing that happened in a run.
type Event struct {
	Time int64 `json:"time"`
	Kind Kind  `json:"kind"`
	// Vertex is where it happened, and Tasks are the tasks of that vertex that it concerns.
	Vertex string      `json:"vertex,omitempty"`
	Tasks  route.Range `json:"tasks,omitzero"`
	// Text says it for people: "A.0 tells B.0–B.1 that its 2 outputs are ready".
	Text string `json:"text"`
	// Upstream is the Tez class, or Class.method, that this event stands for.
	Upstream string `json:"upstream"`
	// Decision marks the few events that turn a run: a new task count, a retry, a failure.
	Decision bool `json:"decision,omitempty"`
}

// Kind sorts events for programs, as in "task-scheduled".
type Kind string

// A Window asks for a part of a trace.
type Window struct {
	// From and To bound the time, inclusively. Left out, To is the end of the run.
	From int64  `json:"from,omitempty"`
	To   *int64 `json:"to,omitempty"`
	// Vertex, and within it Tasks, narrow the attempts and events.
	Vertex string       `json:"vertex,omitempty"`
	Tasks  *route.Range `json:"tasks,omitempty"`
	// Decisions keeps only the events that are decisions.
	Decisions bool `json:"decisions,omitempty"`
	// Limit is the most attempts, and the most events, to return. 1,000 if left out.
	Limit int `json:"limit,omitempty"`
	// Buckets asks for each vertex's Profile, cut into this many equal stretches of time.
	Buckets int `json:"buckets,omitempty"`
}

// A Trace is the part of a run that falls into a Window.
type Trace struct {
	// Attempts are in the order of scheduling, and Events in the order of time.
	Attempts []Attempt `json:"attempts"`
	Events   []Event   `json:"events"`
	// MoreAttempts and MoreEvents count those in the window that the limit left out.
	MoreAttempts int       `json:"moreAttempts"`
	MoreEvents   int       `json:"moreEvents"`
	Profiles     []Profile `json:"profiles,omitempty"`
}

// A Profile counts a vertex's attempts in the middle of each stretch of a window.
type Profile struct {
	Vertex string `json:"vertex"`
	// Waiting attempts lack a container or an input; Working attempts have both.
	Waiting []int `json:"waiting"`
	Working []int `json:"working"`
}
