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

// planVertex plans a vertex and the descriptors of its in-edges, after all its sources. It reports
// false if planning cannot continue.
func (p *Plan) planVertex(i int) bool {
	node := p.Graph.Nodes[i]
	v := &p.Vertices[i]
	*v = Vertex{
		VertexResult: VertexResult{Name: node.Name, Why: why.Steps{}, Observed: node.Observed, Path: node.Path},
		Submitted:    node.Declared(),
		Settings:     p.settingsOf(i),
	}
	if v.Submitted != dag.Unknown {
		v.Why = why.Steps{parallelismStep("declared", "Vertex.create", v.Submitted,
			"The file gives %s a parallelism of %s.", v.Name, humanize.Number(v.Submitted))}
	}
	p.submitReducer(i)
	if node.Assumed != "" {
		v.Why = slices.Concat(why.Steps{{Rule: "assumed", Text: "Assumed: " + node.Assumed}}, v.Why)
	}
	p.inferParallelism(i)
	p.checkOneToOne(i)
	if !p.readInput(i) {
		return false
	}
	v.Parallelism = v.Submitted
	p.chooseManager(i)
	p.dryRunManager(i)
	p.explainMappers(i)
	p.followOneToOne(i)
	if v.Parallelism == dag.Unknown {
		p.explainUnknown(i)
	}
	return true
}

// valueParallelism names the value in which a step gives the vertex's task count.
const valueParallelism = "parallelism"

func parallelismStep(rule, upstream string, tasks int, format string, args ...any) why.Step {
	return why.Step{
		Rule: rule, Text: fmt.Sprintf(format, args...), Upstream: upstream,
		Values: []why.Value{{Name: valueParallelism, Value: int64(tasks)}},
	}
}

func (p *Plan) oneToOneSources(i int) (sources []*Vertex) {
	for _, a := range p.Graph.Nodes[i].In {
		if arc := p.Graph.Arcs[a]; arc.Movement == dag.OneToOne {
			sources = append(sources, &p.Vertices[arc.Source])
		}
	}
	return sources
}

// inferParallelism gives a vertex without a count that of a one-to-one source, as Tez does before it submits.
func (p *Plan) inferParallelism(i int) {
	v := &p.Vertices[i]
	for _, source := range p.oneToOneSources(i) {
		if v.Submitted == dag.Unknown && source.Submitted != dag.Unknown {
			v.Submitted = source.Submitted
			v.Why = why.Steps{parallelismStep("inferred", "DAG.checkAndInferOneToOneParallelism", v.Submitted,
				"%s declares no parallelism, so it inherits the %s of %s over their one-to-one edge.",
				v.Name, humanize.Count(v.Submitted, "task"), source.Name)}
		}
	}
}

// followOneToOne does what InputReadyVertexManager will do once its one-to-one sources are configured.
func (p *Plan) followOneToOne(i int) {
	v, sources := &p.Vertices[i], p.oneToOneSources(i)
	if v.Descriptor.Type != dag.InputReadyManager {
		return
	}
	v.Dynamic = false
	if len(sources) == 0 {
		return
	}
	p.warnAboutUnequalSources(i, sources)
	source := sources[0]
	v.Dynamic = source.Dynamic
	if source.Parallelism != v.Parallelism && source.Parallelism != dag.Unknown {
		v.Parallelism = source.Parallelism
		v.Why = append(v.Why, onetoone.Follow(v.Name, source.Name, source.Parallelism)...)
	}
	if f := source.Forecast; f != nil {
		v.Forecast = &Forecast{Parallelism: f.Parallelism, Why: onetoone.Follow(v.Name, source.Name, f.Parallelism)}
	}
}

// warnAboutUnequalSources warns about one-to-one sources that start equal, and are forecast to end unequal.
func (p *Plan) warnAboutUnequalSources(i int, sources []*Vertex) {
	first, ok := sources[0].finalTasks()
	for _, other := range sources[1:] {
		if tasks, known := other.finalTasks(); ok && known && tasks != first {
			p.warnAboutFailure(i, onetoone.Unequal(p.Vertices[i].Name, sources[0].Name, first, other.Name, tasks))
			return
		}
	}
}

// ExpectedTasks returns the forecast task count if there is one, and otherwise the starting count or -1.
func (v *Vertex) ExpectedTasks() int {
	if v.Forecast != nil {
		return v.Forecast.Parallelism
	}
	return v.Parallelism
}

// finalTasks returns ExpectedTasks, and whether the plan knows that v will end with that count.
func (v *Vertex) finalTasks() (tasks int, known bool) {
	return v.ExpectedTasks(), v.Forecast != nil || !v.Dynamic
}

func (p *Plan) explainUnknown(i int) {
	v := &p.Vertices[i]
	v.Why = append(v.Why, why.Step{
		Rule: "undecided", Upstream: v.Manager,
		Text: fmt.Sprintf("%s has no task count until its manager sets one at run time.", v.Name),
	})
	v.Dynamic = true
	// These managers never set a count. Tez accepts such a vertex if one of its sources is at -1 too.
	switch v.Descriptor.Type {
	case dag.ImmediateStartManager, dag.ShuffleManager, dag.FairShuffleManager, dag.ConcurrentManager:
		p.report(diag.Warningf("unknown-parallelism", v.Path,
			"Nothing will set the task count of %s: Tez accepts the DAG, but %s never sets a count. Give it a parallelism.", v.Name, v.Manager).
			WithFix("Give "+v.Name+" 1 task", v.Path.At("parallelism"), "1"))
	case dag.RootInputManager, dag.BucketManager:
		if p.Graph.Nodes[i].Input == "" {
			p.report(diag.Warningf("unknown-parallelism", v.Path,
				"Nothing will set the task count of %s: %s takes the count from an input, and there is none.", v.Name, v.Manager))
		}
	default:
	}
}
