package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/tez/processor"
	"github.com/biplane-dag/biplane/core/route"
)

// The number of records on a page.
const (
	defaultPageSize = 20
	maxPageSize     = 10_000
)

func (x *executed) previews() (pages []Page) {
	if x.records == nil {
		return nil
	}
	for _, name := range x.records.Outputs() {
		schema, batches := x.records.Output(name)
		pages = append(pages, record.NewPage(name, schema, 0, defaultPageSize, batches...))
	}
	return pages
}

// runWithRecords is runOf for an operation that shows records. It refuses a mask, and a DAG that has none.
func (e *Engine) runWithRecords(ctx context.Context, d Document) (*executed, error) {
	if !d.Mask.IsZero() {
		return nil, diag.Refuse(codeMasked, "The records are hidden until you answer.")
	}
	finished, err := e.runOf(ctx, d)
	if err != nil {
		return nil, err
	}
	if finished.records == nil {
		return nil, diag.Refuse("no-records", "This DAG moves only sizes: none of its inputs has records.")
	}
	return finished, nil
}

// A recordsRequest asks for some of the records of one task, or of one output of the DAG.
type recordsRequest struct {
	Document
	Vertex string `json:"vertex,omitempty"`
	Task   int    `json:"task,omitempty"`
	// Output, in place of Vertex and Task, is what a vertex gives as its output.
	Output string `json:"output,omitempty"`
	// Window, left out, is the first 20.
	Window *route.Range `json:"window,omitempty"`
}

// records returns some of the records that a task read from each input, and of those that it wrote.
// An output's records come as Written.
func (e *Engine) records(ctx context.Context, r recordsRequest) (*processor.TaskRecords, error) {
	window := route.Range{Count: defaultPageSize}
	if r.Window != nil {
		window = *r.Window
	}
	switch {
	case r.Output != "" && r.Vertex != "":
		return nil, diag.Refuse(diag.CodeBadRequest, `Give only one of "vertex" and "output".`)
	case window.First < 0 || window.Count < 0:
		return nil, diag.Refuse(diag.CodeBadRequest, "A window cannot be negative.")
	case window.Count > maxPageSize:
		return nil, diag.Refuse(diag.CodeLimit, "One answer lists at most %s of each input.", humanize.Count(maxPageSize, "record"))
	}
	finished, err := e.runWithRecords(ctx, r.Document)
	if err != nil {
		return nil, err
	}
	if r.Output == "" {
		return finished.records.Records(ctx, r.Vertex, r.Task, window)
	}
	if err := e.CheckOutput(r.Document, r.Output); err != nil {
		return nil, err
	}
	schema, batches := finished.records.Output(r.Output)
	return &processor.TaskRecords{Read: []Page{}, Written: record.NewPage(r.Output, schema, window.First, window.Count, batches...)}, nil
}

// A FollowRequest picks one record of a run.
type FollowRequest struct {
	Document
	RecordChoice
}

// Follow returns the path of a record through the tasks and routes of a run.
func (e *Engine) Follow(ctx context.Context, r FollowRequest) (*RecordPath, error) {
	finished, err := e.runWithRecords(ctx, r.Document)
	if err != nil {
		return nil, err
	}
	return finished.records.Follow(ctx, r.RecordChoice)
}
