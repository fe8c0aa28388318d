package plan

import (
	"math/big"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/core/why"
)

// A Result is all that a Plan shows outside the engine.
type Result struct {
	Name string `json:"name,omitempty"`
	// Summary is the plan in a sentence or two: "You write one edge. Tez makes 6 connections."
	Summary string `json:"summary"`
	// Tasks and Connections are totals over all that is known before the run.
	Tasks       int64    `json:"tasks"`
	Connections *big.Int `json:"connections"`
	// Records holds if an input has records. A run then moves those, and not the outputBytes.
	Records bool `json:"records,omitempty"`
	// Vertices, Groups and Edges keep the file's order. A group's edge stands once per member.
	Vertices []VertexResult `json:"vertices"`
	Groups   []Group        `json:"groups"`
	Edges    []EdgeResult   `json:"edges"`
	// Diagnostics are warnings: a plan with an error is no plan.
	Diagnostics diag.List `json:"diagnostics"`
}

// Result returns what p shows.
func (p *Plan) Result() *Result {
	r := &Result{
		Name: p.Name, Summary: p.Summary, Tasks: p.Tasks, Connections: p.Connections, Records: p.Records, Diagnostics: p.Diagnostics,
		Vertices: make([]VertexResult, len(p.Vertices)), Groups: p.Groups, Edges: make([]EdgeResult, len(p.Edges)),
	}
	for i, v := range p.Vertices {
		if r.Vertices[i] = v.VertexResult; v.Input != nil {
			r.Vertices[i].Input = &v.Input.InputResult
		}
	}
	for i, e := range p.Edges {
		r.Edges[i] = e.EdgeResult
	}
	return r
}

// A VertexResult is a logical vertex with its task count.
type VertexResult struct {
	Name string `json:"name"`
	// Parallelism is the number of tasks that the vertex starts with, or -1 if only the run can tell.
	Parallelism int       `json:"parallelism"`
	Why         why.Steps `json:"why"`
	// Dynamic holds if the vertex's manager may still change the count during the run. Forecast is
	// what it will decide, if the sizes in the file are enough to tell.
	Dynamic  bool      `json:"dynamic,omitempty"`
	Forecast *Forecast `json:"forecast,omitempty"`
	// Manager is the class of the vertex manager, and ManagerWhy says why it was chosen.
	Manager    string    `json:"manager"`
	ManagerWhy why.Steps `json:"managerWhy"`
	// Columns are those of the records that it writes, in a DAG that has records.
	Columns []string `json:"columns,omitempty"`
	// Input is the data that the vertex reads from outside the DAG, if any.
	Input *InputResult `json:"input,omitempty"`
	// Path and Range are where the file declares it.
	Path  diag.Path  `json:"path"`
	Range diag.Range `json:"range,omitzero"`
}

// A Forecast is the task count that the run will give a vertex.
type Forecast struct {
	Parallelism int       `json:"parallelism"`
	Why         why.Steps `json:"why"`
}

// An InputResult is a vertex's root input, after grouping.
type InputResult struct {
	Name string `json:"name"`
	// Files hold Bytes in all, and are cut into RawSplits.
	Files     int   `json:"files"`
	Bytes     int64 `json:"bytes"`
	RawSplits int   `json:"rawSplits"`
	// Desired is the count that Hive asks the grouper for, and Groups is the count that it gets.
	Desired int `json:"desired"`
	Groups  int `json:"groups"`
	// Estimated holds if the placement of the blocks is unknown, so that Groups is that of one simulated placement.
	Estimated bool `json:"estimated,omitempty"`
	// Buckets is the number of table buckets that were grouped one by one, or 0.
	Buckets int `json:"buckets,omitempty"`
	// Log has the lines that Hive and Tez write while they make the splits.
	Log []string `json:"log"`
	// Path and Range are where the file declares the input.
	Path  diag.Path  `json:"path"`
	Range diag.Range `json:"range,omitzero"`
}

// A GroupedSplit is the share of an input that is meant for one task.
type GroupedSplit struct {
	Index int `json:"index"`
	// Offset is the sum of the Bytes of the groups before this one: its place on a ruler of the input.
	Offset int64        `json:"offset"`
	Bytes  int64        `json:"bytes"`
	Hint   manager.Hint `json:"hint"`
	// Bucket is the table bucket, if the input was grouped bucket by bucket.
	Bucket int `json:"bucket"`
	// Splits lists the first of the group's RawSplits, as many as were asked for.
	RawSplits int        `json:"rawSplits"`
	Splits    []RawSplit `json:"splits"`
}

