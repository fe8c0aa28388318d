package pipeline

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
	"github.com/biplane-dag/biplane/core/why"
)

// Invalid returns the Plan of a pipeline that has these problems.
func Invalid(rules Rules, problems diag.List) *Plan {
	return &Plan{
		Rules: cmp.Or(rules, Release), Vertices: []Vertex{}, Edges: []Edge{}, Buffers: []string{}, Buckets: []string{},
		Diagnostics: problems,
	}
}

// Plan validates and plans the pipeline. If rules is empty, the file's annotation selects them.
//
// A pipeline that fails validation gets a Plan with Valid false. The error, a *diag.Error, is for a
// pipeline that cannot be decoded or exceeds a bound.
func (f *File) Plan(rules Rules) (*Plan, error) {
	r, readWarnings, err := f.decode()
	if err != nil {
		return nil, err
	}
	c := &validator{resource: r, problems: &problems{}}
	annotations := f.annotations("", c.problems)
	c.rules = cmp.Or(rules, c.chosenRules(annotations))
	c.validate()
	plan := Invalid(c.rules, nil)
	if len(c.errors) == 0 {
		plan.Name, plan.Namespace, plan.Annotations = r.Metadata.Name, cmp.Or(r.Metadata.Namespace, "default"), annotations
		(&planner{validator: c, file: f, plan: plan}).build()
	}
	if len(c.errors) > 0 {
		c.offerDocumented(rules == "")
		plan = Invalid(c.rules, nil)
	}
	plan.Diagnostics = append(diag.List{}, f.Place(slices.Concat(c.errors, readWarnings, c.warnings))...)
	return plan, nil
}

func (p *problems) chosenRules(annotations Annotations) Rules {
	a, given := annotations.Get(RulesAnnotation)
	rules, ok := ParseRules(a.Value)
	if ok {
		return rules
	}
	if given {
		suggest(p.fail(yamldoc.CodeBadValue, a.Path, "", "The rules are %s or %s, not %s.", Release, Documented, humanize.Quote(a.Value)),
			a.Value, []string{string(Release), string(Documented)})
	}
	return Release
}

// offerDocumented extends the first error if the file is valid under the documented rules. It adds
// no fix if the caller chose the rules, since the annotation would then have no effect.
func (p *problems) offerDocumented(fileChooses bool) {
	if slices.ContainsFunc(p.errors, func(d diag.Diagnostic) bool { return d.Code != codeStorageMissing }) {
		return
	}
	first := &p.errors[0]
	first.Message += " The file is valid only under the documented rules, which follow Numaflow's design page and not its release."
	if fileChooses {
		*first = first.WithFix("Switch to the documented rules", diag.At("metadata", "annotations", AnnotationPrefix+RulesAnnotation), string(Documented))
	}
}

// A planner fills in the plan of a valid pipeline.
type planner struct {
	*validator
	file *File
	plan *Plan
}

func (p *planner) build() {
	plan := p.plan
	plan.Valid, plan.Watermark = true, p.Spec.Watermark.resolve()
	for i := range p.Spec.Vertices {
		plan.Vertices = append(plan.Vertices, p.planVertex(&p.Spec.Vertices[i], vertexPath(i)))
	}
	for i := range p.Spec.Edges {
		e := p.planEdge(&p.Spec.Edges[i], edgePath(i))
		writer, reader := &plan.Vertices[e.Writer], &plan.Vertices[e.Reader]
		writer.Out = append(writer.Out, i)
		reader.In = append(reader.In, i)
		plan.Edges = append(plan.Edges, e)
	}
	for i := range plan.Vertices {
		p.addBuffers(&plan.Vertices[i])
	}
	p.collisions()
	slices.Sort(plan.Buffers)
	slices.Sort(plan.Buckets)
	title, _ := plan.Annotations.Get(TitleAnnotation)
	plan.Title, plan.Why = title.Value, p.totalSteps()
	plan.SummaryParts = slices.Concat(
		humanize.WithTotal("You write "+humanize.Count(len(plan.Edges), "edge")+". Numaflow makes ", big.NewInt(int64(len(plan.Buffers))), humanize.Buffers, ""),
		humanize.WithTotal(" and ", big.NewInt(int64(len(plan.Buckets))), humanize.Buckets, "."),
	)
	plan.Summary = humanize.Join(plan.SummaryParts)
}

