package diagram

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

const leftOut = "The physical plan is left out: "

// OfPlan draws a logical DAG, and its tasks and connections.
func OfPlan(p *plan.Plan) (*Diagram, error) {
	d := &Diagram{caption: []string{p.Name, p.Summary}}
	logical := d.add(nil, "Logical DAG")
	for _, v := range p.Vertices {
		d.add(logical, v.Name, taskCount(&v))
	}
	for i, e := range p.Edges {
		movement := strings.ToLower(strings.ReplaceAll(string(e.Movement), "_", "-"))
		if e.Group != "" {
			movement += " via " + e.Group
		}
		arc := p.Graph.Arcs[i]
		logical.arrows = append(logical.arrows,
			arrow{from: logical.boxes[arc.Source], to: logical.boxes[arc.Destination], label: []string{movement, e.Summary}})
	}
	if reason := undrawable(p); reason != "" {
		d.caption = append(d.caption, leftOut+reason)
		return d, nil
	}
	return d, d.addTasks(p)
}

func taskCount(v *plan.Vertex) string {
	switch {
	case v.Parallelism < 0:
		return "task count not known"
	case v.Forecast != nil:
		return humanize.Count(v.Parallelism, "task") + ", then " + humanize.Number(v.Forecast.Parallelism) + " in the run"
	case v.Dynamic:
		return humanize.Count(v.Parallelism, "task") + " at the start"
	}
	return humanize.Count(v.Parallelism, "task")
}

// undrawable returns the reason why a plan's tasks cannot be drawn, or "".
func undrawable(p *plan.Plan) string {
	switch {
	case slices.ContainsFunc(p.Vertices, func(v plan.Vertex) bool { return v.Parallelism < 0 }),
		slices.ContainsFunc(p.Edges, func(e plan.Edge) bool { return e.Router == nil }):
		return "not all its counts are known."
	case p.Tasks > maxBoxes || !p.Connections.IsInt64() || p.Connections.Int64() > maxArrows:
		return fmt.Sprintf("it has more than %d tasks or %d connections.", maxBoxes, maxArrows)
	}
	return ""
}

func (d *Diagram) addTasks(p *plan.Plan) error {
	physical := d.add(nil, "Physical plan")
	for _, v := range p.Vertices {
		frame := d.add(physical, v.Name)
		for task := range v.Parallelism {
			d.add(frame, humanize.Task(v.Name, task))
		}
		if v.Parallelism == 0 {
			frame.label = append(frame.label, "no tasks")
		}
	}
	for i, arc := range p.Graph.Arcs {
		links, err := p.Links([]plan.Window{{Edge: i}}, maxArrows)
		if err != nil {
			return err
		}
		sources, destinations := physical.boxes[arc.Source].boxes, physical.boxes[arc.Destination].boxes
		for _, link := range links[0] {
			physical.arrows = append(physical.arrows,
				arrow{from: sources[link[0]], to: destinations[link[2]], ports: fmt.Sprintf("output %d to input %d", link[1], link[3])})
		}
	}
	return nil
}
