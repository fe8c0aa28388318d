package am

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// A stepFilter is the checked form of an EventStepFilter. Each zero field keeps every step.
type stepFilter struct {
	vertex *vertex
	tasks  route.Range // of vertex
	edge   *edge
	kinds  uint32 // a bit for each index in stepKinds
}

func (r *Run) checkFilter(f EventStepFilter) (filter stepFilter, err error) {
	if f.Vertex != "" {
		index, known := r.plan.Graph.Lookup(f.Vertex)
		if !known {
			return filter, diag.Refuse("unknown-vertex", "No vertex is named %s.", f.Vertex)
		}
		filter.vertex = r.vertices[index]
	}
	if f.Task != nil {
		if f.Vertex == "" || *f.Task < 0 {
			return filter, diag.Refuse(diag.CodeBadRequest, `A "task" is 0 or more, and needs a "vertex".`)
		}
		filter.tasks = route.Range{First: min(*f.Task, r.options.MaxTasks), Count: 1}
	}
	if f.Edge != nil {
		if *f.Edge < 0 || *f.Edge >= len(r.edges) {
			return filter, diag.Refuse(diag.CodeBadRequest, "The DAG has no edge %d.", *f.Edge)
		}
		filter.edge = r.edges[*f.Edge]
	}
	for _, kind := range f.Kinds {
		if err := kind.check(); err != nil {
			return filter, err
		}
		filter.kinds |= 1 << slices.Index(stepKinds(), kind)
	}
	return filter, nil
}

func (k EventStepKind) check() error {
	if !slices.Contains(stepKinds(), k) {
		return diag.Refuse(diag.CodeBadRequest, "No kind of step is named %s.", humanize.Quote(string(k)))
	}
	return nil
}

func (f stepFilter) keepsKind(kind EventStepKind) bool {
	return f.kinds == 0 || f.kinds&(1<<slices.Index(stepKinds(), kind)) != 0
}

func (f stepFilter) keepsEnd(end stepEnd) bool {
	return end.vertex == f.vertex && (f.tasks.Count == 0 || f.tasks.Contains(end.task))
}

func (f stepFilter) keeps(s stepSubject) bool {
	return f.keepsKind(s.kind) && (f.edge == nil || f.edge == s.edge) && (f.vertex == nil || f.keepsEnd(s.from) || f.keepsEnd(s.to))
}

// tasksOn returns the tasks at each end of an edge whose deliveries pass the filter. Both are empty
// if none do, or if the edge never had an edge manager for its final task counts.
func (f stepFilter) tasksOn(e *edge) (sources, destinations route.Range) {
	if e.router == nil || f.edge != nil && f.edge != e || f.vertex != nil && f.vertex != e.source && f.vertex != e.destination {
		return sources, destinations
	}
	sources, destinations = route.Range{Count: len(e.sources)}, route.Range{Count: len(e.destinations)}
	switch {
	case f.tasks.Count == 0:
	case f.vertex == e.source:
		sources = sources.Intersect(f.tasks)
	default:
		destinations = destinations.Intersect(f.tasks)
	}
	return sources, destinations
}
