package settings

const groupingPrefix = "tez.grouping."

// The keys of TezSplitGrouper.
var (
	GroupingSplitCount = define(Key{
		Name: groupingPrefix + "split-count", Type: Count, Default: "0",
		Meaning: "If above 0, the desired split count, regardless of the cluster's size, min-size and max-size.",
	})
	GroupingMinSize = define(Key{
		Name: groupingPrefix + "min-size", Type: Size, Default: "52428800",
		Meaning: "If the average group would be smaller than this, the grouper lowers the desired split count.",
	})
	GroupingMaxSize = define(Key{
		Name: groupingPrefix + "max-size", Type: Size, Default: "1073741824",
		Meaning: "If the average group would be larger than this, the grouper raises the desired split count.",
	})
	GroupingWaves = define(Key{
		Name: groupingPrefix + "split-waves", Type: Fraction, Default: "1.7",
		Meaning: "The desired split count for each slot of the cluster.",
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
		Meaning: "Whether leftover splits form small node-local groups instead of rack-local ones.",
	})
	GroupingRackReduction = define(Key{
		Name: groupingPrefix + "rack-split-reduction", Type: Fraction, Default: "0.75",
		Meaning: "The factor applied to the limits of a rack-local group, whose reads are slower.",
	})
	GroupingRepeatable = define(Key{
		Name: groupingPrefix + "repeatable", Type: Switch, Default: "true",
		Meaning: "Whether the grouper visits hosts and racks in order of name. If not, it uses a Java HashMap's order.",
	})
)
