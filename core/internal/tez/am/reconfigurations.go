package am

import (
	"slices"

	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// reconfigurations are a run's calls to reconfigureVertex, in time order.
type reconfigurations struct {
	times   []int64 // times[i] is when changes[i] was made
	changes []plan.Reshaping
}

// saveReconfiguration stores v's new task count and edge managers for PlanAt.
func (v *vertex) saveReconfiguration() {
	change := plan.Reshaping{Vertex: v.index, Parallelism: v.parallelism, Why: v.why}
	for _, e := range v.in {
		change.Routers = append(change.Routers, e.descriptor)
	}
	s := &v.run.reconfigurations
	s.times = append(s.times, v.run.now)
	s.changes = append(s.changes, change)
}

// PlanAt returns the plan after all reconfigurations up to and including the given time.
func (r *Run) PlanAt(time int64) *plan.Plan {
	n, _ := slices.BinarySearch(r.reconfigurations.times, min(time, maxTime)+1)
	return r.plan.Reshaped(r.reconfigurations.changes[:n], r.reconfigurations.changes[n:])
}
