package plan

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

// NewRouter makes the router that d describes for one edge of the plan. A run calls it again
// whenever a task count or the description changes.
func (p *Plan) NewRouter(_ int, d dag.Router, sources, destinations int) (route.Router, error) {
	return route.New(d, sources, destinations)
}

// NewManager makes a fresh manager for one vertex of the plan.
func (p *Plan) NewManager(vertex int) (manager.Manager, error) {
	return manager.New(p.Vertices[vertex].Descriptor)
}
