package tezjava

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/route"
)

// The packages of Tez's own plugins.
const (
	implPackage    = "org.apache.tez.dag.app.dag.impl."
	libraryPackage = "org.apache.tez.dag.library.vertexmanager."
)

// isForeign reports whether m is a vertex manager that Tez does not have.
func isForeign(m dag.Manager) bool {
	return m.Type == dag.ScriptManager || m.Type == dag.PluginManager || m.Type == dag.BucketManager
}

func isProduct(m dag.Manager) bool {
	return m.Type == dag.CartesianManager || m.Type == dag.FairCartesianManager
}

func (j *job) needsRun() bool {
	for a, e := range j.plan.Edges {
		if e.Submitted.Type != "" && !j.hasClass(a, e.Submitted) {
			return true
		}
	}
	return j.plan.Records || slices.ContainsFunc(j.plan.Vertices, func(v plan.Vertex) bool { return isForeign(v.Descriptor) })
}

// manager sets a vertex's manager, unless Tez would pick the same one.
func (j *job) manager(i int) {
	v, node := j.plan.Vertices[i], j.plan.Graph.Nodes[i]
	var dropped []string // by Hive, under auto-reduce
	for _, key := range slices.Sorted(maps.Keys(j.shared)) {
		if _, kept := v.Settings[key]; !kept {
			dropped = append(dropped, key)
		}
	}
	conf := fmt.Sprintf("Plugins.settings(site, dag, %s%s)", j.vertices[i], quoteAll(dropped))
	switch kind := v.Descriptor.Type; {
	case isProduct(v.Descriptor):
		j.line("%s %s = %s;", j.use(api+"UserPayload"), j.productOf(i), j.product(i, conf))
		j.line("%s.setVertexManagerPlugin(Plugins.productManager(%s));", j.vertices[i], j.productOf(i))
	case j.frozen[i]:
		j.omit(foreignManagers, v.Path, v.Name)
		j.setManager(i, dag.ImmediateStartManager, conf)
	case node.Manager != nil, node.Reducer != nil && kind == dag.ShuffleManager,
		// With no manager named, VertexImpl throws if the source happens to get its count first.
		kind == dag.InputReadyManager && v.Submitted == dag.Unknown:
		j.setManager(i, kind, conf)
	}
}

func (j *job) setManager(i int, kind dag.ManagerType, conf string) {
	class, _ := plan.DescribeManager(kind)
	javaPackage := libraryPackage
	if kind == dag.ImmediateStartManager || kind == dag.RootInputManager {
		javaPackage = implPackage
	}
	j.line("%s.setVertexManagerPlugin(Plugins.manager(%s.class, %s));", j.vertices[i], j.use(javaPackage+class), conf)
}

// productOf is the variable of the payload that a product's manager shares with its edges.
func (j *job) productOf(i int) string { return "p" + strings.TrimPrefix(j.vertices[i], "v") }

func (j *job) product(i int, conf string) string {
	m := j.plan.Vertices[i].Descriptor
	var factors []string
	var grid []int
	for _, a := range j.plan.Graph.Nodes[i].In {
		e := j.plan.Edges[a]
		// A group is one factor, under its own name.
		if name := cmp.Or(e.Group, e.From); e.Movement == dag.Custom && !slices.Contains(factors, name) {
			factors = append(factors, name)
			grid = append(grid, m.Partitions[name])
		}
	}
	if m.Type == dag.FairCartesianManager {
		return fmt.Sprintf("Plugins.fairProduct(%s%s)", conf, quoteAll(factors))
	}
	return fmt.Sprintf("Plugins.product(%s, %s, %s%s)", conf, table(grid), table(m.Exclude), quoteAll(factors))
}

