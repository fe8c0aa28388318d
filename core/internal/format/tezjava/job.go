package tezjava

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/am"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// A job generates Job.java.
type job struct {
	plan *plan.Plan
	// end is the plan as the run left it. If no run was needed, it is the plan and result is nil.
	end    *plan.Plan
	result *am.Result

	body     []byte          // the statements of Job.build
	imports  map[string]bool // by class name
	taken    variables
	shared   dag.Settings // the DAG's own settings
	settings int          // how many were written
	vertices []string     // each vertex's Java variable
	// frozen marks the vertices whose task count comes from a manager that Tez lacks, directly or over
	// one-to-one edges. They are declared as they were at the end of the run.
	frozen  []bool
	omitted [len(omissions)]affected
}

const api = "org.apache.tez.dag.api."

func (j *job) line(format string, args ...any) {
	j.body = fmt.Appendf(j.body, "    "+format+"\n", args...)
}

func (j *job) blank() { j.body = append(j.body, '\n') }

// use imports a class, and returns its simple name.
func (j *job) use(class string) string {
	j.imports[class] = true
	return class[strings.LastIndexByte(class, '.')+1:]
}

func (j *job) write() string {
	g := j.plan.Graph
	j.imports, j.taken = map[string]bool{api + "DAG": true, api + "Vertex": true}, variables{}
	j.vertices, j.frozen = make([]string, len(g.Nodes)), make([]bool, len(g.Nodes))
	layer, _ := settings.Normalize(g.DAG.Settings, "")
	j.shared = layer.Values
	for _, i := range g.Order {
		j.frozen[i] = isForeign(j.plan.Vertices[i].Descriptor) || slices.ContainsFunc(g.Nodes[i].In, func(a int) bool {
			return g.Arcs[a].Movement == dag.OneToOne && j.frozen[g.Arcs[a].Source]
		})
	}

	j.line("DAG dag = DAG.create(%s);", quote(cmp.Or(j.plan.Name, "biplane")))
	j.configure("dag", j.shared, nil, diag.At("settings"))
	for i := range g.Nodes {
		j.blank()
		j.vertex(i)
	}
	j.edges()

	var imports strings.Builder
	for _, class := range slices.Sorted(maps.Keys(j.imports)) {
		imports.WriteString("import " + class + ";\n")
	}
	return `package biplane;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
` + imports.String() + `
/** The DAG file, in Tez's API. */
public final class Job {
  private Job() {}

  public static DAG build(Configuration site) throws IOException {
` + string(j.body) + `    return dag;
  }
}
`
}

// configure sets the values that a DAG or vertex does not inherit. It exports only Tez's keys, and
// none with AM scope: one copied from a cluster could point a local run at that cluster.
func (j *job) configure(variable string, values, inherited dag.Settings, path diag.Path) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		scope, _ := settings.WiderScope(key)
		switch value, inherits := inherited[key]; {
		case inherits && value == values[key]:
		case !strings.HasPrefix(key, "tez."):
			j.omit(foreignSettings, path, key)
		case scope == "AM":
			j.omit(sessionSettings, path, key)
		default:
			j.settings++
			j.line("%s.setConf(%s, %s);", variable, quote(key), quote(values[key]))
		}
	}
}

func (j *job) vertex(i int) {
	v := j.plan.Vertices[i]
	variable, tasks := j.taken.name("v", v.Name), v.Submitted
	j.vertices[i] = variable
	if j.frozen[i] {
		if tasks = j.end.Vertices[i].Parallelism; tasks == dag.Unknown {
			tasks = 1
			j.omit(undecidedCounts, v.Path, v.Name)
		}
	}
	j.line("Vertex %s = Vertex.create(%s, new Work()%s.processor(), %d);", variable, quote(v.Name), j.work(i), tasks)
	j.configure(variable, v.Settings, j.shared, v.Path)
	if v.Input != nil {
		j.omit(inputs, v.Input.Path, v.Input.Name)
		if !j.frozen[i] {
			j.line("%s.addDataSource(%s, Splits.grouped(%d));", variable, quote(j.inputName(v.Input.Name)), v.Input.Groups)
		}
	}
	j.manager(i)
	j.line("dag.addVertex(%s);", variable)
}

