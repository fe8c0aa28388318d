// Package dryrun lets a vertex manager work without a DAG around it, and notes what it asks for.
// The planner uses it to see what a manager settles before any task runs.
package dryrun

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/why"
)

// A Vertex is a manager.Context that grants what a run would. Tez's guards, with their messages,
// belong to package run; a Vertex only refuses to take a shape that the run would not.
type Vertex struct {
	name     string
	settings dag.Settings

	// MaxTasks bounds a reconfiguration, unless it is 0.
	MaxTasks int

	// Parallelism and In follow the manager's reconfigurations.
	Parallelism int
	In          []manager.Source
	// Announced holds while an announced reconfiguration is open.
	Announced bool
	// Reconfigured holds once the manager has reconfigured, for the reasons in Why.
	Reconfigured bool
	Why          why.Steps
	// Scheduled lists the tasks in the order of their scheduling.
	Scheduled []int
	Lines     []string
}

// ErrRefused is the error for a call that a run would refuse.
var ErrRefused = diag.Refuse("refused", "The manager made a call that Tez refuses.")

// New returns a Vertex that keeps sources and changes their routers.
func New(name string, parallelism int, sources []manager.Source, settings dag.Settings) *Vertex {
	return &Vertex{name: name, settings: settings, Parallelism: parallelism, In: sources}
}

// A Forecaster is a manager that can tell from sizes alone how it will reconfigure, in time that
// does not grow with the task counts. Source i ends up with tasks[i] tasks, which all report as
// each[i] does. The result has the present parallelism if nothing will change, and -1 if it cannot tell.
type Forecaster interface {
	Forecast(tasks []int, each []manager.Report) (manager.Reconfiguration, error)
}

// An outfitter is a manager that comes with a router for its CUSTOM in-edges, so that their sources
// can run before it has decided anything.
type outfitter interface {
	InitialRouter(source int) dag.Router
}

// Outfit gives the CUSTOM in-edges the routers that the initialized manager m comes with, and
// reports whether it comes with any.
func (v *Vertex) Outfit(m manager.Manager) bool {
	o, ok := m.(outfitter)
	for i, source := range v.In {
		if ok && source.Movement == dag.Custom {
			if own := o.InitialRouter(i); source.Router.Yields(own) {
				v.In[i].Router = own
			}
		}
	}
	return ok
}

// Name implements manager.Context.
func (v *Vertex) Name() string { return v.name }

// Tasks implements manager.Context.
func (v *Vertex) Tasks() int { return v.Parallelism }

// Sources implements manager.Context.
func (v *Vertex) Sources() []manager.Source { return append([]manager.Source(nil), v.In...) }

// Settings implements manager.Context.
func (v *Vertex) Settings() dag.Settings { return v.settings }

// Log implements manager.Context.
func (v *Vertex) Log(line string) { v.Lines = append(v.Lines, line) }

// AnnounceReconfiguration implements manager.Context.
func (v *Vertex) AnnounceReconfiguration() error {
	v.Announced = true
	return nil
}

// DoneReconfiguring implements manager.Context.
func (v *Vertex) DoneReconfiguring() error {
	v.Announced = false
	return nil
}

// Reconfigure implements manager.Context.
func (v *Vertex) Reconfigure(to manager.Reconfiguration) error {
	if to.Parallelism < 0 || len(v.Scheduled) > 0 || v.defined() && !v.Announced {
		return ErrRefused
	}
	if v.MaxTasks > 0 && to.Parallelism > v.MaxTasks {
		return diag.Refuse(diag.CodeLimit, "The manager asks for %s, and the limit is %s.", humanize.Count(to.Parallelism, "task"), humanize.Number(v.MaxTasks))
	}
	v.Parallelism, v.Reconfigured, v.Why = to.Parallelism, true, to.Why
	for i, source := range v.In {
		if router, named := to.Routers[source.Name]; named {
			v.In[i].Router = router.Typed()
		}
	}
	return nil
}

func (v *Vertex) defined() bool {
	for _, source := range v.In {
		if source.Router.Type == "" {
			return false
		}
	}
	return v.Parallelism != dag.Unknown
}

// Schedule implements manager.Context.
func (v *Vertex) Schedule(tasks ...int) error {
	v.Scheduled = append(v.Scheduled, tasks...)
	return nil
}
