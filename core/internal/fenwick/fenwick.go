// Package fenwick implements a Fenwick tree: a list of numbers with updates and prefix sums in O(log n).
package fenwick

// A Tree is a list of numbers of a fixed length.
type Tree []int64

// New returns a list of n zeros.
func New(n int) Tree { return make(Tree, n) }

// Add adds delta to the number at index i.
func (t Tree) Add(i int, delta int64) {
	for ; i < len(t); i |= i + 1 {
		t[i] += delta
	}
}

// Sum returns the sum of the first n numbers.
func (t Tree) Sum(n int) (sum int64) {
	for ; n > 0; n &= n - 1 {
		sum += t[n-1]
	}
	return sum
}
