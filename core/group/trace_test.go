package group_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/tez/grouper"
)

func TestReplayingTheTurnsGivesTheGroups(t *testing.T) {
	reasons := map[grouper.Reason]bool{}
	rapid.Check(t, func(t *rapid.T) {
		j := drawJob(t)
		var replayed [][]int
		grouped, round := map[int]bool{}, 0
		traced, err := grouper.Run(j.splits, int(j.desired), j.racks, j.settings(), func(turn grouper.Turn) {
			require.Contains(t, []int{round, round + 1}, turn.Round)
			round, reasons[turn.Reason] = turn.Round, true
			var left []int
			for _, split := range turn.Queue {
				if !grouped[int(split)] {
					left = append(left, int(split))
				}
			}
			require.Equal(t, append(left, -1)[turn.Splits], turn.Next)
			require.Equal(t, j.reasonFor(turn), turn.Reason)
			if turn.Reason == "too-small" || turn.Reason == "no-splits" {
				return
			}
			replayed = append(replayed, left[:turn.Splits])
			for _, split := range left[:turn.Splits] {
				grouped[split] = true
			}
		})
		require.NoError(t, err)
		require.Equal(t, j.run(t), traced)
		if _, packed := traced.Why.Lookup("lengthPerGroup"); !packed {
			require.Zero(t, round)
			return
		}
		require.True(t, slices.EqualFunc(replayed, traced.Groups, func(splits []int, g group.Group) bool { return slices.Equal(splits, g.Splits) }))
	})
	require.Len(t, reasons, 6)
}

// reasonFor derives a turn's reason from its numbers alone.
func (j job) reasonFor(turn grouper.Turn) grouper.Reason {
	small := (!turn.ByLength || turn.Length < turn.Limit.Bytes/2) && (!turn.ByCount || int64(turn.Splits) < turn.Limit.Splits/2)
	switch {
	case turn.Splits == 0:
		return "no-splits"
	case turn.Next >= 0 && turn.ByCount && int64(turn.Splits)+1 > turn.Limit.Splits:
		return "count-limit"
	case turn.Next >= 0 && turn.ByLength && turn.Length+j.splits[turn.Next].Length > turn.Limit.Bytes:
		return "length-limit"
	case turn.Next >= 0:
		return "none: the next split fits"
	case !small:
		return "last-splits"
	case turn.SmallGroups:
		return "small-group"
	}
	return "too-small"
}
