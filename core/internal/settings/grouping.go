package settings

const groupingPrefix = "tez.grouping."

// The keys of TezSplitGrouper.
var (
	GroupingSplitCount = define(Key{
		Name: groupingPrefix + "split-count", Type: Count, Default: "0",
		Meaning: "If above 0, the number of groups to aim for, whatever the cluster's size, min-size and max-size.",
	})
	GroupingMinSize = define(Key{
		Name: groupingPrefix + "min-size", Type: Size, Default: "52428800",
		Meaning: "If the average group would be smaller than this, the grouper aims for fewer groups.",
	})
	GroupingMaxSize = define(Key{
		Name: groupingPrefix + "max-size", Type: Size, Default: "1073741824",
		Meaning: "If the average group would be larger than this, the grouper aims for more groups.",
	})
	GroupingWaves = define(Key{
		Name: groupingPrefix + "split-waves", Type: Fraction, Default: "1.7",
		Meaning: "How many groups to aim for per slot of the cluster.",
	})
	GroupingByLength = define(Key{
		Name: groupingPrefix + "by-length", Type: Switch, Default: "true",
		Meaning: "Whether a group is limited to its share of the bytes.",
	})
	GroupingByCount = define(Key{
		Name: groupingPrefix + "by-count", Type: Switch, Default: "false",
		Meaning: "Whether a group is limited to its share of the splits.",
	})
	GroupingNodeLocalOnly = define(Key{
		Name: groupingPrefix + "node.local.only", Type: Switch, Default: "false",
		Meaning: "Whether leftover splits make small groups on their hosts, and are never pooled by rack.",
	})
	GroupingRackReduction = define(Key{
		Name: groupingPrefix + "rack-split-reduction", Type: Fraction, Default: "0.75",
		Meaning: "The factor on a group's limits once splits are pooled by rack, where reading is slower.",
	})
	GroupingRepeatable = define(Key{
		Name: groupingPrefix + "repeatable", Type: Switch, Default: "true",
		Meaning: "Whether hosts and racks take their turns in order of name. If not, they go in a Java HashMap's order.",
	})
)
