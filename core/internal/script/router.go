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

// The questions that a router answers. Only the last is optional.
const (
	askOutputs = iota
	askInputs
	askRoute
	askBlame
)

var questions = []signature{
	askOutputs: {"outputs", []string{"edge", "source"}},
	askInputs:  {"inputs", []string{"edge", "destination"}},
	askRoute:   {"route", []string{"edge", "source", "output", "destination"}},
	askBlame:   {"blame", []string{"edge", "destination", "input"}},
}

// A Router is a script that routes. It is not safe for concurrent use.
type Router struct {
	module    *module
	functions []*starlark.Function
}

// NewRouter runs the top level of a router's script. What that defines is frozen, so no answer can
// depend on the order of the questions.
func NewRouter(source Source) (*Router, error) {
	m, err := load(source, nil)
	if err != nil {
		return nil, err
	}
	functions, err := m.functions(questions)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(functions[:askBlame], nil); i >= 0 {
		return nil, m.errorf(nil, "The script has no function %s. A router needs %s.", questions[i].name, sayAll(questions[:askBlame])).Err()
	}
	for _, name := range m.globals.Keys() {
		if err := m.box.Freeze(m.globals[name]); err != nil {
			return nil, m.fault(err, nil, "The script cannot keep %s", name)
		}
	}
	return &Router{module: m, functions: functions}, nil
}

// Place puts d at the function that answers a question.
func (r *Router) Place(d diag.Diagnostic, question string) diag.Diagnostic {
	return r.module.place(d, r.functions[slices.IndexFunc(questions, func(s signature) bool { return s.name == question })])
}

// Rule is the script's route.Plugin. All its rules share one budget.
func (r *Router) Rule(e route.Edge) (route.Rule, error) {
	plain := &rule{Router: r, edge: e}
	plain.args[0] = &object{kind: "edge", fixed: starlark.StringDict{
		"sources": starlark.MakeInt(e.Sources), "destinations": starlark.MakeInt(e.Destinations), "payload": valueOf(e.Payload),
	}}
	if r.functions[askBlame] != nil {
		return blamingRule{plain}, nil
	}
	return plain, nil
}

type rule struct {
	*Router
	edge route.Edge
	args [4]starlark.Value // the first is always the edge
}

// ask calls one of the script's functions. Only route may answer None.
func (r *rule) ask(question int, indexes ...int) (answer int, ok bool, err error) {
	for i, index := range indexes {
		r.args[1+i] = starlark.MakeInt(index)
	}
	f, args := r.functions[question], r.args[:1+len(indexes)]
	value, err := r.module.box.Call(f, args...)
	if err == nil {
		if question == askRoute && value == starlark.None {
			return 0, false, nil
		}
		if answer, err = wholeNumber(value); err == nil {
			return answer, true, nil
		}
	}
	given := make([]string, len(indexes))
	for i := range given {
		given[i] = questions[question].parameters[1+i] + " = " + args[1+i].String()
	}
	return 0, false, r.module.fault(err, f, "With %s and %s, %s(%s) fails",
		humanize.Count(r.edge.Sources, "source"), humanize.Count(r.edge.Destinations, "destination"), questions[question].name, strings.Join(given, ", "))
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
	n, _, err := r.ask(askOutputs, source)
	return n, err
}

func (r *rule) Inputs(destination int) (int, error) {
	n, _, err := r.ask(askInputs, destination)
	return n, err
}

func (r *rule) Route(source, output, destination int) (int, bool, error) {
	return r.ask(askRoute, source, output, destination)
}

type blamingRule struct{ *rule }

func (r blamingRule) Blame(destination, input int) (int, error) {
	source, _, err := r.ask(askBlame, destination, input)
	return source, err
}
