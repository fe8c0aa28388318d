package main

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// functionTable lays out a table of two functions, whose fields are given from nameOff on.
func functionTable(names, files, values string, functions [2][12]uint32) []byte {
	const headerSize = 72
	units := uint64(headerSize + len(names))
	index := units + uint64(len(files)+len(values))
	table, _ := binary.Append([]byte(tableMagic), binary.LittleEndian,
		[]uint64{2, 1, 0, headerSize, units, units, units + uint64(len(files)), index})
	table = slices.Concat(table, []byte(names+files+values))
	table, _ = binary.Append(table, binary.LittleEndian, []uint32{0, 16, 1, 16 + 52})
	for _, fields := range functions {
		table, _ = binary.Append(table, binary.LittleEndian, slices.Insert(fields[:], 0, 0))
	}
	return table
}

// The built module is run by the tests in wasm/.
func TestStripSymbolsKeepsWhatTheRuntimeNeeds(t *testing.T) {
	const stack, lines, data = "\x00\x81\x01\x00", "\x07\x07\x00", "\x02\x03\x00"
	got := functionTable("\x00runtime.main\x00plan.New\x00", "plan.go\x00", "\x00"+stack+lines+data, [2][12]uint32{
		{1, 8, 0, 1, 5, 5, 0, 3, 40, 9, 0, 0},
		{14, 8, 7, 1, 5, 5, 2, 3, 50, 9, 5, 8},
	})
	require.NoError(t, stripSymbols(got))
	zeros := func(n int) string { return string(make([]byte, n)) }
	assert.Equal(t, functionTable("\x00runtime.main\x00"+zeros(9), zeros(8), "\x00"+stack+zeros(3)+data, [2][12]uint32{
		{1, 8, 0, 1, 0, 0, 0, 0, 0, 9, 0, 0},
		{0, 8, 7, 1, 0, 0, 2, 0, 0, 9, 0, 8},
	}), got)

	assert.ErrorContains(t, stripSymbols([]byte("no table")), "no function table")
}
