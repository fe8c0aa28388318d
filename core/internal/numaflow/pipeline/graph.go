package pipeline

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// servingLabel marks the Pipeline that a ServingPipeline makes.
const servingLabel = "numaflow.numaproj.io/serving-pipeline-name"

// links lists, by the name of a vertex, the indexes of the edges that enter and leave it.
type links struct{ in, out map[string][]int }

// graph applies the rules on how vertices and edges fit together.
func (c *validator) graph() {
	before := len(c.errors)
	l := links{map[string][]int{}, map[string][]int{}}
	for i, e := range c.Spec.Edges {
		l.in[e.To], l.out[e.From] = append(l.in[e.To], i), append(l.out[e.From], i)
	}
	c.index = map[string]int{}
	for i := range c.Spec.Vertices {
		c.role(i, l)
	}
	c.ends()
	known := c.edges()
	if len(c.errors) == before && len(c.Spec.Edges) > 0 {
		c.connected(l)
	}
	if known {
		c.cycles(l)
	}
}

// role checks that a vertex is of one kind, and has the edges of that kind.
func (c *validator) role(i int, l links) {
	v, at := &c.Spec.Vertices[i], vertexPath(i)
	name := quote(v.Name)
	if first, taken := c.index[v.Name]; taken {
		note(c.fail("duplicate-vertex", at.At("name"), "duplicate vertex name "+name, "Two vertices are called %s.", name),
			vertexPath(first).At("name"), "The first is here.")
		return
	}
	c.index[v.Name], c.names = i, append(c.names, v.Name)

	var keys []string
	for k, given := range []bool{v.Source != nil, v.UDF != nil, v.Sink != nil} {
		if given {
			keys = append(keys, []string{"source", "udf", "sink"}[k])
		}
	}
	prefix := "invalid vertex " + name + ", "
	switch {
	case len(keys) == 0:
		c.fail("vertex-no-kind", at.At("name"), prefix+"it could only be either a source, or a sink, or a UDF",
			"The vertex %s needs one of source, udf and sink, with something under it.", name)
	case len(keys) > 1:
		c.fail("vertex-many-kinds", at.At(keys[1]), prefix+"only one of 'source', 'sink' and 'udf' can be specified",
			"The vertex %s has %s. Keep one.", name, humanize.List("and", keys...))
	case len(c.Spec.Edges) > 0:
		c.degrees(v, at.At("name"), keys[0]+"-edges", l)
	}
}

func (c *validator) degrees(v *vertexSpec, at diag.Path, code string, l links) {
	name, kind, in, out := quote(v.Name), v.kind(), l.in[v.Name], l.out[v.Name]
	upstream := "invalid vertex " + name + ", "
	switch kind {
	case Source:
		upstream += "source must have 0 from edges and at least 1 to edge"
	case Sink:
		upstream += "sink must have 0 to edges and at least 1 from edge"
	default:
		upstream += "UDF must have to and from edges"
	}
	switch {
	case kind == Source && len(in) > 0:
		note(c.fail(code, at, upstream, "The source %s owns no buffer, so no edge can lead to it.", name), edgePath(in[0]).At("to"), "This edge does.")
	case kind == Sink && len(out) > 0:
		note(c.fail(code, at, upstream, "The sink %s is an end of the pipeline, so no edge can leave it.", name), edgePath(out[0]).At("from"), "This edge does.")
	case kind != Source && len(in) == 0:
		c.fail(code, at, upstream, "No edge leads to the %s %s, so it has nothing to read.", kind, name)
	case kind != Sink && len(out) == 0:
		c.fail(code, at, upstream, "No edge leaves the %s %s, so its messages have nowhere to go.", kind, name)
	}
}

// ends checks the sources and sinks as a whole.
func (c *validator) ends() {
	vertices := c.Spec.Vertices
	source, sink, serving := false, false, -1
	for i, v := range vertices {
		source, sink = source || v.Source != nil, sink || v.Sink != nil
		if v.Source != nil && v.Source.Serving != nil {
			serving = i
		}
	}
	if !source {
		c.fail("no-source", "/spec/vertices", "pipeline has no source, at least one vertex with 'source' defined is required", "The pipeline needs a source.")
	}
	if !sink {
		c.fail("no-sink", "/spec/vertices", "pipeline has no sink, at least one vertex with 'sink' defined is required", "The pipeline needs a sink.")
	}
	_, served := c.Metadata.Labels[servingLabel]
	for i, v := range vertices {
		if v.Sink != nil && v.Sink.Serve != nil && !served {
			c.fail("serve-sink", vertexPath(i).At("sink", "serve"), "builtin 'serve' sink used in "+quote(v.Name)+" vertex is only allowed with ServingPipeline",
				"A serve sink works only in a ServingPipeline. Give %s another, such as log.", quote(v.Name))
		}
	}
	for i, v := range vertices {
		if serving >= 0 && v.kind() == Reduce {
			note(c.fail("serving-reduce", vertexPath(i).At("udf", "groupBy"), "Reduce is not supported with Serving source",
				"A pipeline with a serving source cannot have a reduce, and %s is one.", quote(v.Name)),
				vertexPath(serving).At("source", "serving"), "The serving source is here.")
		}
	}
}

