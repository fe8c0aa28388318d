package pipeline

import (
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// The rules of the steps in Plan.Why, each named after the total that it explains.
const (
	RuleEdges   = "edges"
	RuleBuffers = "buffers"
	RuleBuckets = "buckets"
)

// maxOwners is how many vertices the explanation of the buffer total lists by name.
const maxOwners = 12

// totalSteps explains the counts of a finished plan.
func (p *planner) totalSteps() why.Steps {
	plan := p.plan
	var owners []string
	kinds := map[Kind]int{}
	for i := range plan.Vertices {
		v := &plan.Vertices[i]
		kinds[v.Kind]++
		if v.Kind != Source && len(owners) < maxOwners {
			owners = append(owners, humanize.Number(len(v.Buffers))+" for "+v.Name)
		}
	}
	if more := len(plan.Vertices) - kinds[Source] - len(owners); more > 0 {
		owners = append(owners, "those of "+humanize.Number(more)+" more")
	}
	edges := humanize.Count(len(plan.Edges), "edge")
	return why.Steps{
		total(RuleEdges, len(plan.Edges), "The file lists "+edges+". Partitions do not add edges"),
		{
			Rule: RuleBuffers, Setting: "partitions", Upstream: p.upstream("Pipeline.GetAllBuffers"),
			Text: "Every vertex except a source owns a buffer for each of its partitions, however many edges lead to it.",
		},
		total(RuleBuffers, len(plan.Buffers), "That is "+humanize.List("and", owners...)+": "+humanize.Count(len(plan.Buffers), "buffer")),
		{
			Rule: RuleBuckets, Upstream: p.upstream("Pipeline.GetAllBuckets"),
			Text: "Each edge, each source and each sink has one bucket, however many partitions there are.",
		},
		total(RuleBuckets, len(plan.Buckets), humanize.List("and", edges, humanize.Count(kinds[Source], "source"), humanize.Count(kinds[Sink], "sink"))+
			" make "+humanize.Count(len(plan.Buckets), "bucket")),
	}
}

func total(rule string, n int, sentence string) why.Step {
	return why.Step{Rule: rule, Text: sentence + ".", Values: []why.Value{{Name: rule, Value: int64(n)}}}
}