// inputName keeps an input from sharing its name with a vertex or a group, which Tez forbids.
func (j *job) inputName(name string) string {
	_, isVertex := j.plan.Graph.Lookup(name)
	if isVertex || slices.ContainsFunc(j.plan.Groups, func(g plan.Group) bool { return g.Name == name }) {
		return j.inputName(name + " input")
	}
	return name
}

// work returns the builder calls that configure what a vertex's processor simulates.
func (j *job) work(i int) string {
	var calls []byte
	call := func(format string, args ...any) { calls = fmt.Appendf(calls, "\n        ."+format, args...) }
	node, awaited := j.plan.Graph.Nodes[i], false
	for _, a := range node.Out {
		var each am.Volume
		each.Bytes, each.Records = j.plan.Written(a)
		if j.plan.Records {
			all, tasks := j.result.Edges[a].Written, int64(max(1, j.result.Vertices[i].Completed))
			each = am.Volume{Bytes: strictmath.CeilDiv(all.Bytes, tasks), Records: strictmath.CeilDiv(all.Records, tasks)}
		}
		if each != (am.Volume{}) {
			call("writes(%s, %dL, %dL)", quote(j.plan.Edges[a].To), each.Bytes, each.Records)
		}
		reader := j.plan.Graph.Arcs[a].Destination
		awaited = awaited || j.plan.Vertices[reader].Dynamic && !j.frozen[reader] && j.plan.Edges[a].Movement != dag.OneToOne
	}
	if awaited {
		call("reportsEarly()")
	}
	for _, f := range j.plan.Graph.DAG.Faults {
		if f.Vertex != node.Name || f.Task != int(int32(f.Task)) {
			continue
		}
		if f.Fail > 0 {
			call("fails(%d, %d)", f.Task, min(f.Fail, 1<<31-1))
		}
		if f.LoseOutput {
			call("losesOutput(%d)", f.Task)
		}
	}
	return string(calls)
}

// edges writes each group, and each edge of the file.
func (j *job) edges() {
	g, groups := j.plan.Graph, map[string]string{}
	for _, group := range j.plan.Groups {
		groups[group.Name] = j.taken.name("g", group.Name)
		j.blank()
		var members []string
		for _, name := range group.Members {
			i, _ := g.Lookup(name)
			members = append(members, j.vertices[i])
		}
		j.line("%s %s = dag.createVertexGroup(%s, %s);", j.use(api+"VertexGroup"), groups[group.Name], quote(group.Name), strings.Join(members, ", "))
	}
	for first := 0; first < len(g.Arcs); {
		arc := g.Arcs[first]
		var properties []string // one for each member of a group
		for a := first; a < len(g.Arcs) && g.Arcs[a].Edge == arc.Edge; a++ {
			properties = append(properties, j.property(a))
		}
		j.blank()
		to := j.vertices[arc.Destination]
		if arc.Group != nil && !slices.ContainsFunc(properties, func(p string) bool { return p != properties[0] }) {
			j.line("dag.addEdge(%s.create(%s, %s, %s, ProbeInput.merged()));", j.use(api+"GroupInputEdge"), groups[arc.Group.Name], to, properties[0])
		} else {
			if arc.Group != nil {
				j.omit(splitGroups, arc.Path, arc.From+" → "+arc.To)
			}
			for n, property := range properties {
				j.line("dag.addEdge(%s.create(%s, %s, %s));", j.use(api+"Edge"), j.vertices[g.Arcs[first+n].Source], to, property)
			}
		}
		first += len(properties)
	}
}

func (j *job) property(a int) string {
	e, output := j.plan.Edges[a], "composite"
	if j.plan.Graph.Arcs[a].Events == dag.Plain {
		output = "plain"
	}
	return fmt.Sprintf("%s.create(\n        %s, %s.%s, %s.%s,\n        ProbeOutput.%s(), ProbeInput.single())",
		j.use(api+"EdgeProperty"), j.movement(a), j.use(api+"EdgeProperty.DataSourceType"), e.Durability,
		j.use(api+"EdgeProperty.SchedulingType"), e.Scheduling, output)
}
