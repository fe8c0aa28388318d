package plan

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/say"
	"github.com/biplane-dag/biplane/core/why"
)

// New plans a verified DAG. Its error is a *diag.Error.
func New(g *dag.Graph) (*Plan, error) {
	p := &Plan{
		Name:        g.DAG.Name,
		Connections: new(big.Int),
		Vertices:    make([]Vertex, len(g.Nodes)),
		Groups:      make([]Group, len(g.DAG.Groups)),
		Edges:       make([]Edge, len(g.Arcs)),
		Diagnostics: diag.List{},
		Graph:       g,
	}
	for _, i := range g.Order {
		p.planVertex(i)
		p.Tasks += int64(max(0, p.Vertices[i].Parallelism))
	}
	for i, group := range g.DAG.Groups {
		p.Groups[i] = Group{Name: group.Name, Members: group.Distinct(), Path: diag.At("groups", i)}
	}
	for i := range g.Arcs {
		p.planEdge(i)
		p.Connections.Add(p.Connections, big.NewInt(max(0, p.Edges[i].Connections)))
	}
	if err := p.Diagnostics.Err(); err != nil {
		return nil, err
	}
	p.Summary = p.summary()
	return p, nil
}

func (p *Plan) planVertex(i int) {
	node := p.Graph.Nodes[i]
	v := &p.Vertices[i]
	*v = Vertex{Name: node.Name, Parallelism: node.Tasks, Path: node.Path, Settings: p.settingsOf(node)}
	p.chooseManager(i)
	step := why.Step{
		Rule:     "declared",
		Text:     fmt.Sprintf("The file gives %s a parallelism of %s.", node.Name, say.Number(node.Tasks)),
		Values:   []why.Value{{Name: "parallelism", Value: int64(node.Tasks)}},
		Upstream: "Vertex.create",
	}
	if node.InferredOver >= 0 {
		step.Rule, step.Upstream = "inferred", "DAG.checkAndInferOneToOneParallelism"
		step.Text = fmt.Sprintf("%s declares no parallelism, so it takes the %s of %s over their one-to-one edge.",
			node.Name, say.Count(node.Tasks, "task"), p.Graph.Nodes[p.Graph.Arcs[node.InferredOver].Source].Name)
	}
	v.Why = why.Steps{step}
}

func (p *Plan) planEdge(i int) {
	arc := p.Graph.Arcs[i]
	source, destination := p.Vertices[arc.Source], p.Vertices[arc.Destination]
	e := &p.Edges[i]
	*e = Edge{
		From:       source.Name,
		To:         destination.Name,
		Movement:   arc.Movement,
		Durability: cmp.Or(arc.Durability, dag.Persisted),
		Scheduling: cmp.Or(arc.Scheduling, dag.Sequential),
		Path:       arc.Path,
		Descriptor: dag.Router{Type: dag.RouterType(arc.Movement)},
	}
	if arc.Group != nil {
		e.Group = arc.Group.Name
	}
	router, err := p.NewRouter(i, e.Descriptor, source.Parallelism, destination.Parallelism)
	if err != nil {
		p.Diagnostics = append(p.Diagnostics, diag.From(err, "bad-router", arc.Path)...)
		return
	}
	e.Router, e.Class, e.Totals, e.Why = router, router.Class(), router.Totals(), router.Explain(e.From, e.To)
	e.Summary = say.Count(e.Connections, "connection")
	if e.Inputs.Min == e.Inputs.Max && e.Movement != dag.OneToOne {
		e.Summary = say.Number(e.Inputs.Max) + " × " + say.Number(destination.Parallelism) + " = " + e.Summary
	}
}

func (p *Plan) summary() string {
	written := func(n int, one, many string) string {
		if n == 1 {
			return "You write one " + one + "."
		}
		return "You write " + say.Number(n) + " " + many + "."
	}
	if edges := len(p.Graph.DAG.Edges); edges > 0 {
		return written(edges, "edge", "edges") + " Tez makes " + say.BigCount(p.Connections, "connection") + "."
	}
	return written(len(p.Vertices), "vertex", "vertices") + " Tez makes " + say.Count(p.Tasks, "task") + "."
}
