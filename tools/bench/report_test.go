package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const output = `goos: linux
BenchmarkRun/small-2   	     100	  90000000 ns/op	 2000000 B/op
BenchmarkRun/small-2   	     100	  20000000 ns/op	 2000000 B/op
BenchmarkRun/small-2   	     100	  10000000 ns/op	 2000000 B/op
BenchmarkRun/large-2   	       1	 320000000 ns/op
BenchmarkKeystroke/30-vertices 60 41000000 ns/op
PASS`

func TestReportSetsEachMedianBesideItsTarget(t *testing.T) {
	var table strings.Builder
	require.NoError(t, report(&table, []target{
		{"Time", "Run/small", "", milliseconds, 20},
		{"Memory", "Run/small", "", allocated, 100},
		{"Growth", "Run/large", "Run/small", times, 15},
		{"Key", "Keystroke/30-vertices", "", milliseconds, 50},
	}, readResults(output)))
	assert.Equal(t, `
WHAT    AT MOST  MEASURED  TARGET
Time    20 ms    20 ms     met
Memory  100 MB   2.00 MB   met
Growth  15×      16×       MISSED
Key     50 ms    41 ms     met
`, table.String())
}

func TestATargetWithoutAMeasurementIsAnError(t *testing.T) {
	err := report(&strings.Builder{}, []target{{"Growth", "Run/large", "Run/renamed", times, 15}}, readResults(output))
	assert.EqualError(t, err, "no benchmark Run/renamed reported ns/op")
}