// edges checks each edge, and reports whether they all join known vertices.
func (c *validator) edges() (known bool) {
	known = true
	end := func(path diag.Path, name string) bool {
		_, ok := c.index[name]
		if !ok {
			suggest(c.fail("edge-unknown-vertex", path, "invalid edge: no vertex named "+quote(name), "There is no vertex %s.", quote(name)), name, c.names)
		}
		return ok
	}
	// ValidatePipeline glues the two names with nothing between them.
	glued := map[string]int{}
	for i, e := range c.Spec.Edges {
		at := edgePath(i)
		if e.From == "" || e.To == "" {
			known = false
			c.fail("edge-end-missing", at, "invalid edge: both from and to need to be specified", `An edge needs both "from" and "to".`)
		} else if from, to := end(at.At("from"), e.From), end(at.At("to"), e.To); !from || !to {
			known = false
		} else if first, taken := glued[e.From+e.To]; taken {
			c.duplicateEdge(i, first)
		} else {
			glued[e.From+e.To] = i
		}
		if e.Conditions != nil && len(e.Conditions.Tags.Values) == 0 {
			c.fail("condition-no-tags", at.At("conditions"), "invalid edge: conditional forwarding requires at least one tag value",
				`A condition needs at least one tag, as in "tags: {values: [even]}".`)
		}
	}
	return known
}

func (c *validator) duplicateEdge(i, first int) {
	e, earlier := c.Spec.Edges[i], c.Spec.Edges[first]
	message := "There is already an edge from " + quote(e.From) + " to " + quote(e.To) + "."
	if e.From != earlier.From {
		message = "Numaflow takes this edge for the one from " + quote(earlier.From) + " to " + quote(earlier.To) +
			", because the names at the ends of each spell " + quote(e.From+e.To) + ". Rename one of the vertices."
	}
	note(c.fail("duplicate-edge", edgePath(i), "cannot define multiple edges from vertex "+quote(e.From)+" to vertex "+quote(e.To), "%s", message),
		edgePath(first), "The other edge is here.")
}

// reach returns the vertices that the given ones lead to, themselves included.
func (c *validator) reach(l links, from []string, eitherWay bool) map[string]bool {
	reached := map[string]bool{}
	for len(from) > 0 {
		name := from[0]
		if from = from[1:]; reached[name] {
			continue
		}
		reached[name] = true
		for _, i := range l.out[name] {
			from = append(from, c.Spec.Edges[i].To)
		}
		if eitherWay {
			for _, i := range l.in[name] {
				from = append(from, c.Spec.Edges[i].From)
			}
		}
	}
	return reached
}

func (c *validator) connected(l links) {
	reached := c.reach(l, []string{c.names[0]}, true)
	if i := slices.IndexFunc(c.names, func(name string) bool { return !reached[name] }); i >= 0 {
		c.fail("disjoint", vertexPath(c.index[c.names[i]]).At("name"), "invalid pipeline, cannot be disjointed",
			"No chain of edges joins %s to %s, in either direction. Join the parts, or make each a pipeline of its own.", quote(c.names[i]), quote(c.names[0]))
	}
}

// cycles refuses a reduce on or after a cycle that a source reaches. Taking away each vertex that
// has no edge left into it, from the sources on, leaves just the vertices on or after such a cycle.
func (c *validator) cycles(l links) {
	edges := c.Spec.Edges
	var free []string
	for _, name := range c.names {
		if c.Spec.Vertices[c.index[name]].Source != nil {
			free = append(free, name)
		}
	}
	left := c.reach(l, slices.Clone(free), false)
	waiting := map[string]int{}
	for _, e := range edges {
		if left[e.From] {
			waiting[e.To]++
		}
	}
	for free = slices.DeleteFunc(free, func(name string) bool { return waiting[name] > 0 }); len(free) > 0; free = free[1:] {
		left[free[0]] = false
		for _, i := range l.out[free[0]] {
			if waiting[edges[i].To]--; waiting[edges[i].To] == 0 {
				free = append(free, edges[i].To)
			}
		}
	}
	back := map[string]int{}
	for i, e := range edges {
		if left[e.From] {
			back[e.To] = i
		}
	}
	for i, v := range c.Spec.Vertices {
		if v.kind() != Reduce || !left[v.Name] {
			continue
		}
		d := c.fail("cycle-reduce", vertexPath(i).At("name"), "",
			"The reduce %s is on or after a cycle. Numaflow allows a cycle only where no reduce follows it.", quote(v.Name))
		if d == nil {
			return
		}
		// As many steps back as there are vertices must end on the cycle.
		edge := back[v.Name]
		for range c.names {
			edge = back[edges[edge].From]
		}
		note(d, edgePath(edge), "This edge is on the cycle.")
	}
}
