package clock_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/internal/clock"
)

func TestIsAStableSortByTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times := rapid.SliceOf(rapid.Int64Range(0, 9)).Draw(t, "times")
		var q clock.Queue[int]
		var want, got []int
		for i, time := range times {
			q.At(time, i)
			want = append(want, i)
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(times[a], times[b]) })
		for i, ok := q.Next(); ok; i, ok = q.Next() {
			require.Equal(t, times[i], q.Now())
			got = append(got, i)
		}
		require.Equal(t, want, got)
	})
}

func TestNeverGoesBack(t *testing.T) {
	var q clock.Queue[string]
	q.At(5, "first")
	q.Next()
	q.At(2, "late")
	require.True(t, q.Due())
	q.Next()
	require.EqualValues(t, 5, q.Now())
}