// qualified adds the prefix that makes a name unique in a cluster.
func (p *planner) qualified(name string) string {
	if p.rules == Documented {
		return p.plan.Name + "-" + name
	}
	return p.plan.Namespace + "-" + p.plan.Name + "-" + name
}

func (p *planner) planVertex(s *vertexSpec, at diag.Path) Vertex {
	v := Vertex{
		Name: s.Name, Kind: s.kind(), Ordered: p.Spec.ordered(s), Buffers: []Buffer{}, Limits: p.Spec.limits(s),
		Annotations: p.file.annotations(at, p.problems), Path: at, Range: p.file.Range(at),
	}
	v.Why = why.Steps{kindStep(&v), countPartitions(&v, s), countReplicas(&v, s)}
	switch v.Kind {
	case Source:
		v.Generator, v.Transformer = s.Source.Generator.resolve(), s.Source.Transformer != nil
		v.Bucket = p.vertexBucket(&v, SourceBucket, "SOURCE")
	case Sink:
		v.Bucket = p.vertexBucket(&v, SinkBucket, "SINK")
	default:
		v.GroupBy = s.UDF.GroupBy.resolve()
		if s.UDF.Container != nil {
			v.Image = s.UDF.Container.Image
		}
	}
	return v
}

func (p *planner) vertexBucket(v *Vertex, kind BucketKind, suffix string) *Bucket {
	if p.rules == Documented {
		suffix = "-" + suffix
	} else {
		suffix = "_" + suffix
	}
	return p.bucket(kind, v.Name+suffix, "{vertex}"+suffix, v.Range)
}

func (p *planner) bucket(kind BucketKind, name, pattern string, at diag.Range) *Bucket {
	b := &Bucket{Name: p.qualified(name), Kind: kind, Range: at}
	b.Why = p.bucketSteps(b, pattern)
	p.plan.Buckets = append(p.plan.Buckets, b.Name)
	return b
}

func (p *planner) addBuffers(v *Vertex) {
	if v.Kind == Source {
		return
	}
	for i := range v.Partitions {
		b := Buffer{Name: p.qualified(v.Name + "-" + strconv.Itoa(i)), Partition: i, Range: v.Range}
		b.Why = p.bufferSteps(v, &b)
		v.Buffers = append(v.Buffers, b)
		p.plan.Buffers = append(p.plan.Buffers, b.Name)
	}
}

func (p *planner) planEdge(s *edgeSpec, at diag.Path) Edge {
	e := Edge{
		Name: s.From + "-" + s.To, From: s.From, To: s.To, Writer: p.index[s.From], Reader: p.index[s.To],
		OnFull: RetryUntilSuccess, Path: at, Range: p.file.Range(at),
	}
	if p.choice(at, "onFull", s.OnFull, "the edge retries", string(RetryUntilSuccess), string(DiscardLatest)) == string(DiscardLatest) {
		e.OnFull = DiscardLatest
	}
	e.Bucket = p.bucket(EdgeBucket, e.Name, "{from}-{to}", e.Range)
	if c := s.Conditions; c != nil {
		operator := p.choice(at.At("conditions", "tags"), "operator", c.Tags.Operator, "no message passes", string(Or), string(And), string(Not))
		e.Condition = &Condition{Operator: Operator(operator), Tags: c.Tags.Values}
	}
	switch reader := &p.plan.Vertices[e.Reader]; {
	case reader.Pinned():
		e.Partitioning = ByKey
	case p.rules == Documented:
		e.Partitioning = RoundRobin
	default:
		e.Partitioning = ByID
	}
	if p.rules == Documented {
		e.Name = p.qualified(e.Name)
	}
	p.explainEdge(&e)
	return e
}

// collisions warns about edges that share a bucket. No other names can collide: a buffer's name ends
// in its index, and a source or sink bucket's ends in capitals, which a vertex name cannot contain.
func (p *planner) collisions() {
	first := map[string]int{}
	for i, e := range p.plan.Edges {
		j, taken := first[e.Bucket.Name]
		if !taken {
			first[e.Bucket.Name] = i
			continue
		}
		other := p.plan.Edges[j]
		addNote(p.warn("name-collision", e.Path,
			"The edges %s → %s and %s → %s both get the bucket %s, so their watermarks would mix. Numaflow does not notice. Rename one of the vertices.",
			other.From, other.To, e.From, e.To, humanize.Quote(e.Bucket.Name)), other.Path, "The other edge is here.")
	}
}
