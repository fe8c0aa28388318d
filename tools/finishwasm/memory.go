package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const (
	withoutMaximum = 0
	withMaximum    = 1
	pagesPerMiB    = 16
	maxPages       = 1 << 16
)

// capMemory returns module with the maximum of its one memory set to pages.
//
// Go's linker declares no maximum, so a runaway call could take 4 GiB of a learner's machine.
// With one, the host refuses to grow the memory, the engine exits, and the page starts a new one.
func capMemory(module []byte, pages uint64) ([]byte, error) {
	return rewriteSection(module, memorySection, "memory", func(section []byte) ([]byte, error) {
		return cappedSection(section, pages)
	})
}

func cappedSection(section []byte, pages uint64) ([]byte, error) {
	r := bytes.NewReader(section)
	count, countErr := binary.ReadUvarint(r)
	kind, kindErr := r.ReadByte()
	minimum, minimumErr := binary.ReadUvarint(r)
	switch {
	case errors.Join(countErr, kindErr, minimumErr) != nil:
		return nil, errors.New("the memory section is cut short")
	case count != 1 || kind != withoutMaximum && kind != withMaximum:
		return nil, errors.New("the module must have one plain 32-bit memory")
	case pages < minimum || pages > maxPages:
		return nil, fmt.Errorf("the maximum must be from %d to %d pages, not %d", minimum, maxPages, pages)
	}
	return slices.Concat([]byte{1, withMaximum}, uvarint(minimum), uvarint(pages)), nil
}
