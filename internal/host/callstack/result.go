package callstack

import (
	"bytes"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/arch/x86/x86asm"
)

// A call's status comes back in eax. The program discards it if, on every path from the return
// address, that register is overwritten before it is read. A function that returns with it untouched
// hands it to its own caller, which the stack has. Whatever is not understood counts as a read.

// maxInstructions bounds the search.
const maxInstructions = 200

// DiscardsResult reports whether the program is sure not to look at the integer that the innermost
// call returns. It can tell only on x86-64.
func (s Stack) DiscardsResult() bool {
	return runtime.GOARCH == "amd64" && discards(s, codeAt)
}

func codeAt(address uintptr) []byte {
	const longestInstruction = 15
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), longestInstruction)
}

func discards(s Stack, code func(address uintptr) []byte) bool {
	if len(s) == 0 {
		return false
	}
	pending := []uintptr{s[0]}
	seen := map[uintptr]bool{}
	returns := false
	for len(pending) > 0 {
		at := pending[0]
		pending = pending[1:]
		if seen[at] {
			continue
		}
		seen[at] = true
		step := stepAt(at, code(at))
		if step.reads || len(seen) > maxInstructions {
			return false
		}
		returns = returns || step.returns
		pending = append(pending, step.next...)
	}
	return !returns || discards(s[1:], code)
}

// A step is what one instruction does with the result.
type step struct {
	reads, returns bool
	next           []uintptr // where the result is still there afterwards
}

var (
	endBranch = []byte{0xf3, 0x0f, 0x1e, 0xfa}

	resultRegisters = []x86asm.Arg{x86asm.AL, x86asm.AH, x86asm.AX, x86asm.EAX, x86asm.RAX}
	// overwriting set their first operand without reading it.
	overwriting = []x86asm.Op{x86asm.MOV, x86asm.MOVZX, x86asm.MOVSX, x86asm.MOVSXD, x86asm.LEA, x86asm.POP, x86asm.MOVD, x86asm.MOVQ}
	// implicit may read the register without naming it.
	implicit = []x86asm.Op{
		x86asm.CBW, x86asm.CWDE, x86asm.CDQE, x86asm.CWD, x86asm.CDQ, x86asm.CQO, x86asm.MUL, x86asm.IMUL, x86asm.DIV, x86asm.IDIV,
		x86asm.CMPXCHG, x86asm.STOSB, x86asm.STOSW, x86asm.STOSD, x86asm.STOSQ,
	}
)

func stepAt(at uintptr, code []byte) step {
	if bytes.HasPrefix(code, endBranch) {
		return step{next: []uintptr{at + uintptr(len(endBranch))}}
	}
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Op == 0 {
		return step{reads: true}
	}
	after := at + uintptr(in.Len)
	target, operand := in.Args[0], in.Args[1]
	distance, isRelative := target.(x86asm.Rel)
	switch {
	case in.Op == x86asm.NOP:
		return step{next: []uintptr{after}}
	case in.Op == x86asm.XOR && isResult(target) && operand == target:
		return step{}
	case slices.Contains(overwriting, in.Op) && isResult(target):
		return step{reads: usesResult(operand)}
	case slices.ContainsFunc(in.Args[:], usesResult) || slices.Contains(implicit, in.Op):
		return step{reads: true}
	case in.Op == x86asm.RET:
		return step{returns: true}
	case in.Op == x86asm.CALL || in.Op == x86asm.UD2:
		return step{}
	case in.Op == x86asm.JMP && isRelative:
		return step{next: []uintptr{after + uintptr(distance)}}
	case in.Op == x86asm.JMP: // a tail call into a library, or else a switch
		address, isMemory := target.(x86asm.Mem)
		return step{reads: !isMemory || address.Base != x86asm.RIP}
	case isRelative:
		return step{next: []uintptr{after, after + uintptr(distance)}}
	}
	return step{next: []uintptr{after}}
}

func isResult(operand x86asm.Arg) bool { return slices.Contains(resultRegisters, operand) }

func usesResult(operand x86asm.Arg) bool {
	if address, ok := operand.(x86asm.Mem); ok {
		return isResult(address.Base) || isResult(address.Index)
	}
	return isResult(operand)
}
