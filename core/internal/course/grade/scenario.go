package grade

import (
	"bytes"
	"encoding/json"
	"maps"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// A scenario is a parsed DAG file or Numaflow Pipeline, which need not be valid.
type scenario struct {
	// top is the scenario as generic JSON. The keys of a pipeline's spec are moved to the top level,
	// so that vertices and edges have the same paths as in a DAG.
	top        map[string]any
	names      map[string][]string // the item names of each list in top
	set        func(path diag.Path, value string) ([]diag.Edit, error)
	isPipeline bool
}

func readScenario(text string) (*scenario, error) {
	if pipeline.Detect(text) {
		return readPipeline(text)
	}
	file, err := readDAG(text)
	if err != nil {
		return nil, err
	}
	top, err := tree(file.DAG)
	return &scenario{top: top, names: itemNames(file.DAG), set: file.Set}, err
}

// pipelineBounds limit only the file size. The engine applies its own limits to the counts.
var pipelineBounds = pipeline.Bounds{Bytes: maxFileBytes, Vertices: maxFileBytes, Edges: maxFileBytes, Partitions: maxFileBytes}

func readPipeline(text string) (*scenario, error) {
	file, err := pipeline.Read(text, pipelineBounds)
	if err != nil {
		return nil, err
	}
	declared, err := file.Declared()
	if err != nil {
		return nil, err
	}
	top, err := tree(declared)
	spec, _ := top["spec"].(map[string]any)
	delete(top, "spec")
	maps.Copy(top, spec)
	var names namer
	for _, list := range []string{"vertices", "edges"} {
		items, _ := top[list].([]any)
		for _, item := range items {
			fields, _ := item.(map[string]any)
			name, _ := fields["name"].(string)
			if list == "edges" {
				from, _ := fields["from"].(string)
				to, _ := fields["to"].(string)
				name = from + "->" + to
			}
			names.add(list, name)
		}
	}
	set := func(path diag.Path, value string) ([]diag.Edit, error) {
		if !below(path, "/metadata") {
			path = "/spec" + path
		}
		return file.Set(path, value)
	}
	return &scenario{top: top, names: names.lists, set: set, isPipeline: true}, err
}

// write formats a modified copy of s.top as a file of the same kind.
func (s *scenario) write(top map[string]any) string {
	if s.isPipeline {
		spec := maps.Clone(top)
		delete(spec, "metadata")
		top = map[string]any{"kind": "Pipeline", "metadata": top["metadata"], "spec": spec}
	}
	text, _ := json.Marshal(top) // it was read from JSON
	return string(text)
}

// tree returns a value as the maps and lists of its JSON.
func tree(value any) (top map[string]any, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return top, decoder.Decode(&top)
}

// A namer collects the item names of each list, and adds "#2", "#3", … to repeated ones.
type namer struct {
	lists map[string][]string
	seen  map[string]int
}

func (n *namer) add(list, name string) {
	if n.lists == nil {
		n.lists, n.seen = map[string][]string{}, map[string]int{}
	}
	n.seen[list+name]++
	if n.seen[list+name] > 1 {
		name += "#" + strconv.Itoa(n.seen[list+name])
	}
	n.lists[list] = append(n.lists[list], name)
}

// validate returns the error from planning a scenario, if any.
func (e Engine) validate(text string) error {
	if !pipeline.Detect(text) {
		_, err := e("plan", map[string]any{"text": text})
		return err
	}
	answer, err := e("pipeline", map[string]any{"text": text})
	if err != nil {
		return err
	}
	var plan struct{ Diagnostics diag.List }
	if err := json.Unmarshal(answer, &plan); err != nil {
		return err
	}
	return plan.Diagnostics.Err()
}
