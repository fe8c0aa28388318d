package sim

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// A Result is the outcome of one run. For an invalid pipeline it has only Ending, Rules, Summary and
// Diagnostics. All times in it are in milliseconds since the start of the run.
type Result struct {
	Ending  Ending         `json:"ending"`  // why the run ended
	Rules   pipeline.Rules `json:"rules"`   // the rule set that was applied
	Summary string         `json:"summary"` // the totals, as text
	State                  // the pipeline at the end of the run
	// Windows lists the first windows to close, in that order. MoreWindows counts the rest.
	Windows     []Window  `json:"windows"`
	MoreWindows int64     `json:"moreWindows,omitempty"`
	Log                   // the first events of the run
	Diagnostics diag.List `json:"diagnostics"` // errors and warnings
}

// Ending is the reason that a run ended.
type Ending string

// The ways a run can end.
const (
	Finished Ending = "finished" // it ran for its full duration
	Cut      Ending = "cut"      // it reached a limit first
	Failed   Ending = "failed"   // a script failed, or the run could not start
)

// A State is a pipeline at one moment. Counts are totals since the start, and lists are in file
// order. A watermark is in milliseconds, and is nil until the first one; Numaflow shows that as −1.
type State struct {
	Time     int64    `json:"time"`     // milliseconds since the start
	Vertices []Vertex `json:"vertices"` // one per vertex
	Edges    []Edge   `json:"edges"`    // one per edge
	Buffers  []Buffer `json:"buffers"`  // by vertex, then by partition
	Buckets  []Bucket `json:"buckets"`  // the edges' buckets, then the vertices'
	// Open lists the oldest open windows of each partition. MoreOpen counts the rest.
	Open     []Window `json:"open"`
	MoreOpen int64    `json:"moreOpen,omitempty"`
}

// A Vertex holds the message counts of one vertex:
//
//	Read    = Processed + Held + dropped inputs
//	Emitted = Forwarded + dropped outputs
type Vertex struct {
	Name      string        `json:"name"`                // as in the plan
	Kind      pipeline.Kind `json:"kind"`                // source, map, reduce or sink
	StandIn   string        `json:"standIn,omitempty"`   // describes what ran instead of the container or connector
	Assumed   bool          `json:"assumed,omitempty"`   // true if that is a default, not the file's choice
	Read      int64         `json:"read"`                // messages read from the buffers, or by a source from outside
	Processed int64         `json:"processed"`           // messages delivered by a sink, taken by a function or in closed windows
	Held      int64         `json:"held"`                // messages in open windows
	Emitted   int64         `json:"emitted"`             // outputs produced
	Forwarded int64         `json:"forwarded"`           // outputs that at least one edge accepted
	Drops     []Drop        `json:"drops"`               // dropped messages, by reason
	Late      int64         `json:"late,omitempty"`      // messages that a source flagged as late
	Unread    int64         `json:"unread,omitempty"`    // timeline messages that have arrived, but that the source has not read
	Skipped   int64         `json:"skipped,omitempty"`   // ticks that a generator missed under back pressure
	Watermark *int64        `json:"watermark,omitempty"` // the lowest among the replicas, in milliseconds
	StalledOn string        `json:"stalledOn,omitempty"` // the full buffer that the vertex is waiting for
}

// A Drop counts the messages that a vertex dropped for one reason.
type Drop struct {
	Reason Reason `json:"reason"`           // why they were dropped
	Count  int64  `json:"count"`            // how many
	Output bool   `json:"output,omitempty"` // true for outputs of the vertex, false for inputs
	Text   string `json:"text"`             // the reason, as a clause
}

// Reason is why a message was dropped.
type Reason string

// The reasons for a drop. The first three values are Numaflow's own.
const (
	LateWithoutWatermark Reason = "no-valid-wm-late-message" // flagged late, and the reduce has no watermark
	Late                 Reason = "late-message"             // flagged late, and beyond allowedLateness
	Old                  Reason = "old-message-popped-up"    // older than the reduce's watermark allows
	NoWindow             Reason = "no-window"                // in the gap between two sliding windows
	NotANumber           Reason = "not-a-number"             // sum got a value that is not an integer
	Filtered             Reason = "filtered"                 // the function returned nothing
	DropTag              Reason = "drop-tag"                 // it carries Numaflow's drop tag
	NoEdge               Reason = "no-edge"                  // it matches no edge's condition
	BufferFull           Reason = "buffer-full"              // discardLatest; counted by the edge, not the vertex
)

var reasonText = map[Reason]string{
	LateWithoutWatermark: "flagged late before the reduce had a watermark",
	Late:                 "flagged late, and older than the watermark minus allowedLateness",
	Old:                  "older than the reduce's watermark allows",
	NoWindow:             "between two sliding windows",
	NotANumber:           "the value is not a whole number",
	Filtered:             "the function returned nothing",
	DropTag:              "tagged to be dropped",
	NoEdge:               "it matches no edge's condition",
	BufferFull:           "the buffer is full, and onFull is discardLatest",
}

// An Edge holds the message counts of one edge: Taken = Written + Discarded + Waiting.
type Edge struct {
	From      string `json:"from"`      // the vertex that writes
	To        string `json:"to"`        // the vertex that reads
	Taken     int64  `json:"taken"`     // messages that matched the edge's condition
	Written   int64  `json:"written"`   // messages written to a buffer
	Discarded int64  `json:"discarded"` // messages dropped because a buffer was full
	Waiting   int64  `json:"waiting"`   // messages held up by a full buffer, on this edge or another
	Stalled   int64  `json:"stalled"`   // milliseconds that writers have waited for this edge's buffers
}

