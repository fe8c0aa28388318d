// Package plan turns a logical DAG into its physical plan: task counts, routers and TaskSpecs.
// A plan costs O(vertices + edges); tasks and links are worked out when they are asked for.
package plan

import (
	"math/big"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

// A Plan is the physical plan of a DAG as it stands before any task has run, with all that the later
// stages need. Outside the engine it is seen only as its Result, which describes the shared fields.
type Plan struct {
	Name, Summary string
	Tasks         int64
	Connections   *big.Int
	Records       bool
	Vertices      []Vertex
	Groups        []Group
	Edges         []Edge
	Diagnostics   diag.List

	// Graph is the verified DAG. Its vertices and edges have the same indexes as the plan's.
	Graph *dag.Graph

	options Options
	tables  *tables
	layers  layers
	// reducers has Hive's counts by vertex, inputs the groupings made so far, and splits what they took.
	reducers []*estimate.Reducers
	inputs   map[string]*Input
	splits   int
}

// A Vertex is a logical vertex, with what a run of it starts from.
type Vertex struct {
	VertexResult
	// Input hides that of the VertexResult, which Plan.Result fills in from it.
	Input *Input
	// Submitted is the task count that Tez is given, or -1.
	Submitted int
	// Descriptor describes the vertex manager, and Settings are the DAG's under the vertex's own.
	Descriptor dag.Manager
	Settings   dag.Settings
}

// An Input is a vertex's root input, with its splits and records.
type Input struct {
	InputResult
	// Table holds its records, or is nil if it has only sizes.
	Table *record.Table
	// RootInput is what the vertex's manager is given.
	RootInput manager.RootInput
	// Scan is what was grouped. Key is equal for scans of one DAG that must give the same groups.
	Scan estimate.Scan
	Key  string

	mappers *estimate.Mappers
}

// An Edge joins two vertices, with the router itself.
type Edge struct {
	EdgeResult
	// Submitted describes the router that the run starts from. It has no Type if a manager is to give one.
	Submitted dag.Router
	// Descriptor describes the Router, which is nil while the task count of either end is unknown.
	Descriptor dag.Router
	Router     route.Router
}
