package plan

import (
	"cmp"
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
	"github.com/biplane-dag/biplane/core/why"
)

// declareEdge fills in the fields of an edge that come from the file.
func (p *Plan) declareEdge(i int) {
	arc := p.Graph.Arcs[i]
	e := &p.Edges[i]
	*e = Edge{EdgeResult: EdgeResult{
		From:       p.Graph.Nodes[arc.Source].Name,
		To:         p.Graph.Nodes[arc.Destination].Name,
		Movement:   arc.Movement,
		Durability: cmp.Or(arc.Durability, dag.Persisted),
		Scheduling: cmp.Or(arc.Scheduling, dag.Sequential),
		Path:       arc.Path,
	}}
	if arc.Group != nil {
		e.Group = arc.Group.Name
	}
	if arc.Movement != dag.Custom {
		e.Submitted.Type = dag.RouterType(arc.Movement)
	} else if arc.Router != nil {
		e.Submitted = arc.Router.Typed()
	}
	e.Descriptor = e.Submitted
}

// planEdges stops at a limit, or after a few custom routers have failed: each may have used all the
// calls allowed for one edge.
func (p *Plan) planEdges() {
	failed := 0
	for i := range p.Edges {
		before := len(p.Diagnostics)
		p.planEdge(i)
		if problems := p.Diagnostics[before:]; IsCustom(p.Edges[i].Descriptor) && problems.Err() != nil {
			failed++
			if failed == edgeBudgets || problems[0].Code == diag.CodeLimit {
				return
			}
		}
	}
}

// planEdge makes an edge's router, after both its vertices are planned.
func (p *Plan) planEdge(i int) {
	arc, e := p.Graph.Arcs[i], &p.Edges[i]
	source, destination := p.Vertices[arc.Source], p.Vertices[arc.Destination]
	unknown := route.Bounds{Min: dag.Unknown, Max: dag.Unknown}
	e.Class, e.Totals = route.Class(e.Descriptor), route.Totals{Outputs: unknown, Inputs: unknown, Connections: dag.Unknown}
	if outputs, ok := route.FixedOutputs(e.Descriptor); ok {
		e.Outputs = route.Bounds{Min: outputs, Max: outputs}
	}
	e.Summary = "decided in the run"
	undecided := func(format string, args ...any) {
		e.Why = why.Steps{{Rule: "undecided", Text: fmt.Sprintf(format, args...), Upstream: "Edge.routingToBegin"}}
	}
	switch {
	case e.Descriptor.Type == "":
		undecided("This CUSTOM edge has no router until the manager of %s sets one.", e.To)
		if p.Graph.Nodes[arc.Destination].Manager == nil {
			p.report(diag.Warningf("no-router", e.Path,
				"This CUSTOM edge has no router, and %s has no manager that would set one, so the run would hang.", e.To))
		}
	case source.Parallelism == dag.Unknown:
		undecided("The edge cannot count its connections until %s has a task count.", e.From)
	case destination.Parallelism == dag.Unknown:
		undecided("The edge cannot route until %s has a task count.", e.To)
	default:
		undecided("The router cannot work with the task counts that %s and %s start with.", e.From, e.To)
		p.makeRouter(i, source, destination)
	}
}

// makeRouter gives an edge its router, now that both task counts are known.
func (p *Plan) makeRouter(i int, source, destination Vertex) {
	e := &p.Edges[i]
	router, err := p.NewRouter(i, e.Descriptor, source.Parallelism, destination.Parallelism)
	if err != nil {
		for _, d := range diag.From(err, "bad-router", e.RouterPath()) {
			// The counts may still match after a reconfiguration.
			if mismatch := d.Code == "router-mismatch" || d.Code == "one-to-one-mismatch"; mismatch && (source.Dynamic || destination.Dynamic) {
				d.Severity = diag.SeverityWarning
			}
			p.report(d)
		}
		return
	}
	p.report(Warnings(router)...)
	e.Router, e.Class, e.Totals, e.Why = router, router.Class(), router.Totals(), router.Explain(e.From, e.To)
	e.Summary = humanize.Count(e.Connections, "connection")
	// A product is read as sources × destinations, so an edge with any other number of inputs shows none.
	oneInputPerSource := e.Inputs.Min == source.Parallelism && e.Inputs.Max == source.Parallelism
	if oneInputPerSource && e.Movement != dag.OneToOne && Warnings(router) == nil {
		e.Summary = humanize.Number(source.Parallelism) + " × " + humanize.Number(destination.Parallelism) + " = " + e.Summary
	}
}

// RouterPath returns the place in the file at which to report a problem with the edge's router.
func (e *Edge) RouterPath() diag.Path {
	if e.Movement == dag.Custom {
		return e.Path.At("router")
	}
	return e.Path
}
