package group_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/group"
)

// The properties draw the same jobs every time, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500")); err != nil {
		panic(err)
	}
	m.Run()
}

// A job is a valid input, small enough that nothing overflows.
type job struct {
	splits                                       []group.Split
	racks                                        map[string]string
	desired, splitCount, minSize, maxSize        int64
	byLength, byCount, nodeLocalOnly, repeatable bool
	reduction                                    float32
}

func drawJob(t *rapid.T) job {
	// "Aa" and "BB" share a hash, and the last two swap places between UTF-8 and UTF-16.
	names := []string{"localhost", "LocalHost", "N1", "Aa", "BB", "\uff21", "\U0001F600"}
	for i := range 25 {
		names = append(names, "n"+strconv.Itoa(i))
	}
	names = names[:rapid.SampledFrom([]int{2, 4, 7, 12, 13, 32}).Draw(t, "hosts")]
	j := job{
		racks:         map[string]string{},
		desired:       rapid.Int64Range(0, 20).Draw(t, "desired"),
		splitCount:    rapid.SampledFrom([]int64{0, 0, -1, 2, 9}).Draw(t, "split-count"),
		minSize:       rapid.Int64Range(1, 1<<29).Draw(t, "min-size"),
		byCount:       rapid.Bool().Draw(t, "by-count"),
		nodeLocalOnly: rapid.Bool().Draw(t, "node.local.only"),
		repeatable:    rapid.Bool().Draw(t, "repeatable"),
		reduction:     rapid.SampledFrom([]float32{0.75, 0.1, 1, 3, 0, -1, 1e-12}).Draw(t, "reduction"),
	}
	j.maxSize = j.minSize + rapid.SampledFrom([]int64{0, 1 << 28, 1 << 40}).Draw(t, "max-size")
	j.byLength = !j.byCount || rapid.Bool().Draw(t, "by-length")
	j.maxSize = max(j.maxSize, 1<<10)
	for _, name := range names {
		if rack := rapid.SampledFrom([]string{"", "/r1", "/r1/", "/r2", "/r10", "/"}).Draw(t, "rack"); rack != "" {
			j.racks[name] = rack
		}
	}
	hosts := rapid.SliceOfN(rapid.SampledFrom(names), rapid.IntRange(0, 1).Draw(t, "fewest copies"), 3)
	unit := rapid.SampledFrom([]int64{1, 1_000_003, 30_000_001}).Draw(t, "unit")
	for range rapid.SampledFrom([]int{0, 1, 5, 20, 40, 80}).Draw(t, "splits") {
		j.splits = append(j.splits, group.Split{Length: unit * rapid.Int64Range(0, 9).Draw(t, "length"), Hosts: hosts.Draw(t, "copies")})
	}
	return j
}

func (j job) run(t *rapid.T) *group.Result {
	result, err := group.Splits(j.splits, int(j.desired), j.racks, j.settings())
	require.NoError(t, err)
	return result
}

func (j job) settings() map[string]string {
	return set(
		"split-count", j.splitCount, "min-size", j.minSize, "max-size", j.maxSize, "by-length", j.byLength, "by-count", j.byCount,
		"node.local.only", j.nodeLocalOnly, "repeatable", j.repeatable, "rack-split-reduction", j.reduction)
}

// set takes keys, without their prefix, and values in turn.
func set(pairs ...any) map[string]string {
	values := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		values[fmt.Sprint("tez.grouping.", pair[0])] = fmt.Sprint(pair[1])
	}
	return values
}

func units(name string) []uint16 { return utf16.Encode([]rune(name)) }

func sorted(names []string) []string {
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return slices.Compare(units(a), units(b)) })
}

// visiting puts names, given in order of appearance, in the order of their turns.
func (j job) visiting(all []string) []string {
	var names []string
	for _, name := range all {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if j.repeatable {
		return sorted(names)
	}
	size := 16
	for float64(len(names)) > 0.75*float64(size) {
		size *= 2
	}
	bucket := func(name string) int {
		var h int32
		for _, u := range units(name) {
			h = 31*h + int32(u)
		}
		return int(h^int32(uint32(h)>>16)) & (size - 1)
	}
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return bucket(a) - bucket(b) })
}

func (j job) target() (desired, total int64) {
	n, local := int64(len(j.splits)), true
	for _, s := range j.splits {
		total += s.Length
		local = local && len(s.Hosts) > 0 && !slices.ContainsFunc(s.Hosts, func(h string) bool { return strings.ToLower(h) != "localhost" })
	}
	if j.splitCount > 0 {
		return j.splitCount, total
	}
	if n == 0 {
		return j.desired, total
	}
	mean := total / n
	if j.desired > 0 {
		mean = total / j.desired
	}
	switch {
	case mean > j.maxSize:
		return total/j.maxSize + 1, total
	case mean < j.minSize && !local:
		return total/j.minSize + 1, total
	}
	return j.desired, total
}

// naive keeps no queues: at every turn it looks through all the splits.
type naive struct {
	job
	length, count int64
	byRack, small bool
	done          map[int]bool
	groups        []group.Group
}

