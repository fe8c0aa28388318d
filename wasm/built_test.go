//go:build built && !js

// These tests run the files that make builds, so they are behind a tag: run "make test-parity".
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
)

var (
	native = []string{"../bin/biplane", "call"}
	wasm   = []string{"node", "testdata/call.mjs", "../build"}
)

// answers sends one request a line to a command, and returns its lines.
func answers(t *testing.T, command, requests []string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(requests, "\n")), t.Output()
	out, err := cmd.Output()
	require.NoError(t, err, "%v", command)
	return lines(out)
}

func lines(text []byte) []string { return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n") }

// sameAnswers returns the code of each answer that the native and the wasm build agree on, "" for a result.
func sameAnswers(t *testing.T, requests []string) (codes []string) {
	t.Helper()
	want, got := answers(t, native, requests), answers(t, wasm, requests)
	require.Len(t, want, len(requests))
	require.Len(t, got, len(requests))
	for i, request := range requests {
		require.Equal(t, want[i], got[i], "the answers to %.300s", request)
		var answer struct{ Error diag.Error }
		require.NoError(t, json.Unmarshal([]byte(want[i]), &answer))
		codes = append(codes, answer.Error.Code)
	}
	return codes
}

func TestRecordedCasesGetTheSameBytes(t *testing.T) {
	files, err := filepath.Glob("../core/internal/vectors/testdata/*.jsonl")
	require.NoError(t, err)
	var cases []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		cases = append(cases, lines(text)...)
	}
	codes := sameAnswers(t, cases)
	assert.Len(t, codes, 1130)
	assert.NotContains(t, codes, diag.CodeInternal)
	assert.NotContains(t, codes, diag.CodeUnknownOp)
}

// The recorded cases hold no YAML, no count past 2⁵³ and no text beyond ASCII.
func TestDocumentsGetTheSameBytes(t *testing.T) {
	texts := []string{`
vertices: [{name: "地図😀", parallelism: 2147483647}, {name: B, parallelism: 2147483647}]
edges: [{from: "地図😀", to: B, movement: scatter-gather}]`, "", "vertices: [", "\x00\x01"}
	examples, err := filepath.Glob("../examples/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		text, err := os.ReadFile(example)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	var requests []string
	for _, text := range texts {
		op := "plan"
		if strings.Contains(text, "kind: Pipeline") {
			op = "stream"
		}
		request, err := json.Marshal(map[string]any{"op": op, "input": map[string]string{"text": text}})
		require.NoError(t, err)
		requests = append(requests, string(request))
	}
	codes := sameAnswers(t, requests)
	assert.Empty(t, codes[0], "the largest plan")
	assert.NotContains(t, codes, diag.CodeInternal)
}

func TestTheModuleRefusesWrongArgumentsAndMoreThanAGibibyte(t *testing.T) {
	assert.JSONEq(t, `{"codes": ["bad-request", "bad-request", "bad-request", "bad-request"], "mebibytes": 1024}`,
		answers(t, slices.Concat(wasm, []string{"--probe"}), nil)[0])
}

func TestDenseYAMLIsRefusedBeforeItExhaustsTheMemory(t *testing.T) {
	var requests []string
	for _, text := range []string{"inputs: [" + strings.Repeat("{a},", 1<<20-4) + "]", "inputs:\n" + strings.Repeat("-\n", 2<<20-8)} {
		for _, op := range []string{"plan", "pipeline", "detect"} {
			requests = append(requests, fmt.Sprintf(`{"op": %q, "input": {"text": %q}}`, op, text))
		}
	}
	for i, answer := range answers(t, wasm, requests) {
		if strings.HasPrefix(requests[i], `{"op": "detect"`) {
			assert.Contains(t, answer, `"result"`)
			continue
		}
		assert.Contains(t, answer, "the limit of 1,000,000 values")
	}
}

func TestLongListsInBracketsAreReadOrRefused(t *testing.T) {
	request := func(files int) string {
		text := "vertices: [{name: A, input: t}]\ninputs: [{name: t, files: [" + strings.Repeat("{size: 1},", files) + "]}]"
		return fmt.Sprintf(`{"op": "verify", "input": {"text": %q}}`, text)
	}
	got := answers(t, wasm, []string{request(209_000), request(211_000)})
	assert.Contains(t, got[0], `"valid":true`)
	assert.Contains(t, got[1], `"code":"limit"`)
}

func TestACrashPrintsAStackTrace(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), wasm[0], slices.Concat(wasm[1:], []string{"--starve"})...)
	cmd.Stdin = strings.NewReader(`{"op": "run", "input": {"text": "vertices: [{name: A, parallelism: 100000}]"}}`)
	out, _ := cmd.CombinedOutput() // it exits with the engine
	assert.Contains(t, string(out), "out of memory")
	assert.Regexp(t, `core\.\(\*Engine\)\.Call\(.*\n.*core/call\.go:\d+`, string(out))
}
