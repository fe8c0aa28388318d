package explain

import (
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const (
	codeCutShort = "cut-short"
	codeNoTez    = "no-tez-stage"
	fetchOnly    = "Fetch Operator"
)

// isEngine reports whether a line says that something other than Tez runs a stage.
func isEngine(text []byte) bool {
	return string(text) == "Map Reduce" || string(text) == "Spark" || string(text) == fetchOnly
}

func withoutTez(line int, engine string) diag.Diagnostic {
	switch engine {
	case "":
		return paste.Errorf(codeNoTez, line,
			"This is Hive's EXPLAIN, but it shows no Tez stage. It is cut short, or of a kind that has no DAG, such as EXPLAIN CBO.")
	case fetchOnly:
		return paste.Errorf(codeNoTez, line, "This is Hive's EXPLAIN, but the query starts no DAG: Hive fetches its rows by itself.")
	}
	return paste.Errorf(codeNoTez, line, "This is Hive's EXPLAIN for %s, not for Tez. Run it again after set hive.execution.engine=tez;", engine)
}

// check adds the vertices that only an edge names, and reports what the text lacks.
func (s *stage) check() diag.List {
	described := len(s.vertices)
	for _, l := range s.links {
		for _, v := range []*vertex{l.from, l.to} {
			if v.line == 0 {
				v.line = s.last
				s.vertices = append(s.vertices, v)
			}
		}
	}
	var blank, partial, unfed []string
	tasks := 0
	for i, v := range s.vertices {
		if v.isUnion() {
			continue
		}
		tasks++
		switch {
		case v.isReducer() && len(v.in) == 0:
			unfed = append(unfed, v.name)
		case isFileMerge(v.name) || s.form != formUser && i < described && (s.ended || i < described-1):
			// Hive prints no operators under VECTORIZATION ONLY, nor for a scan of nothing.
		case len(v.operators) == 0:
			blank = append(blank, v.name)
		case !s.isComplete(v):
			partial = append(partial, v.name)
		}
	}
	var missing []string
	line := s.last
	if s.brokenEdge > 0 {
		line = s.brokenEdge
		missing = append(missing, "the rest of this edge")
	}
	if tasks == 0 {
		missing = append(missing, "its vertices")
	}
	lacks := func(what string, vertices []string) {
		if len(vertices) > 0 {
			missing = append(missing, what+paste.Few("and", vertices))
		}
	}
	lacks("the edges into ", unfed)
	lacks("the rest of ", partial)
	lacks("the operators of ", blank)
	if missing == nil {
		return nil
	}
	edges := slices.DeleteFunc(slices.Clone(s.links), func(l *link) bool { return l.kind == membership })
	return diag.List{paste.Warningf(codeCutShort, line, "This EXPLAIN is cut short. It shows a Tez stage with %s and %s, but lacks %s.",
		facts.CountVertices(tasks), humanize.Count(len(edges), "edge"), strings.Join(missing, "; "))}
}

// isComplete reports whether a vertex's operators reach from its input to an output.
func (s *stage) isComplete(v *vertex) bool {
	if v.isMapper() && len(v.byKind[tableScan]) == 0 {
		return false
	}
	return s.form == formUser || len(v.byKind[reduceSink])+len(v.byKind[fileSink])+len(v.byKind[pruningEvent]) > 0
}
