package plan

import "slices"

// weigh gives each count a weight of 0, 1 or 2, so that a drawing can make the largest stand out. A count
// weighs 2 if it is at least half of the largest, and 1 if it is at least a tenth. One that is under twice
// the median is ordinary, and weighs 0. So does an unknown or hidden count, which is negative and has no
// effect on the others.
func weigh(counts []int64) []int {
	weights := make([]int, len(counts))
	known := slices.DeleteFunc(slices.Clone(counts), func(n int64) bool { return n <= 0 })
	if len(known) == 0 {
		return weights
	}
	slices.Sort(known)
	median, largest := known[(len(known)-1)/2], known[len(known)-1]
	for i, n := range counts {
		switch {
		case n/2 < median:
		case n >= largest/2:
			weights[i] = 2
		case n >= largest/10:
			weights[i] = 1
		}
	}
	return weights
}

// addWeights weighs the vertices by their tasks and the edges by their connections. It reads only r, so
// the weights of a masked plan reveal nothing that the mask hides.
func (r *Result) addWeights() {
	tasks := make([]int64, len(r.Vertices))
	for i := range r.Vertices {
		tasks[i] = int64(r.Vertices[i].Parallelism)
	}
	for i, weight := range weigh(tasks) {
		r.Vertices[i].Weight = weight
	}
	connections := make([]int64, len(r.Edges))
	for i := range r.Edges {
		connections[i] = r.Edges[i].Connections
	}
	for i, weight := range weigh(connections) {
		r.Edges[i].Weight = weight
	}
}
