package amlog

import (
	"bytes"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	// mostFacts bounds the DAGs, vertices, threads, calls and failures that a Reader holds, in all.
	mostFacts = 100_000
	// mostVertices bounds the vertices of one DAG, and its threads.
	mostVertices = 2500
)

// A Reader gathers the facts of a log. Its zero value is ready.
type Reader struct {
	dags []*DAG
	byID map[string]*DAG
	// dag is the one being read, and threads are its threads. File is the ID in the last name of a
	// log file, until the next message enters that DAG.
	dag     *DAG
	threads map[string]*thread
	inOrder []*thread
	file    []byte

	// The message being read.
	fields
	prefix prefix
	line   int

	// headroom outlasts a DAG, since an application master keeps the first that it sees.
	headroom int64
	// managed is the vertex whose manager was set last, if that is still to print its settings.
	managed  *Vertex
	minTasks int
	// stray is the auto-parallelism settings that no line ties to a vertex, unless they differ.
	stray        *Manager
	strayDiffers bool

	facts int
	// first is the first line that was recognised, full the first that found no room, and cut the
	// first of the cuts messages that stop short.
	first, full, cut, cuts int
}

// Read implements paste.Reader.
func (r *Reader) Read(line paste.Line) {
	text := line.Text
	r.line = line.Number
	// Nearly all of a large log is whole lines at level INFO, whose message is found at once.
	if open := bytes.IndexByte(text, '['); open >= 0 && bytes.HasPrefix(text[open:], []byte("[INFO] [")) {
		if start := messageStart(text); start > 0 {
			if bytes.HasPrefix(text[start:], []byte(" [HISTORY]")) {
				r.readEvent(text, start)
			} else {
				r.try(text, start)
			}
			return
		}
	}
	if !r.try(text, 0) && !r.search(text, 0) {
		if id := fileID(text); id != nil {
			r.file = append(r.file[:0], id...)
		}
	}
}

// readEvent reads a history event. Its counters make up most of a log, and come after all that matters
// for telling which events to look into.
func (r *Reader) readEvent(text []byte, start int) {
	const eventName, status = 100, 1000 // how far into the message they end, at most
	if bytes.Contains(text[start:min(len(text), start+eventName)], []byte("VERTEX_FINISHED")) {
		r.try(text, start)
	}
	if bytes.Contains(text[start:min(len(text), start+status)], []byte("FAILED, diagnostics")) {
		r.search(text, start+2) // for the error that it quotes
	}
}

// messageStart returns the index after "|logger|:", or 0.
func messageStart(text []byte) int {
	open := bytes.IndexByte(text, '|') + 1
	end := open + bytes.IndexByte(text[open:], '|')
	if end < open || end+1 == len(text) || text[end+1] != ':' {
		return 0
	}
	return end + 2
}

// ends holds the characters that can end a prefix in some layout, or lead to a quoted error. A
// quotation mark is not one, so that prose which quotes a message is not taken for the log.
var ends = [256]bool{':': true, '-': true, ']': true, '|': true, '>': true, '=': true, ',': true}

func (r *Reader) search(text []byte, from int) bool {
	for i := from; i < len(text)-telling; i++ {
		if !ends[text[i]] {
			continue
		}
		if next := text[i+1]; (next <= ' ' || int(next) < len(shapes) && shapes[next] != nil) && r.try(text, i+1) {
			return true
		}
	}
	return false
}

// try reads the message that starts at an index, if it has a known shape.
func (r *Reader) try(text []byte, start int) bool {
	message := skipSpaces(text[start:])
	if len(message) < telling || int(message[0]) >= len(shapes) {
		return false
	}
	stopsShort := false
	for _, s := range shapes[message[0]] {
		if s.pattern[1] != message[1] || s.pattern[2] != message[2] {
			continue
		}
		ok, cut := r.match(s.pattern, message)
		if ok {
			r.prefix = text[:start]
			r.take(s.kind)
			return true
		}
		stopsShort = stopsShort || cut && s.kind != vertexFinished
	}
	if stopsShort {
		if r.cuts++; r.cuts == 1 {
			r.cut = r.line
		}
	}
	return stopsShort
}

