package pipeline

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// servingLabel marks a Pipeline that was created by a ServingPipeline.
const servingLabel = "numaflow.numaproj.io/serving-pipeline-name"

// graph validates how the vertices and edges connect.
func (c *validator) graph() {
	before := len(c.errors)
	c.index, c.in, c.out = map[string]int{}, map[string][]int{}, map[string][]int{}
	for i, e := range c.Spec.Edges {
		c.in[e.To] = append(c.in[e.To], i)
		c.out[e.From] = append(c.out[e.From], i)
	}
	for i := range c.Spec.Vertices {
		c.vertexKind(i)
	}
	c.sourcesAndSinks()
	known := c.edges()
	if len(c.errors) == before && len(c.Spec.Edges) > 0 {
		c.connected()
	}
	if known {
		c.cycles()
	}
}

// vertexKind checks that a vertex has a unique name, exactly one kind, and the edges that its kind needs.
func (c *validator) vertexKind(i int) {
	v, at := &c.Spec.Vertices[i], vertexPath(i)
	name := humanize.Quote(v.Name)
	if first, taken := c.index[v.Name]; taken {
		addNote(c.fail("duplicate-vertex", at.At("name"), "duplicate vertex name "+name, "Two vertices are called %s.", name),
			vertexPath(first).At("name"), "The first is here.")
		return
	}
	c.index[v.Name] = i
	c.names = append(c.names, v.Name)

	prefix := "invalid vertex " + name + ", "
	switch keys := keysGiven([]string{"source", "udf", "sink"}, v.Source != nil, v.UDF != nil, v.Sink != nil); {
	case len(keys) == 0:
		c.fail("vertex-no-kind", at.At("name"), prefix+"it could only be either a source, or a sink, or a UDF",
			"The vertex %s needs one of source, udf and sink, with something under it.", name)
	case len(keys) > 1:
		c.fail("vertex-many-kinds", at.At(keys[1]), prefix+"only one of 'source', 'sink' and 'udf' can be specified",
			"The vertex %s has %s. Keep one.", name, humanize.List("and", keys...))
	case len(c.Spec.Edges) > 0:
		c.degrees(v, at.At("name"), keys[0]+"-edges")
	}
}

func (c *validator) degrees(v *vertexSpec, at diag.Path, code string) {
	name, kind, in, out := humanize.Quote(v.Name), v.kind(), c.in[v.Name], c.out[v.Name]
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
		addNote(c.fail(code, at, upstream, "The source %s owns no buffer, so no edge can lead to it.", name), edgePath(in[0]).At("to"), "This edge does.")
	case kind == Sink && len(out) > 0:
		addNote(c.fail(code, at, upstream, "The sink %s is an end of the pipeline, so no edge can leave it.", name), edgePath(out[0]).At("from"), "This edge does.")
	case kind != Source && len(in) == 0:
		c.fail(code, at, upstream, "No edge leads to the %s %s, so it has nothing to read.", kind, name)
	case kind != Sink && len(out) == 0:
		c.fail(code, at, upstream, "No edge leaves the %s %s, so its messages have nowhere to go.", kind, name)
	}
}

// sourcesAndSinks checks that the pipeline has both, and applies the rules for serving.
func (c *validator) sourcesAndSinks() {
	vertices := c.Spec.Vertices
	if !slices.ContainsFunc(vertices, func(v vertexSpec) bool { return v.Source != nil }) {
		c.fail("no-source", "/spec/vertices", "pipeline has no source, at least one vertex with 'source' defined is required", "The pipeline needs a source.")
	}
	if !slices.ContainsFunc(vertices, func(v vertexSpec) bool { return v.Sink != nil }) {
		c.fail("no-sink", "/spec/vertices", "pipeline has no sink, at least one vertex with 'sink' defined is required", "The pipeline needs a sink.")
	}
	_, served := c.Metadata.Labels[servingLabel]
	serving := -1
	for i, v := range vertices {
		if v.Source != nil && v.Source.Serving != nil {
			serving = i
		}
		if v.Sink != nil && v.Sink.Serve != nil && !served {
			c.fail("serve-sink", vertexPath(i).At("sink", "serve"), "builtin 'serve' sink used in "+humanize.Quote(v.Name)+" vertex is only allowed with ServingPipeline",
				"A serve sink works only in a ServingPipeline. Give %s another, such as log.", humanize.Quote(v.Name))
		}
	}
	for i, v := range vertices {
		if serving >= 0 && v.kind() == Reduce {
			addNote(c.fail("serving-reduce", vertexPath(i).At("udf", "groupBy"), "Reduce is not supported with Serving source",
				"A pipeline with a serving source cannot have a reduce, and %s is one.", humanize.Quote(v.Name)),
				vertexPath(serving).At("source", "serving"), "The serving source is here.")
		}
	}
}

