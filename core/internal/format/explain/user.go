package explain

import (
	"bytes"
	"slices"
)

// user reads the user-level form: the edge lists of all stages, then one tree that goes from the
// result back to the tables.
type user struct {
	*Reader
	first int
	// lists holds the edge lists that no stage of the tree has claimed yet.
	lists []*stage
	edges edgeList
	tez   []*stage
	// name is that of the latest stage, and names holds them all.
	name  string
	names map[string]bool
	fetch bool

	// path goes from a last vertex of the stage to the one being read.
	path []branch
	at   cursor
	byID map[string]*operator
	// fed is the operator above, if the next one feeds it.
	fed *operator
	// minor is set from a Dummy Store to the scan beneath it.
	minor bool
	// printed holds the edges that the tree has gone down.
	printed map[*link]bool
}

type branch struct {
	vertex *vertex
	// column is the least indentation of the vertex's lines.
	column int
}

const (
	edgesHeading = "Vertex dependency in "
	reference    = "Please refer to the previous "
)

func newUser(r *Reader) *user {
	return &user{Reader: r, first: r.line, names: map[string]bool{}, byID: map[string]*operator{}, printed: map[*link]bool{}}
}

func startsUser(text []byte) bool {
	return has(text, edgesHeading) || has(text, "Plan optimized by CBO") || has(text, "Plan not optimized by CBO")
}

func (u *user) ends(text []byte) bool {
	return startsClassic(text) || startsUser(text) && (u.name != "" || text[0] == 'P') || u.names[string(text)]
}

func (u *user) read(indent int, text []byte) bool {
	switch {
	case has(text, edgesHeading):
		u.edges = edgeList{stage: u.newStage(User, "")}
		if name := text[len(edgesHeading):]; isStageName(name) {
			u.edges.stage.name = kept(name)
		}
		u.lists = append(u.lists, u.edges.stage)
	case isStageName(bytes.TrimLeft(text, "| ")):
		u.keep()
		u.name, u.path, u.at = kept(bytes.TrimLeft(text, "| ")), nil, cursor{}
		u.names[u.name] = true
	case u.name == "":
		return u.edges.stage != nil && u.edges.read(text)
	default:
		return u.readTree(indent, text)
	}
	return true
}

func (u *user) readTree(indent int, line []byte) bool {
	// Hive 1 draws bars down to the inputs, and its arrow is "|<-".
	text := bytes.TrimLeft(line, "| ")
	start := indent + len(line) - len(text)
	text, arrow := bytes.CutPrefix(text, []byte("<-"))
	column := start
	if arrow {
		if column += len("<-"); start > indent && line[start-indent-1] == '|' {
			start--
		}
	}
	text, again := bytes.CutPrefix(bytes.TrimLeft(text, " "), []byte(reference))
	name, rest, _ := bytes.Cut(text, []byte(" ["))
	if !arrow {
		name = withoutMode(name)
	}
	id, _, bracketed := bytes.Cut(rest, []byte("]"))
	k, isOperator := operatorKind(name)
	switch {
	case isVertexName(name) && arrow && len(u.path) > 0:
		u.descend(string(name), start, column, rest)
	case isVertexName(name) && !again:
		u.begin(string(name), column, text)
	case len(u.path) == 0:
		u.fetch = u.fetch || string(text) == fetchOnly
		return false
	case isOperator && bracketed || bracketed && contains(rest, "] (rows="):
		u.climb(start, k, arrow)
		u.operator(k, kept(id), rest, again)
	default:
		return u.at.op != nil && u.attributes(text)
	}
	return true
}

// withoutMode cuts "vectorized, llap" from the name of a vertex.
func withoutMode(text []byte) []byte {
	for _, mode := range [...]string{" llap", " uber", ",", " vectorized"} {
		text = bytes.TrimSuffix(text, []byte(mode))
	}
	return text
}

// begin takes a vertex that feeds no other, and finds the edge list that it is in.
func (u *user) begin(name string, column int, text []byte) {
	s := u.at.stage
	if s == nil {
		stageName, _, _ := bytes.Cut([]byte(u.name), []byte("("))
		s = u.newStage(User, string(stageName))
		u.tez = append(u.tez, s)
	}
	if i := slices.IndexFunc(u.lists, func(list *stage) bool { return list.byName[name] != nil }); i >= 0 {
		list := u.lists[i]
		for _, l := range list.links {
			s.connect(l.from.name, l.to.name, l.kind)
		}
		s.line, s.brokenEdge, u.lists = list.line, list.brokenEdge, slices.Delete(u.lists, i, i+1)
	}
	u.path, u.at.stage = nil, s
	u.push(s.describe(name), column, text)
}

