package grouper

import (
	"cmp"
	"unicode/utf16"
)

// compareUTF16 orders names as Java's String.compareTo does.
func compareUTF16(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(utf16Rank(a[i]), utf16Rank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// utf16Rank corrects the one place where the order of UTF-8 bytes differs: U+E000 to U+FFFF, which
// begin with 0xEE or 0xEF, follow the characters that UTF-16 writes as surrogate pairs.
func utf16Rank(b byte) int {
	if b == 0xEE || b == 0xEF {
		return int(b) + 0x100
	}
	return int(b)
}

// hashMapSize is the number of buckets of a java.util.HashMap that has grown to hold the keys.
func hashMapSize(keys int) uint32 {
	size := uint32(16)
	for keys > int(size/4*3) {
		size *= 2
	}
	return size
}

// hashMapBucket is where a java.util.HashMap of that size keeps a name.
func hashMapBucket(name string, size uint32) uint32 {
	var h uint32
	for _, unit := range utf16.Encode([]rune(name)) {
		h = 31*h + uint32(unit)
	}
	return (h ^ h>>16) % size
}
