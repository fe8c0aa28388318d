// Package pipeline reads a Numaflow Pipeline, validates it as Numaflow's controller does, and plans
// its edges, buffers and buckets.
//
// Read returns a File, and File.Plan returns a Plan with every default filled in. All times in a
// Plan are in milliseconds.
package pipeline

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// Rules selects the Numaflow behaviour to model where its documentation and its code differ.
type Rules string

// The rule sets.
const (
	Release    Rules = "v1.8.3"     // the code of that release
	Documented Rules = "documented" // Numaflow's documentation
)

// Kind is the type of a vertex.
type Kind string

// The kinds of vertex.
const (
	Source Kind = "source" // reads from outside the pipeline
	Map    Kind = "map"    // a udf without a groupBy
	Reduce Kind = "reduce" // a udf with a groupBy
	Sink   Kind = "sink"   // writes to outside the pipeline
)

// A Plan lists the edges, buffers and buckets that Numaflow creates for a pipeline. An invalid
// pipeline's plan has only Rules and Diagnostics.
type Plan struct {
	Valid        bool            `json:"valid"`                  // whether the pipeline passed validation
	Rules        Rules           `json:"rules"`                  // the rule set that was applied
	Name         string          `json:"name"`                   // metadata.name
	Namespace    string          `json:"namespace"`              // metadata.namespace, or "default"
	Title        string          `json:"title,omitempty"`        // the annotation biplane/title
	Summary      string          `json:"summary"`                // the totals, as text
	SummaryParts []humanize.Part `json:"summaryParts,omitempty"` // Summary in pieces; a mask leaves it out
	// Why explains the three totals. Its steps have the rules "edges", "buffers" and "buckets".
	Why why.Steps `json:"why,omitempty"`
	// Vertices and Edges are in file order.
	Vertices []Vertex `json:"vertices"`
	Edges    []Edge   `json:"edges"`
	// Buffers and Buckets list every name, in byte order. A name that collides is listed twice.
	Buffers     []string    `json:"buffers"`
	Buckets     []string    `json:"buckets"`
	Watermark   Watermark   `json:"watermark"`   // spec.watermark
	Annotations Annotations `json:"-"`           // the pipeline's biplane/ annotations
	Diagnostics diag.List   `json:"diagnostics"` // errors, then warnings
}

// A Vertex is a source, a map, a reduce or a sink.
type Vertex struct {
	Name        string     `json:"name"`                  // unique in the pipeline
	Kind        Kind       `json:"kind"`                  // source, map, reduce or sink
	Partitions  int        `json:"partitions"`            // at least 1; a source has 1, but no buffer
	Replicas    int        `json:"replicas"`              // the number of pods that start; 0 if scale.max is 0
	Ordered     bool       `json:"ordered,omitempty"`     // ordered processing; only for a map or a sink
	Why         why.Steps  `json:"why"`                   // explains Kind, Partitions and Replicas
	Buffers     []Buffer   `json:"buffers"`               // the buffers that the vertex reads, by partition
	Bucket      *Bucket    `json:"bucket,omitempty"`      // set for a source or a sink
	Limits      Limits     `json:"limits"`                // its own limits, or the inherited ones
	GroupBy     *GroupBy   `json:"groupBy,omitempty"`     // set for a reduce
	Generator   *Generator `json:"generator,omitempty"`   // set for a generator source
	Transformer bool       `json:"transformer,omitempty"` // whether a source has a transformer
	Image       string     `json:"image,omitempty"`       // the container image of a map or a reduce
	// In and Out are the incoming and outgoing edges, as ascending indexes into Plan.Edges.
	In          []int       `json:"-"`
	Out         []int       `json:"-"`
	Annotations Annotations `json:"-"` // the vertex's biplane/ annotations
	// Path and Range locate the vertex in the file.
	Path  diag.Path  `json:"path"`
	Range diag.Range `json:"range"`
}

// Pinned reports whether replica i reads only buffer i. Otherwise each replica reads every buffer.
func (v *Vertex) Pinned() bool { return v.Kind == Reduce || v.Ordered }

// A Buffer is an inter-step buffer: the queue for one partition of the vertex that reads it.
type Buffer struct {
	Name      string     `json:"name"`      // the name that Numaflow generates
	Partition int        `json:"partition"` // counted from 0
	Why       why.Steps  `json:"why"`       // explains the buffer and its name
	Range     diag.Range `json:"range"`     // where the file declares the reading vertex
}

// BucketKind is the kind of owner that a bucket has.
type BucketKind string

// The kinds of bucket. Each edge, each source and each sink owns one.
const (
	EdgeBucket   BucketKind = "edge"
	SourceBucket BucketKind = "source"
	SinkBucket   BucketKind = "sink"
)

// A Bucket is a key-value store for watermarks.
type Bucket struct {
	Name  string     `json:"name"`  // the name that Numaflow generates
	Kind  BucketKind `json:"kind"`  // edge, source or sink
	Why   why.Steps  `json:"why"`   // explains the bucket and its name
	Range diag.Range `json:"range"` // where the file declares its owner
}

// Partitioning is how an edge chooses which of its reader's buffers gets a message.
type Partitioning string

// The ways to choose a buffer.
const (
	ByKey      Partitioning = "key"         // by the hash of the message's keys
	ByID       Partitioning = "id"          // by the hash of the offset in the message's id
	RoundRobin Partitioning = "round-robin" // each buffer in turn
)

