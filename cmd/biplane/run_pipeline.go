package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

// maxWindowRows bounds each table of windows, unless --log is given.
const maxWindowRows = 20

func (a *app) runPipeline(ctx context.Context, src source, flags runFlags) error {
	if len(flags.inputs) > 0 || len(flags.outputs) > 0 || flags.follow.task.set {
		return a.refuse(src, diag.Refuse(diag.CodeBadRequest, "This is a Numaflow Pipeline, and --input, --output and --follow are for DAG files."), flags.json)
	}
	request := core.StreamRequest{PipelineDocument: core.PipelineDocument{Text: &src.text, Rules: flags.rules}}
	progress, stop := a.showProgress("simulated seconds")
	if progress != nil {
		request.Progress = func(time, duration int64) { progress(int(time/1000), int(duration/1000)) }
	}
	run, err := isolate.Do(ctx, a.engine, (*core.Engine).Stream, request)
	stop()
	if err != nil {
		return a.refuse(src, err, flags.json)
	}
	defer a.report(src, run.Diagnostics)
	if flags.json {
		err = a.stdout.JSON(run)
	} else if len(run.Vertices) > 0 {
		printStream(a.stdout, run, flags)
	}
	if err == nil && run.Ending != core.StreamFinished {
		return errReported
	}
	return err
}

func printStream(p *term.Printer, run *core.Stream, flags runFlags) {
	p.Paragraph("", run.Summary)
	for _, v := range run.Vertices {
		if v.Assumed || flags.why && v.StandIn != "" {
			p.Paragraph("", v.Name+": "+v.StandIn)
		}
	}
	p.Tables(streamTables(run)...)
	closed, open := run.Windows, run.Open
	if !flags.log {
		closed, open = closed[:min(len(closed), maxWindowRows)], open[:min(len(open), maxWindowRows)]
	}
	p.Tables(
		windowTable("CLOSED WINDOW", closed, int64(len(run.Windows)-len(closed))+run.MoreWindows),
		windowTable("OPEN WINDOW", open, int64(len(run.Open)-len(open))+run.MoreOpen),
	)
	if flags.why {
		for i, w := range open {
			// Consecutive windows that would print the same explanation share it.
			if i == 0 || w.Vertex != open[i-1].Vertex || w.HeldBy.Text != open[i-1].HeldBy.Text {
				p.Blank()
				p.Paragraph("", fmt.Sprintf("%s, %s: %s", w.Vertex, span(w), w.HeldBy.Text))
			}
		}
	}
	if flags.log {
		events := term.NewTable(term.Right("TIME"), term.Left("EVENT"))
		for _, event := range run.Events {
			events.Add(seconds(event.Time), event.Text)
		}
		if run.MoreEvents > 0 {
			events.Add("", "… and "+count(run.MoreEvents)+" more")
		}
		p.Tables(events)
	}
}

func streamTables(run *core.Stream) []*term.Table {
	vertices := term.NewTable(term.Left("VERTEX"), term.Left("KIND"), term.Right("READ"), term.Right("EMITTED"), term.Right("IN WINDOWS"), term.Right("WATERMARK"))
	drops := term.NewTable(term.Left("DROPPED AT"), term.Right("MESSAGES"), term.Left("REASON"))
	edges := term.NewTable(term.Left("EDGE"), term.Right("WRITTEN"), term.Right("DISCARDED"), term.Right("WAITING"), term.Right("STALLED"))
	buffers := term.NewTable(term.Left("BUFFER"), term.Right("WRITTEN"), term.Right("FILL"), term.Right("PEAK"), term.Right("FULL AT"))
	buckets := term.NewTable(term.Left("BUCKET"), term.Right("WATERMARK"))
	for _, v := range run.Vertices {
		vertices.Add(v.Name, string(v.Kind), count(v.Read), count(v.Emitted), count(v.Held), watermark(v.Watermark))
		for _, d := range v.Drops {
			drops.Add(v.Name, count(d.Count), d.Text)
		}
	}
	for _, e := range run.Edges {
		edges.Add(arrow(e.From, e.To), count(e.Written), count(e.Discarded), count(e.Waiting), eventTime(e.Stalled))
	}
	for _, b := range run.Buffers {
		buffers.Add(b.Name, count(b.Written), count(b.Fill), count(b.Peak), count(b.Capacity))
	}
	for _, b := range run.Buckets {
		buckets.Add(b.Name, watermark(b.Watermark))
	}
	return []*term.Table{vertices, drops, edges, buffers, buckets}
}

func windowTable(heading string, windows []core.StreamWindow, more int64) *term.Table {
	last := "RESULT"
	if len(windows) > 0 && windows[0].HeldBy != nil {
		last = "HELD BY"
	}
	table := term.NewTable(term.Left(heading), term.Left("PARTITION"), term.Left("KEYS"), term.Right("MESSAGES"), term.Left(last))
	for _, w := range windows {
		outcome := strings.Join(w.Values, ", ")
		if w.HeldBy != nil {
			outcome = strings.TrimSpace(fmt.Sprintf("%s (%s)", w.HeldBy.Origin, w.HeldBy.Cause))
		}
		table.Add(span(w), w.Vertex+"-"+strconv.Itoa(w.Partition), strings.Join(w.Keys, ":"), count(w.Messages), outcome)
	}
	if more > 0 {
		table.Add("… and "+count(more)+" more", "", "", "", "")
	}
	return table
}

func span(w core.StreamWindow) string { return eventTime(w.Start) + " to " + eventTime(w.End) }

// eventTime formats an event time, which unlike simulated time may be negative.
func eventTime(milliseconds int64) string {
	return strconv.FormatFloat(float64(milliseconds)/1000, 'f', -1, 64) + " s"
}

func watermark(w *int64) string {
	if w == nil {
		return "none"
	}
	return eventTime(*w)
}
