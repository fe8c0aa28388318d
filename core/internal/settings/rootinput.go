package settings

const rootInputPrefix = "tez.root-input-vertex-manager."

// The keys of RootInputVertexManager.
var (
	RootInputSlowStart = define(Key{
		Name: rootInputPrefix + "enable.slow-start", Type: Switch, Default: "false",
		Meaning: "Whether a vertex that reads an input waits for some tasks of its sources to finish.",
	})
	RootInputMinFraction = define(Key{
		Name: rootInputPrefix + "min-src-fraction", Type: Fraction, Default: "0.25",
		Meaning: "With slow start on, the share of source tasks that must finish before the first task is scheduled.",
	})
	RootInputMaxFraction = define(Key{
		Name: rootInputPrefix + "max-src-fraction", Type: Fraction,
		Meaning: "With slow start on, the share of source tasks at which all tasks are scheduled: 0.75, or min-src-fraction if that is more.",
	})
)
