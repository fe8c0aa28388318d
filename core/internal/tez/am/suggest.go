package am

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
)

// A Cluster is the cluster of a run. If the DAG declares none, it is a suggestion: one to declare so
// that a fault can name a node.
type Cluster struct {
	// Slots and Nodes are the keys of a DAG file's cluster.
	Slots int `json:"slots"`
	Nodes int `json:"nodes"`
	// Suggested is true if the DAG declares no cluster.
	Suggested bool `json:"suggested,omitempty"`
	// MayChangeRun is true if task counts or times could differ on the suggested cluster.
	MayChangeRun bool `json:"mayChangeRun,omitempty"`
}

const (
	suggestedNodes    = 4
	maxSuggestedSlots = 1_000_000 // the most that a DAG file may declare
)

func (r *Run) describeCluster() *Cluster {
	if declared := r.plan.Graph.DAG.Cluster; declared != nil {
		return &Cluster{Slots: declared.Slots, Nodes: r.cluster.layout.Nodes}
	}
	for _, v := range r.vertices {
		if input := v.planned.Input; input != nil {
			// The desired split count depends on the slots, so keep the number that was assumed.
			slots := input.Scan.Slots()
			return &Cluster{Slots: slots, Nodes: suggestedNodes, Suggested: true, MayChangeRun: true}
		}
	}
	// Every container of the run still fits after one node is lost.
	perNode := max(1, (int(r.cluster.containers)+suggestedNodes-2)/(suggestedNodes-1))
	slots := perNode * suggestedNodes
	return &Cluster{
		Slots: min(slots, maxSuggestedSlots), Nodes: suggestedNodes, Suggested: true,
		MayChangeRun: slots > maxSuggestedSlots || r.dependsOnNodes(),
	}
}

// dependsOnNodes reports whether a run without root inputs uses a rule that looks at nodes: location
// preferences, or the thresholds for read errors.
func (r *Run) dependsOnNodes() bool {
	hasHints := func(v *vertex) bool { return v.hints != nil }
	isOneToOne := func(e *edge) bool { return e.Movement == dag.OneToOne }
	hasReadErrors := func(e *edge) bool { return e.calls[routeInputError] > 0 }
	return slices.ContainsFunc(r.vertices, hasHints) || slices.ContainsFunc(r.edges, isOneToOne) || slices.ContainsFunc(r.edges, hasReadErrors)
}
