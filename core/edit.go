package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
)

// An EditRequest gives one value of a DAG file a new scalar.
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
	file, err := e.read(r.Text)
	if err != nil {
		return nil, err
	}
	edits, err := file.Set(r.Path, r.Value)
	if err != nil {
		return nil, diag.From(err, "bad-edit", r.Path).Err()
	}
	return &Edits{Edits: append([]diag.Edit{}, edits...)}, nil
}
