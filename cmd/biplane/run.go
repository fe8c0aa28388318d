package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
)

const (
	mostDecisions = 20
	mostEvents    = 1_000_000
	timelineWidth = 20
)

type runFlags struct{ log, why, json bool }

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a DAG on a virtual clock",
		Long: `Run a DAG file as Tez's application master would, and show how each vertex
ended and what was decided on the way. FILE is YAML or JSON, or - for standard
input. Times are simulated: they predict no real run. A failed run exits with 1.`,
		Example: `  biplane run examples/first.yaml
  biplane run examples/first.yaml --log
  biplane run examples/first.yaml --why
  biplane run examples/first.yaml --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			src, err := a.read(args[0])
			if err != nil {
				return a.refuse(src, err, flags.json)
			}
			return a.run(cmd.Context(), src, flags)
		},
	}
	cmd.Flags().BoolVar(&flags.log, "log", false, "list every event, not only the decisions")
	cmd.Flags().BoolVar(&flags.why, "why", false, "show why counts changed, and how often edge managers were called")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return cmd
}

func (a *app) run(ctx context.Context, src source, flags runFlags) error {
	run, err := a.engine.Run(ctx, core.RunRequest{Document: src.document(), Brief: !flags.json})
	if err != nil {
		return a.refuse(src, err, flags.json)
	}
	defer a.report(src, run.Diagnostics)

	started := len(run.Vertices) > 0 // An invalid DAG has only its diagnostics to show.
	trace := &core.Trace{}
	if started && (flags.log || !flags.json) {
		request := core.TraceRequest{Document: src.document()}
		request.Decisions, request.Limit = true, mostDecisions
		if flags.log {
			request.Decisions, request.Limit = false, mostEvents
		}
		if trace, err = a.engine.Trace(ctx, request); err != nil {
			return a.refuse(src, err, flags.json)
		}
	}

	switch {
	case flags.json:
		err = a.stdout.JSON(struct {
			*core.Run
			Events     []core.Event `json:"events,omitempty"`
			MoreEvents int          `json:"moreEvents,omitempty"`
		}{run, trace.Events, trace.MoreEvents})
	case started:
		printRun(a.stdout, run, trace, flags.log)
		if flags.why {
			printRunSteps(a.stdout, run)
		}
	}
	if err == nil && run.State != core.Succeeded {
		return errReported
	}
	return err
}

func printRun(p *term.Printer, run *core.Run, trace *core.Trace, log bool) {
	p.Paragraph("", run.Summary)

	// The first six columns are those of Hive's progress table.
	vertices := term.NewTable(term.Left("VERTICES"), term.Left("STATUS"), term.Right("TOTAL"),
		term.Right("COMPLETED"), term.Right("FAILED"), term.Right("KILLED"),
		term.Right("START"), term.Right("END"), term.Left("TIMELINE"))
	for _, v := range run.Vertices {
		vertices.Add(v.Name, string(v.State), count(v.Parallelism),
			count(v.Completed), count(v.FailedAttempts), count(v.KilledAttempts),
			seconds(v.Start), seconds(v.End), timeline(v.Start, v.End, run.Duration))
	}
	edges := term.NewTable(term.Left("EDGE"), term.Left("MANAGER"), term.Right("CONNECTIONS"), term.Right("EVENTS"))
	for _, e := range run.Edges {
		edges.Add(arrow(e.From, e.To), simpleName(e.Class), count(e.Connections), count(e.Events))
	}
	heading, hint := "DECISION", ": see --log"
	if log {
		heading, hint = "EVENT", ""
	}
	events := term.NewTable(term.Right("TIME"), term.Left(heading))
	for _, event := range trace.Events {
		events.Add(seconds(event.Time), event.Text)
	}
	if trace.MoreEvents > 0 {
		events.Add("", fmt.Sprintf("… and %s more%s", count(trace.MoreEvents), hint))
	}
	p.Tables(vertices, edges, events)
}

func printRunSteps(p *term.Printer, run *core.Run) {
	for _, v := range run.Vertices {
		if len(v.Why) > 0 {
			p.Blank()
			p.Line("Vertex %s", v.Name)
			printSteps(p, "  ", v.Why)
		}
	}
	calls := term.NewTable(term.Left("EDGE"), term.Left("METHOD"), term.Right("CALLS"))
	for _, e := range run.Edges {
		name := arrow(e.From, e.To)
		for _, c := range e.Calls {
			calls.Add(name, c.Method, count(c.Count))
			name = ""
		}
	}
	p.Tables(calls)
}

func seconds(milliseconds int64) string {
	return fmt.Sprintf("%s.%03d s", term.Number(milliseconds/1000), milliseconds%1000)
}

// timeline draws the part of a run that lies between start and end. It rounds outwards,
// so that a short stretch still shows.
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
