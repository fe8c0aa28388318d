package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

// editExercise returns an exercise in which the given paths of a scenario may change.
func editExercise(scenario, mayChange string) string {
	return fmt.Sprintf(`version: 1
title: Edit
scenario: %q
prompt: There are ${1 + 2} tasks.
questions:
  - {id: fix, ask: Fix it., edit: {mayChange: [%s], goals: [{text: It runs, holds: succeeds()}]}, worked: scenario()}
hints: {look: Look., rule: Think., solution: The secret.}
`, scenario, mayChange)
}

const scriptedDAG = `vertices:
  - {name: A, parallelism: 2}
  - {name: B, parallelism: 2}

edges:
  # A comment between a key and its value.
  - from: A
    to: B
    movement: custom
    router:
      script: |
        def outputs(edge, source):
            return 1
cluster:
  slots: 4
faults:
  - {vertex: A, fail: 1}
`

const smallPipeline = `kind: Pipeline
metadata: {name: p}
spec:
  vertices:
    - {name: in, source: {http: {}}}
    - {name: out, sink: {log: {}}}
  edges:
    - {from: in, to: out}
`

func TestDealLocatesWhatAnEditMayChange(t *testing.T) {
	for _, c := range []struct{ name, scenario, mayChange, edited, locked, start string }{
		{"a script", scriptedDAG, "edges/A->B/router", "", "1-3 6-6 14-17", "12:9"},
		{"a value", scriptedDAG, "cluster/slots", "", "1-13 16-17", "15:10"},
		{"a written value before one to add", scriptedDAG, "vertices/A/manager, vertices/B/parallelism", "", "5-17", "3:28"},
		{"a key to add", scriptedDAG, "vertices/B/manager", "", "2-2 5-17", "3:5"},
		{"a setting, which any vertex may get", scriptedDAG, "settings/tez.*", "", "5-17", "2:5"},
		{"nothing that is written", scriptedDAG, "groups/+", "", "", "18:1"},
		{"the learner's text", scriptedDAG, "cluster/slots", "# Mine.\n" + scriptedDAG, "1-14 17-18", "16:10"},
		{"Windows line ends", scriptedDAG, "cluster/slots", strings.ReplaceAll(scriptedDAG, "\n", "\r\n"), "1-13 16-17", "15:10"},
		{"one line", scriptedDAG, "cluster/slots", `{vertices: [{name: A}], cluster: {slots: 1}}`, "", "1:42"},
		{"an unreadable text", scriptedDAG, "cluster/slots", "vertices: [", "", "0:0"},
		{"a pipeline", smallPipeline, "vertices/out/partitions", "", "1-2 5-5 7-8", "6:7"},
	} {
		t.Run(c.name, func(t *testing.T) {
			request := core.DealRequest{Text: editExercise(c.scenario, c.mayChange), Edited: c.edited}
			variant, err := core.New(core.Options{}).Deal(t.Context(), request)
			require.NoError(t, err)
			field := variant.Fields[0]
			var locked []string
			for _, r := range field.Locked {
				locked = append(locked, fmt.Sprintf("%d-%d", r.Start.Line, r.End.Line))
			}
			assert.Equal(t, c.locked, strings.Join(locked, " "))
			assert.Equal(t, c.start, fmt.Sprintf("%d:%d", field.Start.Line, field.Start.Column))
		})
	}
}

func TestCourseDescribesItsPages(t *testing.T) {
	lesson := func(header string, words int) string {
		return "---\nversion: 1\ntitle: T\nscenario: 'vertices: [{name: A, parallelism: 1}]'\n" + header + "---\n" + strings.Repeat("word ", words)
	}
	files := map[string]string{
		"1-u/unit.yaml":     "{version: 1, title: U, summary: S}",
		"1-u/1-short.md":    lesson("", 10),
		"1-u/2-long.md":     lesson("showText: true\nwatch: DataMovementEvent\n", 600),
		"1-u/3-value.yaml":  editExercise(scriptedDAG, "cluster/slots"),
		"1-u/4-script.yaml": editExercise(scriptedDAG, "edges/A->B/router"),
	}
	engine := core.New(core.Options{})
	course, err := engine.Course(t.Context(), core.CourseRequest{Files: files})
	require.NoError(t, err)
	require.Empty(t, course.Problems)
	pages := course.Units[0].Pages
	short, long, value, script := pages[0], pages[1], pages[2], pages[3]

	assert.Equal(t, []int{2, 6, 4, 5}, []int{short.Minutes, long.Minutes, value.Minutes, script.Minutes})
	assert.Equal(t, 17, course.Units[0].Minutes)
	assert.False(t, short.ShowText)
	assert.True(t, long.ShowText)
	assert.Equal(t, "data-movement-event", long.Watch)
	assert.True(t, value.Edits)
	assert.Equal(t, "There are … tasks.\n\nFix it.", value.Prompt)

	files["1-u/1-short.md"] = lesson("watch: birds\n", 10)
	course, err = engine.Course(t.Context(), core.CourseRequest{Files: files})
	require.NoError(t, err)
	require.Len(t, course.Problems, 1)
	assert.Contains(t, course.Problems[0].Diagnostics[0].Message, "vertex-manager-event")
}