// OnFull is what a writer does when a buffer is full.
type OnFull string

// The values of an edge's onFull.
const (
	RetryUntilSuccess OnFull = "retryUntilSuccess" // wait for room, which causes back pressure
	DiscardLatest     OnFull = "discardLatest"     // drop the message
)

// An Edge connects two vertices, however many partitions they have.
type Edge struct {
	Name         string       `json:"name"`                // the name that Numaflow generates
	From         string       `json:"from"`                // the vertex that writes
	To           string       `json:"to"`                  // the vertex that reads
	Writer       int          `json:"-"`                   // the index of From in Plan.Vertices
	Reader       int          `json:"-"`                   // the index of To in Plan.Vertices
	Condition    *Condition   `json:"condition,omitempty"` // nil if every message is forwarded
	OnFull       OnFull       `json:"onFull"`              // what the writer does when a buffer is full
	Partitioning Partitioning `json:"partitioning"`        // how a message's buffer is chosen
	Summary      string       `json:"summary"`             // which messages go where, as a phrase
	Why          why.Steps    `json:"why"`                 // explains Name, Condition, Partitioning and OnFull
	Bucket       *Bucket      `json:"bucket,omitempty"`    // nil only if a mask hides it
	// Path and Range locate the edge in the file.
	Path  diag.Path  `json:"path"`
	Range diag.Range `json:"range"`
}

// Limits apply to one vertex and the buffers that it reads. Numaflow does not validate them, so any
// may be 0.
type Limits struct {
	BufferMaxLength  int64 `json:"bufferMaxLength"`  // messages per buffer
	BufferUsageLimit int64 `json:"bufferUsageLimit"` // the percentage of BufferMaxLength that counts as full
	ReadBatchSize    int64 `json:"readBatchSize"`    // messages per read
	ReadTimeout      int64 `json:"readTimeout"`      // how long a read waits for a full batch, in milliseconds
	Concurrency      int64 `json:"concurrency"`      // messages that a replica processes at once
}

// WindowKind is a reduce's windowing strategy.
type WindowKind string

// The kinds of window.
const (
	Fixed       WindowKind = "fixed"       // equal windows that do not overlap
	Sliding     WindowKind = "sliding"     // equal windows, one starting at every slide
	Session     WindowKind = "session"     // ends after a gap in a key's messages
	Accumulator WindowKind = "accumulator" // emits when its function decides to
)

// GroupBy is how a reduce groups messages. Its times are in milliseconds. Numaflow does not validate
// them, so any may be 0 or negative.
type GroupBy struct {
	Window          WindowKind `json:"window"`            // the windowing strategy
	Length          int64      `json:"length,omitempty"`  // set for fixed and sliding windows
	Slide           int64      `json:"slide,omitempty"`   // set for sliding windows
	Timeout         int64      `json:"timeout,omitempty"` // set for session and accumulator windows
	Keyed           bool       `json:"keyed"`             // whether each key has its own windows
	AllowedLateness int64      `json:"allowedLateness"`   // how long a window stays open past its end
}

// A Generator is a source that generates messages. Its values come from the file, or else from the
// defaults in Numaflow's schema.
type Generator struct {
	RPU       int64  `json:"rpu"`      // messages per tick
	Duration  int64  `json:"duration"` // the time between ticks, in milliseconds
	KeyCount  int    `json:"keyCount"` // the number of distinct keys
	MsgSize   int    `json:"msgSize"`  // bytes per message
	Jitter    int64  `json:"jitter"`   // the most that an event time lags the clock, in milliseconds
	Value     *int64 `json:"-"`        // the payload, or nil if that is the event time
	ValueBlob string `json:"-"`        // the payload, still in base64
}

// Watermark holds the pipeline's watermark settings.
type Watermark struct {
	Disabled   bool        `json:"disabled"`             // if true, no window closes
	MaxDelay   int64       `json:"maxDelay"`             // how far a source's watermark lags its event times, in milliseconds
	IdleSource *IdleSource `json:"idleSource,omitempty"` // nil if not configured
}

// IdleSource advances the watermark of a source that has no messages. Its times are in milliseconds.
type IdleSource struct {
	Threshold       int64 `json:"threshold"`       // how long without a message makes a source idle
	IncrementBy     int64 `json:"incrementBy"`     // how far each step advances the watermark
	StepInterval    int64 `json:"stepInterval"`    // the time between steps; 0 if not set
	InitSourceDelay int64 `json:"initSourceDelay"` // the wait for a source's first message; 0 if not set
}

// AnnotationPrefix starts the key of each Biplane setting. As annotations, they keep the file valid for Numaflow.
const AnnotationPrefix = "biplane/"

// The pipeline annotations that planning reads, without their prefix.
const (
	RulesAnnotation = "rules"
	TitleAnnotation = "title"
)

// An Annotation is an entry of metadata.annotations whose key starts with "biplane/".
type Annotation struct {
	Name, Value string    // Name is the key without the prefix
	Path        diag.Path // where the entry is in the file
}

// Annotations is a list of annotations in file order.
type Annotations []Annotation

// Get looks up an annotation by its name without the prefix.
func (a Annotations) Get(name string) (Annotation, bool) {
	if i := slices.IndexFunc(a, func(a Annotation) bool { return a.Name == name }); i >= 0 {
		return a[i], true
	}
	return Annotation{}, false
}
