package pipeline

import "slices"

// These types hold the keys of the Pipeline resource that affect a plan or a run. All are optional
// here, so that validation can report a missing key as Numaflow does. A pointer distinguishes a
// missing key from a zero value.

// present is a mapping whose contents are ignored.
type present struct{}

// complete is embedded by a type that lists every key Numaflow allows, so any other key is a typo.
type complete struct{}

// Complete makes yamldoc warn about unknown keys.
func (complete) Complete() {}

type resource struct {
	Metadata metadata `json:"metadata,omitzero"`
	Spec     spec     `json:"spec,omitzero"`
}

type metadata struct {
	Name        string    `json:"name,omitzero"`
	Namespace   string    `json:"namespace,omitzero"`
	Labels      stringMap `json:"labels,omitzero"`
	Annotations stringMap `json:"annotations,omitzero"`
}

type spec struct {
	Vertices   []vertexSpec  `json:"vertices,omitzero"`
	Edges      []edgeSpec    `json:"edges,omitzero"`
	Limits     limitsSpec    `json:"limits,omitzero"`
	Watermark  watermarkSpec `json:"watermark,omitzero"`
	Ordered    orderedSpec   `json:"ordered,omitzero"`
	SideInputs []struct {
		Name string `json:"name,omitzero"`
	} `json:"sideInputs,omitzero"`
}

type vertexSpec struct {
	Name   string      `json:"name,omitzero"`
	Source *sourceSpec `json:"source,omitzero"`
	UDF    *udfSpec    `json:"udf,omitzero"`
	Sink   *struct {
		Serve *present `json:"serve,omitzero"`
	} `json:"sink,omitzero"`
	Partitions int32 `json:"partitions,omitzero"`
	Scale      struct {
		Min *int32 `json:"min,omitzero"`
		Max *int32 `json:"max,omitzero"`
	} `json:"scale,omitzero"`
	Limits     limitsSpec   `json:"limits,omitzero"`
	Ordered    *orderedSpec `json:"ordered,omitzero"`
	SideInputs []string     `json:"sideInputs,omitzero"`
	Metadata   metadata     `json:"metadata,omitzero"`
}

type sourceSpec struct {
	Generator   *generatorSpec `json:"generator,omitzero"`
	Serving     *present       `json:"serving,omitzero"`
	Transformer *present       `json:"transformer,omitzero"`
}

type generatorSpec struct {
	RPU       *int64    `json:"rpu,omitzero"`
	Duration  *duration `json:"duration,omitzero"`
	KeyCount  int32     `json:"keyCount,omitzero"`
	MsgSize   *int32    `json:"msgSize,omitzero"`
	Jitter    duration  `json:"jitter,omitzero"`
	Value     *int64    `json:"value,omitzero"`
	ValueBlob string    `json:"valueBlob,omitzero"`
}

type udfSpec struct {
	complete
	Container *struct {
		Image string `json:"image,omitzero"`
	} `json:"container,omitzero"`
	GroupBy *groupBySpec `json:"groupBy,omitzero"`
}

type groupBySpec struct {
	complete
	Window          windowsSpec `json:"window,omitzero"`
	Keyed           bool        `json:"keyed,omitzero"`
	AllowedLateness duration    `json:"allowedLateness,omitzero"`
	Storage         *struct {
		Claim    *present `json:"persistentVolumeClaim,omitzero"`
		EmptyDir *present `json:"emptyDir,omitzero"`
		NoStore  *present `json:"no_store,omitzero"`
	} `json:"storage,omitzero"`
}

type windowsSpec struct {
	complete
	Fixed       *windowSpec `json:"fixed,omitzero"`
	Sliding     *windowSpec `json:"sliding,omitzero"`
	Session     *windowSpec `json:"session,omitzero"`
	Accumulator *windowSpec `json:"accumulator,omitzero"`
}

type windowSpec struct {
	Length  *duration `json:"length,omitzero"`
	Slide   *duration `json:"slide,omitzero"`
	Timeout *duration `json:"timeout,omitzero"`
}

type edgeSpec struct {
	complete
	From       string `json:"from,omitzero"`
	To         string `json:"to,omitzero"`
	Conditions *struct {
		complete
		Tags struct {
			complete
			Operator string   `json:"operator,omitzero"`
			Values   []string `json:"values,omitzero"`
		} `json:"tags,omitzero"`
	} `json:"conditions,omitzero"`
	OnFull string `json:"onFull,omitzero"`
}

type limitsSpec struct {
	BufferMaxLength  *uint64   `json:"bufferMaxLength,omitzero"`
	BufferUsageLimit *uint64   `json:"bufferUsageLimit,omitzero"`
	ReadBatchSize    *uint64   `json:"readBatchSize,omitzero"`
	ReadTimeout      *duration `json:"readTimeout,omitzero"`
	Concurrency      *uint64   `json:"concurrency,omitzero"`
}

type watermarkSpec struct {
	complete
	Disabled   bool     `json:"disabled,omitzero"`
	MaxDelay   duration `json:"maxDelay,omitzero"`
	IdleSource *struct {
		complete
		Threshold       *duration `json:"threshold,omitzero"`
		IncrementBy     *duration `json:"incrementBy,omitzero"`
		StepInterval    duration  `json:"stepInterval,omitzero"`
		InitSourceDelay *duration `json:"initSourceDelay,omitzero"`
	} `json:"idleSource,omitzero"`
}

type orderedSpec struct {
	Enabled bool `json:"enabled,omitzero"`
}

// kind returns "" for a vertex with no source, udf or sink.
func (v *vertexSpec) kind() Kind {
	switch {
	case v.Source != nil:
		return Source
	case v.Sink != nil:
		return Sink
	case v.UDF == nil:
		return ""
	case v.UDF.GroupBy != nil:
		return Reduce
	}
	return Map
}

const defaultMaxReplicas = 50

// scale returns scale.min and scale.max, or their defaults.
func (v *vertexSpec) scale() (minReplicas, maxReplicas int) {
	return int(valueOr(v.Scale.Min, 0)), int(valueOr(v.Scale.Max, defaultMaxReplicas))
}

// ordered reports whether v uses ordered processing. Its own block overrides the pipeline's, even if empty.
func (s *spec) ordered(v *vertexSpec) bool {
	switch kind := v.kind(); {
	case kind != Map && kind != Sink:
		return false
	case v.Ordered != nil:
		return v.Ordered.Enabled
	}
	return s.Ordered.Enabled
}

// A window is a windowing strategy that a groupBy sets.
type window struct {
	kind WindowKind
	spec *windowSpec
	keys []string // the durations that it requires
}

// duration returns nil if the key is not set, or does not apply to this kind of window.
func (w window) duration(key string) *duration {
	if !slices.Contains(w.keys, key) {
		return nil
	}
	return map[string]*duration{"length": w.spec.Length, "slide": w.spec.Slide, "timeout": w.spec.Timeout}[key]
}

// given lists the strategies that are set. Numaflow uses the first.
func (w windowsSpec) given() []window {
	return slices.DeleteFunc([]window{
		{Fixed, w.Fixed, []string{"length"}},
		{Sliding, w.Sliding, []string{"length", "slide"}},
		{Session, w.Session, []string{"timeout"}},
		{Accumulator, w.Accumulator, []string{"timeout"}},
	}, func(w window) bool { return w.spec == nil })
}
