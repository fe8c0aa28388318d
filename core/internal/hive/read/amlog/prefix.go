package amlog

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// A prefix is the text before a message, or as much of it as was pasted:
//
//	syslog_dag_1_0001_1:2024-01-02 03:04:05,678 [INFO] [InputInitializer {Map 1} #0] |grouper.TezSplitGrouper|:
type prefix []byte

// vertex returns the name in an initializer's thread, which is all that ties a grouping to its vertex.
func (p prefix) vertex() []byte {
	start, end := bytes.IndexByte(p, '{'), bytes.LastIndex(p, []byte("} #"))
	if start < 0 || end < start || end-start > maxField {
		return nil
	}
	return p[start+1 : end]
}

// thread returns the end of the thread's name, which is enough to identify it.
func (p prefix) thread() []byte {
	mark := bytes.LastIndexByte(p, '#')
	if mark < 0 {
		return nil
	}
	_, digits := number(p[mark+1:])
	start := bytes.IndexByte(p[:mark], '{')
	if start < 0 {
		start = mark
	}
	return p[max(start, mark-maxField) : mark+1+min(digits, 9)]
}

// time returns the time of day in seconds.
func (p prefix) time() int {
	for i := range p {
		if paste.Starts(p[i:], "00:00:00") {
			hours, _ := number(p[i:])
			minutes, _ := number(p[i+3:])
			seconds, _ := number(p[i+6 : i+8])
			return int(hours*3600 + minutes*60 + seconds)
		}
	}
	return unknown
}

// fileID returns the DAG whose log file a text names, as grep and yarn logs do.
func fileID(text []byte) []byte {
	id, _ := splitID(paste.After(text, "syslog_dag_"))
	return id
}

// splitID splits "1475192050844_0036_1_02_000007_0" into the DAG's three numbers and the vertex's index.
func splitID(text []byte) (dag []byte, vertex int) {
	end := 0
	for part := range 3 {
		if part > 0 {
			if end == len(text) || text[end] != '_' {
				return nil, unknown
			}
			end++
		}
		_, digits := number(text[end:])
		if digits == 0 || digits > 20 {
			return nil, unknown
		}
		end += digits
	}
	if n, digits := number(bytes.TrimPrefix(text[end:], []byte("_"))); digits > 0 && digits < 10 {
		return text[:end], int(n)
	}
	return text[:end], unknown
}
