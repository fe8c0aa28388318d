package group_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// spread returns n splits of one length, each on a host of its own.
func spread(n int, length int64) []group.Split {
	splits := make([]group.Split, n)
	for i := range splits {
		splits[i] = group.Split{Length: length, Hosts: []string{fmt.Sprint("n", i)}}
	}
	return splits
}

// wrapping returns ten splits for which, with bounds of one byte, the desired split count overflows to the given value.
func wrapping(to int64) []group.Split {
	return append(spread(9, 0), group.Split{Length: 1<<32 + to - 1})
}

func TestRefusalsNameTheirRuleAndSetting(t *testing.T) {
	ten := spread(10, 1<<20)
	for name, c := range map[string]struct {
		splits        []group.Split
		desired       int
		racks, values map[string]string
		code, key     string
	}{
		"negative count":  {splits: ten, desired: -1, code: "negative-desired-count"},
		"negative length": {splits: spread(1, -1), code: "negative-split-length"},
		"too many bytes":  {splits: spread(3, math.MaxInt64), code: diag.CodeLimit},
		"min-size of 0":   {splits: ten, values: set("min-size", 0), code: "grouping-size-bounds", key: "min-size"},
		"min above max":   {splits: ten, values: set("min-size", 1<<30+1), code: "grouping-size-bounds", key: "min-size"},
		"max below min":   {splits: ten, values: set("max-size", 1), code: "grouping-size-bounds", key: "max-size"},
		"size with unit":  {splits: ten, values: set("max-size", "1g"), code: "bad-setting", key: "max-size"},
		"33-bit count":    {values: set("split-count", 1<<31), code: "bad-setting", key: "split-count"},
		"bad reduction":   {splits: ten, values: set("rack-split-reduction", "half"), code: "bad-setting", key: "rack-split-reduction"},
		"no limit":        {splits: ten, values: set("by-length", "FALSE"), code: "no-grouping-limit", key: "by-length"},
		"bad rack":        {splits: ten, racks: map[string]string{"n3": "r1"}, code: "bad-rack-name"},
		"wrap to -10":     {splits: wrapping(-10), values: set("min-size", 1, "max-size", 1), code: "negative-desired-count", key: "max-size"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := group.Splits(c.splits, c.desired, c.racks, c.values)
			refusal, ok := errors.AsType[*diag.Error](err)
			require.True(t, ok, err)
			assert.Equal(t, c.code, refusal.Code)
			blamed, ok := errors.AsType[*settings.Error](err)
			if assert.Equal(t, c.key != "", ok) && ok {
				assert.Equal(t, "tez.grouping."+c.key, blamed.Key)
			}
		})
	}
}

func TestUnneededSettingsAreNotRead(t *testing.T) {
	oneHost := slices.Repeat(spread(1, 100), 10)
	result, err := group.Splits(oneHost, -1, map[string]string{"n0": "no slash"},
		set("split-count", " 0x2 ", "min-size", "bad", "max-size", "bad", "rack-split-reduction", "bad", "by-length", "no"))
	require.NoError(t, err)
	assert.Len(t, result.Groups, 2)
}

func TestTheDesiredCountOverflowsAt32Bits(t *testing.T) {
	for wrapsTo, want := range map[int64]int64{
		1: 1, 0: 0, -11: -11,
		-1: 20, // TezSplitGrouper's mark for "no change"
	} {
		result, err := group.Splits(wrapping(wrapsTo), 20, nil, set("min-size", 1, "max-size", 1))
		require.NoError(t, err)
		desired, _ := result.Why.Lookup("desired")
		assert.Equal(t, want, desired, wrapsTo)
	}
}

