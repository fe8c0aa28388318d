package importer

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// A stranger looks at the start of a paste, so that a refusal can say what it is instead.
type stranger struct {
	lines                         int
	vertices, pipeline            bool
	query, logged, listed, header int // the first line of each
}

func (s *stranger) Read(line paste.Line) {
	const enough = 5000
	text := paste.Unindent(line.Text)
	if len(text) == 0 || s.lines >= enough {
		return
	}
	s.lines++
	first, rest := paste.Word(text)
	word := string(bytes.ToLower(first[:min(len(first), len("explain "))]))
	_, isNumber := paste.Digits(bytes.TrimSpace(text[bytes.LastIndexAny(text, ",;\t")+1:]))
	_, startsWithNumber := paste.Digits(first)
	switch {
	case paste.Has(text, "numaflow.numaproj.io/"):
		s.pipeline = true
	case paste.Starts(text, "vertices:"), paste.Has(text, `"vertices"`):
		s.vertices = true
	case paste.IsLogged(text):
		s.logged = firstOf(s.logged, line)
	case word == "select", word == "insert", word == "explain":
		s.query = firstOf(s.query, line)
	case isNumber && bytes.ContainsAny(text, ",;\t"), startsWithNumber && paste.Has(rest, "/"):
		s.listed = firstOf(s.listed, line)
	}
}

func firstOf(number int, line paste.Line) int {
	if number == 0 {
		return line.Number
	}
	return number
}

// home says where a file of Biplane's own belongs.
func (s stranger) home() string {
	const where = " It needs no import: open it in the editor, or give it to biplane plan."
	switch {
	case s.pipeline:
		return "This is a Numaflow pipeline." + where
	case s.vertices:
		return "This is a DAG file." + where
	}
	return ""
}

func (s stranger) guess() diag.Diagnostic {
	const code = "unrecognised"
	switch {
	case s.lines == 0:
		return diag.Errorf("empty-file", "", "The text is empty. %s", wanted)
	case s.logged > 0:
		return paste.Errorf(code, s.logged, "This is a log, but none of its lines is about task counts. "+
			"Import the log of the Tez application master, which is named syslog_dag_… and which yarn logs -applicationId prints.")
	case s.query > 0:
		return paste.Errorf(code, s.query, "This is a query, which only Hive can plan. Run it with EXPLAIN in front, and import what that prints.")
	case s.header > 0:
		return paste.Errorf(code, s.header, "This is the header of a listing in CSV, but no file follows it.")
	case s.listed > 0:
		return paste.Errorf(code, s.listed, "This may be a list of sizes, but nothing says what its columns are. "+
			"For CSV, put a header such as path,size above it. Or list the files with hdfs dfs -ls -R.")
	}
	return diag.Errorf(code, "", "Nothing in this text was recognised. %s", wanted)
}

const wanted = "An import takes Hive's EXPLAIN, a Tez AM log, Hive's progress table, " +
	"a file listing (hdfs dfs -ls, ls -l, aws s3 ls, CSV) or settings (set lines, --hiveconf, site XML)."
