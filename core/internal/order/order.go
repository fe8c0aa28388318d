// Package order sorts short lists without growing the engine.
package order

import "sort"

// Stable is slices.SortStableFunc for code that need not be fast. That one is compiled anew for
// each type of element, which costs every learner's download some 4 KB a type.
func Stable[E any](list []E, compare func(a, b E) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}
