package processor

import "github.com/biplane-dag/biplane/core/internal/record"

// A KeyCount says how many Records of the Total on an edge have one key.
type KeyCount struct {
	// Key is formatted for a message: {user: "k1"}.
	Key            string
	Records, Total int
}

// maxCandidates is how many keys MostFrequentKey counts at once.
const maxCandidates = 64

// MostFrequentKey returns the most frequent key on an edge that is partitioned by key, over all members of
// a vertex group. It is guaranteed to find that key if it has more than 1/64 of the records.
func (x *Execution) MostFrequentKey(arc int) (top KeyCount) {
	s := &x.stores[arc]
	if len(s.key) == 0 || s.script != nil {
		return top
	}
	// The Misra-Gries algorithm: a key that finds no free counter decrements all counters.
	counts := map[uint64]int{}
	s.eachRow(func(hash uint64, _ record.Row) {
		top.Total++
		if len(counts) < maxCandidates || counts[hash] > 0 {
			counts[hash]++
			return
		}
		for other := range counts {
			counts[other]--
			if counts[other] == 0 {
				delete(counts, other)
			}
		}
	})
	// A second pass counts the remaining candidates exactly.
	for hash := range counts {
		counts[hash] = 0
	}
	var row record.Row
	s.eachRow(func(hash uint64, r record.Row) {
		if _, candidate := counts[hash]; !candidate {
			return
		}
		counts[hash]++
		if counts[hash] > top.Records {
			top.Records, row = counts[hash], r
		}
	})
	if top.Records > 0 {
		top.Key = s.key.Describe(s.schema, row)
	}
	return top
}

func (s *edgeStore) eachRow(visit func(hash uint64, r record.Row)) {
	for _, member := range s.union {
		for _, o := range member.outputs {
			for i := 0; o != nil && i < o.rows.Len(); i++ {
				visit(member.key.Hash(o.rows.Row(i)), o.rows.Row(i))
			}
		}
	}
}
