// Package group packs an input's splits into groups, one for each task, as Tez 0.10.5's
// TezSplitGrouper does. Its log lines are that class's own, so that they can be compared with a
// real job's.
//
// The grouper first computes the desired split count, and divides the input by it to get the limit
// of one group. It then goes over the hosts round-robin, and makes a node-local group from the splits
// of each. When no host can fill half a group, it groups the remaining splits by rack, and finally
// allows small groups. The result is therefore near the desired split count, and seldom equal to it.
package group

import "github.com/biplane-dag/biplane/core/internal/tez/grouper"

// Splits packs splits into about the desired number of groups. Racks gives the rack of each host,
// such as "/r1"; any other host is on "/default-rack". Values are the settings, of which each
// tez.grouping.* key is read only when the grouper needs it. An error wraps a *diag.Error.
//
// Time and memory are linear in the splits and their hosts, apart from sorting names.
func Splits(splits []Split, desired int, racks, values map[string]string) (*Result, error) {
	return grouper.Run(splits, desired, racks, values, nil)
}

// Aim computes the desired split count and the group limits, in constant time. This part of Splits
// does not depend on the sizes and hosts of single splits, so the totals in a log are enough for it.
func Aim(input Totals, desired int, values map[string]string) (Target, error) {
	return grouper.ComputeTarget(input, desired, values)
}

// A Split is a raw split: a part of a file that the grouper never divides.
//   - Length int64 is in bytes.
//   - Hosts []string store a replica of the split. Their names are case-sensitive.
type Split = grouper.Split

// A Group is the work of one task, with its location hint.
//   - Splits []int are indexes into the input, ascending.
//   - Hosts []string are sorted. They are one host for a node-local group, all the hosts of its splits
//     for a rack-local one, and a split's own hosts if nothing was grouped.
//   - RackLocal bool is true if the group was made from the splits of one rack.
//   - Rack string is that rack. The rack "/" has an empty name.
//   - Length int64 is the sum of the splits' lengths.
type Group = grouper.Group

// A Result is the groups with their explanation.
//   - Groups []Group are in the order in which they were made.
//   - Log []string has the lines that Tez writes at level INFO.
//   - Why why.Steps ends with the values "desired", the final desired split count, and "groups".
type Result = grouper.Result

// Totals are all that the grouper knows of its input before it looks at single splits.
//   - Splits int and Bytes int64 measure the input.
//   - Localhost bool is true if every split is on localhost, and nowhere else.
type Totals = grouper.Totals

// A Limit is the maximum size of one group, in Bytes and in Splits. Both are int64.
type Limit = grouper.Limit

// A Target is what the grouper computes before its first round.
//   - Desired int is the desired split count, after split-count, min-size and max-size are applied.
//   - Packs bool is false if each split becomes a group of its own. Node and Rack are then zero.
//   - Node Limit limits a node-local group, and Rack Limit a rack-local one.
//   - Why why.Steps has the first steps of Result.Why, or all of them if Packs is false.
type Target = grouper.Target
