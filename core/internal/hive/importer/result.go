package importer

import (
	"encoding/json"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
)

// A Kind is a kind of text that a paste may hold.
type Kind string

// The kinds, from the one that says most about a job's shape to the one that says least.
const (
	KindExplain  Kind = "explain"
	KindLog      Kind = "log"
	KindProgress Kind = "progress"
	KindListing  Kind = "listing"
	KindSettings Kind = "settings"
)

// Choices lists the values that a Kind may have.
func (Kind) Choices() []string {
	return []string{string(KindExplain), string(KindLog), string(KindProgress), string(KindListing), string(KindSettings)}
}

// A Result is a job, and the account of how it was put together.
type Result struct {
	// Kind is that of the text that gave the job its vertices.
	Kind Kind `json:"kind"`
	// Summary says in a sentence what the job is made of.
	Summary string `json:"summary"`
	// Text is the DAG file, with comments. DAG is the same as a JSON object.
	Text string          `json:"text"`
	DAG  json.RawMessage `json:"dag"`

	Pastes []Paste `json:"pastes"`
	// Plans are the jobs that the pastes hold, of which this is one.
	Plans []Plan `json:"plans"`
	// Scans are the places where the job reads a table, and Listings what they can be bound to.
	Scans    []Scan    `json:"scans"`
	Listings []Listing `json:"listings"`
	// Decisions are those of the logs, retold.
	Decisions []Decision `json:"decisions"`
	// Diagnostics are warnings about the job as a whole, such as what to paste next. They have no place.
	Diagnostics diag.List `json:"diagnostics"`
}

// A Decision is one of a log's, whose Line is in the named paste.
type Decision struct {
	Paste string `json:"paste"`
	crosscheck.Decision
}

// A Paste is what was found in one text.
type Paste struct {
	Name  string `json:"name"`
	Kinds []Kind `json:"kinds"`
	// Summary is as in "A listing from hdfs dfs -ls: 161 files, 5.4 GiB."
	Summary string `json:"summary"`
	// Diagnostics are placed in the paste's own text, in the order of their lines.
	Diagnostics diag.List `json:"diagnostics"`
}

// A Plan is one of the plans of an EXPLAIN or, without one, a DAG of a log or a run's progress.
type Plan struct {
	// Number counts from 1. It is what a request gives to choose the plan.
	Number int `json:"number"`
	// Label is as in "Stage-1: 4 vertices, reading passwords".
	Label  string `json:"label"`
	Paste  string `json:"paste"`
	Line   int    `json:"line"`
	Chosen bool   `json:"chosen"`
}

// A Scan is a vertex's reading of a table.
type Scan struct {
	Vertex string `json:"vertex"`
	// Table is the query's alias if the plan prints only that, and empty if no paste names it. Input is the DAG file's
	// name for it, if the vertex has an input.
	Table string `json:"table,omitempty"`
	Input string `json:"input,omitempty"`
	// Listing is a Listing's name, or a paste's for several of its folders. It is empty while none is bound.
	Listing string `json:"listing,omitempty"`
	// Reason says why it is that listing, or what stands in for one.
	Reason string `json:"reason"`

	// identity is equal for the scans that are taken to read one table.
	identity string
	// logged holds if a log has described the input, and measured if it gave the size too.
	logged, measured bool
	// planned is the input as the EXPLAIN has it.
	planned dag.Input
}

// A Listing is the files of one table.
type Listing struct {
	// Name is what a request gives to bind it: the paste's name, and the folder too if the paste has several.
	Name   string `json:"name"`
	Paste  string `json:"paste"`
	Folder string `json:"folder,omitempty"`
	// Summary is as in "161 files, 5.4 GiB".
	Summary string `json:"summary"`
}
