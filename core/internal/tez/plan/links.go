package plan

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// Links lists the connections in each window, sorted, and at most limit of them in all.
func (p *Plan) Links(windows []Window, limit int) ([][]route.Link, error) {
	budget := NewBudget(limit)
	all := make([][]route.Link, len(windows))
	for i, w := range windows {
		if w.Edge < 0 || w.Edge >= len(p.Edges) {
			return nil, diag.Refuse("unknown-edge", "There is no edge %d: the plan has %s.", w.Edge, humanize.Count(len(p.Edges), "edge"))
		}
		all[i] = []route.Link{}
		if p.Edges[w.Edge].Router == nil {
			continue
		}
		arc := p.Graph.Arcs[w.Edge]
		var err error
		all[i], err = budget.List(p.Edges[w.Edge].Router, p.clip(w.Sources, arc.Source), p.clip(w.Destinations, arc.Destination))
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (p *Plan) clip(wanted *route.Range, vertex int) route.Range {
	tasks := route.Range{Count: p.Vertices[vertex].Parallelism}
	if wanted == nil {
		return tasks
	}
	return tasks.Intersect(*wanted)
}

// A Budget limits the links that one response lists, and the tasks that are visited to find them.
type Budget struct{ limit, links, tasks int }

// NewBudget returns a Budget of limit links.
func NewBudget(limit int) *Budget { return &Budget{limit: limit} }

// List returns the connections between the given tasks, sorted.
func (b *Budget) List(r route.Router, sources, destinations route.Range) ([]route.Link, error) {
	if b.tasks += min(sources.Count, destinations.Count); b.tasks > b.limit {
		return nil, b.exceeded()
	}
	links := []route.Link{}
	for link := range route.Links(r, sources, destinations) {
		b.links++
		if b.links > b.limit {
			return nil, b.exceeded()
		}
		links = append(links, link)
	}
	slices.SortFunc(links, func(a, b route.Link) int { return slices.Compare(a[:], b[:]) })
	return links, nil
}

func (b *Budget) exceeded() error {
	return diag.Refuse(diag.CodeLimit, "One answer lists at most %s. Ask for a smaller window.", humanize.Count(b.limit, "link"))
}
