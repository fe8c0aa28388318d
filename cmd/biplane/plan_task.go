package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
)

// A taskFlag names a task, as in "B.1". The vertex's own name may hold dots.
type taskFlag struct {
	vertex string
	index  int
	set    bool
}

func (f *taskFlag) Set(name string) error {
	dot := strings.LastIndex(name, ".")
	index, err := strconv.Atoi(name[dot+1:])
	if dot < 0 || err != nil || index < 0 {
		return errors.New("name a vertex and a task index from 0, as in B.1")
	}
	*f = taskFlag{vertex: name[:dot], index: index, set: true}
	return nil
}

func (f *taskFlag) String() string {
	if !f.set {
		return ""
	}
	return f.vertex + "." + strconv.Itoa(f.index)
}

func (*taskFlag) Type() string { return "VERTEX.INDEX" }

func (a *app) planTask(ctx context.Context, src source, flags planFlags) error {
	spec, err := isolate.Do(ctx, a.engine, (*core.Engine).Task, core.TaskRequest{Document: src.document(), Vertex: flags.task.vertex, Task: flags.task.index})
	if err != nil {
		return a.refuse(src, err, flags.json)
	}
	if flags.json {
		return a.stdout.JSON(spec)
	}
	printTaskSpec(a.stdout, spec, flags.why)
	return nil
}

// printTaskSpec uses Tez's own field names, as a task's log does.
func printTaskSpec(p *term.Printer, spec *core.TaskSpec, withSteps bool) {
	p.Line("TaskSpec of %s.%d", spec.VertexName, spec.TaskIndex)
	p.Line("  vertexParallelism: %s", count(spec.VertexParallelism))
	for _, key := range slices.Sorted(maps.Keys(spec.Settings)) {
		p.Line("  %s: %s", key, spec.Settings[key])
	}
	if in := spec.RootInput; in != nil {
		p.Blank()
		p.Line("Root input %s", in.Name)
		hint := strings.TrimSpace(strings.Join(in.Hint.Hosts, " ") + " " + in.Hint.Rack)
		p.Paragraph("  TaskLocationHint: ", cmp.Or(hint, "anywhere"))
		p.Paragraph("  ", in.Summary)
	}
	for _, in := range spec.Inputs {
		p.Blank()
		p.Line("InputSpec from %s (%s)", in.SourceVertexName, simpleName(in.InputClass))
		p.Line("  physicalEdgeCount: %s", count(in.PhysicalEdgeCount))
		p.Paragraph("  ", in.Summary)
		if withSteps {
			printSteps(p, "  ", in.Why)
		}
	}
	for _, group := range spec.GroupInputs {
		p.Blank()
		p.Line("GroupInputSpec %s (%s)", group.GroupName, simpleName(group.MergedInputClass))
		p.Paragraph("  groupVertices: ", strings.Join(group.GroupVertices, ", "))
	}
	for _, out := range spec.Outputs {
		p.Blank()
		p.Line("OutputSpec to %s (%s)", out.DestinationVertexName, simpleName(out.OutputClass))
		p.Line("  physicalEdgeCount: %s", count(out.PhysicalEdgeCount))
		p.Paragraph("  ", out.Summary)
		if withSteps {
			printSteps(p, "  ", out.Why)
		}
	}
}
