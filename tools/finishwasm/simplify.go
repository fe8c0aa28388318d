package main

import (
	"math"
	"slices"
)

// simplify says things that Go's compiler writes all the time in ways that gzip can match.
// Together they take an eighth off the download. No rewrite moves a call or a resume point, so the
// runtime's tables stay true.
//
// Go lays out a function like this, so that a goroutine can resume in the middle of it:
//
//	block                ;; a branch here unwinds the stack
//	  loop
//	    block block block
//	      local.get PC; br_table 0 1 2
//	    end  ...code...  end  ...code...  end  ...code...
//	  end
//	  unreachable
//	end
//	i32.const 1
func simplify(f function) function {
	f.body = popOnce(foldAddresses(unwindInPlace(branchIf(jumpForward(f.body)))))
	f.body = slices.DeleteFunc(f.body, func(in instruction) bool { return in.op == opNop })
	return shareReturnAddresses(f)
}

// The locals that hold the place to resume at, and Go's stack pointer.
const pcLocal, spLocal = 0, 1

// jumpForward replaces "set PC, and branch to the loop" by a branch to the end of the block that
// the table would pick, if that block is still open. It also spares the table's lookup.
func jumpForward(body []instruction) []instruction {
	table := slices.IndexFunc(body, func(in instruction) bool { return in.op == opBrTable })
	loop := slices.IndexFunc(body, func(in instruction) bool { return in.op == opLoop })
	if loop < 0 || table < loop+2 || body[table-1].op != opLocalGet || body[table-1].numbers[0] != pcLocal ||
		slices.ContainsFunc(body[loop+1:table-1], func(in instruction) bool { return in.op != opBlock }) {
		return body
	}
	targets := body[table].numbers
	// Depths count from the loop, which is 0. Of the table's blocks, those up to open have not ended.
	blocks := table - loop - 2
	depth, open := blocks, blocks
	out := slices.Clone(body[:table+1])
	for _, in := range body[table+1:] {
		switch {
		case in.opens():
			depth++
		case in.op == opEnd:
			depth--
			open = min(open, depth)
		case in.op == opBr && in.numbers[0] == uint64(depth) && endsWith(out, opI32Const, opLocalSet) && out[len(out)-1].numbers[0] == pcLocal:
			pc := min(out[len(out)-2].numbers[0], uint64(len(targets)-1))
			if target := blocks - int(targets[pc]); target > 0 && target <= open {
				out, in = out[:len(out)-2], newInstruction(opBr, uint64(depth-target))
			}
		}
		out = append(out, in)
	}
	return out
}

// branchIf replaces an "if" that holds only a branch out of it by a conditional branch.
func branchIf(body []instruction) []instruction {
	out := make([]instruction, 0, len(body))
	for _, in := range body {
		if in.op == opEnd && endsWith(out, opIf, opBr) {
			if kind, depth := out[len(out)-2].numbers[0], out[len(out)-1].numbers[0]; kind == noResult && depth > 0 {
				out, in = out[:len(out)-2], newInstruction(opBrIf, depth-1)
			}
		}
		out = append(out, in)
	}
	return out
}

// unwindInPlace replaces each conditional branch to the closing "i32.const 1" by a return of 1.
// One follows every call, and its depth differs each time, while the return is always the same bytes.
func unwindInPlace(body []instruction) []instruction {
	if !endsWith(body, opEnd, opI32Const, opEnd) {
		return body
	}
	outermost, depth := 0, 0 // where the block opens that ends before the constant
	for i, in := range body[:len(body)-3] {
		if in.opens() {
			if depth++; depth == 1 {
				outermost = i
			}
		} else if in.op == opEnd {
			depth--
		}
	}
	if body[outermost].op != opBlock {
		return body
	}
	unwind := []instruction{newInstruction(opIf, noResult), body[len(body)-2], newInstruction(opReturn), newInstruction(opEnd)}
	out := slices.Clone(body[:outermost+1])
	depth = 0
	for _, in := range body[outermost+1:] {
		switch {
		case in.opens():
			depth++
		case in.op == opEnd:
			depth--
		case in.op == opBrIf && in.numbers[0] == uint64(depth):
			out = append(out, unwind...)
			continue
		}
		out = append(out, in)
	}
	return out
}

