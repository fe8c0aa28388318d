package settings

const shufflePrefix = "tez.shuffle-vertex-manager."

// The keys of ShuffleVertexManager.
var (
	ShuffleMinFraction = define(Key{
		Name: shufflePrefix + "min-src-fraction", Type: Fraction, Default: "0.25",
		Old:     []string{"mapreduce.job.reduce.slowstart.completedmaps"},
		Meaning: "The share of source tasks that must finish before the first task is scheduled.",
	})
	ShuffleMaxFraction = define(Key{
		Name: shufflePrefix + "max-src-fraction", Type: Fraction,
		Meaning: "The share of source tasks at which all tasks are scheduled: 0.75, or min-src-fraction if that is more.",
	})
	ShuffleAuto = define(Key{
		Name: shufflePrefix + "enable.auto-parallel", Type: Switch, Default: "false",
		Meaning: "Whether the vertex may shrink once its sources have reported their sizes.",
	})
	ShuffleTaskSize = define(Key{
		Name: shufflePrefix + "desired-task-input-size", Type: Size, Default: "104857600",
		Meaning: "The input size that auto-parallelism wants for each task.",
	})
	ShuffleMinTasks = define(Key{
		Name: shufflePrefix + "min-task-parallelism", Type: Count, Default: "1",
		Meaning: "The minimum for auto-parallelism's estimate of the task count.",
	})
	PartitionStats = define(Key{
		Name: "tez.runtime.report.partition.stats", Type: Choice, Default: "memory_optimized",
		Choices: []string{"none", "memory_optimized", "precise"},
		Meaning: "How precisely source tasks report partition sizes to a shuffle manager. Biplane reads it on that manager's vertex.",
	})
)
