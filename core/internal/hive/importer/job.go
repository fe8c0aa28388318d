// Package importer merges the facts from an operator's pastes into one DAG file.
//
// The run of the highest rank gives the vertices. Settings, logs, progress and listings then add what
// they know, and whatever is still a guess is marked as assumed.
package importer

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// Choices are what the user decides where the pastes are ambiguous.
type Choices struct {
	// Plan counts from 1. At 0 it is the first plan of an EXPLAIN, or else the last run.
	Plan int
	// Bind gives a vertex or a table a listing. An empty value gives it none.
	Bind map[string]string
}

type builder struct {
	Result
	facts  facts.Job
	pastes map[string]*Parsed
	// chosen is the run that gave the DAG its structure, or nil if there is none.
	chosen *facts.Run
	dag    *dag.DAG
	// comments are those of the DAG file.
	comments map[diag.Path]string
}

// Build merges one or more pastes, whose names must differ.
func Build(pastes []*Parsed, choices Choices) (*Result, error) {
	b := builder{
		Result: Result{Plans: []Plan{}, Scans: []Scan{}, Listings: []Listing{}, Decisions: []Decision{}, Diagnostics: diag.List{}},
		pastes: map[string]*Parsed{}, comments: map[diag.Path]string{},
	}
	for _, p := range pastes {
		b.pastes[p.Name] = p
		b.facts.Append(p.Job)
	}
	listings := b.gatherListings()
	if err := b.choose(choices.Plan); err != nil {
		return nil, err
	}
	b.start(listings)
	blockSize := b.applySettings()
	log := b.chooseLog()
	for _, p := range pastes {
		b.crossCheck(p, log)
	}
	b.applyLog(log)
	b.applyProgress()
	if err := b.bind(listings, choices.Bind); err != nil {
		return nil, err
	}
	for i := range b.dag.Inputs {
		b.dag.Inputs[i].BlockSize = cmp.Or(blockSize, b.dag.Inputs[i].BlockSize)
	}

	var header []string
	for _, p := range pastes {
		slices.SortStableFunc(p.Diagnostics, func(a, b diag.Diagnostic) int { return a.Range.Start.Line - b.Range.Start.Line })
		b.Pastes = append(b.Pastes, p.Paste)
		// The file may be shared, so it does not name the folders of the pastes.
		header = append(header, "From "+path.Base(p.Name)+": "+p.Paste.Summary)
	}
	b.Summary = "A job of " + vertices(len(b.dag.Vertices)) + " and " + humanize.Count(len(b.dag.Edges), "edge") + ", from " + b.Kind.format().origin + "."
	var err error
	if b.DAG, err = json.Marshal(b.dag); err != nil {
		return nil, err
	}
	b.Text, err = write(b.DAG, header, b.comments)
	return &b.Result, err
}

// applySettings applies the settings in order, except that the session overrides a site file, as in
// Hive. It returns the block size, which belongs to the inputs, or 0.
func (b *builder) applySettings() (blockSize dag.Bytes) {
	for _, siteFile := range []bool{true, false} {
		for _, s := range b.facts.Settings {
			switch {
			case s.SiteFile != siteFile:
			case s.Key == facts.BlockSize:
				size, _ := strconv.ParseInt(s.Value, 10, 64) // the reader has normalized it
				blockSize = dag.Bytes(max(0, size))
			default:
				put(&b.dag.Settings, s.Key, s.Value)
				b.comments[diag.At("settings", s.Key)] = s.Note
			}
		}
	}
	return blockSize
}

func vertices(n int) string { return humanize.Number(n) + plural(n, " vertex", " vertices") }

func (b *builder) warn(code, format string, args ...any) {
	b.Diagnostics = append(b.Diagnostics, diag.Warningf(code, "", format, args...))
}

// vertex returns nil if the job has none of that name.
func (b *builder) vertex(name string) *dag.Vertex {
	return find(b.dag.Vertices, func(v dag.Vertex) bool { return v.Name == name })
}

// input returns nil if the job has none of that name.
func (b *builder) input(name string) *dag.Input {
	return find(b.dag.Inputs, func(in dag.Input) bool { return in.Name == name })
}

func find[T any](items []T, matches func(T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return &items[i]
	}
	return nil
}
