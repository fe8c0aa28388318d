package main

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/biplane-dag/biplane/core"
)

// answers are the results from the engine or from Tez, in the format that Harness.java writes.
type answers struct {
	DAGs      timed[report]
	Groupings timed[grouping]
}

type timed[T any] struct {
	Answers []T
	cost
}

type cost struct{ Wall, CPU time.Duration }

// A report is the result of running one DAG.
type report struct {
	State       core.State
	Diagnostics []string
	Vertices    map[string]vertexReport
}

type vertexReport struct {
	Parallelism int
	Tasks       map[int]core.RunTask
}

// lines lists everything that both sides must agree on. How far a failed DAG got depends on timing.
func (r report) lines() []string {
	lines := []string{string(r.State)}
	if r.State != core.Succeeded {
		return lines
	}
	for _, name := range slices.Sorted(maps.Keys(r.Vertices)) {
		v := r.Vertices[name]
		lines = append(lines, fmt.Sprintf("%q has %d tasks", name, v.Parallelism))
		for _, index := range slices.Sorted(maps.Keys(v.Tasks)) {
			t := v.Tasks[index]
			lines = append(lines, fmt.Sprintf("%q.%d: inputs %v, outputs %v, events %v, attempts %d", name, index, t.Inputs, t.Outputs, t.Events, t.Attempts))
		}
	}
	return lines
}

// A grouping is the split grouper's answer.
type grouping struct {
	Refused bool
	Groups  []core.SplitGroup
	Log     []string
}

func (g grouping) lines() []string {
	if g.Refused {
		return []string{"refused"}
	}
	var lines []string
	for i, group := range g.Groups {
		line := fmt.Sprintf("group %d: splits %v, %d bytes, hosts %q", i, group.Splits, group.Length, group.Hosts)
		if group.Rack != nil {
			line += ", rack " + *group.Rack
		}
		lines = append(lines, line)
	}
	return append(lines, g.Log...)
}

// firstDifference shows the first line on which two answers differ, or "" if they are the same.
func firstDifference(engine, tez []string) string {
	const end = "(nothing more)"
	engine, tez = append(engine, end), append(tez, end)
	for i := range min(len(engine), len(tez)) {
		if engine[i] != tez[i] {
			return fmt.Sprintf("  Biplane:  %s\n  Tez:      %s\n", engine[i], tez[i])
		}
	}
	return ""
}