func (n *naive) rack(host string) string {
	if host == "EmptyLocation" {
		return host
	}
	if rack, ok := n.racks[host]; ok {
		return strings.TrimSuffix(rack, "/")
	}
	return "/default-rack"
}

func (n *naive) places(s group.Split) []string {
	if len(s.Hosts) == 0 {
		return []string{"EmptyLocation"}
	}
	places := slices.Clone(s.Hosts)
	for i := range places {
		if n.byRack {
			places[i] = n.rack(places[i])
		}
	}
	return places
}

func (n *naive) turn(place string) {
	var left []int
	for i, s := range n.splits {
		if !n.done[i] && slices.Contains(n.places(s), place) {
			left = append(left, i)
		}
	}
	var g group.Group
	for k, i := range left {
		if k > 0 && (n.byLength && g.Length+n.splits[i].Length > n.length || n.byCount && int64(k+1) > n.count) {
			break
		}
		g.Splits, g.Length = append(g.Splits, i), g.Length+n.splits[i].Length
	}
	full := n.byLength && g.Length >= n.length/2 || n.byCount && int64(len(g.Splits)) >= n.count/2
	if len(left) == 0 || !n.small && len(g.Splits) == len(left) && !full {
		return
	}
	hosts := map[string]bool{}
	for _, i := range g.Splits {
		n.done[i] = true
		for _, host := range n.splits[i].Hosts {
			hosts[host] = true
		}
	}
	switch {
	case place == "EmptyLocation":
	case n.byRack:
		g.Hosts, g.RackLocal, g.Rack = sorted(slices.Collect(maps.Keys(hosts))), true, place
	default:
		g.Hosts = []string{place}
	}
	n.groups = append(n.groups, g)
}

// groupNaively returns the groups, and the rounds after which the rules changed.
func groupNaively(j job) (groups []group.Group, changes []string) {
	desired, total := j.target()
	if desired == 0 || desired >= int64(len(j.splits)) {
		for i, s := range j.splits {
			groups = append(groups, group.Group{Splits: []int{i}, Hosts: sorted(s.Hosts), Length: s.Length})
		}
		return groups, nil
	}
	n := &naive{job: j, length: total / desired, count: int64(len(j.splits)) / desired, done: map[int]bool{}}
	var places []string
	for _, s := range j.splits {
		places = append(places, n.places(s)...)
	}
	places = j.visiting(places)
	hosts := len(places)
	for round := 1; len(n.done) < len(j.splits); round++ {
		before := len(n.groups)
		for _, place := range places {
			n.turn(place)
		}
		switch made := len(n.groups) - before; {
		case !n.byRack && made == 0 && j.nodeLocalOnly:
			n.small, changes = true, append(changes, fmt.Sprintf("full groups at iteration: %d,", round))
		case !n.byRack && made == 0:
			for i, host := range places {
				places[i] = n.rack(host)
			}
			n.byRack, places = true, j.visiting(places)
			for _, limit := range []*int64{&n.length, &n.count} {
				if reduced := int64(float32(float32(*limit) * j.reduction)); j.reduction > 0 && reduced > 0 {
					*limit = reduced
				}
			}
			changes = append(changes, fmt.Sprintf("rack local after iteration: %d splitsProcessed: %d ", round, len(n.done)))
		case !n.small && made <= hosts/10:
			n.small, changes = true, append(changes, fmt.Sprintf("small groups after iteration: %d splitsProcessed: %d ", round, len(n.done)))
		}
	}
	return n.groups, changes
}

func TestAgreesWithANaiveGrouper(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := drawJob(t)
		got := j.run(t)
		groups, changes := groupNaively(j)
		// Printed, so that an empty list equals a nil one.
		require.Equal(t, fmt.Sprint(groups), fmt.Sprint(got.Groups))
		logged := slices.DeleteFunc(got.Log, func(line string) bool { return !strings.Contains(line, "iteration") })
		require.Len(t, logged, len(changes))
		for i, change := range changes {
			require.Contains(t, logged[i], change)
		}
	})
}

func TestEverySplitLandsInExactlyOneGroup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := drawJob(t)
		var landed []int
		for _, g := range j.run(t).Groups {
			require.NotEmpty(t, g.Splits)
			landed = append(landed, g.Splits...)
		}
		slices.Sort(landed)
		require.Len(t, landed, len(j.splits))
		for i, split := range landed {
			require.Equal(t, i, split)
		}
	})
}

func TestTheStepsAddUpToTheResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := drawJob(t)
		result := j.run(t)
		value := func(name string) int64 {
			v, _ := result.Why.Lookup(name)
			return v
		}
		desired, _ := j.target()
		require.Equal(t, desired, value("desired"))
		require.Len(t, result.Groups, int(value("groups")))
		if _, packed := result.Why.Lookup("lengthPerGroup"); packed {
			require.Equal(t, value("groups"), value("nodeLocalGroups")+value("rackLocalGroups")+value("smallGroups"))
		}
	})
}
