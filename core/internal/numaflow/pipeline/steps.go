package pipeline

import (
	"fmt"
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

var kindReasons = map[Kind]string{
	Source: "a source block", Map: "a udf without a groupBy", Reduce: "a udf with a groupBy", Sink: "a sink block",
}

func kindStep(v *Vertex) why.Step {
	return why.Step{Rule: "kind", Text: fmt.Sprintf("%s has %s, so it is a %s.", v.Name, kindReasons[v.Kind], v.Kind)}
}

// countPartitions sets v.Partitions. Validation has ensured that a source or a non-keyed reduce has at most 1.
func countPartitions(v *Vertex, s *vertexSpec) why.Step {
	v.Partitions = max(1, int(s.Partitions))
	step := why.Step{Rule: "partitions", Upstream: "AbstractVertex.GetPartitionCount"}
	buffers := v.Partitions
	switch {
	case v.Kind == Source:
		step.Text, buffers = "A source reads from outside the pipeline, so it owns no buffer.", 0
	case v.Kind == Reduce && !s.UDF.GroupBy.Keyed:
		step.Text, step.Setting = "A reduce that is not keyed always has 1 partition, so it owns 1 buffer.", "udf.groupBy.keyed"
	case s.Partitions == 0:
		step.Text, step.Setting = "It has 1 partition by default, so it owns 1 buffer.", "partitions"
	default:
		step.Text = "The file gives it " + humanize.Count(buffers, "partition") + ", so it owns " + humanize.Count(buffers, "buffer") + "."
		step.Setting = "partitions"
	}
	step.Values = []why.Value{{Name: "partitions", Value: int64(v.Partitions)}, {Name: "buffers", Value: int64(buffers)}}
	return step
}

// countReplicas sets v.Replicas. v.Partitions must already be set.
func countReplicas(v *Vertex, s *vertexSpec) why.Step {
	step := why.Step{Rule: "replicas", Upstream: "buildVertices"}
	minReplicas, maxReplicas := s.scale()
	v.Replicas = min(max(1, minReplicas), maxReplicas)
	switch {
	case v.Pinned():
		v.Replicas, step.Setting = v.Partitions, "partitions"
		step.Text = "It has " + humanize.Count(v.Replicas, "replica") + ", one for each partition, and each reads only its own buffer."
		if v.Ordered {
			step.Text, step.Setting = step.Text+" It is ordered, so a replica takes one message at a time.", "ordered.enabled"
		}
	case maxReplicas == 0:
		step.Text, step.Setting = "Its scale.max is 0, so no replica starts.", "scale.max"
	case minReplicas > 1:
		step.Text, step.Setting = "It starts with its scale.min of "+humanize.Count(minReplicas, "replica")+".", "scale.min"
	default:
		step.Text = "It starts with 1 replica."
	}
	if !v.Pinned() && v.Partitions > 1 {
		step.Text += " Each replica reads all of its buffers."
	}
	step.Values = []why.Value{{Name: "replicas", Value: int64(v.Replicas)}}
	return step
}

// upstream cites a function of Numaflow's code. The documented rules do not follow the code, so they cite none.
func (p *planner) upstream(function string) string {
	if p.rules == Documented {
		return ""
	}
	return function
}

func (p *planner) nameStep(name, pattern, function string) why.Step {
	pattern = "{pipeline}-" + pattern
	if p.rules == Release {
		pattern = "{namespace}-" + pattern
	}
	return why.Step{Rule: "name", Text: "Its name is " + pattern + ": " + name + ".", Upstream: p.upstream(function)}
}

func (p *planner) bufferSteps(v *Vertex, b *Buffer) why.Steps {
	text := "A buffer belongs to the vertex that reads it. This one is partition " + strconv.Itoa(b.Partition) + " of " + v.Name + "."
	if len(v.In) > 1 {
		text += " The " + humanize.Count(len(v.In), "edge") + " into " + v.Name + " share it, so a join adds no buffer."
	}
	return why.Steps{
		{Rule: "buffer", Text: text, Upstream: p.upstream("AbstractVertex.OwnedBufferNames")},
		p.nameStep(b.Name, "{vertex}-{index}", "GenerateBufferName"),
	}
}

func (p *planner) bucketSteps(b *Bucket, pattern string) why.Steps {
	var text, function string
	switch b.Kind {
	case EdgeBucket:
		text = "Each edge has one bucket, however many partitions there are. The writer publishes watermarks there, and the reader fetches them."
		function = "GenerateEdgeBucketName"
	case SourceBucket:
		text, function = "Each source has a bucket, in which its replicas share their watermarks.", "GenerateSourceBucketName"
	case SinkBucket:
		text, function = "Each sink has a bucket for its own watermark.", "GenerateSinkBucketName"
		if p.rules == Release {
			text += " This release creates it, but never writes to it."
		}
	}
	step := why.Step{Rule: "bucket", Text: text, Upstream: p.upstream("Pipeline.GetAllBuckets")}
	if p.Spec.Watermark.Disabled {
		step.Text, step.Setting = text+" It is created even though watermarks are disabled.", "watermark.disabled"
	}
	return why.Steps{step, p.nameStep(b.Name, pattern, function)}
}

// explainEdge sets e.Summary and e.Why.
func (p *planner) explainEdge(e *Edge) {
	writer, reader := &p.plan.Vertices[e.Writer], &p.plan.Vertices[e.Reader]
	named := why.Step{Rule: "name", Text: "Its name is {from}-{to}: " + e.Name + ".", Upstream: "Edge.GetEdgeName"}
	if p.rules == Documented {
		named = p.nameStep(e.Name, "{from}-{to}", "")
	}
	which := e.Condition.describe()
	taken := why.Step{Rule: "condition", Text: "It takes " + which + "."}
	if e.Condition != nil {
		taken.Setting = "conditions.tags"
		if e.Condition.Holds(nil) {
			taken.Text += " A message without tags passes."
		} else {
			taken.Text += " A message without tags does not pass."
		}
	}
	how, picked := describePartitioning(e.Partitioning, writer, reader)
	full := why.Step{Rule: "on-full", Setting: "onFull", Text: "When a buffer is full, " + e.From + " waits for room, and so do its other edges."}
	if e.OnFull == DiscardLatest {
		full.Text = "When a buffer is full, this edge's copy of the message is dropped, and " + e.From + " goes on."
	}
	e.Summary = which + ", " + how
	e.Why = why.Steps{named, taken, {Rule: "partitioning", Text: picked}, full}
}

func (c *Condition) describe() string {
	if c == nil {
		return "every message"
	}
	const maxListed = 8
	tags := humanize.QuoteAll(c.Tags[:min(len(c.Tags), maxListed)])
	if more := len(c.Tags) - maxListed; more > 0 {
		tags = append(tags, humanize.Number(more)+" more")
	}
	switch c.Operator {
	case Or, And:
		return "messages tagged " + humanize.List(string(c.Operator), tags...)
	case Not:
		return "messages not tagged " + humanize.List("or", tags...)
	}
	return "no message"
}

// describePartitioning explains how an edge chooses a buffer, as a phrase and in full.
func describePartitioning(by Partitioning, writer, reader *Vertex) (phrase, text string) {
	buffers := humanize.Count(reader.Partitions, "buffer")
	hashed := " picks one of the " + buffers + " of " + reader.Name + ": its SipHash-1-3, modulo " + humanize.Number(reader.Partitions) + ". "
	switch {
	case reader.Partitions == 1:
		return "into 1 buffer", reader.Name + " has one buffer, so every message goes there."
	case by == RoundRobin:
		return "round robin into " + buffers, "Messages go to the " + buffers + " of " + reader.Name + " in turn."
	case by == ByKey:
		return "by key into " + buffers, `The text of a message's keys, joined by ":",` + hashed + "Equal keys always go to the same partition."
	}
	text = "A message's id" + hashed + "This is not the round robin of the documentation. "
	switch {
	case writer.Kind == Source:
		text += "The id comes from the message's offset in the source."
	case writer.Kind == Map:
		text += "The id comes from the input of " + writer.Name + ", so all outputs of one input land together."
	case writer.GroupBy.Window == Fixed, writer.GroupBy.Window == Sliding:
		text += "The id comes from the window, so all results of one window land together."
	default:
		text += "The id comes from the window and its keys."
	}
	return "by id into " + buffers, text
}

// ExplainPartition returns the result of Partition and the steps that lead to it.
func ExplainPartition(keys []string, partitions int) (int, why.Steps) {
	text, partition := KeyText(keys), Partition(keys, partitions)
	return partition, why.Steps{
		{Rule: "keys", Text: `The keys, joined by ":", are ` + humanize.Quote(text) + "."},
		{Rule: "hash", Text: "The SipHash-1-3 of that text is " + strconv.FormatUint(Hash(text), 10) + ".", Upstream: "DefaultHasher"},
		{
			Rule: "partition", Text: fmt.Sprintf("The hash modulo %s is %d.", humanize.Count(partitions, "partition"), partition),
			Values: []why.Value{{Name: "partition", Value: int64(partition)}}, Setting: "partitions",
		},
	}
}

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
