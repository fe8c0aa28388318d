package exercises_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/exercises"
)

// With the chapter's own numbers, the answers are those that Tez 0.10.5 gave.
func TestAnswersFromRealTezPass(t *testing.T) {
	const methods = `"outputs-method": "getNumSourceTaskPhysicalOutputs", "inputs-method": "getNumDestinationTaskPhysicalInputs"`
	for file, answers := range map[string]map[string]string{
		"10-planes/30-partitions-and-inputs.yaml": {
			"outputs": "2", "outputs-method": "getNumSourceTaskPhysicalOutputs",
			"inputs": "3", "inputs-method": "getNumDestinationTaskPhysicalInputs",
		},
		"10-planes/50-count-events.yaml": {
			"ends": `{"outputs": 3, "inputs": 4, ` + methods + `}`, "total": "12", "events": "4",
		},
		"20-movements/30-broadcast-amplification.yaml": {
			"ends":        `{"outputs": 1, "inputs": 500, "readers": 500, "readers-method": "getNumDestinationConsumerTasks", ` + methods + `}`,
			"connections": "250,000", "copies": "500", "formula": "D",
		},
		"20-movements/70-count-the-calls.yaml": {
			"rates": `{"initialize": "edge", "prepareForRouting": "edge", "getNumSourceTaskPhysicalOutputs": "source",
				"getNumDestinationTaskPhysicalInputs": "destination", "routeDataMovementEventToDestination": "pair"}`,
			"calls": `{"prepare": 1, "plain": 36, "composite": 12}`,
		},
	} {
		text, err := exercises.FS.ReadFile(file)
		require.NoError(t, err)
		grade, err := core.New(core.Options{}).Grade(t.Context(), core.GradeRequest{Text: string(text), Answers: answers})
		require.NoError(t, err, file)
		assert.True(t, grade.Passed, "%s: %+v", file, grade.Conditions)
	}
}
