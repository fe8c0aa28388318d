// Package onetoone explains task counts inherited over one-to-one edges. The planner, which predicts
// them, and InputReadyVertexManager, which sets them, share its steps and errors.
package onetoone

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// Follow returns the step in which a vertex takes the final task count of its one-to-one source.
func Follow(vertex, source string, tasks int) why.Steps {
	return why.Steps{{
		Rule:     "follow-source",
		Text:     fmt.Sprintf("%s ends up with %s, and %s inherits that count over their one-to-one edge.", source, humanize.Count(tasks, "task"), vertex),
		Values:   []why.Value{{Name: "parallelism", Value: int64(tasks)}},
		Upstream: "InputReadyVertexManager.configure",
	}}
}

// Unequal returns the error of a vertex whose one-to-one sources differ in their final task counts.
func Unequal(vertex, a string, aTasks int, b string, bTasks int) error {
	return diag.Errorf("one-to-one-mismatch", "", "%s has two one-to-one sources that end up unequal: %s has %s, %s has %s.",
		vertex, a, humanize.Count(aTasks, "task"), b, humanize.Number(bTasks)).
		WithUpstream("All 1-1 source vertices must have identical concurrency").Err()
}
