package sim

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// A Result sums up one run. That of an invalid pipeline has only Rules, Summary and Diagnostics.
type Result struct {
	Ending  Ending         `json:"ending"`
	Rules   pipeline.Rules `json:"rules"`
	Summary string         `json:"summary"`
	// State is how the run left the pipeline.
	State
	// Windows are the first that closed, in that order. MoreWindows counts the rest.
	Windows     []Window `json:"windows"`
	MoreWindows int64    `json:"moreWindows,omitempty"`
	Log
	Diagnostics diag.List `json:"diagnostics"`
}

// Ending says why a run is over.
type Ending string

// The endings.
const (
	Finished Ending = "finished" // its time is up
	Cut      Ending = "cut"      // it met a limit before that
	Failed   Ending = "failed"   // a script stopped it, or it could not start
)

// A State is a pipeline at one time. Its counts are totals since the start, and its lists are in
// the order of the file. A watermark is absent while there is none, which Numaflow writes as −1.
type State struct {
	Time     int64    `json:"time"`
	Vertices []Vertex `json:"vertices"`
	Edges    []Edge   `json:"edges"`
	Buffers  []Buffer `json:"buffers"`
	Buckets  []Bucket `json:"buckets"`
	// Open has the oldest open windows of each partition. MoreOpen counts the rest.
	Open     []Window `json:"open"`
	MoreOpen int64    `json:"moreOpen,omitempty"`
}

// A Vertex accounts for the messages of one vertex:
//
//	Read    = Processed + Held + the drops on the way in
//	Emitted = Forwarded + the drops on the way out
type Vertex struct {
	Name string        `json:"name"`
	Kind pipeline.Kind `json:"kind"`
	// StandIn is a sentence on what ran in the place of the vertex's container or connector.
	StandIn string `json:"standIn,omitempty"`
	// Assumed says that the file did not choose the stand-in.
	Assumed bool `json:"assumed,omitempty"`
	// Read counts the messages taken from the buffers, or by a source from outside.
	Read int64 `json:"read"`
	// Processed counts those that a sink delivered, a function took, or a closed window holds.
	Processed int64 `json:"processed"`
	// Held counts those in open windows.
	Held int64 `json:"held"`
	// Emitted counts the outputs, and Forwarded those that at least one edge took.
	Emitted   int64  `json:"emitted"`
	Forwarded int64  `json:"forwarded"`
	Drops     []Drop `json:"drops"`
	// Late counts the messages that a source flagged as late.
	Late int64 `json:"late,omitempty"`
	// Unread counts the messages of a timeline that have arrived and wait outside their source.
	Unread int64 `json:"unread,omitempty"`
	// Skipped counts the ticks that a generator missed while it was stalled.
	Skipped int64 `json:"skipped,omitempty"`
	// Watermark is the lowest among the vertex's replicas.
	Watermark *int64 `json:"watermark,omitempty"`
	// StalledOn names the full buffer that the vertex waits for.
	StalledOn string `json:"stalledOn,omitempty"`
}

// A Drop counts the messages that a vertex dropped for one reason.
type Drop struct {
	Reason Reason `json:"reason"`
	Count  int64  `json:"count"`
	// Output says that these were outputs of the vertex, not inputs.
	Output bool `json:"output,omitempty"`
	// Text is the reason as a clause: "no edge's condition holds".
	Text string `json:"text"`
}

// Reason says why a message was dropped.
type Reason string

// The reasons. The first three are Numaflow's own names.
const (
	LateWithoutWatermark Reason = "no-valid-wm-late-message"
	Late                 Reason = "late-message"
	Old                  Reason = "old-message-popped-up"
	NoWindow             Reason = "no-window"
	NotANumber           Reason = "not-a-number"
	Filtered             Reason = "filtered"
	DropTag              Reason = "drop-tag"
	NoEdge               Reason = "no-edge"
	BufferFull           Reason = "buffer-full" // an edge's, not a vertex's
)

func (r Reason) text() string {
	switch r {
	case LateWithoutWatermark:
		return "flagged late before the reduce had a watermark"
	case Late:
		return "flagged late, and older than the watermark less allowedLateness"
	case Old:
		return "older than the reduce's watermark allows"
	case NoWindow:
		return "between two sliding windows"
	case NotANumber:
		return "the value is not a whole number"
	case Filtered:
		return "the function returned nothing"
	case DropTag:
		return "tagged to be dropped"
	case NoEdge:
		return "no edge's condition holds"
	default:
		return "the buffer is full, and onFull is discardLatest"
	}
}

// An Edge accounts for the copies that its condition let through: Taken = Written + Discarded + Waiting.
type Edge struct {
	From      string `json:"from"`
	To        string `json:"to"`
	Taken     int64  `json:"taken"`
	Written   int64  `json:"written"`
	Discarded int64  `json:"discarded"`
	// Waiting counts the copies that the writer holds while a buffer is full, on this edge or another.
	Waiting int64 `json:"waiting"`
	// Stalled is how long writers have waited for this edge's buffers.
	Stalled int64 `json:"stalled"`
}

