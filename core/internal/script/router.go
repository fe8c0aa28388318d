package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// The functions of a router's script. Only the last is optional.
const (
	fnOutputs = iota
	fnInputs
	fnRoute
	fnBlame
)

var routerFunctions = []signature{
	fnOutputs: {"outputs", []string{"edge", "source"}},
	fnInputs:  {"inputs", []string{"edge", "destination"}},
	fnRoute:   {"route", []string{"edge", "source", "output", "destination"}},
	fnBlame:   {"blame", []string{"edge", "destination", "input"}},
}

// A Router is an edge manager written as a script. It is not safe for concurrent use.
type Router struct {
	module    *module
	functions []*starlark.Function
}

// NewRouter runs the top level of a router's script. Its globals are frozen, so no result can
// depend on the order of the calls.
func NewRouter(source Source) (*Router, error) {
	m, err := load(source, nil)
	if err != nil {
		return nil, err
	}
	functions, err := m.functions(routerFunctions)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(functions[:fnBlame], nil); i >= 0 {
		return nil, m.errorf(nil, "The script has no function %s. A router needs %s.", routerFunctions[i].name, listSignatures(routerFunctions[:fnBlame])).Err()
	}
	for _, name := range m.globals.Keys() {
		if err := m.box.Freeze(m.globals[name]); err != nil {
			return nil, m.wrapError(err, nil, "The script cannot keep %s", name)
		}
	}
	return &Router{module: m, functions: functions}, nil
}

// Place positions d at the script's function of the given name.
func (r *Router) Place(d diag.Diagnostic, name string) diag.Diagnostic {
	return r.module.place(d, r.functions[slices.IndexFunc(routerFunctions, func(s signature) bool { return s.name == name })])
}

// Rule is the script's route.Plugin. All its rules share one budget.
func (r *Router) Rule(e route.Edge) (route.Rule, error) {
	plain := &rule{Router: r, edge: e}
	plain.args[0] = &object{kind: "edge", fixed: starlark.StringDict{
		"sources": starlark.MakeInt(e.Sources), "destinations": starlark.MakeInt(e.Destinations), "payload": valueOf(e.Payload),
	}}
	if r.functions[fnBlame] != nil {
		return blamingRule{plain}, nil
	}
	return plain, nil
}

type rule struct {
	*Router
	edge route.Edge
	args [4]starlark.Value // the first is always the edge
}

// call calls one of the script's functions. Only route may return None.
func (r *rule) call(function int, indexes ...int) (answer int, ok bool, err error) {
	for i, index := range indexes {
		r.args[1+i] = starlark.MakeInt(index)
	}
	f, args := r.functions[function], r.args[:1+len(indexes)]
	value, err := r.module.box.Call(f, args...)
	if err == nil {
		if function == fnRoute && value == starlark.None {
			return 0, false, nil
		}
		if answer, err = wholeNumber(value); err == nil {
			return answer, true, nil
		}
	}
	given := make([]string, len(indexes))
	for i := range given {
		given[i] = routerFunctions[function].parameters[1+i] + " = " + args[1+i].String()
	}
	return 0, false, r.module.wrapError(err, f, "With %s and %s, %s(%s) fails",
		humanize.Count(r.edge.Sources, "source"), humanize.Count(r.edge.Destinations, "destination"), routerFunctions[function].name, strings.Join(given, ", "))
}

func wholeNumber(value starlark.Value) (n int, err error) {
	switch value.(type) {
	case starlark.Int:
		if starlark.AsInt(value, &n) != nil {
			return 0, fmt.Errorf("it returns %s, which is far too large", value)
		}
		return n, nil
	case starlark.Float:
		return 0, fmt.Errorf("it returns %s, not a whole number; divide with // in place of /", value)
	case starlark.NoneType, starlark.Bool:
		return 0, fmt.Errorf("it returns %s, not a whole number", value)
	}
	return 0, fmt.Errorf("it returns a %s, not a whole number", value.Type())
}

func (r *rule) Outputs(source int) (int, error) {
	n, _, err := r.call(fnOutputs, source)
	return n, err
}

func (r *rule) Inputs(destination int) (int, error) {
	n, _, err := r.call(fnInputs, destination)
	return n, err
}

func (r *rule) Route(source, output, destination int) (int, bool, error) {
	return r.call(fnRoute, source, output, destination)
}

type blamingRule struct{ *rule }

func (r blamingRule) Blame(destination, input int) (int, error) {
	source, _, err := r.call(fnBlame, destination, input)
	return source, err
}
