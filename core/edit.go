package core

import (
	"context"
	"encoding/json"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// An editRequest changes one place in a DAG file, or in the Pipeline in a file.
// At most one of Value, Append and Remove is set.
type editRequest struct {
	Text string    `json:"text"`
	Path diag.Path `json:"path"`
	// Value is the new scalar at Path.
	Value string `json:"value,omitempty"`
	// Append is a new last item for the list at Path, which is created if it is missing.
	Append json.RawMessage `json:"append,omitempty"`
	// Remove deletes the item or the key at Path.
	Remove bool `json:"remove,omitempty"`
}

// An editResult lists changes to a text.
type editResult struct {
	Edits []diag.Edit `json:"edits"`
}

// edit returns the smallest text edits that make the requested change. Comments and layout are kept.
// The text may be empty, or have wrong values.
func (e *Engine) edit(_ context.Context, r editRequest) (*editResult, error) {
	file, err := e.editable(r.Text)
	if err != nil {
		return nil, err
	}
	var edits []diag.Edit
	switch {
	case r.Append == nil && !r.Remove:
		edits, err = file.Set(r.Path, r.Value)
	case r.Value == "" && !r.Remove:
		edits, err = file.Append(r.Path, string(r.Append))
	case r.Value == "" && r.Append == nil:
		edits, err = file.Remove(r.Path)
	default:
		return nil, diag.Refuse(diag.CodeBadRequest, `Give only one of "value", "append" and "remove".`)
	}
	if err != nil {
		return nil, diag.From(err, "bad-edit", r.Path).Err()
	}
	return &editResult{Edits: append([]diag.Edit{}, edits...)}, nil
}

type editable interface {
	Set(path diag.Path, value string) ([]diag.Edit, error)
	Append(path diag.Path, item string) ([]diag.Edit, error)
	Remove(path diag.Path) ([]diag.Edit, error)
}

// editable needs only the text's syntax to be right, since a control is often used to fix a wrong value.
func (e *Engine) editable(source string) (editable, error) {
	limits := yamldoc.Limits{Bytes: e.limits.FileBytes, Depth: e.limits.FileDepth, Values: e.limits.FileValues}
	if !pipeline.Detect(source) {
		return dagfile.ReadForEditing(source, limits)
	}
	file, err := e.readPipeline(source)
	if err == nil {
		return file, nil
	}
	// A lone document can be edited even if its kind is missing or misspelt.
	document, parseErr := yamldoc.Parse(source, limits)
	if parseErr != nil {
		return nil, err
	}
	return document, nil
}