// A Buffer accounts for one partition: Written = Read + Unread.
type Buffer struct {
	Name      string `json:"name"`
	Vertex    string `json:"vertex"`
	Partition int    `json:"partition"`
	Written   int64  `json:"written"`
	Read      int64  `json:"read"`
	Unread    int64  `json:"unread"`
	// Fill adds to Unread the message that was read but not acknowledged. At Capacity it is full.
	Fill     int64 `json:"fill"`
	Capacity int64 `json:"capacity"`
	Peak     int64 `json:"peak"`
	// Watermark is the lowest that the reader has fetched for this partition, over its edges.
	Watermark *int64 `json:"watermark,omitempty"`
}

// A Bucket is the lowest watermark that its writers have published.
type Bucket struct {
	Name string              `json:"name"`
	Kind pipeline.BucketKind `json:"kind"`
	// Owner indexes the edges for an edge's bucket, and else the vertices.
	Owner     int    `json:"owner"`
	Watermark *int64 `json:"watermark,omitempty"`
	// Idle says that the newest record of every writer is an idle one.
	Idle bool `json:"idle,omitempty"`
}

// A Window is the messages of one key with event times from Start up to, but not including, End.
type Window struct {
	Vertex    string   `json:"vertex"`
	Partition int      `json:"partition"`
	Keys      []string `json:"keys"`
	Start     int64    `json:"start"`
	End       int64    `json:"end"`
	Messages  int64    `json:"messages"`
	// Closed is when it closed, and Values is what the function made of it.
	Closed int64    `json:"closed,omitempty"`
	Values []string `json:"values,omitempty"`
	// HeldBy is set while it is open.
	HeldBy *Holdback `json:"heldBy,omitempty"`
}

// A Holdback says why a window is open.
type Holdback struct {
	// Needs is the watermark that closes the window.
	Needs int64 `json:"needs"`
	// Input is the vertex whose edge into the reduce is behind, and Origin is where the cause lies.
	Input  string `json:"input,omitempty"`
	Origin string `json:"origin,omitempty"`
	Cause  Cause  `json:"cause"`
	// Never says that no longer run would close the window.
	Never bool   `json:"never"`
	Text  string `json:"text"`
}

// Cause is what keeps a watermark back.
type Cause string

// The causes. The first four never pass.
const (
	Disabled     Cause = "disabled"      // the pipeline has no watermarks
	NeverEmitted Cause = "never-emitted" // a source has no first message
	DataStopped  Cause = "data-stopped"  // a source has no further message
	Cycle        Cause = "cycle"         // a vertex waits for its own watermark
	Stalled      Cause = "stalled"       // a source waits for a full buffer
	Backlog      Cause = "backlog"       // a vertex is behind with its buffer
	NotYet       Cause = "not-yet"       // a source has not got that far
	UnderWay     Cause = "under-way"     // the watermark has left the sources
	AfterDrop    Cause = "after-drop"    // the watermark came with a message that was dropped
)

// A Log is the first events in a stretch of time. MoreEvents counts the rest.
type Log struct {
	Events     []Event `json:"events"`
	MoreEvents int64   `json:"moreEvents,omitempty"`
}

// An Event is one thing that happened. Each step of a timeline's message is one. Of all other
// messages only a vertex's first drop for each reason is, and of stalls only an edge's first.
type Event struct {
	Time   int64     `json:"time"`
	Kind   EventKind `json:"kind"`
	Vertex string    `json:"vertex"`
	// Source and Message name the entry of a timeline that the message came from. Message counts
	// from 1, in the order of arrival.
	Source  string `json:"source,omitempty"`
	Message int    `json:"message,omitempty"`
	// To and Partition name the buffer that was written, or that was full.
	To        string `json:"to,omitempty"`
	Partition *int   `json:"partition,omitempty"`
	Reason    Reason `json:"reason,omitempty"`
	Text      string `json:"text"`
}

// EventKind is what an Event tells of.
type EventKind string

// The kinds of event.
const (
	EventRead    EventKind = "read" // by a source
	EventWrite   EventKind = "write"
	EventDeliver EventKind = "deliver"
	EventDrop    EventKind = "drop"
	EventClose   EventKind = "close"
	EventStall   EventKind = "stall"
	EventIdle    EventKind = "idle"
)

// A Snapshot is a pipeline at one time, with the events that led there.
type Snapshot struct {
	State
	Log
	Series *Series `json:"series,omitempty"`
}

// Series sample a whole run at even steps, for a timeline.
type Series struct {
	Times []int64 `json:"times"`
	// Vertices are in the order of the file.
	Vertices []VertexSeries `json:"vertices"`
}

// A VertexSeries has one entry in each list for each of Series.Times.
type VertexSeries struct {
	Name string `json:"name"`
	// Read is the total so far.
	Read []int64 `json:"read"`
	// Fill is the most that any of the vertex's buffers held since the sample before.
	Fill []int64 `json:"fill"`
	// Open counts the open windows.
	Open []int64 `json:"open"`
	// Watermarks leaves out the first samples, which have none: it lines up with the end of Times.
	Watermarks []int64 `json:"watermarks"`
}
