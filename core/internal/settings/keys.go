// Package settings holds each modelled configuration key once, and reads values as Hadoop does.
package settings

// A Key is a setting that the engine models.
type Key struct {
	Name string
	Type Type
	// Default is empty if the key has none, or if the code that reads it works one out.
	Default string
	Meaning string
}

// Type says how a value is written.
type Type string

// The types.
const (
	Size     Type = "size"     // bytes, in 64 bits
	Count    Type = "count"    // a whole number, in 32 bits
	Fraction Type = "fraction" // a float32
	Switch   Type = "switch"   // true or false
	Choice   Type = "choice"   // one of a few words
)

const shufflePrefix = "tez.shuffle-vertex-manager."

// The keys of ShuffleVertexManager.
var (
	ShuffleMinFraction = Key{
		shufflePrefix + "min-src-fraction", Fraction, "0.25",
		"The share of source tasks that must finish before the first task is scheduled.",
	}
	ShuffleMaxFraction = Key{
		shufflePrefix + "max-src-fraction", Fraction, "",
		"The share of source tasks at which all tasks are scheduled: 0.75, or min-src-fraction if that is more.",
	}
	ShuffleAuto = Key{
		shufflePrefix + "enable.auto-parallel", Switch, "false",
		"Whether the vertex may shrink once its sources have reported their sizes.",
	}
	ShuffleTaskSize = Key{
		shufflePrefix + "desired-task-input-size", Size, "104857600",
		"The input that auto-parallelism aims to give each task.",
	}
	ShuffleMinTasks = Key{
		shufflePrefix + "min-task-parallelism", Count, "1",
		"The fewest tasks that auto-parallelism may aim for.",
	}
	PartitionStats = Key{
		"tez.runtime.report.partition.stats", Choice, "memory_optimized",
		"How exactly a task reports the size of each partition: none, memory_optimized or precise.",
	}
)

// The keys of the application master.
var (
	MaxFailedAttempts = Key{
		"tez.am.task.max.failed.attempts", Count, "4",
		"How often a task may fail before its vertex and the DAG do.",
	}
	OneToOneOnDemand = Key{
		"tez.am.one-to-one.routing.use.on-demand-routing", Switch, "false",
		"Whether one-to-one edges use the on-demand routing calls in place of the legacy ones.",
	}
)
