package core

import (
	"context"
	"encoding/json"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/diagram"
	"github.com/biplane-dag/biplane/core/internal/pipeline"
)

// An ExportRequest asks for the plan of a DAG file, or of a pipeline, in another format.
type ExportRequest struct {
	Document
	// To is "dot", "mermaid", "text" or "json".
	To string `json:"to"`
}

// An Export is a whole file.
type Export struct {
	Text string `json:"text"`
	// Diagnostics are the warnings about the document.
	Diagnostics diag.List `json:"diagnostics"`
}

// exportable is the plan of either kind of document.
type exportable struct {
	plan     any
	draw     func() (*diagram.Diagram, error)
	warnings diag.List
}

// Export writes a plan for other tools. A drawing has the physical plan only while that is small.
func (e *Engine) Export(_ context.Context, r ExportRequest) (*Export, error) {
	var write func(exportable) (string, error)
	switch r.To {
	case "dot":
		write = drawnAs((*diagram.Diagram).DOT)
	case "mermaid":
		write = drawnAs((*diagram.Diagram).Mermaid)
	case "text":
		write = drawnAs((*diagram.Diagram).Outline)
	case "json":
		write = exportable.asJSON
	default:
		return nil, diag.Refuse(diag.CodeBadRequest, "The format is dot, mermaid, text or json, not %.64q.", r.To)
	}
	x, err := e.exportable(r.Document)
	if err != nil {
		return nil, err
	}
	text, err := write(x)
	if err != nil {
		return nil, err
	}
	return &Export{Text: text, Diagnostics: x.warnings}, nil
}

func (e *Engine) exportable(d Document) (exportable, error) {
	if d.Text != nil && d.DAG == nil && pipeline.Detect(*d.Text) {
		p, err := e.planPipeline(PipelineDocument{Text: d.Text})
		if err != nil {
			return exportable{}, err
		}
		shown := d.Mask.Pipeline(p.plan)
		return exportable{shown, func() (*diagram.Diagram, error) { return diagram.OfPipeline(shown), nil }, shown.Diagnostics}, nil
	}
	p, mask, err := e.planUnder(d)
	if err != nil {
		return exportable{}, err
	}
	shown := mask.Plan(p.plan)
	return exportable{shown, func() (*diagram.Diagram, error) { return diagram.OfPlan(shown) }, shown.Diagnostics}, nil
}

func drawnAs(format func(*diagram.Diagram) string) func(exportable) (string, error) {
	return func(x exportable) (string, error) {
		d, err := x.draw()
		if err != nil {
			return "", err
		}
		return format(d), nil
	}
}

func (x exportable) asJSON() (string, error) {
	data, err := json.MarshalIndent(x.plan, "", "  ")
	return string(data) + "\n", err
}
