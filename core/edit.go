package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/pipeline"
)

// An EditRequest gives one value of a DAG file, or of the Pipeline in a file, a new scalar.
type EditRequest struct {
	Text  string    `json:"text"`
	Path  diag.Path `json:"path"`
	Value string    `json:"value"`
}

// Edits are changes to a text.
type Edits struct {
	Edits []diag.Edit `json:"edits"`
}

// Edit returns the smallest change to a file's text that sets a value. Comments and layout stay.
func (e *Engine) Edit(_ context.Context, r EditRequest) (*Edits, error) {
	file, err := e.editable(r.Text)
	if err != nil {
		return nil, err
	}
	edits, err := file.Set(r.Path, r.Value)
	if err != nil {
		return nil, diag.From(err, "bad-edit", r.Path).Err()
	}
	return &Edits{Edits: append([]diag.Edit{}, edits...)}, nil
}

type editable interface {
	Set(path diag.Path, value string) ([]diag.Edit, error)
}

func (e *Engine) editable(source string) (editable, error) {
	if pipeline.Detect(source) {
		return e.readPipeline(source)
	}
	return e.read(source)
}