func TestRackLimitsRoundAsJavaFloatsDo(t *testing.T) {
	splits := append(spread(2, 32_630_263), group.Split{Length: 32_630_263})
	for reduction, want := range map[string]string{
		"0.75":     "73418096 numSplitsInGroup: 2",
		"0.1":      "9789079 numSplitsInGroup: 3",
		"NaN":      "97890789 numSplitsInGroup: 3",
		"Infinity": "9223372036854775807 numSplitsInGroup: 2147483647",
	} {
		result, err := group.Splits(splits, 1, nil, set("rack-split-reduction", reduction))
		require.NoError(t, err)
		assert.Contains(t, result.Log,
			"Doing rack local after iteration: 1 splitsProcessed: 0 numFullGroupsInRound: 0 totalGroups: 0 lengthPerGroup: "+want)
	}
}

func TestTheLastStepExplainsAMissedDesiredCount(t *testing.T) {
	for want, c := range map[string]struct {
		splits []group.Split
		values map[string]string
	}{
		"whole splits seldom fill it": {spread(5, 100), set("split-count", 2)},
		"3 groups shared the 5":       {slices.Repeat(spread(1, 100), 5), set("split-count", 2, "by-count", true)},
		"1 split larger than":         {append(spread(4, 1), group.Split{Length: 100}), set("split-count", 4)},
		"raised the limit":            {spread(10, 100), set("split-count", 2, "rack-split-reduction", 2)},
		"The splits are empty":        {make([]group.Split, 5), set("split-count", 2)},
		"never cuts a split. So each": {spread(5, 100), set("split-count", 9)},
	} {
		result, err := group.Splits(c.splits, 0, nil, c.values)
		require.NoError(t, err)
		assert.Contains(t, result.Why[len(result.Why)-1].Text, want)
	}
}

func ExampleSplits() {
	const mib = 1 << 20
	result, err := group.Splits([]group.Split{
		{Length: 60 * mib, Hosts: []string{"n1"}},
		{Length: 60 * mib, Hosts: []string{"n1", "n2"}},
		{Length: 60 * mib, Hosts: []string{"n1"}},
		{Length: 40 * mib, Hosts: []string{"n2"}},
		{Length: 40 * mib, Hosts: []string{"n3"}},
		{Length: 20 * mib, Hosts: []string{"n4"}},
	}, 2, map[string]string{"n1": "/r1", "n2": "/r1", "n3": "/r2", "n4": "/r3"}, nil)
	if err != nil {
		panic(err)
	}
	for _, g := range result.Groups {
		fmt.Printf("%v on %v %q\n", g.Splits, g.Hosts, g.Rack)
	}
	for _, step := range result.Why {
		fmt.Println(step.Text)
	}
	// Output:
	// [0 1] on [n1] ""
	// [2 3] on [n1 n2] "/r1"
	// [4] on [n3] "/r2"
	// [5] on [n4] "/r3"
	// The input is 6 splits, 293,601,280 bytes (280 MiB) in all. The desired split count is 2. Each group of splits becomes one task.
	// With 2 groups, the average group would hold 146,800,640 bytes (140 MiB). That is between min-size, 50 MiB, and max-size, 1 GiB, so the desired split count does not change.
	// Each group is limited to an equal share of the input, rounded down: 293,601,280 ÷ 2 = 146,800,640 bytes (140 MiB). A group takes whole splits, at least one, and stops before the first that does not fit.
	// In each round, every host (4 in all) makes one node-local group from its splits, unless its remaining splits fill less than half a group. 2 rounds made 1 group from 2 splits and left 4 splits.
	// No host can fill half a group any more, so the remaining splits are grouped by rack. Reading from another host is slower, so rack-split-reduction limits a rack-local group to 110,100,480 bytes (105 MiB). 2 rounds made 1 group from 2 splits and left 2 splits.
	// The last round made no group, so Tez now allows small groups, of any size. 1 round made 2 groups from 2 splits.
	// That makes 4 groups, 2 more than the desired 2. A group cannot exceed its limit, and whole splits seldom fill it: the average group holds 70 MiB of the 140 MiB allowed, so more groups are needed.
}
