package dryrun

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/why"
)

// The rules of ShuffleVertexManager's steps, which are its only account of a decision.
const (
	ruleExpectedSize = "expected-size"
	ruleNoReports    = "no-reports"
	ruleFloor        = "floor"
	ruleParallelism  = "parallelism"
)

// Merge returns the task count that ShuffleVertexManager's auto-parallelism ends at, if the sources
// write that many bytes in all. The steps start from that total.
func Merge(tasks int, bytes int64, values dag.Settings) (int, why.Steps, error) {
	m, err := manager.New(dag.Manager{Type: dag.ShuffleManager})
	if err != nil {
		return 0, nil, err
	}
	if err := m.Initialize(NewVertex("", tasks, []manager.Source{{Tasks: 1, Movement: dag.ScatterGather}}, values)); err != nil {
		return 0, nil, err
	}
	result, err := m.(Forecaster).Forecast([]int{1}, []manager.Report{{Bytes: bytes}})
	return result.Parallelism, slices.DeleteFunc(result.Why, func(s why.Step) bool { return s.Rule == ruleExpectedSize }), err
}

// A Blocker is a reason why auto-parallelism never merges the tasks of a vertex.
type Blocker int

// The blockers.
const (
	NotBlocked Blocker = iota
	NoReports          // slow start schedules tasks before any source reports its output size
	MinTasks           // min-task-parallelism is more than half of the task count
)

// MergeBlocker returns what stops auto-parallelism even if the sources write nothing, and an
// explanation for messages to quote. Settings that make the manager fail count as NotBlocked.
func MergeBlocker(tasks int, values dag.Settings) (Blocker, string) {
	merged, steps, err := Merge(tasks, 0, values)
	if err != nil || merged < tasks {
		return NotBlocked, ""
	}
	var sentences []string
	for _, step := range steps {
		switch step.Rule {
		case ruleNoReports:
			return NoReports, step.Text
		case ruleFloor, ruleParallelism:
			sentences = append(sentences, step.Text)
		}
	}
	return MinTasks, strings.Join(sentences, " ")
}
