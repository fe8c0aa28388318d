package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
)

const maxCritical = 10

// vertexTable starts with the six columns of Hive's progress table. It leaves out the record and byte
// columns if they are all 0.
func vertexTable(run *core.Run) *term.Table {
	records := slices.ContainsFunc(run.Vertices, func(v core.RunVertex) bool { return v.Read.Records > 0 })
	bytes := slices.ContainsFunc(run.Vertices, func(v core.RunVertex) bool { return v.Read.Bytes > 0 || v.Written.Bytes > 0 })
	table := term.NewTable(slices.Concat(
		[]term.Column{term.Left("VERTICES"), term.Left("STATUS"), term.Right("TOTAL"), term.Right("COMPLETED"), term.Right("FAILED"), term.Right("KILLED")},
		when(records, term.Right("RECORDS IN → OUT")),
		when(bytes, term.Right("BYTES IN → OUT")),
		[]term.Column{term.Right("START"), term.Right("END"), term.Left("TIMELINE")},
	)...)
	for _, v := range run.Vertices {
		table.Add(slices.Concat(
			[]string{v.Name, string(v.State), count(v.Parallelism), count(v.Completed), count(v.FailedAttempts), count(v.KilledAttempts)},
			when(records, arrow(count(v.Read.Records), count(v.Written.Records))),
			when(bytes, arrow(count(v.Read.Bytes), count(v.Written.Bytes))),
			[]string{seconds(v.Start), seconds(v.End), timeline(v.Start, v.End, run.Duration)},
		)...)
	}
	return table
}

func edgeTable(run *core.Run) *term.Table {
	moved := slices.ContainsFunc(run.Edges, func(e core.RunEdge) bool { return e.Read.Bytes > 0 })
	table := term.NewTable(append(
		[]term.Column{term.Left("EDGE"), term.Left("MANAGER"), term.Right("CONNECTIONS"), term.Right("EVENTS")},
		when(moved, term.Right("SKEW"), term.Right("AMPLIFICATION"))...,
	)...)
	for _, e := range run.Edges {
		table.Add(append(
			[]string{arrow(e.From, e.To), simpleName(e.Class), count(e.Connections), count(e.Events)},
			when(moved, ratio(e.Skew), ratio(e.Amplification))...,
		)...)
	}
	return table
}

// criticalTable lists the last attempts on the critical path.
func criticalTable(run *core.Run) *term.Table {
	table := term.NewTable(term.Left("CRITICAL PATH"), term.Right("SCHEDULED"), term.Right("LAUNCHED"), term.Right("READY"), term.Right("ENDED"))
	path := run.CriticalPath
	if len(path) > maxCritical {
		path = path[len(path)-maxCritical:]
		table.Add("…", "", "", "", "")
	}
	for _, a := range path {
		name := fmt.Sprintf("%s.%d", a.Vertex, a.Task)
		if a.State != core.Succeeded {
			name += fmt.Sprintf(" (%s)", a.State)
		}
		table.Add(name, seconds(a.Scheduled), seconds(a.Launched), seconds(a.Ready), seconds(a.Ended))
	}
	return table
}

// when returns the headings or cells of optional columns, or nothing if they are not shown.
func when[T any](shown bool, items ...T) []T {
	if !shown {
		return nil
	}
	return items
}

func ratio(r float64) string {
	if r == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f×", r)
}

const timelineWidth = 20

// timeline draws the part of a run between start and end. It rounds outwards, so that a short
// interval still shows.
func timeline(start, end, duration int64) string {
	var b strings.Builder
	for cell := range int64(timelineWidth) {
		if start < end && start*timelineWidth < (cell+1)*duration && cell*duration < end*timelineWidth {
			b.WriteRune('█')
		} else {
			b.WriteRune('·')
		}
	}
	return b.String()
}
