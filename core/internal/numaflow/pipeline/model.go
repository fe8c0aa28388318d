// Package pipeline reads a Numaflow Pipeline, validates it as Numaflow's controller does, and plans
// its edges, buffers and buckets.
//
// Read gives a File, and File.Plan gives a Plan in which every default is resolved. All times in a
// Plan are in milliseconds.
package pipeline

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/why"
)

// Rules say which Numaflow to follow, since its documentation and its code differ.
type Rules string

// The sets of rules.
const (
	Release    Rules = "v1.8.3"
	Documented Rules = "documented"
)

// Kind is what a vertex does.
type Kind string

// The kinds of vertex.
const (
	Source Kind = "source"
	Map    Kind = "map"
	Reduce Kind = "reduce"
	Sink   Kind = "sink"
)

// A Plan is what Numaflow makes of a pipeline. One that is not valid has only Rules and Diagnostics.
type Plan struct {
	Valid     bool   `json:"valid"`
	Rules     Rules  `json:"rules"`
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	// Title is the annotation biplane/title.
	Title   string `json:"title,omitempty"`
	Summary string `json:"summary"`
	// Why explains how many Edges, Buffers and Buckets there are, under rules of those names.
	Why why.Steps `json:"why,omitempty"`
	// Vertices and Edges are in the order of the file.
	Vertices []Vertex `json:"vertices"`
	Edges    []Edge   `json:"edges"`
	// Buffers and Buckets are all the names in byte order. One that two things share is listed twice.
	Buffers     []string    `json:"buffers"`
	Buckets     []string    `json:"buckets"`
	Watermark   Watermark   `json:"watermark"`
	Annotations Annotations `json:"-"`
	Diagnostics diag.List   `json:"diagnostics"`
}

// A Vertex is one step of a pipeline.
type Vertex struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Partitions is at least 1. A source has 1, but no buffer.
	Partitions int `json:"partitions"`
	// Replicas is how many pods start, which is 0 if scale.max is.
	Replicas int `json:"replicas"`
	// Ordered is true only of a map or a sink.
	Ordered bool `json:"ordered,omitempty"`
	// Why explains Kind, Partitions and Replicas.
	Why why.Steps `json:"why"`
	// Buffers are those that the vertex reads, by partition.
	Buffers []Buffer `json:"buffers"`
	// Bucket is set for a source and for a sink.
	Bucket *Bucket `json:"bucket,omitempty"`
	Limits Limits  `json:"limits"`
	// GroupBy is set for a reduce.
	GroupBy *GroupBy `json:"groupBy,omitempty"`
	// Generator is set for a source of that type.
	Generator *Generator `json:"generator,omitempty"`
	// Transformer says that a source has one.
	Transformer bool `json:"transformer,omitempty"`
	// Image is the container of a map or a reduce.
	Image string `json:"image,omitempty"`
	// In and Out index the plan's Edges, in order.
	In          []int       `json:"-"`
	Out         []int       `json:"-"`
	Annotations Annotations `json:"-"`
	Path        diag.Path   `json:"path"`
	Range       diag.Range  `json:"range"`
}

// Pinned reports whether replica i reads only buffer i. Otherwise each replica reads them all.
func (v *Vertex) Pinned() bool { return v.Kind == Reduce || v.Ordered }

// A Buffer is the queue of one partition of the vertex that reads it.
type Buffer struct {
	Name      string     `json:"name"`
	Partition int        `json:"partition"`
	Why       why.Steps  `json:"why"`
	Range     diag.Range `json:"range"`
}

// BucketKind says whose watermarks a bucket holds.
type BucketKind string

// The kinds of bucket.
const (
	EdgeBucket   BucketKind = "edge"
	SourceBucket BucketKind = "source"
	SinkBucket   BucketKind = "sink"
)

// A Bucket is a key-value store for watermarks.
type Bucket struct {
	Name  string     `json:"name"`
	Kind  BucketKind `json:"kind"`
	Why   why.Steps  `json:"why"`
	Range diag.Range `json:"range"`
}

// Partitioning is how an edge picks one of its reader's buffers for a message.
type Partitioning string

// The ways to pick a buffer.
const (
	ByKey      Partitioning = "key"         // Partition of the message's keys
	ByID       Partitioning = "id"          // the Hash of the offset in the message's id
	RoundRobin Partitioning = "round-robin" // each in turn
)

