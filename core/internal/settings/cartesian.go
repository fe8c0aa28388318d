package settings

const cartesianPrefix = "tez.cartesian-product."

// The keys of CartesianProductVertexManager.
var (
	CartesianMinFraction = define(Key{
		Name: cartesianPrefix + "min-src-fraction", Type: Fraction, Default: "0.25",
		Meaning: "The share of source tasks that must finish before a partitioned product schedules its first task.",
	})
	CartesianMaxFraction = define(Key{
		Name: cartesianPrefix + "max-src-fraction", Type: Fraction, Default: "0.75",
		Meaning: "The share of source tasks at which a partitioned product has scheduled all its tasks.",
	})
	CartesianMaxTasks = define(Key{
		Name: cartesianPrefix + "max-parallelism", Type: Count, Default: "1000",
		Meaning: "The maximum number of tasks that a fair product targets.",
	})
	CartesianMinOps = define(Key{
		Name: cartesianPrefix + "min-ops-per-worker", Type: Count, Default: "1000000",
		Meaning: "How many combinations of records a fair product wants for each task.",
	})
	CartesianPartitions = define(Key{
		Name: cartesianPrefix + "num-partitions", Type: Count,
		Meaning: "How many partitions each source task of a fair product writes. For n sources, the default is the n-th root of max-parallelism, rounded down.",
	})
	CartesianSample = define(Key{
		Name: cartesianPrefix + "grouping-fraction", Type: Fraction,
		Meaning: "The share of each source's tasks that a fair product waits for. Without it, the product waits for enough records.",
	})
	CartesianGrouping = define(Key{
		Name: cartesianPrefix + "disable-grouping", Type: Switch, Default: "true",
		Meaning: "Despite its name, true turns grouping on. With false, a fair product has a chunk for each source task.",
	})
)
