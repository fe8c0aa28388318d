package plan

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/tez/onetoone"
	"github.com/biplane-dag/biplane/core/why"
)

// planVertex settles a vertex and the descriptors of its in-edges. Its sources are settled already.
// It reports false if there is no going on.
func (p *Plan) planVertex(i int) bool {
	node := p.Graph.Nodes[i]
	v := &p.Vertices[i]
	*v = Vertex{VertexResult: VertexResult{Name: node.Name, Why: why.Steps{}, Path: node.Path}, Submitted: node.Declared(), Settings: p.settingsOf(i)}
	if v.Submitted != dag.Unknown {
		v.Why = why.Steps{parallelismStep("declared", "Vertex.create", v.Submitted,
			"The file gives %s a parallelism of %s.", v.Name, humanize.Number(v.Submitted))}
	}
	p.submitReducer(i)
	if node.Assumed != "" {
		v.Why = slices.Concat(why.Steps{{Rule: "assumed", Text: "Assumed: " + node.Assumed}}, v.Why)
	}
	p.infer(i)
	p.checkPartners(i)
	if !p.readInput(i) {
		return false
	}
	v.Parallelism = v.Submitted
	p.chooseManager(i)
	p.rehearse(i)
	p.explainMappers(i)
	p.follow(i)
	if v.Parallelism == dag.Unknown {
		p.explainUnknown(i)
	}
	return true
}

func parallelismStep(rule, upstream string, tasks int, format string, args ...any) why.Step {
	return why.Step{
		Rule: rule, Text: fmt.Sprintf(format, args...), Upstream: upstream,
		Values: []why.Value{{Name: "parallelism", Value: int64(tasks)}},
	}
}

// partners returns the one-to-one sources of a vertex.
func (p *Plan) partners(i int) (partners []*Vertex) {
	for _, a := range p.Graph.Nodes[i].In {
		if arc := p.Graph.Arcs[a]; arc.Movement == dag.OneToOne {
			partners = append(partners, &p.Vertices[arc.Source])
		}
	}
	return partners
}

// infer gives a vertex without a count that of a one-to-one source, as Tez does before it submits.
func (p *Plan) infer(i int) {
	v := &p.Vertices[i]
	for _, source := range p.partners(i) {
		if v.Submitted == dag.Unknown && source.Submitted != dag.Unknown {
			v.Submitted = source.Submitted
			v.Why = why.Steps{parallelismStep("inferred", "DAG.checkAndInferOneToOneParallelism", v.Submitted,
				"%s declares no parallelism, so it takes the %s of %s over their one-to-one edge.",
				v.Name, humanize.Count(v.Submitted, "task"), source.Name)}
		}
	}
}

// follow does what InputReadyVertexManager will do once its one-to-one sources are configured.
func (p *Plan) follow(i int) {
	v, partners := &p.Vertices[i], p.partners(i)
	if v.Descriptor.Type != dag.InputReadyManager {
		return
	}
	if v.Dynamic = false; len(partners) == 0 {
		return
	}
	p.comparePartners(i, partners)
	source := partners[0]
	if v.Dynamic = source.Dynamic; source.Parallelism != v.Parallelism && source.Parallelism != dag.Unknown {
		v.Parallelism, v.Why = source.Parallelism, append(v.Why, onetoone.Follow(v.Name, source.Name, source.Parallelism)...)
	}
	if f := source.Forecast; f != nil {
		v.Forecast = &Forecast{Parallelism: f.Parallelism, Why: onetoone.Follow(v.Name, source.Name, f.Parallelism)}
	}
}

// comparePartners warns of one-to-one sources that start equal, and are forecast to end unequal.
func (p *Plan) comparePartners(i int, partners []*Vertex) {
	first, ok := partners[0].finalTasks()
	for _, other := range partners[1:] {
		if tasks, known := other.finalTasks(); ok && known && tasks != first {
			p.foresee(i, onetoone.Unequal(p.Vertices[i].Name, partners[0].Name, first, other.Name, tasks))
			return
		}
	}
}

// finalTasks returns the task count that v will end up with, if the plan can tell.
func (v *Vertex) finalTasks() (tasks int, known bool) {
	if v.Forecast != nil {
		return v.Forecast.Parallelism, true
	}
	return v.Parallelism, !v.Dynamic
}

func (p *Plan) explainUnknown(i int) {
	v := &p.Vertices[i]
	v.Why = append(v.Why, why.Step{
		Rule: "undecided", Upstream: v.Manager,
		Text: fmt.Sprintf("%s has no task count until its manager gives it one during the run.", v.Name),
	})
	// These managers never give one. Tez lets such a vertex through if a source of its is at -1 too.
	switch v.Dynamic = true; v.Descriptor.Type {
	case dag.ImmediateStartManager, dag.ShuffleManager, dag.FairShuffleManager, dag.ConcurrentManager:
		p.report(diag.Warningf("unknown-parallelism", v.Path,
			"Nothing will say how many tasks %s has: Tez accepts the DAG, but %s never sets a count. Give it a parallelism.", v.Name, v.Manager).
			WithFix("Give "+v.Name+" 1 task", v.Path.At("parallelism"), "1"))
	case dag.RootInputManager, dag.BucketManager:
		if p.Graph.Nodes[i].Input == "" {
			p.report(diag.Warningf("unknown-parallelism", v.Path,
				"Nothing will say how many tasks %s has: %s takes the count from an input, and there is none.", v.Name, v.Manager))
		}
	default:
	}
}
