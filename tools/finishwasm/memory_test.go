package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCapMemoryChangesOnlyTheMemorySection(t *testing.T) {
	const (
		before = preamble + "\x00\x03\x01a\x05" // a custom section whose last byte looks like an id
		after  = "\x07\x01\x00"
		capped = "\x05\x07\x01\x01\xac\x02\x80\x80\x01" // from 300 to 16,384 pages
	)
	for name, memory := range map[string]string{
		"no maximum":                   "\x05\x04\x01\x00\xac\x02",
		"another maximum":              "\x05\x06\x01\x01\xac\x02\xad\x02",
		"a size padded as Go pads it":  "\x05\x84\x80\x80\x80\x00\x01\x00\xac\x02",
		"the same maximum, once again": capped,
	} {
		t.Run(name, func(t *testing.T) {
			got, err := capMemory([]byte(before+memory+after), 1024*pagesPerMiB)
			require.NoError(t, err)
			assert.Equal(t, []byte(before+capped+after), got)
		})
	}
}

func TestCapMemoryRefuses(t *testing.T) {
	for _, c := range []struct {
		module string
		pages  uint64
		want   string
	}{
		{"\x7fELF", 10, "not a WebAssembly module"},
		{preamble, 10, "the module has no memory section"},
		{preamble + "\x05", 10, "the section at byte 8 is cut short"},
		{preamble + "\x05\x09\x01", 10, "the section at byte 8 is cut short"},
		{preamble + "\x05\x02\x01\x00", 10, "the memory section is cut short"},
		{preamble + "\x05\x05\x02\x00\x01\x00\x01", 10, "the module must have one plain 32-bit memory"},
		{preamble + "\x05\x03\x01\x04\x01", 10, "the module must have one plain 32-bit memory"},
		{preamble + "\x05\x03\x01\x00\x0b", 10, "the maximum must be from 11 to 65536 pages, not 10"},
		{preamble + "\x05\x03\x01\x00\x0b", 65537, "the maximum must be from 11 to 65536 pages, not 65537"},
	} {
		_, err := capMemory([]byte(c.module), c.pages)
		assert.EqualError(t, err, c.want, "%q", c.module)
	}
}