// A RawSplit is a stretch of one file.
type RawSplit = estimate.RawSplit

// A Group is a vertex group, with each member once.
type Group struct {
	Name    string     `json:"name"`
	Members []string   `json:"members"`
	Path    diag.Path  `json:"path"`
	Range   diag.Range `json:"range,omitzero"`
}

// An EdgeResult joins two vertices through a router.
type EdgeResult struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Group is the vertex group that the file names in place of From, if any.
	Group      string         `json:"group,omitempty"`
	Movement   dag.Movement   `json:"movement"`
	Durability dag.Durability `json:"durability"`
	Scheduling dag.Scheduling `json:"scheduling"`
	// Class is the class of the edge manager.
	Class string `json:"class"`
	// Summary is the edge in a line: "3 × 2 = 6 connections".
	Summary string `json:"summary"`
	// Totals are all -1 while the task count of either end is unknown.
	route.Totals
	// Why holds the steps with the rules "outputs", "inputs" and "connections", among others.
	Why   why.Steps  `json:"why"`
	Path  diag.Path  `json:"path"`
	Range diag.Range `json:"range,omitzero"`
}

// A TaskSpec is what the application master hands to the container of one task.
type TaskSpec struct {
	DAGName           string           `json:"dagName"`
	VertexName        string           `json:"vertexName"`
	TaskIndex         int              `json:"taskIndex"`
	VertexParallelism int              `json:"vertexParallelism"`
	Settings          dag.Settings     `json:"taskConf,omitempty"`
	Inputs            []InputSpec      `json:"inputSpecs"`
	Outputs           []OutputSpec     `json:"outputSpecs"`
	GroupInputs       []GroupInputSpec `json:"groupInputSpecs"`
	RootInput         *RootInputSpec   `json:"rootInput,omitempty"`
}

// A RootInputSpec is the grouped split that one task reads.
type RootInputSpec struct {
	Name      string       `json:"name"`
	Bytes     int64        `json:"bytes"`
	RawSplits int          `json:"rawSplits"`
	Hint      manager.Hint `json:"hint"`
	// Summary words it: "Map.3 reads 2 splits of logs, 90 MiB in all, best on n2".
	Summary string `json:"summary"`
}

// An InputSpec is one in-edge, as one task sees it.
type InputSpec struct {
	SourceVertexName string `json:"sourceVertexName"`
	// Edge is the edge's index in the plan.
	Edge              int       `json:"edge"`
	InputClass        string    `json:"inputClass"`
	PhysicalEdgeCount int       `json:"physicalEdgeCount"`
	Why               why.Steps `json:"why"`
	// Reads are the task's exact routes, and Summary words them:
	// "B.17 reads output 17 of A.0–A.9999".
	Reads   []route.Block `json:"reads"`
	Summary string        `json:"summary"`
}

// An OutputSpec is one out-edge, as one task sees it.
type OutputSpec struct {
	DestinationVertexName string `json:"destinationVertexName"`
	// Edge is the edge's index in the plan.
	Edge              int       `json:"edge"`
	OutputClass       string    `json:"outputClass"`
	PhysicalEdgeCount int       `json:"physicalEdgeCount"`
	Why               why.Steps `json:"why"`
	// Consumers counts the tasks that read from this one, Destinations are those tasks, and
	// Summary words them: "A.0 writes 2 outputs, read by B.0–B.1".
	Consumers    int           `json:"consumers"`
	Destinations []route.Range `json:"destinations"`
	Summary      string        `json:"summary"`
}

// A GroupInputSpec merges the inputs from a group's members into one.
type GroupInputSpec struct {
	GroupName        string   `json:"groupName"`
	GroupVertices    []string `json:"groupVertices"`
	MergedInputClass string   `json:"mergedInputClass"`
}

// A Window is a part of one edge.
type Window struct {
	// Edge is the edge's index in the plan.
	Edge int `json:"edge"`
	// Sources and Destinations are cut to the tasks that exist. Left out, they mean all tasks.
	Sources      *route.Range `json:"sources,omitempty"`
	Destinations *route.Range `json:"destinations,omitempty"`
}
