package exercises_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/exercises"
)

// Variant 0 of these exercises repeats a real run: Tez 0.10.5's shrinks, and Hive 2.1's experiments.
func TestTheCountsOfRealRunsPass(t *testing.T) {
	for file, answers := range map[string]map[string]string{
		"50-reconfiguration/35-predict-a-shrink.yaml":      {"monday": `{"estimate": 16, "range": 6, "tasks": 17}`, "tuesday": "20"},
		"50-reconfiguration/43-inputs-after-a-shrink.yaml": {"counts": `{"outputs": 100, "first": 12, "last": 8}`},

		"60-mappers/15-the-default-aim.yaml": {"desired": "59", "length": "97890789"},
		"60-mappers/25-move-the-limits.yaml": {"limit": "min-size", "aim": "6", "length": "962592768"},
		"60-mappers/30-ask-for-a-count.yaml": {"length": "444273585", "both": "13"},

		"70-reducers/15-estimate-a-join.yaml":    {"reducers": "45", "files": "46"},
		"70-reducers/25-double-then-cap.yaml":    {"doubled": "23", "capped": "10", "fixed": `{"second": 30, "third": 1}`},
		"70-reducers/45-follow-auto-reduce.yaml": {"steps": `{"start": 90, "floor": 11, "range": 8, "tasks": 12}`},
	} {
		text, err := exercises.FS.ReadFile(file)
		require.NoError(t, err)
		grade, err := core.New(core.Options{}).Grade(t.Context(), core.GradeRequest{Text: string(text), Answers: answers})
		require.NoError(t, err, file)
		assert.True(t, grade.Passed, "%s: %+v", file, grade.Conditions)
	}
}
