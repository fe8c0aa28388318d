package script

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
	"github.com/biplane-dag/biplane/core/manager"
)

// callbacks are the functions of a vertex manager. A script defines only those that it needs.
var callbacks = []signature{
	{"initialize", []string{"ctx"}},
	{"on_root_input", []string{"ctx", "input"}},
	{"on_start", []string{"ctx"}},
	{"on_source_configured", []string{"ctx", "source"}},
	{"on_report", []string{"ctx", "report"}},
	{"on_source_completed", []string{"ctx", "source", "task"}},
}

// maxLogLines limits the lines that one manager can print to a trace.
const maxLogLines = 10_000

// A scriptManager is a vertex manager that forwards each callback to its script.
type scriptManager struct {
	module  *module
	payload map[string]any

	context manager.Context
	ctx     starlark.Value
	sources starlark.Tuple // their names
	lines   int
}

// NewManager runs the top level of a manager's script.
func NewManager(source Source, payload map[string]any) (manager.Manager, error) {
	s := &scriptManager{payload: payload}
	var err error
	if s.module, err = load(source, s.log); err != nil {
		return nil, err
	}
	functions, err := s.module.functions(callbacks)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(functions, func(f *starlark.Function) bool { return f != nil }) {
		return nil, s.module.errorf(nil, "The script has none of a manager's functions, which are %s.", listSignatures(callbacks)).Err()
	}
	return s, nil
}

func (s *scriptManager) log(line string) {
	if s.context == nil {
		return // the top level runs before there is a vertex
	}
	s.lines++
	if s.lines <= maxLogLines {
		s.context.Log(sandbox.Truncate(line))
	} else if s.lines == maxLogLines+1 {
		s.context.Log("The script has printed " + humanize.Count(maxLogLines, "line") + ". The rest are left out.")
	}
}

func (s *scriptManager) call(callback string, args ...starlark.Value) error {
	f, defined := s.module.globals[callback].(*starlark.Function)
	if !defined {
		return nil
	}
	if _, err := s.module.box.Call(f, append([]starlark.Value{s.ctx}, args...)...); err != nil {
		return s.module.wrapError(err, f, "The manager of %s fails in %s", s.context.Name(), callback)
	}
	return nil
}

func (s *scriptManager) Initialize(c manager.Context) error {
	s.context = c
	s.ctx = s.newContext()
	s.sources = tupleOf(c.Sources(), func(source manager.Source) starlark.String { return starlark.String(source.Name) })
	return s.call("initialize")
}

func (s *scriptManager) OnInputInitialized(input manager.RootInput) error {
	if !s.module.globals.Has("on_root_input") {
		return nil
	}
	splits := tupleOf(input.Splits, func(split manager.Split) *object {
		return &object{kind: "split", fixed: starlark.StringDict{
			"bytes": starlark.MakeInt64(split.Bytes), "hint": valueOf(split.Hint), "bucket": starlark.MakeInt(split.Bucket),
		}}
	})
	return s.call("on_root_input", &object{kind: "input", fixed: starlark.StringDict{"name": starlark.String(input.Name), "splits": splits}})
}

func (s *scriptManager) OnVertexStarted() error { return s.call("on_start") }

func (s *scriptManager) OnSourceConfigured(source int) error {
	return s.call("on_source_configured", s.sources[source])
}

func (s *scriptManager) OnReport(r manager.Report) error {
	if !s.module.globals.Has("on_report") {
		return nil
	}
	return s.call("on_report", &object{kind: "report", fixed: starlark.StringDict{
		"source": s.sources[r.Source], "task": starlark.MakeInt(r.Task),
		"bytes": starlark.MakeInt64(r.Bytes), "records": starlark.MakeInt64(r.Records), "partitions": tupleOf(r.PartitionBytes, starlark.MakeInt64),
	}})
}

func (s *scriptManager) OnSourceTaskCompleted(source, task int) error {
	return s.call("on_source_completed", s.sources[source], starlark.MakeInt(task))
}
