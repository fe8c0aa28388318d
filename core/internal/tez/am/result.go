package am

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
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
	// Outputs has the first records of each named output, if the run succeeded.
	Outputs []record.Page `json:"outputs,omitempty"`
	// CriticalPath is the chain of attempts that set the Duration, each held up by the one before.
	// Of a long chain it keeps the last 100.
	CriticalPath []Attempt `json:"criticalPath"`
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
	// Read and Written are totals over its completed tasks.
	Read    Volume `json:"read"`
	Written Volume `json:"written"`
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
	// Read and Written are totals over all its inputs and outputs.
	Read    Volume `json:"read,omitzero"`
	Written Volume `json:"written,omitzero"`
}

// A Volume is an amount of data.
type Volume struct {
	Bytes   int64 `json:"bytes"`
	Records int64 `json:"records"`
}

func (v Volume) plus(other Volume) Volume {
	return Volume{strictmath.Add(v.Bytes, other.Bytes), strictmath.Add(v.Records, other.Records)}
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
	// Written is what the sources wrote and Read what the destinations fetched, each task once.
	Written Volume `json:"written"`
	Read    Volume `json:"read"`
	// Amplification is bytes read over bytes written: how often each byte was delivered.
	Amplification float64 `json:"amplification"`
	// Skew is the bytes that the Heaviest destination task read over the mean. Both figures are
	// rounded to two decimals, and are 0 if nothing moved.
	Skew     float64 `json:"skew"`
	Heaviest int     `json:"heaviest"`
	// Calls counts what Tez would ask of the edge's managers, in the order of an edge's life.
	Calls []Calls `json:"calls"`
}

// Calls says how often one method of EdgeManagerPlugin was called.
type Calls struct {
	Method string `json:"method"`
	Count  int64  `json:"count"`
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
	// Node and Container are where it ran. Containers count from 1, and only a cluster has nodes.
	Node      string `json:"node,omitempty"`
	Container int    `json:"container,omitempty"`
	// Locality is NODE, RACK or ANY for an attempt that asked for a place.
	Locality string `json:"locality,omitempty"`
	// Read and Written are its task's totals, if the attempt got as far as writing.
	Read    Volume `json:"read,omitzero"`
	Written Volume `json:"written,omitzero"`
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
	// Via lists, in order, the classes that pass on what the event is about, as Tez's source has it.
	Via []string `json:"via,omitempty"`
	// Source is the vertex at the other end of the in-edge that the event concerns, if it concerns one.
	Source string `json:"source,omitempty"`
	// Why holds the steps behind a new task count.
	Why why.Steps `json:"why,omitempty"`
	// Decision marks the few events that turn a run: a new task count, a retry, a failure.
	Decision bool `json:"decision,omitempty"`
}

// Kind sorts events for programs, as in "task-scheduled".
type Kind string

// The kinds of event.
const (
	VertexInitialized      Kind = "vertex-initialized"
	VertexConfigured       Kind = "vertex-configured"
	VertexStarted          Kind = "vertex-started"
	VertexSucceeded        Kind = "vertex-succeeded"
	ReconfigurationPlanned Kind = "reconfiguration-planned"
	VertexReconfigured     Kind = "vertex-reconfigured"
	ReconfigurationDone    Kind = "reconfiguration-done"
	EdgeManagerMade        Kind = "edge-manager-made"
	EdgeManagerReplaced    Kind = "edge-manager-replaced"
	EdgeManagerKept        Kind = "edge-manager-kept"
	RoutingBegun           Kind = "routing-begun"
	TaskScheduled          Kind = "task-scheduled"
	AttemptLaunched        Kind = "attempt-launched"
	InputsReceived         Kind = "inputs-received"
	ReportSent             Kind = "vertex-manager-event"
	OutputsAnnounced       Kind = "data-movement-event"
	AttemptSucceeded       Kind = "attempt-succeeded"
	AttemptFailed          Kind = "attempt-failed"
	AttemptKilled          Kind = "attempt-killed"
	ReadError              Kind = "input-read-error-event"
	InputFailed            Kind = "input-failed-event"
	NodeLost               Kind = "node-lost"
	LogLine                Kind = "log"
	DAGFailed              Kind = "dag-failed"
)

// A Window asks for a part of a trace.
type Window struct {
	// From and To bound the time, inclusively. Left out, To is the end of the run.
	From int64  `json:"from,omitempty"`
	To   *int64 `json:"to,omitempty"`
	// Vertex, and within it Tasks, narrow the attempts and events.
	Vertex string       `json:"vertex,omitempty"`
	Tasks  *route.Range `json:"tasks,omitempty"`
	// Containers narrows the attempts to those that ran in them.
	Containers *route.Range `json:"containers,omitempty"`
	// Neighbours asks for the times next to the window at which something happens.
	Neighbours bool `json:"neighbours,omitempty"`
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
	// Containers counts all that the run started, if the window names some.
	Containers int         `json:"containers,omitempty"`
	Neighbours *Neighbours `json:"neighbours,omitempty"`
}

// Neighbours are the times of the nearest events that only a window's From and To keep out of it.
// Where there is none, they are the start and the end of the run.
type Neighbours struct {
	Before int64 `json:"before"`
	After  int64 `json:"after"`
}

// A Profile counts a vertex's attempts in the middle of each stretch of a window.
type Profile struct {
	Vertex string `json:"vertex"`
	// Waiting attempts lack a container or an input; Working attempts have both.
	Waiting []int `json:"waiting"`
	Working []int `json:"working"`
}
