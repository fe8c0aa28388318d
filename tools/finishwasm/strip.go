package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// The layout of the table that Go's runtime keeps about its functions, since Go 1.20. See pcHeader
// and _func in package runtime.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08" // then: instructions of 1 byte, pointers of 8

	headerFunctions = 8
	headerNames     = 32
	headerUnits     = 40
	headerValues    = 56
	headerIndex     = 64

	funcName      = 4
	funcStack     = 16
	funcFile      = 20 // and after it the table of lines
	funcDataCount = 28
	funcUnit      = 32 // and after it the first line
	funcInfoCount = 43 // one byte
	funcData      = 44 // offsets of value tables, then those of other information

	// Of the value tables: for preemption by signal, which wasm lacks, and for printing arguments.
	unsafePoints, liveArguments = 0, 3
	// Of the other information, all from here to wrapperInfo is for printing arguments.
	argumentInfo, wrapperInfo = 5, 7
)

// stripSymbols zeroes, in place, the names, line numbers and argument layouts that only a stack
// trace would show. They are a tenth of the download, and -ldflags=-s leaves them in. The engine is
// deterministic, so the same request gives a full trace natively.
//
// The runtime's own functions keep their names, because it goes by them.
func stripSymbols(memory []byte) error {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return errors.New("the module has no function table in the layout of Go 1.20 to 1.26")
	}
	table := memory[start:]
	header := func(field int) int { return int(binary.LittleEndian.Uint64(table[field:])) }
	word := func(b []byte, at int) int { return int(binary.LittleEndian.Uint32(b[at:])) }
	names, values, index := table[header(headerNames):header(headerUnits)], table[header(headerValues):header(headerIndex)], table[header(headerIndex):]

	keptNames, keptValues := make([]byte, len(names)), make([]byte, len(values))
	keep := func(offset int) {
		if offset != 0 {
			copy(keptValues[offset:], valueTable(values[offset:]))
		}
	}
	for i := range header(headerFunctions) {
		function := index[word(index, 8*i+4):]
		keep(word(function, funcStack))
		tables := word(function, funcDataCount)
		for n := range tables {
			if n == unsafePoints || n == liveArguments {
				clear(function[funcData+4*n:][:4])
			}
			keep(word(function, funcData+4*n))
		}
		for n := argumentInfo; n < min(wrapperInfo, int(function[funcInfoCount])); n++ {
			binary.LittleEndian.PutUint32(function[funcData+4*(tables+n):], math.MaxUint32) // which means none
		}
		clear(function[funcFile:funcDataCount])
		clear(function[funcUnit : funcUnit+8])

		at := word(function, funcName)
		if name, _, _ := bytes.Cut(names[at:], []byte{0}); strings.HasPrefix(string(name), "runtime.") {
			copy(keptNames[at:], name)
		} else {
			clear(function[funcName : funcName+4])
		}
	}
	copy(names, keptNames)
	copy(values, keptValues)
	clear(table[header(headerUnits):header(headerValues)])
	return nil
}

// valueTable returns the table at the start of b: pairs of numbers, up to a zero that is not the first.
func valueTable(b []byte) []byte {
	rest := b
	for first := true; first || rest[0] != 0; first = false {
		_, rest = readNumber(rest)
		_, rest = readNumber(rest)
	}
	return b[:len(b)-len(rest)]
}
