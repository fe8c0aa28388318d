package plan

import (
	"errors"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/tez/dryrun"
	"github.com/biplane-dag/biplane/core/manager"
)

// dryRunManager takes the vertex's manager through the calls that need no task to have run. What it
// decides there is part of the plan. If it leaves the count open, the vertex is Dynamic.
func (p *Plan) dryRunManager(i int) {
	v := &p.Vertices[i]
	m, err := p.NewManager(i)
	if err != nil {
		p.report(p.Blame(i, err, "bad-manager")...)
		return
	}
	var input *manager.RootInput
	if v.Input != nil {
		input = &v.Input.RootInput
	}
	run := dryrun.New(m, dryrun.NewVertex(v.Name, v.Submitted, p.sourcesOf(i), v.Settings))
	if err := run.Plan(input); err != nil {
		p.warnAboutFailure(i, err)
		return
	}
	for n, a := range p.Graph.Nodes[i].In {
		e := &p.Edges[a]
		e.Descriptor = run.In[n].Router
		if run.ProvidesRouters {
			e.Submitted = e.Descriptor
		}
	}
	v.Parallelism = run.Parallelism
	v.Why = append(v.Why, run.Why...)
	v.Dynamic = run.Announced || run.Parallelism == dag.Unknown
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
	result, err := f.Forecast(tasks, each)
	if err != nil {
		p.warnAboutFailure(i, err)
		return
	}
	if result.Parallelism != dag.Unknown {
		p.Vertices[i].Forecast = &Forecast{Parallelism: result.Parallelism, Why: result.Why}
	}
}

// warnAboutFailure warns about an error that the manager will hit. Tez accepts such a DAG and fails it later.
func (p *Plan) warnAboutFailure(i int, err error) {
	if errors.Is(err, dryrun.ErrRefused) {
		return // the run reports which of Tez's checks fails
	}
	for _, d := range p.Blame(i, err, "manager-failed") {
		if d.Code != diag.CodeLimit {
			d.Severity = diag.SeverityWarning
			d.Message += " The run will fail."
		}
		p.report(d)
	}
}
