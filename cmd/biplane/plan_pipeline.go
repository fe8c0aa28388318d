package main

import (
	"context"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

func (a *app) planPipeline(ctx context.Context, src source, flags planFlags) error {
	if flags.task.set || len(flags.inputs) > 0 {
		return a.refuse(src, diag.Refuse(diag.CodeBadRequest, "This is a Numaflow Pipeline, and --task and --input are for DAG files."), flags.json)
	}
	plan, err := isolate.Do(ctx, a.engine, (*core.Engine).Pipeline, core.PipelineDocument{Text: &src.text, Rules: flags.rules})
	if err == nil {
		err = plan.Diagnostics.Err()
	}
	if err != nil {
		return a.refuse(src, err, flags.json)
	}
	defer a.report(src, plan.Diagnostics)
	if flags.json {
		return a.stdout.JSON(plan)
	}
	a.stdout.Paragraph("", plan.Name+" (rules: "+string(plan.Rules)+")")
	a.stdout.Paragraph("", plan.Summary)
	printPipelineTables(a.stdout, plan)
	if flags.why {
		printPipelineSteps(a.stdout, plan)
	}
	return nil
}

func printPipelineTables(p *term.Printer, plan *core.Pipeline) {
	vertices := term.NewTable(term.Left("VERTEX"), term.Left("KIND"), term.Right("PARTITIONS"), term.Right("REPLICAS"))
	edges := term.NewTable(term.Left("EDGE"), term.Left("NAME"), term.Left("CARRIES"))
	buffers := term.NewTable(term.Left("BUFFER"), term.Left("READ BY"))
	buckets := term.NewTable(term.Left("BUCKET"), term.Left("KIND"), term.Left("OF"))
	for _, e := range plan.Edges {
		edges.Add(arrow(e.From, e.To), e.Name, e.Summary)
		buckets.Add(e.Bucket.Name, string(e.Bucket.Kind), arrow(e.From, e.To))
	}
	for _, v := range plan.Vertices {
		vertices.Add(v.Name, string(v.Kind), count(v.Partitions), count(v.Replicas))
		for _, b := range v.Buffers {
			buffers.Add(b.Name, v.Name)
		}
		if v.Bucket != nil {
			buckets.Add(v.Bucket.Name, string(v.Bucket.Kind), v.Name)
		}
	}
	p.Tables(vertices, edges, buffers, buckets)
}

func printPipelineSteps(p *term.Printer, plan *core.Pipeline) {
	for _, v := range plan.Vertices {
		p.Blank()
		p.Line("Vertex %s", v.Name)
		printSteps(p, "  ", v.Why)
		// The other buffers differ only in their index.
		if len(v.Buffers) > 0 {
			p.Line("  Buffer %s", v.Buffers[0].Name)
			printSteps(p, "  ", v.Buffers[0].Why)
		}
		printBucketSteps(p, v.Bucket)
	}
	for _, e := range plan.Edges {
		p.Blank()
		p.Line("Edge %s", arrow(e.From, e.To))
		printSteps(p, "  ", e.Why)
		printBucketSteps(p, e.Bucket)
	}
}

func printBucketSteps(p *term.Printer, b *core.PipelineBucket) {
	if b != nil {
		p.Line("  Bucket %s", b.Name)
		printSteps(p, "  ", b.Why)
	}
}
