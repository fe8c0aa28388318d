package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/why"
)

// The costs of the context's functions, which do work in the run and write to its trace.
const (
	eventSteps   = 1000
	tasksPerStep = 4
)

// newContext returns the ctx that each callback gets.
func (s *scriptManager) newContext() starlark.Value {
	c := s.context
	fixed := starlark.StringDict{
		"name": starlark.String(c.Name()), "payload": valueOf(s.payload), "settings": valueOf(c.Settings()),
		"state": new(starlark.Dict), "sources": s.sourceObjects(),
		"announce":    action("announce", c.AnnounceReconfiguration),
		"done":        action("done", c.DoneReconfiguring),
		"reconfigure": starlark.NewBuiltin("reconfigure", s.reconfigure),
		"schedule":    starlark.NewBuiltin("schedule", s.schedule),
		"log":         sandbox.Print(),
	}
	return &object{kind: "ctx", fixed: fixed, live: map[string]func() starlark.Value{
		"tasks": func() starlark.Value { return starlark.MakeInt(c.Tasks()) },
	}}
}

func (s *scriptManager) sourceObjects() starlark.Value {
	sources := new(starlark.Dict)
	for i, source := range s.context.Sources() {
		name := starlark.String(source.Name)
		_ = sources.SetKey(name, &object{ // a new dict takes any string
			kind:  "source",
			fixed: starlark.StringDict{"name": name, "movement": starlark.String(source.Movement)},
			live: map[string]func() starlark.Value{
				"tasks":  func() starlark.Value { return starlark.MakeInt(s.context.Sources()[i].Tasks) },
				"router": func() starlark.Value { return valueOf(s.context.Sources()[i].Router) },
			},
		})
	}
	sources.Freeze()
	return sources
}

func action(name string, do func() error) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if err := cmp.Or(starlark.UnpackArgs(name, args, named), sandbox.Charge(thread, eventSteps)); err != nil {
			return nil, err
		}
		return starlark.None, do()
	})
}

// schedule takes one task, or a list or range of them.
func (s *scriptManager) schedule(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var given starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, named, "tasks", &given); err != nil {
		return nil, err
	}
	list, ok := given.(starlark.Indexable)
	if !ok {
		list = starlark.Tuple{given}
	}
	if err := sandbox.Charge(thread, list.Len()/tasksPerStep); err != nil {
		return nil, err
	}
	tasks := make([]int, list.Len())
	for i := range tasks {
		if err := starlark.AsInt(list.Index(i), &tasks[i]); err != nil {
			return nil, fmt.Errorf("schedule takes a task's index, or a list or range of them, not this %s", list.Index(i).Type())
		}
	}
	return starlark.None, s.context.Schedule(tasks...)
}

func (s *scriptManager) reconfigure(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var (
		tasks                      int32
		reason                     string
		routers, hints, rootInputs starlark.Value = starlark.None, starlark.None, starlark.None
	)
	if err := starlark.UnpackArgs(b.Name(), args, named,
		"tasks", &tasks, "routers?", &routers, "hints?", &hints, "root_inputs?", &rootInputs, "why?", &reason); err != nil {
		return nil, err
	}
	// Cap the cost, so that the run rejects a count over its limit. It does so before any work, with a clearer message.
	cost := (1+len(s.sources))*eventSteps + min(int(tasks), maxSteps)/tasksPerStep
	if err := cmp.Or(sandbox.Charge(thread, cost), sandbox.ChargeFor(thread, starlark.Tuple{routers, hints, rootInputs})); err != nil {
		return nil, err
	}
	to := manager.Reconfiguration{Parallelism: int(tasks), Why: why.Steps{{
		Rule: "script", Upstream: "VertexManagerPluginContext.reconfigureVertex",
		Text:   cmp.Or(sandbox.Truncate(reason), fmt.Sprintf("The script of %s asks for %s.", s.context.Name(), humanize.Count(tasks, "task"))),
		Values: []why.Value{{Name: "parallelism", Value: int64(tasks)}},
	}}}
	if err := cmp.Or(
		shapeError(decode(routers, &to.Routers), "routers", `{"A": {"type": "RANGE", "partitions": 6, "range": 2}}`),
		shapeError(decode(hints, &to.Hints), "hints", `[{"hosts": ["n1"]}, {"rack": "/r1"}]`),
		shapeError(decode(rootInputs, &to.RootInputs), "root_inputs", `{"logs": [2, 1]}`),
		s.completeRouters(to.Routers),
	); err != nil {
		return nil, err
	}
	return starlark.None, s.context.Reconfigure(to)
}

func shapeError(err error, argument, example string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s must look like %s, but %w", argument, example, err)
}

// completeRouters validates the routers' types. A SCRIPT router without a script uses the manager's.
func (s *scriptManager) completeRouters(routers map[string]dag.Router) error {
	for _, source := range slices.Sorted(maps.Keys(routers)) {
		router := routers[source].Typed()
		if choices := router.Type.Choices(); !slices.Contains(choices, string(router.Type)) {
			return errors.New("the type of the router for " + source + " must be " + humanize.List("or", choices...))
		}
		if router.Type == dag.ScriptRouter {
			router.Script = cmp.Or(router.Script, s.module.Text)
		}
		routers[source] = router
	}
	return nil
}
