package route

import (
	"iter"
	"slices"
)

// Links yields the connections from the given source tasks to the given destination tasks, in no
// particular order. It iterates over the shorter range, so one task against a billion is fast.
func Links(r Router, sources, destinations Range) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		// A fair shuffle must scan all its destinations to find the readers of one source.
		if _, listed := r.(fairShuffle); listed || destinations.Count <= sources.Count {
			for d := destinations.First; d < destinations.End(); d++ {
				if !linksInto(r, sources, d, yield) {
					return
				}
			}
			return
		}
		for s := sources.First; s < sources.End(); s++ {
			for readers := range destinationsNear(r, s, destinations) {
				readers = readers.Intersect(destinations)
				for d := readers.First; d < readers.End(); d++ {
					if !linksInto(r, Range{s, 1}, d, yield) {
						return
					}
				}
			}
		}
	}
}

// destinationsNear yields the readers of source inside window, and possibly others. A fair
// cartesian product skips the others, because they can form a billion separate ranges.
func destinationsNear(r Router, source int, window Range) iter.Seq[Range] {
	if fair, ok := r.(fairCartesian); ok {
		return fair.destinationsIn(source, window)
	}
	return slices.Values(r.Destinations(source))
}

func linksInto(r Router, sources Range, d int, yield func(Link) bool) bool {
	for _, block := range r.Reads(d) {
		wanted := block.Sources.Intersect(sources)
		for s := wanted.First; s < wanted.End(); s++ {
			for o := block.Outputs.First; o < block.Outputs.End(); o++ {
				if input, ok := r.Route(s, o, d); ok && !yield(Link{s, o, d, input}) {
					return false
				}
			}
		}
	}
	return true
}