// movement returns the first argument of an edge's EdgeProperty: a movement, or an edge manager.
func (j *job) movement(a int) string {
	e, to := j.plan.Edges[a], j.plan.Graph.Arcs[a].Destination
	router := e.Submitted
	if j.frozen[to] {
		router = j.end.Edges[a].Descriptor
	}
	switch {
	case string(router.Type) == string(e.Movement):
		return j.use(api+"EdgeProperty.DataMovementType") + "." + string(e.Movement)
	case isProduct(j.plan.Vertices[to].Descriptor):
		return "Plugins.productRouter(" + j.productOf(to) + ")"
	case router.Type == "":
		return j.use(api+"EdgeProperty.DataMovementType") + ".CUSTOM"
	case !j.hasClass(a, router):
		return j.substitute(a)
	case router.Type == dag.RangeRouter:
		return fmt.Sprintf("Plugins.range(%d, %d)", router.Partitions, router.Range)
	case router.Type == dag.FairShuffleRouter:
		return rectangles(router)
	case router.Type == dag.CartesianRouter:
		return fmt.Sprintf("Plugins.productRouter(Plugins.product(Plugins.settings(site, dag, %s), %s, %s%s))",
			j.vertices[to], table(router.Grid), table(router.Exclude), factors(router, e.From))
	case router.Type == dag.FairCartesianRouter:
		return fmt.Sprintf("Plugins.productRouter(Plugins.chunks(%d, %s%s))", router.Partitions, table(router.Grid), factors(router, cmp.Or(e.Group, e.From)))
	default:
		return j.router(router)
	}
}

func (j *job) router(r dag.Router) string {
	return "Plugins.router(" + j.use(implPackage+route.Class(r)) + ".class)"
}

// hasClass reports whether Tez has an edge manager that a DAG can name for a router.
func (j *job) hasClass(a int, r dag.Router) bool {
	arc := j.plan.Graph.Arcs[a]
	switch r.Type {
	case dag.BucketRouter, dag.ScriptRouter, dag.PluginRouter:
		return false
	case dag.RangeRouter, dag.FairCartesianRouter:
		// These two read the task counts only once, when they are created.
		return isProduct(j.plan.Vertices[arc.Destination].Descriptor) || j.settled(arc.Source) && j.settled(arc.Destination)
	default:
		return true
	}
}

// settled reports whether a vertex is submitted with the task count that it ends with.
func (j *job) settled(i int) bool {
	v := j.plan.Vertices[i]
	return isForeign(v.Descriptor) || v.Submitted != dag.Unknown && !v.Dynamic
}

// factors names the sources of a cartesian edge that has no cartesian vertex manager. Tez finds the
// edge's axis by its source's name.
func factors(r dag.Router, source string) string {
	names := make([]string, len(r.Grid))
	for axis := range names {
		names[axis] = source
		if r.Axis == nil || axis != *r.Axis {
			names[axis] = fmt.Sprintf("not %s: axis %d", source, axis)
		}
	}
	return quoteAll(names)
}

func rectangles(r dag.Router) string {
	reads := make([][4]int, len(r.Reads))
	for task, read := range r.Reads {
		reads[task] = [4]int{read.FirstPartition, read.Partitions, read.FirstSource, read.Sources}
	}
	return fmt.Sprintf("Plugins.rectangles(%d, %s)", r.Partitions, table(reads))
}

// substitute returns one of Tez's edge managers to replace a router that Tez lacks.
func (j *job) substitute(a int) string {
	e := j.end.Edges[a]
	if same, ok := asRectangles(e, j.end.Vertices[j.plan.Graph.Arcs[a].Destination].Parallelism); ok {
		j.omit(emulatedRouters, e.Path, e.From+" → "+e.To)
		return rectangles(same)
	}
	j.omit(replacedRouters, e.Path, e.From+" → "+e.To)
	return j.router(dag.Router{Type: dag.ScatterGatherRouter})
}

// asRectangles returns a FAIR_SHUFFLE router that makes the connections of an edge, if there is one.
func asRectangles(e plan.Edge, destinations int) (dag.Router, bool) {
	same := dag.Router{Type: dag.FairShuffleRouter, Partitions: e.Outputs.Max}
	if e.Router == nil || e.Outputs.Min != e.Outputs.Max {
		return same, false
	}
	for task := range destinations {
		var b route.Block
		if blocks := e.Router.Reads(task); len(blocks) == 1 {
			b = blocks[0]
		}
		if b.Sources.Count*b.Outputs.Count != e.Router.Inputs(task) {
			return same, false
		}
		same.Reads = append(same.Reads, dag.Read{
			FirstPartition: b.Outputs.First, Partitions: b.Outputs.Count, FirstSource: b.Sources.First, Sources: b.Sources.Count,
		})
	}
	return same, true
}
