package processor

import "github.com/biplane-dag/biplane/core/internal/record"

// A KeyCount is one key's share of the records on an edge.
type KeyCount struct {
	// Key is worded for a message: {user: "k1"}.
	Key            string
	Records, Total int
}

// candidates is how many keys Commonest keeps count of at once.
const candidates = 64

// Commonest returns the most frequent key on an edge that its key partitions, with all of a group's
// members counted. It is sure to find it if that has over 1/64 of the records.
func (x *Execution) Commonest(arc int) (top KeyCount) {
	s := &x.shelves[arc]
	if len(s.key) == 0 || s.script != nil {
		return top
	}
	// Misra and Gries: a key that finds no free counter takes one off them all.
	counts := map[uint64]int{}
	s.eachRow(func(hash uint64, _ record.Row) {
		if top.Total++; len(counts) < candidates || counts[hash] > 0 {
			counts[hash]++
			return
		}
		for other := range counts {
			if counts[other]--; counts[other] == 0 {
				delete(counts, other)
			}
		}
	})
	for hash := range counts {
		counts[hash] = 0
	}
	var row record.Row
	s.eachRow(func(hash uint64, r record.Row) {
		if n, kept := counts[hash]; kept {
			if counts[hash]++; n == top.Records {
				top.Records, row = n+1, r
			}
		}
	})
	if top.Records > 0 {
		top.Key = s.key.Describe(s.schema, row)
	}
	return top
}

func (s *shelf) eachRow(visit func(hash uint64, r record.Row)) {
	for _, member := range s.union {
		for _, o := range member.outputs {
			for i := 0; o != nil && i < o.rows.Len(); i++ {
				visit(member.key.Hash(o.rows.Row(i)), o.rows.Row(i))
			}
		}
	}
}
