package settings

const fairShufflePrefix = "tez.fair-shuffle-vertex-manager."

// The keys of FairShuffleVertexManager.
var (
	FairShuffleMinFraction = define(Key{
		Name: fairShufflePrefix + "min-src-fraction", Type: Fraction, Default: "0.25",
		Meaning: "The share of source tasks that must finish before the first task is scheduled.",
	})
	FairShuffleMaxFraction = define(Key{
		Name: fairShufflePrefix + "max-src-fraction", Type: Fraction,
		Meaning: "The share of source tasks at which all tasks are scheduled: 0.75, or min-src-fraction if that is more.",
	})
	FairShuffleAuto = define(Key{
		Name: fairShufflePrefix + "enable.auto-parallel", Type: Choice, Default: "none",
		Choices: []string{"none", "reduce_parallelism", "fair_parallelism"},
		Meaning: "How the task count may change: none, reduce_parallelism (merge small partitions) or fair_parallelism (also divide large ones among tasks).",
	})
	FairShuffleTaskSize = define(Key{
		Name: fairShufflePrefix + "desired-task-input-size", Type: Size, Default: "104857600",
		Meaning: "The input size that a fair shuffle wants for each task.",
	})
)