// descend takes the source of an edge. Without indentation, its consumer is the nearest vertex
// above that still lacks it.
func (u *user) descend(name string, start, column int, text []byte) {
	v := u.at.stage.describe(name)
	unprinted := func(b branch) *link {
		for _, l := range b.vertex.in {
			if l.from == v && l.kind != membership && !u.printed[l] {
				return l
			}
		}
		for _, l := range v.in {
			if l.from == b.vertex && l.kind == membership && has(text, membership) {
				return l
			}
		}
		return nil
	}
	u.popWhile(func(b branch) bool { return u.indented() && start < b.column || !u.indented() && unprinted(b) == nil })
	u.printed[unprinted(u.path[len(u.path)-1])] = true
	u.push(v, column, text)
}

// climb goes back to the vertex of an operator. Without indentation, a branch of a join belongs to
// the nearest vertex above that has a join and is not complete yet.
func (u *user) climb(start int, k kind, branches bool) {
	u.popWhile(func(b branch) bool {
		if u.indented() {
			return start < b.column
		}
		complete := b.vertex.isUnion() || slices.ContainsFunc(b.vertex.all(tableScan), func(o *operator) bool { return !o.minor })
		return branches && (complete || len(b.vertex.all(join)) == 0 || b.vertex.isReducer() && u.hasShuffle(b.vertex)) ||
			k == tableScan && !b.vertex.isMapper()
	})
	if v := u.path[len(u.path)-1].vertex; v != u.at.vertex {
		u.at.enter(v)
		u.fed = nil
	}
}

func (u *user) hasShuffle(v *vertex) bool {
	return slices.ContainsFunc(v.in, func(l *link) bool { return l.kind == simpleEdge && u.printed[l] })
}

// indented goes by the last vertex of the stage, which Hive never prints at the margin.
func (u *user) indented() bool { return u.path[0].column > 1 }

func (u *user) popWhile(left func(branch) bool) {
	for len(u.path) > 1 && left(u.path[len(u.path)-1]) {
		u.path = u.path[:len(u.path)-1]
	}
}

func (u *user) push(v *vertex, column int, text []byte) {
	u.keep()
	v.llap = v.llap || contains(text, "llap")
	u.path, u.fed = append(u.path, branch{v, column}), nil
	u.at.enter(v)
}

func (u *user) operator(k kind, id string, text []byte, again bool) {
	o := u.byID[id]
	if again {
		u.at.op = nil
	} else {
		u.at.operator(k)
		o, u.byID[id], u.at.vertex.first = u.at.op, u.at.op, u.at.op
		o.size = readRows(text)
		if u.minor = u.minor || k == dummyStore; k == tableScan {
			o.minor, u.minor = u.minor, false
		}
		if k == reduceSink && len(u.path) > 1 && !u.path[len(u.path)-2].vertex.isUnion() {
			o.target = u.path[len(u.path)-2].vertex.name
		}
	}
	// A sink prints no size, and passes on what it gets.
	if sink := u.fed; sink != nil && o != nil && (sink.kind == reduceSink || sink.kind == fileSink) {
		if sink.source = o; !sink.size.known {
			sink.size = o.size
		}
	}
	u.fed = u.at.op
}

// attributes reads the line beneath an operator. Hive 1 has a line for each, with the classic keys.
func (u *user) attributes(text []byte) bool {
	switch o := u.at.op; {
	case has(text, "(rows="):
		if o.size = readRows(text); len(u.at.vertex.operators) > 1 {
			if sink := u.at.vertex.operators[len(u.at.vertex.operators)-2]; sink.source == o {
				sink.size = o.size
			}
		}
	case has(text, "Statistics:"):
		u.at.stage.release, o.size = "2.1", readStatistics(text)
	case o.kind == tableScan && contains(text, "@") && contains(text, "Tbl:"):
		table, rest, _ := bytes.Cut(text, []byte(","))
		alias, _, _ := bytes.Cut(rest, []byte(","))
		o.table, o.alias = kept(bytes.Replace(table, []byte("@"), []byte("."), 1)), kept(alias)
		if contains(rest, " ACID table") {
			o.stored.storage = storageOf([]byte("OrcInputFormat"))
		}
	case o.kind == groupBy && contains(text, "keys:"):
		o.keys = kept(after(text, "keys:"))
	case o.kind == fileSink && has(text, "table:"):
		name, _, _ := bytes.Cut(after(text, `"name:":"`), []byte(`"`))
		o.table = kept(name)
	default:
		return u.at.field(splitField(text))
	}
	return true
}

func (u *user) close() {
	engine := ""
	if u.fetch {
		engine = fetchOnly
	}
	// The tree prints the last stage first.
	slices.Reverse(u.tez)
	u.finish(append(u.tez, u.lists...), u.first, engine)
}
