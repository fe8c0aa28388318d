package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A feed is the ReduceSink operator that writes to an edge.
type feed struct {
	// sink is nil if the text shows none. rival is another sink that fits as well and differs in size, or nil.
	sink, rival *operator
}

// maxSinks bounds the sinks of one vertex that are compared.
const maxSinks = 100

// findFeeds finds the sink of each edge. Each member of a union repeats the sink of the whole union, so
// any one of them will do.
func (s *stage) findFeeds() {
	edges := map[*vertex][]*link{}
	for _, l := range s.links {
		if l.kind != membership {
			for _, v := range l.from.members() {
				edges[v] = append(edges[v], l)
			}
		}
	}
	for _, v := range s.vertices {
		sinks := v.byKind[reduceSink]
		for i, f := range match(v, sinks[:min(len(sinks), maxSinks)], edges[v]) {
			if l := edges[v][i]; f.sink != nil && f.outweighs(l.feed) {
				l.feed = f
			}
		}
	}
}

func (f feed) outweighs(other feed) bool {
	if other.sink == nil || (f.rival == nil) != (other.rival == nil) {
		return other.sink == nil || f.rival == nil
	}
	return f.sink.size.bytes > other.sink.size.bytes
}

// match pairs the sinks of a vertex with its edges, since a classic sink does not name its
// destination. The edge with the fewest fitting sinks chooses first. Ties are broken by order,
// since Hive numbers vertices as it walks the operators.
func match(v *vertex, sinks []*operator, edges []*link) []feed {
	feeds := make([]feed, len(edges))
	if len(sinks) == 0 {
		return feeds
	}
	fits := make([][]int, min(len(edges), maxSinks))
	waiting := make([]int, len(fits))
	for e := range fits {
		waiting[e] = e
		for _, sink := range sinks {
			fits[e] = append(fits[e], fit(v, sink, edges[e]))
		}
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(vertexNumber(edges[a].to), vertexNumber(edges[b].to)) })
	taken := make([]bool, len(sinks))
	for len(waiting) > 0 {
		next, choices := 0, []int(nil)
		for i, e := range waiting {
			if best := bestFits(fits[e], taken); i == 0 || len(best) < len(choices) {
				next, choices = i, best
			}
		}
		e := waiting[next]
		waiting = slices.Delete(waiting, next, next+1)
		f := &feeds[e]
		f.sink, taken[choices[0]] = sinks[choices[0]], true
		// A sink that an earlier guess took is still a rival.
		for i, sink := range sinks {
			guessed := slices.ContainsFunc(feeds, func(f feed) bool { return f.sink == sink && f.rival != nil })
			if fits[e][i] == fits[e][choices[0]] && (!taken[i] || guessed) && sink.size.bytes != f.sink.size.bytes {
				f.rival = sink
			}
		}
		if f.sink.target != "" && f.sink.target != edges[e].to.name && len(sinks) > 1 {
			*f = feed{}
		}
	}
	return feeds
}

// bestFits returns the sinks that fit best, and of those the free ones if there are any.
func bestFits(fits []int, taken []bool) (best []int) {
	top := 0
	for i, score := range fits {
		score *= 2
		if !taken[i] {
			score++
		}
		if best == nil || score > top {
			top, best = score, best[:0]
		}
		if score == top {
			best = append(best, i)
		}
	}
	return best
}

// vertexNumber returns the 7 of "Reducer 7".
func vertexNumber(v *vertex) int {
	n, _ := strconv.Atoi(v.name[strings.LastIndexByte(v.name, ' ')+1:])
	return n
}

// fit scores the evidence that a sink writes to an edge.
func fit(from *vertex, sink *operator, l *link) int {
	const named = 100
	switch sink.target {
	case "":
	case l.to.name, l.from.name:
		return named
	default:
		return -named
	}
	for _, j := range l.to.byKind[join] {
		for position, side := range j.sides {
			if side.vertex == from.name || side.vertex == l.from.name {
				return countTrue(side.keys == sink.keys, sink.tag < 0 || sink.tag == position, !sink.isBloomFilter())
			}
		}
	}
	first := l.to.first
	switch {
	case l.kind == broadcastEdge:
		// No join reads it, so it is the Bloom filter of a semijoin.
		return countTrue(sink.keys == "", sink.isBloomFilter())
	case first == nil:
		return 0
	case first.kind == join:
		keys := func(s side) bool { return s.keys == sink.keys && s.vertex == "" }
		return countTrue(slices.ContainsFunc(first.sides, keys), sink.tag < 0 || sink.tag < len(first.sides) && keys(first.sides[sink.tag]),
			!sink.isBloomFilter(), (sink.partition == "") == (sink.keys == ""))
	case first.kind == groupBy:
		return countTrue(slices.Equal(typesOf(first.keys), typesOf(sink.keys)), (first.keys == "") == (sink.partition == ""),
			first.merges == sink.source.is(groupBy), first.size.rows <= sink.size.rows, sink.tag < 0)
	}
	// A selection passes on each row, and names the columns that it gets.
	return countTrue(first.size.rows == sink.size.rows, first.size.bytes == sink.size.bytes, sink.tag < 0,
		strings.Contains(first.keys, "KEY.") == (sink.keys != ""), strings.Contains(first.keys, "VALUE.") == (sink.values != ""))
}

func countTrue(conditions ...bool) (n int) {
	for _, met := range conditions {
		if met {
			n++
		}
	}
	return n
}

// isBloomFilter recognises the minimum, the maximum and the filter that a semijoin sends.
func (o *operator) isBloomFilter() bool {
	return o.keys == "" && strings.HasSuffix(o.values, "(type: binary)")
}
