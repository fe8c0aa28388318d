package core_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// A command's input is a pipeline. Without input, it reuses the previous one.
//
//	plan [why] [rules=documented]
//	edit path=/spec/x value=1     changes the text, and prints it
//	fix                           the same for the first problem's fix
//	dag                           gives the text to a DAG's operation
func TestPipelineTranscripts(t *testing.T) {
	datadriven.Walk(t, "testdata/pipelines", func(t *testing.T, path string) {
		s := &pipelineScript{script: script{engine: core.New(core.Options{})}}
		commands := map[string]func(*testing.T, *datadriven.TestData) error{"plan": s.plan, "edit": s.edit, "fix": s.fix, "dag": s.dag}
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			s.Reset()
			if d.Input != "" {
				s.text = d.Input + "\n"
			}
			require.Contains(t, commands, d.Cmd)
			if err := commands[d.Cmd](t, d); err != nil {
				refusal, ok := errors.AsType[*diag.Error](err)
				require.True(t, ok, err)
				s.line("refused")
				s.problems(diag.From(refusal, "", ""))
			}
			return s.String()
		})
	})
}

type pipelineScript struct {
	script
	text string
}

func (s *pipelineScript) plan(t *testing.T, d *datadriven.TestData) error {
	document := core.PipelineDocument{Text: &s.text}
	d.MaybeScanArgs(t, "rules", &document.Rules)
	p, err := s.engine.Pipeline(t.Context(), document)
	if err != nil {
		return err
	}
	for _, v := range p.Vertices {
		s.line("%s, line %d: %s, partitions %d, replicas %d", v.Name, v.Range.Start.Line, v.Kind, v.Partitions, v.Replicas)
		if d.HasArg("why") {
			s.steps(v.Why...)
		}
	}
	for _, e := range p.Edges {
		s.line("%s, line %d: %s", e.Name, e.Range.Start.Line, e.Summary)
		if d.HasArg("why") {
			s.steps(e.Why...)
		}
	}
	if p.Valid {
		s.line("%s\nbuffers: %s\nbuckets: %s", p.Summary, strings.Join(p.Buffers, " "), strings.Join(p.Buckets, " "))
	}
	if d.HasArg("why") {
		s.steps(p.Why...)
	}
	s.problems(p.Diagnostics)
	return nil
}

func (s *pipelineScript) apply(edits []diag.Edit) {
	s.text = yamldoc.Apply(s.text, edits)
	s.WriteString(s.text)
}

func (s *pipelineScript) edit(t *testing.T, d *datadriven.TestData) error {
	var path, value string
	d.ScanArgs(t, "path", &path)
	d.ScanArgs(t, "value", &value)
	edits, err := core.Edit(s.engine, t.Context(), core.EditRequest{Text: s.text, Path: diag.Path(path), Value: value})
	if err == nil {
		s.apply(edits.Edits)
	}
	return err
}

func (s *pipelineScript) fix(t *testing.T, _ *datadriven.TestData) error {
	p, err := s.engine.Pipeline(t.Context(), core.PipelineDocument{Text: &s.text})
	if err == nil {
		s.apply(p.Diagnostics[0].Fix.Edits)
	}
	return err
}

func (s *pipelineScript) dag(t *testing.T, _ *datadriven.TestData) error {
	_, err := s.engine.Plan(t.Context(), core.Text(s.text))
	return err
}

const maskedPipeline = `
kind: Pipeline
metadata: {name: p}
spec:
  vertices: [{name: in, source: {}}, {name: out, partitions: 37, ordered: {enabled: true}, sink: {}}]
  edges: [{from: in, to: out}]
`

func TestAMaskHidesBuffersAndBuckets(t *testing.T) {
	buffers, buckets := []string{"37", "p-out-0"}, []string{"in-out", "_SOURCE", "_SINK"}
	for name, c := range map[string]struct {
		mask   core.Mask
		hidden []string
	}{
		"nothing": {},
		"buffers": {core.Mask{Buffers: true}, buffers},
		"buckets": {core.Mask{Buckets: true}, buckets},
		"vertex":  {core.Mask{Vertices: []string{"out"}}, []string{"37", "p-out-0", "in-out", "_SINK"}},
		"edge":    {core.Mask{Edges: []core.MaskedEdge{{From: "in", To: "out"}}}, []string{"in-out"}},
	} {
		p, err := core.New(core.Options{}).Pipeline(t.Context(), core.PipelineDocument{Text: new(maskedPipeline), Mask: c.mask})
		require.NoError(t, err)
		shown, err := json.Marshal(p)
		require.NoError(t, err)
		for _, secret := range slices.Concat(buffers, buckets) {
			assert.Equal(t, !slices.Contains(c.hidden, secret), strings.Contains(string(shown), secret), "%s: %s", name, secret)
		}
		for total, names := range map[string][]string{"buffers": p.Buffers, "buckets": p.Buckets} {
			explained, _ := p.Why.Lookup(total)
			assert.Len(t, names, int(explained), "%s: the steps of the %s", name, total)
		}
	}
}

func TestAPipelinePastALimitIsRefused(t *testing.T) {
	text := strings.Replace(maskedPipeline, "edges: [", "edges: [{from: in, to: in}, ", 1)
	for _, limits := range []core.Limits{{FileBytes: 100}, {FileDepth: 3}, {Vertices: 1}, {Edges: 1}, {Partitions: 37}} {
		_, err := core.New(core.Options{Limits: limits}).Pipeline(t.Context(), core.PipelineDocument{Text: &text})
		refusal, ok := errors.AsType[*diag.Error](err)
		require.True(t, ok, "%+v", limits)
		assert.Equal(t, diag.CodeLimit, refusal.Code, "%+v", limits)
	}
}

func TestBadRequestsAboutPipelines(t *testing.T) {
	for _, request := range []string{
		`{"op":"pipeline","input":{}}`,
		`{"op":"pipeline","input":{"yaml":"","text":""}}`,
		`{"op":"pipeline","input":{"yaml":"","rules":"latest"}}`,
		`{"op":"partition","input":{"keys":["a"],"partitions":0}}`,
	} {
		assert.Contains(t, string(core.New(core.Options{}).Call(t.Context(), []byte(request))), `"code":"bad-request"`, request)
	}
}
