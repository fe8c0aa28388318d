package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withData(section string) []byte {
	return []byte(preamble + "\x0b" + string(rune(len(section))) + section)
}

func TestJoinDataKeepsEveryByteAtItsAddress(t *testing.T) {
	got, err := joinData(withData("\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"))
	require.NoError(t, err)
	assert.Equal(t, withData("\x01"+"\x00\x41\x00\x0b\x06\x00ab\x00\x00c"), got)
}

func TestJoinDataRefusesWhatGoDoesNotWrite(t *testing.T) {
	for name, section := range map[string]string{
		"passive":   "\x01" + "\x01\x01a",
		"cut short": "\x01" + "\x00\x41\x01\x0b\x05ab",
	} {
		_, err := joinData(withData(section))
		assert.ErrorIs(t, err, errSegments, name)
	}
}
