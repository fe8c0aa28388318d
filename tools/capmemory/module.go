package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// From the binary format of WebAssembly 1.0. Its unsigned LEB128 numbers are Go's uvarints.
const (
	preamble       = "\x00asm\x01\x00\x00\x00"
	memorySection  = 5
	withoutMaximum = 0
	withMaximum    = 1
	pagesPerMiB    = 16
	mostPages      = 1 << 16
)

// capMemory returns module with the maximum of its one memory set to pages.
func capMemory(module []byte, pages uint64) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(preamble)) {
		return nil, errors.New("not a WebAssembly module")
	}
	for at := len(preamble); at < len(module); {
		size, n := binary.Uvarint(module[at+1:])
		start := at + 1 + n
		if n <= 0 || size > uint64(len(module)-start) {
			return nil, fmt.Errorf("the section at byte %d is cut short", at)
		}
		end := start + int(size)
		if module[at] == memorySection {
			section, err := cappedSection(module[start:end], pages)
			if err != nil {
				return nil, err
			}
			return slices.Concat(module[:at+1], uvarint(uint64(len(section))), section, module[end:]), nil
		}
		at = end
	}
	return nil, errors.New("the module has no memory section")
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
	case pages < minimum || pages > mostPages:
		return nil, fmt.Errorf("the maximum must be from %d to %d pages, not %d", minimum, mostPages, pages)
	}
	return slices.Concat([]byte{1, withMaximum}, uvarint(minimum), uvarint(pages)), nil
}

func uvarint(n uint64) []byte { return binary.AppendUvarint(nil, n) }
