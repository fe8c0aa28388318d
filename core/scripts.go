package core

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
)

// HoldsScript reports whether a DAG file or a pipeline has Starlark that an operation would run. The engine
// counts a script's steps and sizes, but has no clock and cannot survive the end of memory, so a
// host that must do so runs such a file in a process of its own.
func (e *Engine) HoldsScript(d Document) bool {
	source, err := d.source()
	if err != nil || !maySpell(source, "script", "operators") {
		return false
	}
	if e.pipelineHoldsScript(source) {
		return true
	}
	file, err := e.read(source)
	return err == nil && (slices.ContainsFunc(file.DAG.Vertices, vertexHasScript) || slices.ContainsFunc(file.DAG.Edges, edgeHasScript))
}

func vertexHasScript(v dag.Vertex) bool {
	return v.Manager != nil && v.Manager.Script != "" ||
		slices.ContainsFunc(v.Operators, func(o dag.Operator) bool { return cmp.Or(o.Filter, o.Map, o.FlatMap) != "" })
}

func edgeHasScript(e dag.Edge) bool {
	return e.Router != nil && e.Router.Script != "" || e.Partition != nil && e.Partition.Script != ""
}

// pipelineHoldsScript is HoldsScript for a pipeline. A request may choose either set of rules.
func (e *Engine) pipelineHoldsScript(source string) bool {
	return slices.ContainsFunc([]pipeline.Rules{pipeline.Documented, pipeline.Release}, func(rules pipeline.Rules) bool {
		p, err := e.planPipeline(PipelineDocument{Text: &source, Rules: string(rules)})
		return err == nil && sim.HoldsScript(p.plan)
	})
}

// MayRunScript is HoldsScript for a request to Call.
func (e *Engine) MayRunScript(request []byte) bool {
	var r struct {
		Op    string `json:"op"`
		Input struct {
			Text   *string         `json:"text"`
			YAML   *string         `json:"yaml"`
			DAG    json.RawMessage `json:"dag"`
			Router dag.Plugin      `json:"router"`
		} `json:"input"`
	}
	_ = json.Unmarshal(request, &r) // a request that cannot be read runs nothing
	if r.Op == "load" {
		return false // its text is data, whatever it looks like
	}
	return slices.Contains(courseOperations, r.Op) || r.Input.Router.Script != "" || e.HoldsScript(Document{Text: cmp.Or(r.Input.Text, r.Input.YAML), DAG: r.Input.DAG})
}

// maySpell spares most files a second reading. A key may be in any letter case, with any separators,
// in UTF-16 or behind escapes.
func maySpell(source string, keys ...string) bool {
	letters := strings.Map(func(r rune) rune {
		if r = unicode.ToLower(r); 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, source)
	return strings.Contains(source, `\`) || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(letters, key) })
}
