//go:build unix

package group_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/group"
)

func host(i int) string { return "node" + strconv.Itoa(i) }

// The target: under 240 ms of CPU and 300 MB. Each copy's host is a string of its own, as it is
// when decoded from a request.
func BenchmarkMillionSplits(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	racks := map[string]string{}
	for i := range 200 {
		racks[host(i)] = "/rack" + strconv.Itoa(i%10)
	}
	splits := make([]group.Split, 1_000_000)
	for i := range splits {
		hosts := make([]string, 0, 3)
		for len(hosts) < 3 {
			if name := host(random.IntN(200)); !slices.Contains(hosts, name) {
				hosts = append(hosts, name)
			}
		}
		splits[i] = group.Split{Length: 1<<20 + random.Int64N(127<<20+1), Hosts: hosts}
	}
	// The default max-size raises the desired split count to about 63,000.
	b.Run("defaults", func(b *testing.B) { measure(b, splits, 10_000, racks, nil) })
	b.Run("split-count", func(b *testing.B) { measure(b, splits, 10_000, racks, set("split-count", 10_000)) })
}

// The target: in layouts that would make a plain grouper quadratic, ten times the splits cost far
// less than a hundred times as much.
func BenchmarkAwkwardLayouts(b *testing.B) {
	on := func(length int, hosts ...string) group.Split { return group.Split{Length: int64(length), Hosts: hosts} }
	layouts := []struct {
		name  string
		split func(i int) group.Split
		// perGroup is the number of splits for each desired group.
		perGroup int
	}{
		{"a-host-each", func(i int) group.Split { return on(100, host(i)) }, 100},
		{"a-round-each", func(int) group.Split { return on(100, "one") }, 1},
		{"one-busy-host", func(i int) group.Split { return on(100, "busy", host(i)) }, 4},
		// Half the splits are empty, and never fill a group while the other host goes through its rounds.
		{"one-idle-host", func(i int) group.Split { return on(i%2*100, host(i%2)) }, 2},
	}
	for _, layout := range layouts {
		for _, n := range []int{100_000, 1_000_000} {
			b.Run(layout.name+"/"+strconv.Itoa(n), func(b *testing.B) {
				splits := make([]group.Split, n)
				for i := range splits {
					splits[i] = layout.split(i)
				}
				measure(b, splits, 0, nil, set("split-count", n/layout.perGroup-1))
			})
		}
	}
}

// measure reports the median CPU time, which counts the collector and not a busy machine's waits.
func measure(b *testing.B, splits []group.Split, desired int, racks, values map[string]string) {
	b.Helper()
	var times []float64
	for b.Loop() {
		start := cpuMilliseconds(b)
		_, err := group.Splits(splits, desired, racks, values)
		times = append(times, cpuMilliseconds(b)-start)
		require.NoError(b, err)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-cpu-ms")
}

func cpuMilliseconds(b *testing.B) float64 {
	b.Helper()
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}
