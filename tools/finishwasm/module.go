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
	preamble      = "\x00asm\x01\x00\x00\x00"
	memorySection = 5
	dataSection   = 11
)

// rewriteSection returns module with the content of one section replaced.
func rewriteSection(module []byte, id byte, name string, rewrite func([]byte) ([]byte, error)) ([]byte, error) {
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
		if module[at] == id {
			section, err := rewrite(module[start:end])
			if err != nil {
				return nil, err
			}
			return slices.Concat(module[:at+1], uvarint(uint64(len(section))), section, module[end:]), nil
		}
		at = end
	}
	return nil, fmt.Errorf("the module has no %s section", name)
}

func uvarint(n uint64) []byte { return binary.AppendUvarint(nil, n) }