// A Buffer holds the message counts of one partition: Written = Read + Unread.
type Buffer struct {
	Name      string `json:"name"`      // as in the plan
	Vertex    string `json:"vertex"`    // the vertex that reads it
	Partition int    `json:"partition"` // counted from 0
	Written   int64  `json:"written"`   // messages written so far
	Read      int64  `json:"read"`      // messages read so far
	Unread    int64  `json:"unread"`    // messages waiting to be read
	Fill      int64  `json:"fill"`      // Unread, plus any message read but not yet acknowledged
	Capacity  int64  `json:"capacity"`  // the Fill at which the buffer is full
	Peak      int64  `json:"peak"`      // the highest Fill so far
	// Watermark is the lowest that the reader has fetched for this partition on any edge, in milliseconds.
	Watermark *int64 `json:"watermark,omitempty"`
}

// A Bucket is the state of one watermark bucket.
type Bucket struct {
	Name      string              `json:"name"`                // as in the plan
	Kind      pipeline.BucketKind `json:"kind"`                // edge, source or sink
	Owner     int                 `json:"owner"`               // an edge index for an edge's bucket, otherwise a vertex index
	Watermark *int64              `json:"watermark,omitempty"` // the lowest that its writers have published, in milliseconds
	Idle      bool                `json:"idle,omitempty"`      // whether every writer's latest watermark is an idle one
}

// A Window groups one key's messages by event time.
type Window struct {
	Vertex    string    `json:"vertex"`           // the reduce
	Partition int       `json:"partition"`        // counted from 0
	Keys      []string  `json:"keys"`             // the keys that its messages share
	Start     int64     `json:"start"`            // event time in milliseconds, inclusive
	End       int64     `json:"end"`              // event time in milliseconds, exclusive
	Messages  int64     `json:"messages"`         // how many it contains
	Closed    int64     `json:"closed,omitempty"` // when it closed, in milliseconds since the start
	Values    []string  `json:"values,omitempty"` // the first results of the reduce function
	HeldBy    *Holdback `json:"heldBy,omitempty"` // set while the window is open
}

// A Holdback explains why a window is still open.
type Holdback struct {
	Needs  int64  `json:"needs"`            // the watermark that closes the window, in milliseconds
	Input  string `json:"input,omitempty"`  // the vertex whose edge into the reduce is behind
	Origin string `json:"origin,omitempty"` // the vertex where the cause lies
	Cause  Cause  `json:"cause"`            // what holds the watermark back
	Never  bool   `json:"never"`            // true if a longer run would not close the window either
	Text   string `json:"text"`             // the explanation
}

// Cause is what holds a watermark back.
type Cause string

// The causes. The first four are permanent.
const (
	Disabled     Cause = "disabled"      // watermarks are disabled
	NeverEmitted Cause = "never-emitted" // a source never has a message
	DataStopped  Cause = "data-stopped"  // a source has no more messages
	Cycle        Cause = "cycle"         // a vertex waits for its own watermark
	Stalled      Cause = "stalled"       // a source is under back pressure from a full buffer
	Backlog      Cause = "backlog"       // a vertex has unread messages in its buffer
	NotYet       Cause = "not-yet"       // a source has not reached that time yet
	UnderWay     Cause = "under-way"     // the watermark is still propagating from the sources
	AfterDrop    Cause = "after-drop"    // the watermark came with a message that was dropped
)

// A Log lists the events in a time range.
type Log struct {
	Events     []Event `json:"events"`               // the first events, in time order
	MoreEvents int64   `json:"moreEvents,omitempty"` // how many more there were
}

// An Event is an entry in a run's log. Every step of a timeline message is logged. For other
// messages, only a vertex's first drop for each reason is logged, and only an edge's first stall.
type Event struct {
	Time   int64     `json:"time"`   // milliseconds since the start
	Kind   EventKind `json:"kind"`   // what happened
	Vertex string    `json:"vertex"` // where it happened
	// Source and Message identify a timeline message. Message counts from 1, in order of arrival.
	Source  string `json:"source,omitempty"`
	Message int    `json:"message,omitempty"`
	// To and Partition identify the buffer that was written to, or that was full.
	To        string `json:"to,omitempty"`
	Partition *int   `json:"partition,omitempty"`
	Reason    Reason `json:"reason,omitempty"` // set for a drop
	Text      string `json:"text"`             // the event, as a sentence
}

// EventKind is the type of an Event.
type EventKind string

// The kinds of event.
const (
	EventRead    EventKind = "read"    // a source reads a message
	EventWrite   EventKind = "write"   // a vertex writes a message to a buffer
	EventDeliver EventKind = "deliver" // a sink delivers a message
	EventDrop    EventKind = "drop"    // a message is dropped
	EventClose   EventKind = "close"   // a window closes
	EventStall   EventKind = "stall"   // a writer waits for a full buffer
	EventIdle    EventKind = "idle"    // a source becomes idle
)

// A Snapshot is a pipeline at one moment, with the events leading up to it.
type Snapshot struct {
	State
	Log
	Series *Series `json:"series,omitempty"` // set only on request
}

// A Series samples a whole run at regular intervals, for charts.
type Series struct {
	Times    []int64        `json:"times"`    // milliseconds since the start
	Vertices []VertexSeries `json:"vertices"` // in file order
}

// A VertexSeries holds one vertex's samples, one for each of Series.Times.
type VertexSeries struct {
	Name string  `json:"name"`
	Read []int64 `json:"read"` // messages read so far
	Fill []int64 `json:"fill"` // the highest fill of any of its buffers since the previous sample
	Open []int64 `json:"open"` // the number of open windows
	// Watermarks omits the samples before the first watermark, so it aligns with the end of Times.
	Watermarks []int64 `json:"watermarks"`
}