// OnFull is what a writer does when a buffer is full.
type OnFull string

// The values of an edge's onFull.
const (
	RetryUntilSuccess OnFull = "retryUntilSuccess"
	DiscardLatest     OnFull = "discardLatest"
)

// An Edge joins two vertices, however many partitions they have.
type Edge struct {
	Name string `json:"name"`
	From string `json:"from"`
	To   string `json:"to"`
	// Writer and Reader index the plan's Vertices.
	Writer int `json:"-"`
	Reader int `json:"-"`
	// Condition is nil if the edge takes every message.
	Condition    *Condition   `json:"condition,omitempty"`
	OnFull       OnFull       `json:"onFull"`
	Partitioning Partitioning `json:"partitioning"`
	// Summary says in a phrase which messages go where.
	Summary string     `json:"summary"`
	Why     why.Steps  `json:"why"`
	Bucket  *Bucket    `json:"bucket,omitempty"`
	Path    diag.Path  `json:"path"`
	Range   diag.Range `json:"range"`
}

// Limits are those of one vertex and of the buffers that it reads. Numaflow does not check them,
// so any may be 0.
type Limits struct {
	BufferMaxLength int64 `json:"bufferMaxLength"`
	// BufferUsageLimit is the percentage of BufferMaxLength at which a buffer counts as full.
	BufferUsageLimit int64 `json:"bufferUsageLimit"`
	ReadBatchSize    int64 `json:"readBatchSize"`
	ReadTimeout      int64 `json:"readTimeout"`
	Concurrency      int64 `json:"concurrency"`
}

// WindowKind is how a reduce cuts event time.
type WindowKind string

// The kinds of window.
const (
	Fixed       WindowKind = "fixed"
	Sliding     WindowKind = "sliding"
	Session     WindowKind = "session"
	Accumulator WindowKind = "accumulator"
)

// GroupBy is how a reduce groups messages. Numaflow does not check the times, so any may be 0 or less.
type GroupBy struct {
	Window WindowKind `json:"window"`
	// Length is for fixed and sliding windows, Slide for sliding ones, and Timeout for the others.
	Length          int64 `json:"length,omitempty"`
	Slide           int64 `json:"slide,omitempty"`
	Timeout         int64 `json:"timeout,omitempty"`
	Keyed           bool  `json:"keyed"`
	AllowedLateness int64 `json:"allowedLateness"`
}

// A Generator makes RPU messages in each Duration. The values are as written, or else the schema's defaults.
type Generator struct {
	RPU      int64 `json:"rpu"`
	Duration int64 `json:"duration"`
	KeyCount int   `json:"keyCount"`
	MsgSize  int   `json:"msgSize"`
	Jitter   int64 `json:"jitter"`
	// Value is nil if the payload is to carry the event time.
	Value *int64 `json:"-"`
	// ValueBlob is still in base64.
	ValueBlob string `json:"-"`
}

// Watermark holds the pipeline's watermark settings.
type Watermark struct {
	Disabled   bool        `json:"disabled"`
	MaxDelay   int64       `json:"maxDelay"`
	IdleSource *IdleSource `json:"idleSource,omitempty"`
}

// IdleSource moves the watermark of a silent source. StepInterval and InitSourceDelay are 0 if absent.
type IdleSource struct {
	Threshold       int64 `json:"threshold"`
	IncrementBy     int64 `json:"incrementBy"`
	StepInterval    int64 `json:"stepInterval"`
	InitSourceDelay int64 `json:"initSourceDelay"`
}

// AnnotationPrefix starts the key of all that Biplane adds to a pipeline, which so stays valid Numaflow.
const AnnotationPrefix = "biplane/"

// The names of the pipeline's annotations that a Plan reads.
const (
	RulesAnnotation = "rules"
	TitleAnnotation = "title"
)

// An Annotation is an entry of metadata.annotations whose key is AnnotationPrefix and then Name.
type Annotation struct {
	Name, Value string
	Path        diag.Path
}

// Annotations are in the order of the file.
type Annotations []Annotation

// Get returns the annotation of a name, which is given without its prefix.
func (a Annotations) Get(name string) (Annotation, bool) {
	if i := slices.IndexFunc(a, func(a Annotation) bool { return a.Name == name }); i >= 0 {
		return a[i], true
	}
	return Annotation{}, false
}
