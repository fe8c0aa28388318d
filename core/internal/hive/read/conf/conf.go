// Package conf reads settings from set statements, the k=v lines that Hive echoes, --hiveconf flags
// and site XML.
//
// A DAG file is shared by link, and a site file contains passwords. So a value is returned only if
// its key is modelled, or if it is a plain number or boolean whose key does not suggest a secret.
package conf

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A syntax is the way in which a setting was written.
type syntax int

const (
	siteFile syntax = iota // a property of a site file
	echoed                 // a line k=v, of which "set -v" prints thousands
	typed                  // a set statement or a --hiveconf flag
)

type setting struct {
	facts.Setting
	// modelled is false for a key that is kept only so that the plan can say why it changes nothing.
	modelled bool
	problems diag.List
}

const (
	maxKeyBytes, maxValueBytes = 200, 100
	// maxUnmodelled keeps the keys that change nothing from crowding out the others.
	maxUnmodelled = 12
	maxWarnings   = 5
)

// A Reader finds settings in a paste. The zero value is ready.
type Reader struct {
	From facts.Source // the paste and the format, for the source of each fact
	kept []setting
	// unmodelled counts the settings against maxUnmodelled, and skipped those that were left out.
	unmodelled, skipped int
	xml                 xml
	problems            diag.List
}

// Read takes one line.
func (r *Reader) Read(line paste.Line) {
	text := paste.Unindent(line.Text)
	if line.Logged || r.readXML(text, line.Number) || bytes.IndexByte(text, '=') < 0 || paste.Starts(text, "--") && !paste.Starts(text, "--hiveconf") {
		return
	}
	if key, value, ok := assignment(bytes.TrimPrefix(text, []byte("INFO  : "))); ok {
		r.add(key, statementValue(value), echoed, line.Number)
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
			r.add(key, bytes.TrimRight(value, `;\`), typed, line)
		}
	}
}

// readStatements reads each set that starts a statement: at the start of the line, or after a prompt,
// a semicolon or the quote of hive -e. A "set" in the middle of a sentence is prose.
func (r *Reader) readStatements(text []byte, line int) {
	text = paste.Before(text, " -- ")
	for {
		if text = paste.Unindent(text); len(text) > 4 && bytes.EqualFold(text[:3], []byte("set")) && (text[3] == ' ' || text[3] == '\t') {
			if key, value, ok := assignment(bytes.TrimPrefix(paste.Unindent(text[4:]), []byte("hiveconf:"))); ok {
				r.add(key, statementValue(value), typed, line)
			}
		}
		next := bytes.IndexAny(text, `>;"'`)
		if next < 0 || paste.Starts(paste.Unindent(text[next+1:]), "--") {
			return
		}
		text = text[next+1:]
	}
}

// assignment parses "k = v", if k looks like a Hadoop key: several words joined by dots.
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

// statementValue cuts a value off at its semicolon or its comment.
func statementValue(value []byte) []byte {
	return paste.Before(paste.Before(paste.Before(value, ";"), "--"), " #")
}

func (r *Reader) add(key, value []byte, written syntax, line int) {
	value = bytes.Trim(value, " \t\"'`")
	s := setting{Setting: facts.Setting{Source: r.From.At(line), SiteFile: written == siteFile}}
	if len(key) > maxKeyBytes || !s.setKey(string(key), written == typed) || !s.modelled && !isPlain(value) {
		r.skipped++
		return
	}
	if err := s.setValue(string(value[:min(len(value), maxValueBytes)])); err != nil {
		r.skipped++
		if s.modelled && len(r.problems) < maxWarnings {
			r.problems = append(r.problems, paste.Warningf("bad-setting", line, "%s is left out, since %v.", s.Key, err))
		}
		return
	}
	for i, old := range r.kept {
		if old.Key == s.Key {
			if !s.SiteFile || old.SiteFile {
				r.kept[i] = s
			}
			return
		}
	}
	if !s.modelled && !affectsCounts(s.Key) {
		if r.unmodelled == maxUnmodelled {
			r.skipped++
			return
		}
		r.unmodelled++
	}
	r.kept = append(r.kept, s)
}

// Result returns the last value of each key.
func (r *Reader) Result() (job facts.Job, problems diag.List) {
	for _, s := range r.kept {
		job.Settings = append(job.Settings, &s.Setting)
		problems = append(problems, s.problems...)
	}
	problems = append(problems, r.problems...)
	if r.xml.opened > 0 {
		problems = append(problems, paste.Warningf("cut-short", r.xml.opened, "This <property> is never closed, so it is left out. Was the file cut short?"))
	}
	if len(r.kept)+r.skipped > 0 {
		job.Summary = humanize.Count(len(r.kept), "setting")
	}
	if r.skipped > 0 {
		job.Summary += ", leaving out " + humanize.Number(r.skipped) + " that Biplane cannot use"
	}
	return job, problems
}
