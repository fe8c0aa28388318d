package main

import (
	"reflect"

	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// Each table goes by the end of a path of keys, and the longest end wins.

var text, mapping = reflect.TypeFor[string](), reflect.TypeFor[struct{}]()

// further has the keys that are no field: the annotations, and the connectors that need no settings.
var further = map[string]map[string]reflect.Type{
	"/metadata/annotations": {"biplane/rules": text, "biplane/duration": text, "biplane/seed": text, "biplane/title": text},
	"vertices/metadata/annotations": {
		"biplane/messages": text, "biplane/function": text, "biplane/script": text, "biplane/time-per-message": text,
	},
	"source": {"http": mapping},
	"sink":   {"log": mapping, "blackhole": mapping},
}

// ignored has the fields of a shared type that mean nothing in one of its places.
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
	"metadata/name":     "The pipeline's name, which is part of each buffer's and bucket's.",
	"namespace":         `The release puts it in front of each buffer's and bucket's name. Without it, "default".`,
	"labels":            "Kubernetes labels. They decide nothing here.",
	"annotations":       `Those that start with "biplane/" set up a run, and Numaflow passes them by.`,
	"biplane/rules":     "Whether to follow Numaflow's release or its documentation, where they differ.",
	"biplane/duration":  "How long the run lasts, such as 90s. Without it, 3 minutes or more.",
	"biplane/seed":      "A whole number in quotes, for the jitter of generators.",
	"biplane/title":     "The question that an example answers.",
	"spec":              "The vertices, the edges, and the settings that they share.",
	"spec/sideInputs":   "The side inputs that vertices may name. They do nothing in a run.",
	"sideInputs/name":   "The name by which a vertex asks for this side input.",
	"ordered":           "Ordered processing, for maps and sinks. A vertex's own block wins over the pipeline's.",
	"enabled":           "Whether keys choose the partition, and each partition has one replica.",
	"limits":            "The sizes of buffers and batches. A vertex's own win over the pipeline's.",
	"bufferMaxLength":   "The messages that a buffer holds. Without it, 30,000.",
	"bufferUsageLimit":  "The percentage of bufferMaxLength at which a buffer is full. Without it, 80.",
	"readBatchSize":     "The messages read at once. Without it, 500. In a run it matters only to sources.",
	"readTimeout":       "How long a read waits for a whole batch. It does not change a run.",
	"concurrency":       "The messages that a replica works on at once. It does not change a run.",
	"watermark":         "How sources tell the progress of event time.",
	"disabled":          "Turns watermarks off, so that no window closes. The buckets are still made.",
	"maxDelay":          "How far a source's watermark stays behind its event times.",
	"idleSource":        "Moves the watermark of a silent source on.",
	"threshold":         "How long a source is silent before it counts as idle.",
	"incrementBy":       "How far each step moves an idle source's watermark. At most the threshold.",
	"stepInterval":      "The time between two steps of an idle source's watermark.",
	"initSourceDelay":   "How long a source that has never read a message waits before it counts as idle.",
	"vertices":          "The steps of the pipeline. Each has one of source, udf and sink.",
	"vertices/name":     "A name of small letters, digits and hyphens, which no other vertex has.",
	"vertices/metadata": "Holds the annotations that say what stands in for this vertex in a run.",

	"biplane/messages":         "A source's timeline, as a block of text: a list of {at, every, until, eventTime, key, tags, value}.",
	"biplane/function":         "What stands in for the container: count or sum in a reduce, and one of the others elsewhere.",
	"biplane/script":           "Starlark that stands in for the container: an expression, or map(m) or reduce(w).",
	"biplane/time-per-message": "How long one replica of a map, a reduce or a sink takes for a message.",

	"partitions":          "How many buffers the vertex reads. Without it, 1. A source or a reduce that is not keyed has no more.",
	"scale":               "The range of the vertex's replicas.",
	"min":                 "The fewest replicas.",
	"max":                 "The most replicas. Without it, 50.",
	"vertices/sideInputs": "The names of the side inputs that this vertex uses.",
	"source":              "Makes the vertex a source, which has a bucket and no buffer.",
	"http":                "A source that takes requests. In a run, it reads its biplane/messages.",
	"serving":             "A source that answers requests. It allows no reduce.",
	"transformer":         "A container that may change each message, and its event time, as it is read.",
	"generator":           "A source that makes up its messages.",
	"rpu":                 "The messages in each duration. Without it, 5.",
	"generator/duration":  "The time between two ticks of the generator. Without it, 1s.",
	"keyCount":            "How many different keys the messages have.",
	"msgSize":             "The bytes in a message. Without it, 8.",
	"jitter":              "The most by which an event time lies before the message's making.",
	"value":               "The number that each message carries.",
	"valueBlob":           "The payload of each message, in base64.",
	"sink":                "Makes the vertex a sink, which has a bucket and no edge out.",
	"log":                 "A sink that prints its messages.",
	"blackhole":           "A sink that discards its messages.",
	"serve":               "The sink of a ServingPipeline. A Pipeline may not have one.",

	"udf":                   "Makes the vertex a map, or with groupBy a reduce.",
	"container":             "The program of a map or a reduce. A run uses a stand-in.",
	"image":                 "The container's image.",
	"groupBy":               "Makes the vertex a reduce, which gathers messages into windows.",
	"keyed":                 "Whether each key has windows of its own. Only then may there be several partitions.",
	"allowedLateness":       "How long after its end a window stays open.",
	"storage":               "Where a reduce keeps its open windows. The release demands one kind.",
	"persistentVolumeClaim": "Storage that outlives the pod.",
	"emptyDir":              "Storage that goes with the pod.",
	"no_store":              "No storage, so a restart loses the open windows.",
	"window":                "How event time is cut. Give one kind.",
	"fixed":                 "Windows of one length, end to end.",
	"sliding":               "Windows of one length, of which one starts at each slide.",
	"session":               "A window for each key that ends after a silence.",
	"accumulator":           "A window for each key that gives results as it goes. It can be planned, but not run.",
	"length":                "How much event time a window covers.",
	"slide":                 "The time between the starts of two windows.",
	"timeout":               "The silence that ends a window.",

	"edges":      "Which vertex writes to which. Each edge has one bucket.",
	"from":       "The vertex that writes.",
	"to":         "The vertex that reads, and owns the buffers.",
	"onFull":     "Whether the writer waits for room in a full buffer, which is the default, or loses the message.",
	"conditions": "Which messages the edge takes. Without it, all.",
	"tags":       "The tags that a message is tested for.",
	"operator":   "Whether a message needs one of the tags, which is the default, all of them, or none.",
	"values":     "The tags, of which there is at least one.",
}
