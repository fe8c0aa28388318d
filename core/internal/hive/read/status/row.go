package status

import (
	"bytes"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// parseRow reads "Map 1 ....... container SUCCEEDED 69 69 0 0 0 0" from its end, since a name has
// spaces and MODE may be missing. Without a header above it, only Hive's own names are believed.
func parseRow(text []byte, underHeader bool) (v Vertex, ok bool) {
	var word []byte
	var counts [6]int // TOTAL, COMPLETED, RUNNING, PENDING, FAILED, KILLED
	for i := range slices.Backward(counts[:]) {
		text, word = paste.LastWord(text)
		if counts[i], ok = count(word); !ok {
			return v, false
		}
	}
	if text, word = paste.LastWord(text); len(word) == 0 || len(bytes.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")) > 0 {
		return v, false
	}
	if rest, mode := paste.LastWord(text); string(mode) == "container" || string(mode) == "llap" || string(mode) == "uber" {
		text, v.LLAP = rest, string(mode) == "llap"
	}
	name := bytes.TrimRight(text, ". \t…")
	if len(name) == 0 || len(name) > mostName || !underHeader && !isHives(name) {
		return v, false
	}
	v.Name, v.Total, v.Completed = string(name), counts[0], counts[1]
	return v, true
}

// parseLine reads "Map 1: 3(+2,-1)/69	Reducer 2: -/-", after whatever a logger put first.
func parseLine(text []byte) (vertices []Vertex) {
	for len(vertices) < mostVertices {
		rest, counts := paste.LastWord(text)
		done, all, ok := bytes.Cut(counts, []byte("/"))
		if !ok || !bytes.HasSuffix(rest, []byte(":")) {
			break
		}
		done, _, _ = bytes.Cut(done, []byte("("))
		completed, hasCompleted := count(done)
		total, hasTotal := count(all)
		before, number := paste.LastWord(rest[:len(rest)-1])
		before, role := paste.LastWord(before)
		if !hasCompleted || !hasTotal {
			break
		}
		name := append(append(append(make([]byte, 0, 32), role...), ' '), number...)
		if len(name) > mostName || !isHives(name) {
			break
		}
		vertices, text = append(vertices, Vertex{Name: string(name), Total: total, Completed: max(0, completed)}), before
	}
	slices.Reverse(vertices)
	return vertices
}

// count reads a number of tasks, which is -1 or - while it is not known.
func count(word []byte) (int, bool) {
	if string(word) == "-1" || string(word) == "-" {
		return -1, true
	}
	n, ok := paste.Digits(word)
	return int(n), ok && n <= math.MaxInt32
}

func isHives(name []byte) bool {
	return paste.Starts(name, "Map 0") || paste.Starts(name, "Reducer 0") || string(name) == "File Merge"
}
