package exercises_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/exercises"
)

// With the chapter's own numbers, the answers are those that Tez 0.10.5 gave.
func TestWhatRealTezAnswersPasses(t *testing.T) {
	for file, answers := range map[string]map[string]string{
		"10-planes/30-partitions-and-inputs.yaml": {
			"outputs": "2", "outputs-method": "getNumSourceTaskPhysicalOutputs",
			"inputs": "3", "inputs-method": "getNumDestinationTaskPhysicalInputs",
		},
		"10-planes/50-count-events.yaml":            {"outputs": "3", "inputs": "4", "total": "12", "events": "4"},
		"10-planes/70-broadcast-amplification.yaml": {"connections": "250,000", "copies": "500", "formula": "D"},
	} {
		text, err := exercises.FS.ReadFile(file)
		require.NoError(t, err)
		grade, err := core.New(core.Options{}).Grade(t.Context(), core.GradeRequest{Text: string(text), Answers: answers})
		require.NoError(t, err, file)
		assert.True(t, grade.Passed, "%s: %+v", file, grade.Conditions)
	}
}
