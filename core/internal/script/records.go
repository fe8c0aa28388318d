package script

import (
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
)

// Records compiles the functions of operators and partitioners. It implements record.Scripts.
type Records struct{}

// A recordFunction is a script that a task calls for each record. Every task loads it afresh and
// cannot change its globals, so a result never depends on how records are divided among tasks.
type recordFunction struct {
	*module
	function *starlark.Function
	row      row
	// linesAbove counts the lines inserted before an expression to wrap it in a function.
	linesAbove int
}

var definition = regexp.MustCompile(`(?m)^def\s`)

// open loads a script that either defines s, or is one expression over its parameters.
func open(source Source, s signature, in record.Schema, names starlark.StringDict) (*recordFunction, error) {
	f := &recordFunction{
		module: &module{Source: source, box: sandbox.New(sandbox.Budget{Steps: maxSteps, Refill: stepsPerCall}, nil)},
		row:    row{schema: in},
	}
	text := source.Text
	if !definition.MatchString(text) {
		text, f.linesAbove = fmt.Sprintf("def %s: return (\n%s\n)", s, text), 1
	}
	var err error
	f.globals, err = f.box.Load(text, names)
	for _, name := range f.globals.Keys() {
		if err == nil {
			err = f.box.Freeze(f.globals[name])
		}
	}
	if err != nil {
		return nil, f.wrapError(err, "The script cannot start")
	}
	found, err := f.functions([]signature{s})
	if err != nil {
		return nil, err
	}
	f.function = found[0]
	if f.function == nil {
		return nil, f.errorf(nil, "Write one expression, or def %s.", s).Err()
	}
	return f, nil
}

func (f *recordFunction) wrapError(err error, what string) error {
	problems := diag.From(f.module.wrapError(err, f.function, "%s", what), CodeError, f.Path)
	problems[0].Within.Line -= f.linesAbove
	if problems[0].Within.Line < 1 {
		problems[0].Within = diag.Position{}
	}
	return problems.Err()
}

func (f *recordFunction) call(r record.Row, more ...starlark.Value) (starlark.Value, error) {
	f.row.cells = r.Cells
	result, err := f.box.Call(f.function, slices.Insert(more, 0, starlark.Value(&f.row))...)
	if err != nil {
		return nil, f.wrapError(err, "The script stops")
	}
	return result, nil
}

// Filter implements record.Scripts.
func (Records) Filter(text string, path diag.Path, in record.Schema) (func(record.Row) (bool, error), error) {
	f, err := open(Source{text, path}, signature{"filter", []string{"r"}}, in, nil)
	return func(r record.Row) (bool, error) {
		result, err := f.call(r)
		return err == nil && bool(result.Truth()), err
	}, err
}

// Map implements record.Scripts.
func (Records) Map(text string, path diag.Path, in, out record.Schema, many bool) (func(record.Row, func([]record.Value) error) error, error) {
	name := "map"
	if many {
		name = "flat_map"
	}
	f, err := open(Source{text, path}, signature{name, []string{"r"}}, in, nil)
	cells := make([]record.Value, len(out.Columns))
	return func(r record.Row, emit func([]record.Value) error) error {
		result, err := f.call(r)
		if err != nil {
			return err
		}
		items := starlark.Indexable(starlark.Tuple{result})
		if many {
			var ok bool
			if items, ok = result.(starlark.Indexable); !ok || result.Type() == "string" {
				return f.wrapError(fmt.Errorf("it must be a list of dicts, not this %s", result.Type()), "The script's result is wrong")
			}
		}
		for i := range items.Len() {
			if err := fill(cells, out, items.Index(i)); err != nil {
				return f.wrapError(err, "The script's result is wrong")
			}
			if err := emit(cells); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// Partitioner implements record.Scripts.
func (Records) Partitioner(text string, path diag.Path, in record.Schema, task record.SourceTask) (func(record.Row) (int, error), error) {
	ends := starlark.StringDict{"sources": starlark.MakeInt(task.Sources), "destinations": starlark.MakeInt(task.Destinations)}
	f, err := open(Source{text, path}, signature{"partition", []string{"r", "source", "outputs"}}, in, ends)
	return func(r record.Row) (int, error) {
		result, err := f.call(r, starlark.MakeInt(task.Source), starlark.MakeInt(task.Outputs))
		if err != nil {
			return 0, err
		}
		output, err := starlark.AsInt32(result)
		if err != nil {
			return 0, f.wrapError(fmt.Errorf("it must be the number of an output, not this %s", result.Type()), "The script's result is wrong")
		}
		if output < 0 || output >= task.Outputs {
			return 0, f.wrapError(fmt.Errorf("it picks output %d, and the task has %s, numbered from 0", output, humanize.Count(task.Outputs, "output")),
				"The script's result is wrong")
		}
		return output, nil
	}, err
}
