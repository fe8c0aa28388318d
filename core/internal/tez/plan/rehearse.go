package plan

import (
	"errors"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/manager"
)

// A settler is a manager that decides its task count during the run, but from nothing that happens
// there. Settle makes it decide now.
type settler interface{ Settle() error }

// rehearse takes the vertex's own manager through the steps that need no task to have run. What it
// settles there is part of the plan, and what it leaves open is Dynamic.
func (p *Plan) rehearse(i int) {
	v, in := &p.Vertices[i], p.Graph.Nodes[i].In
	m, err := p.NewManager(i)
	if err != nil {
		p.report(p.Blame(i, err, "bad-manager")...)
		return
	}
	stage := dryrun.New(v.Name, v.Submitted, p.sourcesOf(i), v.Settings)
	if err = m.Initialize(stage); err == nil && v.Input != nil {
		err = m.OnInputInitialized(v.Input.RootInput)
	}
	if s, ok := m.(settler); ok && err == nil {
		err = s.Settle()
	}
	if err != nil {
		p.foresee(i, err)
		return
	}
	outfitted := stage.Outfit(m)
	for n, a := range in {
		e := &p.Edges[a]
		if e.Descriptor = stage.In[n].Router; outfitted {
			e.Submitted = e.Descriptor
		}
	}
	v.Parallelism, v.Why = stage.Parallelism, append(v.Why, stage.Why...)
	v.Dynamic = stage.Announced || stage.Parallelism == dag.Unknown
	if f, ok := m.(dryrun.Forecaster); ok && v.Dynamic && !p.Records {
		p.forecast(i, f)
	}
}

func (p *Plan) sourcesOf(i int) []manager.Source {
	in := p.Graph.Nodes[i].In
	sources := make([]manager.Source, len(in))
	for n, a := range in {
		e := p.Edges[a]
		sources[n] = manager.Source{
			Name: e.From, Tasks: p.Vertices[p.Graph.Arcs[a].Source].Parallelism,
			Movement: e.Movement, Scheduling: e.Scheduling, Router: e.Submitted, Group: e.Group,
		}
	}
	return sources
}

func (p *Plan) forecast(i int, f dryrun.Forecaster) {
	in := p.Graph.Nodes[i].In
	tasks, each := make([]int, len(in)), make([]manager.Report, len(in))
	for n, a := range in {
		index := p.Graph.Arcs[a].Source
		final, known := p.Vertices[index].finalTasks()
		if !known {
			return
		}
		tasks[n], each[n].Source = final, n
		each[n].Bytes, each[n].Records = p.Written(a)
	}
	shape, err := f.Forecast(tasks, each)
	if err != nil {
		p.foresee(i, err)
		return
	}
	if shape.Parallelism != dag.Unknown {
		p.Vertices[i].Forecast = &Forecast{Parallelism: shape.Parallelism, Why: shape.Why}
	}
}

// foresee warns of an error that the manager will meet. Tez accepts such a DAG and fails it later.
func (p *Plan) foresee(i int, err error) {
	if errors.Is(err, dryrun.ErrRefused) {
		return // the run says which of Tez's guards it is
	}
	for _, d := range p.Blame(i, err, "manager-failed") {
		if d.Code != diag.CodeLimit {
			d.Severity, d.Message = diag.SeverityWarning, d.Message+" The run will fail."
		}
		p.report(d)
	}
}
