package record

import (
	"cmp"
	"math"
	"slices"
)

// A ranked row carries a number that sorts as the start of its key does.
type ranked struct {
	rank uint64
	row  int32
}

// Sorted returns the indexes of some rows in the order of k. Equal rows keep their order.
//
// It sorts by rank without looking at the rows, and compares rows only where ranks are equal. A
// comparison is a call, and calls are what WebAssembly is slow at.
func (k Key) Sorted(all []Row) []int32 {
	rows := make([]ranked, len(all))
	for i := range rows {
		if rows[i].row = int32(i); len(k) > 0 {
			rows[i].rank = k[0].rank(all[i].Cells)
		}
	}
	rows = radixSort(rows)
	order := make([]int32, len(rows))
	compare := func(i, j int32) int {
		return cmp.Or(k.Compare(all[i], all[j]), int(i-j))
	}
	for first, end := 0, 0; first < len(rows); first = end {
		cells, alike := all[rows[first].row].Cells, true
		for ; end < len(rows) && rows[end].rank == rows[first].rank; end++ {
			order[end] = rows[end].row
			alike = alike && k.equal(cells, all[order[end]].Cells)
		}
		if !alike {
			slices.SortFunc(order[first:end], compare)
		}
	}
	return order
}

func (k Key) equal(a, b []Value) bool {
	for _, c := range k {
		if a[c.index] != b[c.index] {
			return false
		}
	}
	return true
}

// rank never falls as the column's value rises in its direction. Its top byte tells the kind.
func (c keyColumn) rank(cells []Value) (rank uint64) {
	switch v := cells[c.index]; v.Kind() {
	case KindText:
		rank = 3 << 56
		for i := range min(len(v.s), 7) {
			rank |= uint64(v.s[i]) << (48 - 8*i)
		}
	case KindInt, KindFloat:
		// A float's bits sort as it does once a negative one has all flipped, and a positive one its sign.
		bits := math.Float64bits(v.Float())
		rank = 2<<56 | (bits^(uint64(int64(bits)>>63)|1<<63))>>8
	case KindBool:
		rank = 1<<56 | uint64(v.n)
	case KindNull:
	}
	if c.descending {
		return ^rank
	}
	return rank
}

// radixSort sorts stably by rank, a byte at a time, and skips the bytes in which no two differ.
func radixSort(rows []ranked) []ranked {
	var differing uint64
	for _, r := range rows {
		differing |= r.rank ^ rows[0].rank
	}
	spare := make([]ranked, len(rows))
	for shift := 0; differing>>shift != 0; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, r := range rows {
			next[byte(r.rank>>shift)]++
		}
		total := 0
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for _, r := range rows {
			digit := byte(r.rank >> shift)
			spare[next[digit]] = r
			next[digit]++
		}
		rows, spare = spare, rows
	}
	return rows
}