// edges checks each edge, and reports whether all of them connect known vertices.
func (c *validator) edges() (known bool) {
	known = true
	end := func(path diag.Path, name string) bool {
		_, ok := c.index[name]
		if !ok {
			suggest(c.fail("edge-unknown-vertex", path, "invalid edge: no vertex named "+humanize.Quote(name), "There is no vertex %s.", humanize.Quote(name)), name, c.names)
		}
		return ok
	}
	// ValidatePipeline looks for duplicates by concatenating the two names without a separator.
	byJoinedName := map[string]int{}
	for i, e := range c.Spec.Edges {
		at := edgePath(i)
		if e.From == "" || e.To == "" {
			known = false
			c.fail("edge-end-missing", at, "invalid edge: both from and to need to be specified", `An edge needs both "from" and "to".`)
		} else if from, to := end(at.At("from"), e.From), end(at.At("to"), e.To); !from || !to {
			known = false
		} else if first, taken := byJoinedName[e.From+e.To]; taken {
			c.duplicateEdge(i, first)
		} else {
			byJoinedName[e.From+e.To] = i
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
	message := "There is already an edge from " + humanize.Quote(e.From) + " to " + humanize.Quote(e.To) + "."
	if e.From != earlier.From {
		message = "Numaflow treats this edge as a duplicate of the one from " + humanize.Quote(earlier.From) + " to " + humanize.Quote(earlier.To) +
			", because both pairs of names concatenate to " + humanize.Quote(e.From+e.To) + ". Rename one of the vertices."
	}
	addNote(c.fail("duplicate-edge", edgePath(i), "cannot define multiple edges from vertex "+humanize.Quote(e.From)+" to vertex "+humanize.Quote(e.To), "%s", message),
		edgePath(first), "The other edge is here.")
}

// reach returns the vertices reachable from the given ones, including those.
func (c *validator) reach(from []string, eitherWay bool) map[string]bool {
	reached := map[string]bool{}
	for ; len(from) > 0; from = from[1:] {
		name := from[0]
		if reached[name] {
			continue
		}
		reached[name] = true
		for _, i := range c.out[name] {
			from = append(from, c.Spec.Edges[i].To)
		}
		if eitherWay {
			for _, i := range c.in[name] {
				from = append(from, c.Spec.Edges[i].From)
			}
		}
	}
	return reached
}

func (c *validator) connected() {
	reached := c.reach([]string{c.names[0]}, true)
	if i := slices.IndexFunc(c.names, func(name string) bool { return !reached[name] }); i >= 0 {
		c.fail("disjoint", vertexPath(c.index[c.names[i]]).At("name"), "invalid pipeline, cannot be disjointed",
			"No chain of edges joins %s to %s, in either direction. Join the parts, or make each a pipeline of its own.", humanize.Quote(c.names[i]), humanize.Quote(c.names[0]))
	}
}

// cycles rejects a reduce on or after a cycle that is reachable from a source. A topological sort
// from the sources removes every other reachable vertex, so only those on or after a cycle are left.
func (c *validator) cycles() {
	edges := c.Spec.Edges
	var ready []string
	for _, name := range c.names {
		if c.Spec.Vertices[c.index[name]].Source != nil {
			ready = append(ready, name)
		}
	}
	left := c.reach(slices.Clone(ready), false)
	inDegree := map[string]int{}
	for _, e := range edges {
		if left[e.From] {
			inDegree[e.To]++
		}
	}
	ready = slices.DeleteFunc(ready, func(name string) bool { return inDegree[name] > 0 })
	for ; len(ready) > 0; ready = ready[1:] {
		left[ready[0]] = false
		for _, i := range c.out[ready[0]] {
			to := edges[i].To
			inDegree[to]--
			if inDegree[to] == 0 {
				ready = append(ready, to)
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
			"The reduce %s is on or after a cycle. Numaflow allows a cycle only where no reduce follows it.", humanize.Quote(v.Name))
		if d == nil {
			return
		}
		// Walking back once per vertex is sure to end on the cycle.
		edge := back[v.Name]
		for range c.names {
			edge = back[edges[edge].From]
		}
		addNote(d, edgePath(edge), "This edge is on the cycle.")
	}
}
