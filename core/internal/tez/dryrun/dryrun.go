// Package dryrun runs one vertex manager without a DAG, and records the calls that it makes.
// The planner uses it to see what a manager decides before any task runs. The shuffle and cartesian
// operations go on from there, with a list of task completions.
package dryrun

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/why"
)

// A Vertex is a manager.Context that accepts the calls that a run would. Tez's checks, with their
// messages, are in package am; a Vertex only refuses a reconfiguration that the run would refuse.
type Vertex struct {
	name     string
	settings dag.Settings

	// MaxTasks bounds a reconfiguration, unless it is 0.
	MaxTasks int

	// Parallelism and In reflect the manager's reconfigurations.
	Parallelism int
	In          []manager.Source
	// Announced is true between AnnounceReconfiguration and DoneReconfiguring.
	Announced bool
	// Reconfigured is true once the manager has reconfigured the vertex, for the reasons in Why.
	Reconfigured bool
	Why          why.Steps
	// Scheduled lists the tasks in the order in which they were scheduled.
	Scheduled []int
}

// ErrRefused is the error for a call that a run would refuse.
var ErrRefused = diag.Refuse("refused", "The manager made a call that Tez refuses.")

// NewVertex returns a Vertex that owns sources, and changes their routers in place.
func NewVertex(name string, parallelism int, sources []manager.Source, settings dag.Settings) *Vertex {
	return &Vertex{name: name, settings: settings, Parallelism: parallelism, In: sources}
}

// Name implements manager.Context.
func (v *Vertex) Name() string { return v.name }

// Tasks implements manager.Context.
func (v *Vertex) Tasks() int { return v.Parallelism }

// Sources implements manager.Context.
func (v *Vertex) Sources() []manager.Source { return slices.Clone(v.In) }

// Settings implements manager.Context.
func (v *Vertex) Settings() dag.Settings { return v.settings }

// Log implements manager.Context.
func (*Vertex) Log(string) {}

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

// defined reports whether the vertex has a task count and a router on each in-edge.
func (v *Vertex) defined() bool {
	return v.Parallelism != dag.Unknown && !slices.ContainsFunc(v.In, func(s manager.Source) bool { return s.Router.Type == "" })
}

// Schedule implements manager.Context.
func (v *Vertex) Schedule(tasks ...int) error {
	v.Scheduled = append(v.Scheduled, tasks...)
	return nil
}
