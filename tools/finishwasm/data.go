package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The start and the end of the expression that gives a segment's address in memory 0.
const (
	atConstant    = "\x00\x41"
	endExpression = 0x0b
)

var errSegments = errors.New("the data section must hold whole segments at constant addresses")

// joinData returns module with its data segments joined into one.
//
// Go's linker leaves out each run of zeros by starting a new segment, up to 100,000 of them. That
// makes the file smaller and the gzipped file larger, by about 170 KB: the zeros would compress to
// nothing, and the segments' addresses do not.
func joinData(module []byte) ([]byte, error) {
	return rewriteSection(module, dataSection, "data", func(section []byte) ([]byte, error) {
		count, rest := readNumber(section)
		var memory []byte
		for range count {
			if len(rest) < len(atConstant) || string(rest[:len(atConstant)]) != atConstant {
				return nil, errSegments
			}
			// An address is a signed number, which reads as an unsigned one while it is not negative.
			var address, size uint64
			address, rest = readNumber(rest[len(atConstant):])
			if len(rest) == 0 || rest[0] != endExpression {
				return nil, errSegments
			}
			size, rest = readNumber(rest[1:])
			if size > uint64(len(rest)) || address > maxPages<<16 {
				return nil, errSegments
			}
			memory = append(memory, make([]byte, max(0, int(address+size)-len(memory)))...)
			copy(memory[address:], rest[:size])
			rest = rest[size:]
		}
		return slices.Concat(uvarint(1), []byte(atConstant), []byte{0, endExpression}, uvarint(uint64(len(memory))), memory), nil
	})
}

// readNumber returns the number at the start of b and what follows it, or nothing if there is none.
func readNumber(b []byte) (uint64, []byte) {
	value, n := binary.Uvarint(b)
	if n <= 0 {
		return 0, nil
	}
	return value, b[n:]
}