func (r *Reader) take(k kind) {
	if r.first == 0 {
		r.first = r.line
	}
	if r.full > 0 || r.facts >= mostFacts || r.dag != nil && max(len(r.dag.Vertices), len(r.threads)) >= mostVertices {
		if r.full == 0 {
			r.full = r.line
		}
		return
	}
	if id := fileID(r.prefix); id != nil {
		r.file = append(r.file[:0], id...)
	}
	if len(r.file) > 0 {
		r.enter(r.file, false)
		r.file = r.file[:0]
	} else if r.dag == nil {
		r.begin()
	}
	switch {
	case k == runningDAG:
		if len(r.dag.Vertices) > 0 || r.dag.Name != "" || len(r.threads) > 0 {
			r.begin()
		}
		name, _, _ := bytes.Cut(r.rest, []byte(", callerContext="))
		r.dag.Name = strings.ToValidUTF8(string(name[:min(len(name), longestField)]), "")
	case k == headroom:
		if r.numbers[0] > 0 {
			r.headroom = r.numbers[0]
		}
	case k <= splitGroups:
		r.takeGrouping(k)
	case k <= vertexFinished:
		r.takeVertex(k)
	default:
		r.takeFailure(k)
	}
}

// begin starts the next DAG.
func (r *Reader) begin() {
	r.leave()
	r.add()
}

func (r *Reader) add() {
	r.dag = &DAG{Line: r.line, byName: map[string]*Vertex{}}
	r.dags, r.facts = append(r.dags, r.dag), r.facts+1
	r.managed, r.stray, r.strayDiffers = nil, nil, false
}

// leave keeps what the threads of the present DAG have left unfinished.
func (r *Reader) leave() {
	for _, t := range r.inOrder {
		r.endCall(t)
	}
	r.threads, r.inOrder = nil, nil
}

// enter goes on with the DAG of an ID. If the ID is new and the present DAG has none, the ID may be
// its own: surely if it stands inside a message, but as a file's name only before all else.
func (r *Reader) enter(id []byte, inMessage bool) {
	known := r.byID[string(id)]
	switch {
	case id == nil || known != nil && known == r.dag:
		return
	case known != nil:
		r.leave()
		r.dag, r.managed, r.stray = known, nil, nil
		return
	case r.dag == nil || r.dag.ID != "" || !inMessage && len(r.dag.Vertices)+len(r.threads) > 0:
		r.begin()
	}
	if r.byID == nil {
		r.byID = map[string]*DAG{}
	}
	r.dag.ID, r.byID[string(id)] = "dag_"+string(id), r.dag
}

// vertex finds or adds a vertex of the present DAG. One without a name is always new.
func (r *Reader) vertex(name []byte) *Vertex {
	v := r.dag.byName[string(name)]
	if v == nil {
		v = &Vertex{Name: string(name), Line: r.line, Tasks: Unknown, OutputBytes: Unknown, SourceTasks: Unknown, number: Unknown}
		r.dag.Vertices, r.facts = append(r.dag.Vertices, v), r.facts+1
		if v.Name != "" {
			r.dag.byName[v.Name] = v
		}
	}
	return v
}

// identified is vertex for a message that also has the vertex's ID.
func (r *Reader) identified(id, name []byte) *Vertex {
	dag, number := splitID(bytes.TrimPrefix(id, []byte("vertex_")))
	r.enter(dag, true)
	v := r.vertex(name)
	v.number = number
	return v
}

// Found reports whether any line was a message of an application master, if only the start of one.
func (r *Reader) Found() bool { return r.first > 0 || r.cut > 0 }

// Result returns the DAGs about which the log says something, and what it lacks. It ends the reading.
func (r *Reader) Result() (dags []*DAG, problems diag.List) {
	r.leave()
	for _, d := range r.dags {
		if len(d.Vertices)+len(d.Failures) > 0 {
			d.nameFailures()
			slices.SortStableFunc(d.Vertices, func(a, b *Vertex) int { return a.Line - b.Line })
			dags = append(dags, d)
		}
	}
	if r.cuts > 0 {
		problems = append(problems, paste.Warningf("log-line-cut", r.cut,
			"This line starts as a message of Tez does, but stops before its numbers end, so it is left out (%s in all). "+
				"Copy whole lines, from the file itself if a terminal or a mail has wrapped them.", humanize.Count(r.cuts, "such line")))
	}
	if r.full > 0 {
		problems = append(problems, paste.Warningf(diag.CodeLimit, r.full,
			"The log is read only up to here, since Biplane keeps at most %s vertices and decisions, and %s vertices of one DAG. "+
				"Import one DAG's syslog_dag file.", humanize.Number(mostFacts), humanize.Number(mostVertices)))
	}
	if len(dags) == 0 && r.Found() {
		problems = append(problems, paste.Warningf("log-without-decisions", max(r.first, r.cut),
			"This is the log of a Tez application master, but no line of it gives a task count. "+
				"Those are in the file syslog_dag_…, from the loggers TezSplitGrouper and ShuffleVertexManager."))
	}
	return dags, append(problems, gaps(dags)...)
}
