package fenwick_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/internal/fenwick"
)

func TestSumsMatchAPlainList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := make([]int64, rapid.IntRange(1, 40).Draw(t, "length"))
		tree := fenwick.New(len(plain))
		for range 50 {
			i, delta := rapid.IntRange(0, len(plain)-1).Draw(t, "index"), rapid.Int64Range(-9, 9).Draw(t, "delta")
			plain[i] += delta
			tree.Add(i, delta)
		}
		var sum int64
		for i, n := range plain {
			require.Equal(t, sum, tree.Sum(i))
			sum += n
		}
		require.Equal(t, sum, tree.Sum(len(plain)))
	})
}
