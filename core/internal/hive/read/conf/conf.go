// Package conf reads settings as people have them: set statements, the k=v lines that Hive
// echoes, --hiveconf flags and site XML.
//
// A DAG file is shared by link, and a site file holds passwords. So no value leaves this package
// unless its key is modelled, or it is a mere number or switch under a key that names no secret.
package conf

import (
	"bytes"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Source says how deliberate a setting is. A later one wins over an earlier one.
type Source int

// The sources.
const (
	Site  Source = iota // a property of a site file
	Echo                // a line k=v, of which "set -v" prints thousands
	Typed               // a set statement or a --hiveconf flag
)

// A Setting has its key's present name, and a value that Hadoop can read.
type Setting struct {
	Key, Value string
	Source     Source
	Line       int
	// Modelled is false for a key that is kept only so that the plan can say why it changes nothing.
	Modelled bool
	// Note says how the setting was written, if that was otherwise.
	Note string

	problems diag.List
}

// Settings are those of one paste.
type Settings struct {
	Kept []Setting
	// Others counts the settings that were left out.
	Others int
}

const (
	mostKeyBytes, mostValueBytes = 200, 100
	// mostUnmodelled keeps keys that change nothing from drowning those that do.
	mostUnmodelled = 12
	mostWarnings   = 5
)

// A Reader picks settings out of a paste. The zero value is ready.
type Reader struct {
	Settings
	unmodelled int
	xml        xml
	problems   diag.List
}

// Read takes one line.
func (r *Reader) Read(line paste.Line) {
	text := paste.Unindent(line.Text)
	if paste.IsLogged(text) || r.readXML(text, line.Number) || bytes.IndexByte(text, '=') < 0 || paste.Starts(text, "--") && !paste.Starts(text, "--hiveconf") {
		return
	}
	if key, value, ok := assignment(bytes.TrimPrefix(text, []byte("INFO  : "))); ok {
		r.add(key, statement(value), Echo, line.Number)
		return
	}
	r.readFlags(text, line.Number)
	r.readStatements(text, line.Number)
}

// readFlags reads each --hiveconf k=v of a command line.
func (r *Reader) readFlags(text []byte, line int) {
	for {
		_, after, found := bytes.Cut(text, []byte("-hiveconf"))
		if !found {
			return
		}
		var pair []byte
		pair, text = paste.Word(bytes.TrimPrefix(after, []byte("=")))
		if key, value, ok := assignment(bytes.Trim(pair, `"'`)); ok {
			r.add(key, bytes.TrimRight(value, `;\`), Typed, line)
		}
	}
}

// readStatements reads each set that starts a statement: at the start of the line, or after a prompt,
// a semicolon or the quote of hive -e. One in the midst of a sentence is prose.
func (r *Reader) readStatements(text []byte, line int) {
	text, _, _ = bytes.Cut(text, []byte(" -- "))
	for {
		if text = paste.Unindent(text); len(text) > 4 && bytes.EqualFold(text[:3], []byte("set")) && (text[3] == ' ' || text[3] == '\t') {
			if key, value, ok := assignment(bytes.TrimPrefix(paste.Unindent(text[4:]), []byte("hiveconf:"))); ok {
				r.add(key, statement(value), Typed, line)
			}
		}
		next := bytes.IndexAny(text, `>;"'`)
		if next < 0 || paste.Starts(paste.Unindent(text[next+1:]), "--") {
			return
		}
		text = text[next+1:]
	}
}

// assignment reads "k = v", if k is a key of Hadoop's kind: several words joined by dots.
func assignment(text []byte) (key, value []byte, ok bool) {
	end := 0
	for end < len(text) && isKeyByte(text[end]) {
		end++
	}
	key = text[:end]
	value, ok = bytes.CutPrefix(paste.Unindent(text[end:]), []byte("="))
	return key, value, ok && bytes.IndexByte(key, '.') > 0 && key[0] >= 'A'
}

func isKeyByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '.' || b == '-' || b == '_'
}

// statement cuts a value off at its semicolon or its comment.
func statement(value []byte) []byte {
	value, _, _ = bytes.Cut(value, []byte(";"))
	value, _, _ = bytes.Cut(value, []byte("--"))
	value, _, _ = bytes.Cut(value, []byte(" #"))
	return value
}

func (r *Reader) add(key, value []byte, source Source, line int) {
	value = bytes.Trim(value, " \t\"'`")
	s := Setting{Source: source, Line: line}
	if len(key) > mostKeyBytes || !s.name(string(key)) || !s.Modelled && !isPlain(value) {
		r.Others++
		return
	}
	if err := s.read(string(value[:min(len(value), mostValueBytes)])); err != nil {
		r.Others++
		if s.Modelled && len(r.problems) < mostWarnings {
			r.problems = append(r.problems, paste.Warningf("bad-setting", line, "%s is left out, since %v.", s.Key, err))
		}
		return
	}
	for i, old := range r.Kept {
		if old.Key == s.Key {
			if s.Source != Site || old.Source == Site {
				r.Kept[i] = s
			}
			return
		}
	}
	if !s.Modelled && !bearsOnCounts(s.Key) {
		if r.unmodelled++; r.unmodelled > mostUnmodelled {
			r.Others++
			return
		}
	}
	r.Kept = append(r.Kept, s)
}

// Found reports whether the paste had a setting, even one that is left out.
func (r *Reader) Found() bool { return len(r.Kept) > 0 || r.Others > 0 || r.xml.opened > 0 }

// Result returns the last value of each key.
func (r *Reader) Result() (Settings, diag.List) {
	var problems diag.List
	for _, s := range r.Kept {
		problems = append(problems, s.problems...)
	}
	problems = append(problems, r.problems...)
	if r.xml.opened > 0 {
		problems = append(problems, paste.Warningf("cut-short", r.xml.opened, "This <property> is never closed, so it is left out. Was the file cut short?"))
	}
	return r.Settings, problems
}

// Summary says what was kept, and how much was not.
func (s Settings) Summary() string {
	parts := []string{humanize.Count(len(s.Kept), "setting")}
	if s.Others > 0 {
		parts = append(parts, "leaving out "+humanize.Number(s.Others)+" that Biplane cannot use")
	}
	return strings.Join(parts, ", ")
}
