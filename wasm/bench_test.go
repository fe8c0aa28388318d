//go:build built && !js

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func timed(b *testing.B, stdin string, command ...string) float64 {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), command[0], command[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	require.NoError(b, err, "%s", out)
	require.NotContains(b, string(out), `"error"`)
	return time.Since(start).Seconds()
}

// The target: the CLI counts 5,000,000 words at least as fast as the shell does, so a ratio of 1 or less.
func BenchmarkWordCountAgainstSort(b *testing.B) {
	words, counts := filepath.Join(b.TempDir(), "words.txt"), filepath.Join(b.TempDir(), "counts.csv")
	file, err := os.Create(words)
	require.NoError(b, err)
	text, zipf := bufio.NewWriter(file), rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.01, 1, 50_000-1)
	for i := range 5_000_000 {
		fmt.Fprintf(text, "w%s%c", strconv.FormatUint(zipf.Uint64()*7919, 36), "         \n"[i%10])
	}
	require.NoError(b, text.Flush())
	require.NoError(b, file.Close())

	var ours, shell float64
	for b.Loop() {
		ours += timed(b, "", "../bin/biplane", "run", "../examples/wordcount.yaml", "--input", "lines="+words, "--output", "counts="+counts)
		shell += timed(b, "", "sh", "-c", `tr -s ' ' '\n' < "$0" | LC_ALL=C sort | uniq -c > "$1"`, words, counts)
	}
	b.ReportMetric(ours/float64(b.N), "s-biplane")
	b.ReportMetric(shell/float64(b.N), "s-shell")
	b.ReportMetric(ours/shell, "ratio")
}

// The target: a run of 1,000,000 records takes at most 3 times as long in wasm as natively. Each
// build's start-up time is subtracted, as measured with a run of one record.
func BenchmarkRecordsInWasm(b *testing.B) {
	request := func(records int) string {
		line, err := json.Marshal(map[string]any{"op": "run", "input": map[string]any{"brief": true, "text": fmt.Sprintf(`
inputs: [{name: events, generate: {records: %d, keys: 50000, skew: 1}}]
settings: {tez.grouping.min-size: 1MB}
vertices:
  - {name: Map, input: events}
  - {name: Reduce, parallelism: 8, operators: [{aggregate: {by: [key], compute: [count, sum(value)]}}], output: totals}
edges: [{from: Map, to: Reduce, movement: scatter-gather, key: [key]}]`, records)}})
		require.NoError(b, err)
		return string(line)
	}
	work := func(command []string) float64 {
		return timed(b, request(1_000_000), command...) - timed(b, request(1), command...)
	}
	var natively, inWasm float64
	for b.Loop() {
		natively, inWasm = natively+work(native), inWasm+work(wasm)
	}
	b.ReportMetric(natively/float64(b.N), "s-native")
	b.ReportMetric(inWasm/float64(b.N), "s-wasm")
	b.ReportMetric(inWasm/natively, "ratio")
}
