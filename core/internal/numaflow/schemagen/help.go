package main

import (
	"reflect"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// Each table is keyed by a suffix of a key path. The longest matching suffix is used.

var text, mapping = reflect.TypeFor[string](), reflect.TypeFor[struct{}]()

// extraKeys lists the keys that have no struct field: annotations, and connectors that need no settings.
var extraKeys = map[string]map[string]reflect.Type{
	"/metadata/annotations": {"biplane/rules": text, "biplane/duration": text, "biplane/seed": text, "biplane/title": text},
	"vertices/metadata/annotations": {
		"biplane/messages": text, "biplane/function": text, "biplane/script": text, "biplane/time-per-message": text,
	},
	"source": {"http": mapping},
	"sink":   {"log": mapping, "blackhole": mapping},
}

// ignored lists the fields of a shared type that do not apply at a path.
var ignored = map[string][]string{
	"vertices/metadata": {"name", "namespace"},
	"fixed":             {"slide", "timeout"},
	"sliding":           {"timeout"},
	"session":           {"length", "slide"},
	"accumulator":       {"length", "slide"},
}

var choices = map[string][]string{
	"onFull":           {string(pipeline.RetryUntilSuccess), string(pipeline.DiscardLatest)},
	"operator":         {"or", "and", "not"},
	"biplane/rules":    {string(pipeline.Release), string(pipeline.Documented)},
	"biplane/function": {"pass-through", "even-odd", "flat-map", "count", "sum"},
}

var help = map[string]string{
	"/metadata":         "The pipeline's name, namespace and annotations.",
	"metadata/name":     "The pipeline's name, which is part of every buffer and bucket name.",
	"namespace":         `The prefix of every buffer and bucket name in the release. The default is "default".`,
	"labels":            "Kubernetes labels. They do not change a plan or a run.",
	"annotations":       `Annotations that start with "biplane/" configure a run. Numaflow ignores them.`,
	"biplane/rules":     "Whether to follow Numaflow's release or its documentation, where they differ.",
	"biplane/duration":  "How long the run lasts, such as 90s. The default is 3 minutes, or longer if a timeline needs it.",
	"biplane/seed":      "A whole number in quotes, for the jitter of generators.",
	"biplane/title":     "The question that an example answers.",
	"spec":              "The vertices, the edges, and the settings that they share.",
	"spec/sideInputs":   "The side inputs that vertices may use. They do nothing in a run.",
	"sideInputs/name":   "The name by which a vertex refers to this side input.",
	"ordered":           "Ordered processing, for maps and sinks. A vertex's own block overrides the pipeline's.",
	"enabled":           "Whether keys choose the partition, and each partition has one replica.",
	"limits":            "The sizes of buffers and batches. A vertex's own limits override the pipeline's.",
	"bufferMaxLength":   "How many messages a buffer holds. The default is 30,000.",
	"bufferUsageLimit":  "The percentage of bufferMaxLength at which a buffer is full. The default is 80.",
	"readBatchSize":     "How many messages are read at once. The default is 500. In a run it affects only sources.",
	"readTimeout":       "How long a read waits for a whole batch. It does not change a run.",
	"concurrency":       "How many messages a replica processes at once. It does not change a run.",
	"watermark":         "How sources track the progress of event time.",
	"disabled":          "Turns watermarks off, so that no window closes. The buckets are still made.",
	"maxDelay":          "How far a source's watermark stays behind its event times.",
	"idleSource":        "Advances the watermark of a source that has no messages.",
	"threshold":         "How long a source goes without a message before it counts as idle.",
	"incrementBy":       "How far each step advances an idle source's watermark. At most the threshold.",
	"stepInterval":      "The time between two steps of an idle source's watermark.",
	"initSourceDelay":   "How long a source that has never read a message waits before it counts as idle.",
	"vertices":          "The steps of the pipeline. Each has one of source, udf and sink.",
	"vertices/name":     "A unique name of lower-case letters, digits and hyphens.",
	"vertices/metadata": "Holds the annotations that say how to simulate this vertex in a run.",

	"biplane/messages":         "A source's timeline, as a block of text: a list of {at, every, until, eventTime, key, tags, value}.",
	"biplane/function":         "A built-in function to run instead of the container: count or sum in a reduce, and one of the others elsewhere.",
	"biplane/script":           "Starlark to run instead of the container: an expression, or map(m) or reduce(w).",
	"biplane/time-per-message": "How long one replica of a map, a reduce or a sink takes for a message.",

	"partitions":          "How many buffers the vertex reads. The default is 1, which is also the maximum for a source or a non-keyed reduce.",
	"scale":               "The range of the vertex's replicas.",
	"min":                 "The minimum number of replicas.",
	"max":                 "The maximum number of replicas. The default is 50.",
	"vertices/sideInputs": "The names of the side inputs that this vertex uses.",
	"source":              "Makes the vertex a source, which has a bucket and no buffer.",
	"http":                "A source that takes requests. In a run, it reads its biplane/messages.",
	"serving":             "A source that answers requests. It allows no reduce.",
	"transformer":         "A container that may change each message, and its event time, as it is read.",
	"generator":           "A source that generates its own messages.",
	"rpu":                 "How many messages are generated in each duration. The default is 5.",
	"generator/duration":  "The time between two ticks of the generator. The default is 1s.",
	"keyCount":            "How many different keys the messages have.",
	"msgSize":             "The size of a message in bytes. The default is 8.",
	"jitter":              "The most that a message's event time lags the time when it is generated.",
	"value":               "The number that each message carries.",
	"valueBlob":           "The payload of each message, in base64.",
	"sink":                "Makes the vertex a sink, which has a bucket and no edge out.",
	"log":                 "A sink that prints its messages.",
	"blackhole":           "A sink that discards its messages.",
	"serve":               "The sink of a ServingPipeline. A Pipeline may not have one.",

	"udf":                   "Makes the vertex a map, or with groupBy a reduce.",
	"container":             "The program of a map or a reduce. A run uses a built-in function or a script instead.",
	"image":                 "The container's image.",
	"groupBy":               "Makes the vertex a reduce, which gathers messages into windows.",
	"keyed":                 "Whether each key has windows of its own. Only then may there be several partitions.",
	"allowedLateness":       "How long after its end a window stays open.",
	"storage":               "Where a reduce keeps its open windows. The release requires exactly one kind.",
	"persistentVolumeClaim": "Storage that outlives the pod.",
	"emptyDir":              "Storage that is deleted with the pod.",
	"no_store":              "No storage, so a restart loses the open windows.",
	"window":                "The windowing strategy. Set exactly one.",
	"fixed":                 "Windows of equal length that do not overlap.",
	"sliding":               "Windows of equal length. A new one starts at every slide.",
	"session":               "A window for each key that ends after a gap in its messages.",
	"accumulator":           "A window for each key that emits results while it is open. It can be planned, but not run.",
	"length":                "How much event time a window covers.",
	"slide":                 "The time between the starts of two windows.",
	"timeout":               "How long a gap in a key's messages ends its window.",

	"edges":      "Which vertex writes to which. Each edge has one bucket.",
	"from":       "The vertex that writes.",
	"to":         "The vertex that reads, and owns the buffers.",
	"onFull":     "Whether the writer waits for room in a full buffer, which is the default, or drops the message.",
	"conditions": "Which messages the edge forwards. The default is all of them.",
	"tags":       "The tags that a message is tested for.",
	"operator":   "Whether a message needs one of the tags, which is the default, all of them, or none.",
	"values":     "The tags to test for. At least one is required.",
}
