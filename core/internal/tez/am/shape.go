package am

import (
	"slices"

	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// shapes are a run's reconfigurations, each with its time.
type shapes struct {
	times []int64
	made  []plan.Reshaping
}

// noteShape remembers the task count and the routers that v has just been given.
func (v *vertex) noteShape() {
	now := plan.Reshaping{Vertex: v.index, Parallelism: v.parallelism, Why: v.why}
	for _, e := range v.in {
		now.Routers = append(now.Routers, e.descriptor)
	}
	s := &v.run.shapes
	s.times, s.made = append(s.times, v.run.now()), append(s.made, now)
}

// PlanAt returns the plan as it stood once all that happened at a time had happened.
func (r *Run) PlanAt(time int64) *plan.Plan {
	made, _ := slices.BinarySearch(r.shapes.times, min(time, horizon)+1)
	return r.plan.Reshaped(r.shapes.made[:made], r.shapes.made[made:])
}
