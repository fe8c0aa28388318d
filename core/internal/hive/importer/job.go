// Package importer puts what an operator pastes together into one DAG file.
//
// The paste that says most about the job's shape gives the vertices. Logs, settings, listings and
// progress then fill in what they know, and whatever is still a guess is marked as assumed.
package importer

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// Choices settle what the pastes leave open.
type Choices struct {
	// Plan counts from 1. At 0 it is the first plan of an EXPLAIN, or the last DAG or run of anything else.
	Plan int
	// Bind gives a vertex or a table a listing. An empty value gives it none.
	Bind map[string]string
}

type builder struct {
	Result
	sources []*Source
	dag     *dag.DAG
	// remarks are the comments of the DAG file.
	remarks map[diag.Path]string
}

// Build makes one job of the sources, of which there must be at least one.
func Build(sources []*Source, choices Choices) (*Result, error) {
	b := builder{sources: sources, remarks: map[diag.Path]string{}}
	b.Plans, b.Scans, b.Listings, b.Diagnostics = []Plan{}, []Scan{}, []Listing{}, diag.List{}
	b.Decisions = []Decision{}
	listings := b.shelve()
	chosen, err := b.shape(listings, choices.Plan)
	if err != nil {
		return nil, err
	}
	blockSize := b.configure()
	b.applyLogs(chosen)
	b.observe(chosen)
	if err := b.bind(listings, choices.Bind); err != nil {
		return nil, err
	}
	for i := range b.dag.Inputs {
		b.dag.Inputs[i].BlockSize = cmp.Or(blockSize, b.dag.Inputs[i].BlockSize)
	}

	// The file may be shared, and the folders of the pastes are their owner's business.
	var header []string
	for _, s := range sources {
		slices.SortStableFunc(s.Diagnostics, func(a, b diag.Diagnostic) int { return a.Range.Start.Line - b.Range.Start.Line })
		b.Pastes, header = append(b.Pastes, s.Paste), append(header, "From "+path.Base(s.Name)+": "+s.Summary)
	}
	b.Summary = "A job of " + vertices(len(b.dag.Vertices)) + " and " + humanize.Count(len(b.dag.Edges), "edge") + ", from " + b.Kind.origin() + "."
	if b.DAG, err = json.Marshal(b.dag); err != nil {
		return nil, err
	}
	b.Text, err = write(b.DAG, header, b.remarks)
	return &b.Result, err
}

// origin names the text that gave a job its vertices.
func (k Kind) origin() string {
	return map[Kind]string{
		KindExplain: "the EXPLAIN", KindLog: "the AM log", KindProgress: "the run's progress",
		KindListing: "the listing", KindSettings: "settings alone",
	}[k]
}

func vertices(n int) string {
	if n == 1 {
		return "1 vertex"
	}
	return humanize.Number(n) + " vertices"
}

func (b *builder) warn(code, format string, args ...any) {
	b.Diagnostics = append(b.Diagnostics, diag.Warningf(code, "", format, args...))
}

// vertex returns nil if the job has none of that name.
func (b *builder) vertex(name string) *dag.Vertex {
	for i := range b.dag.Vertices {
		if b.dag.Vertices[i].Name == name {
			return &b.dag.Vertices[i]
		}
	}
	return nil
}

// input returns nil if the job has none of that name.
func (b *builder) input(name string) *dag.Input {
	for i := range b.dag.Inputs {
		if b.dag.Inputs[i].Name == name {
			return &b.dag.Inputs[i]
		}
	}
	return nil
}

// few lists the first names, and counts the rest.
func few(conjunction string, names []string) string {
	const most = 6
	if len(names) > most {
		names = append(names[:most-1:most-1], humanize.Number(len(names)-most+1)+" more")
	}
	return humanize.List(conjunction, names...)
}
