package estimate

import "github.com/biplane-dag/biplane/core/dag"

// A Gap is something that Hive does with an input and Biplane does not model. Key is the input's key
// that causes it.
type Gap struct{ Key, Text string }

// Gaps lists the reasons why the real mapper count of an input may differ from the planned one.
func Gaps(in *dag.Input) (gaps []Gap) {
	switch in.Storage {
	case dag.StorageORC:
		gaps = append(gaps, Gap{"storage", in.Name + " is stored as ORC, which Hive splits at stripes or not at all, and sizes by the columns that the query reads. " +
			"Biplane splits and sizes it as text, so the real mapper count may be far from this one."})
	case dag.StorageParquet:
		gaps = append(gaps, Gap{"storage", in.Name + " is stored as Parquet, whose row groups cannot be shared between tasks. " +
			"Biplane splits it as text, so the real mapper count may differ, and some mappers may read nothing."})
	default:
	}
	if in.Pruned {
		gaps = append(gaps, Gap{"pruned", "The query skips partitions of " + in.Name + ". " +
			"Biplane counts every file of the input, so the real mapper count may be lower. List only the partitions that are read."})
	}
	return gaps
}
