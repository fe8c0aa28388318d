package crosscheck_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
	"github.com/biplane-dag/biplane/core/internal/hive/importer"
)

// sampleLogs returns the inputs of the transcripts.
func sampleLogs(t require.TestingT) (logs []string) {
	paths, err := filepath.Glob("testdata/logs/*")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for piece := range strings.SplitSeq(string(text), "\n\n") {
			log, _, _ := strings.Cut(piece, "\n----")
			logs = append(logs, log)
		}
	}
	return logs
}

// survive checks that any text is cross-checked without a panic, and becomes a DAG that Tez would accept.
func survive(t require.TestingT, text string) {
	dags, _, err := scan(text)
	if err != nil {
		return // it is not text
	}
	for _, d := range crosscheck.Decisions(dags) {
		require.NotEmpty(t, d.Summary, text)
	}
	for _, log := range dags {
		var job dag.DAG
		importer.ApplyLog(&job, log)
		if len(job.Vertices) > 0 {
			_, problems := dag.Verify(&job)
			require.NoError(t, problems.Err(), text)
		}
	}
}

func FuzzLog(f *testing.F) {
	for _, log := range sampleLogs(f) {
		f.Add(log)
	}
	f.Fuzz(func(t *testing.T, text string) { survive(t, text) })
}

// Random bytes seldom form a valid message, so this drops whole lines and makes numbers extreme.
func TestDamagedLogs(t *testing.T) {
	logs, number := sampleLogs(t), regexp.MustCompile(` \d+`)
	extremes := rapid.SampledFrom([]string{" 0", " 1", " -1", " 7", " 2147483647", " -2147483648", " 9223372036854775807", " -9223372036854775807"})
	rapid.Check(t, func(t *rapid.T) {
		lines := strings.Split(rapid.SampledFrom(logs).Draw(t, "log")+"\n"+rapid.SampledFrom(logs).Draw(t, "next"), "\n")
		lines = slices.DeleteFunc(lines, func(string) bool { return rapid.IntRange(0, 5).Draw(t, "drop") == 5 })
		survive(t, number.ReplaceAllStringFunc(strings.Join(lines, "\n"), func(n string) string {
			if rapid.IntRange(0, 9).Draw(t, "change") == 9 {
				return extremes.Draw(t, "number")
			}
			return n
		}))
	})
}