// foldAddresses moves the constant of an address such as wrap(extend(SP) + 8) into the offset of
// the load or store that uses it. The two agree because the stack lies far below 4 GiB.
func foldAddresses(body []instruction) []instruction {
	const sum = 4 // the instructions after the local.get
	out := make([]instruction, 0, len(body))
	for _, in := range body {
		end := len(out) // of the address
		if in.stores() {
			end = startOfValue(out)
		}
		if (in.loads() || in.stores()) && endsWith(out[:end], opLocalGet, opExtend, opI64Const, opI64Add, opWrap) {
			if constant := out[end-3]; constant.natural() && constant.numbers[0] <= math.MaxInt32 {
				out = slices.Delete(out, end-sum, end)
				in = newInstruction(in.op, in.numbers[0], in.numbers[1]+constant.numbers[0])
			}
		}
		out = append(out, in)
	}
	return out
}

// startOfValue returns where the last value of body starts to be computed, or 0 unless that takes
// only constants, variables, loads and sums.
func startOfValue(body []instruction) int {
	wanted := 1
	for i, in := range slices.Backward(body) {
		switch {
		case in.op == opLocalGet, in.op == opGlobalGet, in.op == opI32Const, in.op == opI64Const:
			if wanted--; wanted == 0 {
				return i
			}
		case in.op == opI64Add:
			wanted++
		case in.op != opExtend && in.op != opWrap && !in.loads():
			return 0
		}
	}
	return 0
}

// popOnce joins the two sums by which a return pops first its frame and then its address.
func popOnce(body []instruction) []instruction {
	pop := []byte{opLocalGet, opI32Const, opI32Add, opLocalTee, opGlobalSet}
	twice := slices.Concat(pop, pop)
	out := make([]instruction, 0, len(body))
	for _, in := range body {
		if out = append(out, in); !endsWith(out, twice...) {
			continue
		}
		frame, address := out[len(out)-len(twice):], out[len(out)-len(pop):]
		if frame[0].numbers[0] == spLocal && address[0].numbers[0] == spLocal && frame[1].natural() && address[1].natural() {
			frame[1] = newConstant(opI32Const, frame[1].numbers[0]+address[1].numbers[0])
			out = out[:len(out)-len(pop)]
		}
	}
	return out
}

// shareReturnAddresses keeps the function's own address in a new local, and writes the address
// that is stored before each call as that plus a small number. Calls then look alike in all functions.
func shareReturnAddresses(f function) function {
	const selfLocal, placeBits = spLocal + 1, 16
	if len(f.body) < 2 || !endsWith(f.body[:2], opGlobalGet, opLocalSet) || f.body[1].numbers[0] != spLocal ||
		len(f.locals) == 0 || f.locals[0] != (locals{1, typeI32}) {
		return f
	}
	var self uint64
	out := make([]instruction, 0, len(f.body))
	for _, in := range f.body {
		switch {
		case opLocalGet <= in.op && in.op <= opLocalTee && in.numbers[0] >= selfLocal:
			in = newInstruction(in.op, in.numbers[0]+1)
		case in.op == opCall && endsWith(out, opI64Const, opI64Store, opI32Const):
			at := len(out) - 3
			address := out[at].numbers[0]
			if base := address >> placeBits << placeBits; out[at].natural() && base > 0 && (self == 0 || self == base) {
				self = base
				out = slices.Replace(out, at, at+1, newInstruction(opLocalGet, selfLocal), newConstant(opI64Const, address-self), newInstruction(opI64Add))
			}
		}
		out = append(out, in)
	}
	if self == 0 {
		return f
	}
	return function{
		locals: slices.Insert(f.locals, 1, locals{1, typeI64}),
		body:   slices.Insert(out, 0, newConstant(opI64Const, self), newInstruction(opLocalSet, selfLocal)),
	}
}
