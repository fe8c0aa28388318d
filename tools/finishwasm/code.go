package main

import (
	"errors"
	"slices"
)

// The opcodes that the rewrites look for, and the ranges that share a form of immediates.
const (
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opI64Store     = 0x37
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Add       = 0x6a
	opI64Add       = 0x7c
	opWrap         = 0xa7
	opExtend       = 0xad
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc

	// These follow opPrefix. Those below them convert floats, and have no immediates.
	lastConversion, memoryCopy, memoryFill = 7, 10, 11

	noResult         = 0x40 // the type of a block that leaves nothing
	typeI64, typeI32 = 0x7e, 0x7f
)

type function struct {
	locals []locals
	body   []instruction
}

// locals declares so many variables of one type.
type locals struct{ count, valueType uint64 }

// An instruction is an opcode with its immediates.
type instruction struct {
	op byte
	// numbers are the immediates that are LEB128 numbers, read as unsigned.
	numbers []uint64
	// code is all of it, encoded.
	code []byte
}

func newInstruction(op byte, numbers ...uint64) instruction {
	code := []byte{op}
	for _, n := range numbers {
		code = append(code, uvarint(n)...)
	}
	return instruction{op, numbers, code}
}

// newConstant returns a constant that is not negative.
func newConstant(op byte, n uint64) instruction {
	in := newInstruction(op, n)
	if !in.natural() { // so one more byte must say that the sign is clear
		in.code[len(in.code)-1] |= 0x80
		in.code = append(in.code, 0)
	}
	return in
}

func (in instruction) opens() bool  { return opBlock <= in.op && in.op <= opIf }
func (in instruction) loads() bool  { return opFirstLoad <= in.op && in.op < opFirstStore }
func (in instruction) stores() bool { return opFirstStore <= in.op && in.op < opMemorySize }

// natural reports whether a constant is not negative, so that its unsigned reading is its value.
func (in instruction) natural() bool { return in.code[len(in.code)-1]&0x40 == 0 }

// endsWith reports whether the last instructions of body have these opcodes.
func endsWith(body []instruction, ops ...byte) bool {
	return len(body) >= len(ops) &&
		slices.EqualFunc(body[len(body)-len(ops):], ops, func(in instruction, op byte) bool { return in.op == op })
}

// rewriteCode returns module with each function rewritten. One with an instruction that
// decode does not know stays as it is, so a newer Go costs size and never correctness.
func rewriteCode(module []byte, rewrite func(function) function) ([]byte, error) {
	return rewriteSection(module, codeSection, "code", func(section []byte) ([]byte, error) {
		count, rest := readNumber(section)
		out := uvarint(count)
		for range count {
			var size uint64
			if size, rest = readNumber(rest); size == 0 || size > uint64(len(rest)) {
				return nil, errors.New("the code section is cut short")
			}
			code := rest[:size]
			rest = rest[size:]
			if f, ok := decode(code); ok {
				code = rewrite(f).encode()
			}
			out = append(append(out, uvarint(uint64(len(code)))...), code...)
		}
		return out, nil
	})
}

func (f function) encode() []byte {
	code := uvarint(uint64(len(f.locals)))
	for _, l := range f.locals {
		code = slices.Concat(code, uvarint(l.count), uvarint(l.valueType))
	}
	for _, in := range f.body {
		code = append(code, in.code...)
	}
	return code
}

func decode(code []byte) (f function, ok bool) {
	declarations, rest := readNumber(code)
	for range min(declarations, uint64(len(code))) {
		var l locals
		l.count, rest = readNumber(rest)
		l.valueType, rest = readNumber(rest)
		f.locals = append(f.locals, l)
	}
	for len(rest) > 0 {
		in, known := decodeInstruction(rest)
		if !known {
			return f, false
		}
		f.body, rest = append(f.body, in), rest[len(in.code):]
	}
	return f, endsWith(f.body, opEnd)
}

func decodeInstruction(code []byte) (instruction, bool) {
	in, rest := instruction{op: code[0]}, code[1:]
	read := func(count uint64) {
		for range min(count, uint64(len(code))) {
			var n uint64
			n, rest = readConstant(rest)
			in.numbers = append(in.numbers, n)
		}
	}
	switch op := in.op; {
	case in.opens(), op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, opMemorySize <= op && op <= opI64Const:
		read(1)
	case op == opCallIndirect, in.loads(), in.stores():
		read(2)
	case op == opBrTable:
		var targets uint64
		targets, rest = readNumber(rest)
		read(targets + 1) // and the default
	case op == opF32Const:
		rest = rest[min(4, len(rest)):]
	case op == opF64Const:
		rest = rest[min(8, len(rest)):]
	case op == opPrefix:
		read(1)
		switch kind := in.numbers[0]; {
		case kind == memoryCopy:
			read(2)
		case kind == memoryFill:
			read(1)
		case kind > lastConversion:
			return in, false
		}
	case opF64Const < op && op <= opLastNumeric:
	default:
		// unreachable, nop, else, end, return, drop and select
		if !slices.Contains([]byte{0x00, opNop, 0x05, opEnd, opReturn, 0x1a, 0x1b}, op) {
			return in, false
		}
	}
	in.code = code[:len(code)-len(rest)]
	return in, true
}

// readConstant is readNumber for a number that may be a negative one of 64 bits, whose last byte
// overflows an unsigned one.
func readConstant(b []byte) (uint64, []byte) {
	var value uint64
	for i, digit := range b {
		if value |= uint64(digit&0x7f) << (7 * i); digit < 0x80 {
			return value, b[i+1:]
		}
	}
	return 0, nil
}
