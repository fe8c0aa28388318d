package exercises_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/exercises"
)

const closeTheWindow = "90-numaflow/80-close-the-window.yaml"

func TestAnyFixForAnIdleSourcePassesAndNoShortcutDoes(t *testing.T) {
	const refund = "- {at: 13s, key: shop}"
	idle := func(settings string) []string {
		return []string{"spec:\n", "spec:\n  watermark: {idleSource: {" + settings + "}}\n"}
	}
	fix := idle("threshold: 3s, incrementBy: 3s")
	for name, c := range map[string]struct {
		swaps []string
		// want is a part of the verdict, or empty for a pass.
		want string
	}{
		"idleSource":        {fix, ""},
		"a slow idleSource": {idle("threshold: 20s, incrementBy: 5s, stepInterval: 5s"), ""},
		"heartbeats":        {[]string{refund, refund + "\n            - {at: 15s, every: 5s, until: 90s, key: beat}"}, ""},
		"other units and line ends": {
			append([]string{"length: 10s", "length: 10000ms", "keyed: true", "keyed: true # by shop", "90s, key: shop}\n", "90s, key: shop}\r\n"}, fix...), "",
		},
		"untouched":       {nil, "the source refunds has read nothing since 13 s"},
		"made-up refunds": {[]string{refund, "- {at: 13s, every: 10s, until: 90s, key: shop}"}, "They hold 17 messages, and should hold 13"},
		"no refund":       {append([]string{refund, "- {at: 13s, key: other}"}, fix...), "They hold 12 messages, and should hold 13"},
		"no source": {[]string{
			"    - {from: refunds, to: tally}\n", "",
			"    - name: refunds\n      source: {http: {}}\n      metadata:\n        annotations:\n          biplane/messages: |\n            " + refund + "\n", "",
		}, "You removed the edge refunds → tally, which must stay."},
		"no window": {[]string{
			"        groupBy:\n          window: {fixed: {length: 10s}}\n          keyed: true\n          storage: {emptyDir: {}}\n", "",
		}, "You removed `udf.groupBy.keyed` of the vertex tally"},
		"a longer run":      {append([]string{"duration: 90s", "duration: 900s"}, fix...), "You changed `metadata.annotations.biplane/duration`"},
		"an invalid fix":    {idle("threshold: 1s, incrementBy: 3s"), "wrong Line 8: "},
		"a broken timeline": {[]string{refund, "- {at: soon}"}, "wrong Line 20: "},
		"a DAG":             {[]string{"apiVersion", "vertices: []\nedges: []\n#", "kind:", "#", "\nmetadata:", "\nx:"}, "unreadable"},
	} {
		got := gradeOne(t, closeTheWindow, "cure", strings.NewReplacer(c.swaps...).Replace)
		if c.want == "" {
			assert.Equal(t, []string{"right", "right", "right"}, got, name)
		} else {
			assert.Contains(t, strings.Join(got, "\n"), c.want, name)
		}
	}
}

func TestTheAuditFindsAShortcutThroughAPipeline(t *testing.T) {
	text, err := exercises.FS.ReadFile(closeTheWindow)
	require.NoError(t, err)
	lax := strings.NewReplacer(
		"- watermark\n", "- watermark\n        - vertices\n        - edges\n",
		"[L // 5, L // 5 + 1] + [L // 5] * 4", "[] or True",
	).Replace(string(text))
	_, err = core.New(core.Options{}).Audit(t.Context(), core.AuditRequest{Text: lax, Variants: 1})
	assert.ErrorContains(t, err, "Deleting the vertex refunds passes.")
}

func TestALessonsPipelineMustBeValid(t *testing.T) {
	course, err := core.New(core.Options{}).Course(t.Context(), core.CourseRequest{Files: map[string]string{
		"1-u/unit.yaml": "{version: 1, title: U, summary: S}",
		"1-u/1-a.md":    "---\nversion: 1\ntitle: A\nscenario: |\n  kind: Pipeline\n  metadata:\n    name: Shop\n---\nText.",
	}})
	require.NoError(t, err)
	require.Len(t, course.Problems, 1)
	problem := course.Problems[0].Diagnostics[0]
	assert.Equal(t, "pipeline-name", problem.Code)
	assert.Equal(t, 7, problem.Range.Start.Line)
}

func TestAPipelinesRunIsHiddenUnderEachMask(t *testing.T) {
	engine, masked := core.New(core.Options{}), 0
	for _, page := range builtInPages(t) {
		if page.Kind != core.ExercisePage || !strings.HasPrefix(page.File, "90-numaflow/") {
			continue
		}
		variant, err := engine.Deal(t.Context(), core.DealRequest{Text: page.Text})
		require.NoError(t, err, page.ID)
		if variant.Fields[0].Kind == "edit" {
			continue
		}
		masked++
		run, err := engine.Stream(t.Context(), core.StreamRequest{PipelineDocument: core.PipelineDocument{Text: &variant.Scenario, Mask: variant.Mask}})
		require.NoError(t, err, page.ID)
		assert.Equal(t, core.StreamFinished, run.Ending, page.ID)
		assert.Empty(t, run.Buffers, page.ID)
		assert.Empty(t, run.Open, page.ID)
		assert.Empty(t, run.Events, page.ID)
	}
	assert.Positive(t, masked)
}
