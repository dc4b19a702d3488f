package parse

import (
	"sync"

	"github.com/oclsim/oclsim/internal/front/ir"
)

var opcodes = sync.OnceValue(func() map[string]ir.Opcode {
	ops := make(map[string]ir.Opcode, 80)
	for op := range ir.Unsupported {
		ops[op.String()] = op
	}
	ops["ptrtoaddr"] = ir.PtrToInt
	for _, name := range [...]string{"tail", "musttail", "notail"} {
		ops[name] = ir.Call
	}
	for _, name := range [...]string{"invoke", "callbr", "resume", "indirectbr", "landingpad",
		"catchswitch", "catchret", "catchpad", "cleanupret", "cleanuppad"} {
		ops[name] = ir.Unsupported
	}
	return ops
})

// A syntax is a way of writing an instruction's operands.
type syntax uint8

const (
	otherSyntax syntax = iota // a call, or an instruction that never runs
	terminatorSyntax
	memorySyntax
	binarySyntax // two operands of one type
	castSyntax   // an operand, "to" and a type
	pureSyntax   // any other operation without effects
)

func syntaxOf(op ir.Opcode) syntax {
	switch op {
	case ir.Ret, ir.Br, ir.Switch, ir.Unreachable:
		return terminatorSyntax
	case ir.Alloca, ir.Load, ir.Store, ir.Fence, ir.CmpXchg, ir.AtomicRMW, ir.VAArg:
		return memorySyntax
	case ir.Add, ir.Sub, ir.Mul, ir.UDiv, ir.SDiv, ir.URem, ir.SRem, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor,
		ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem, ir.ICmp, ir.FCmp:
		return binarySyntax
	case ir.Trunc, ir.ZExt, ir.SExt, ir.FPTrunc, ir.FPExt, ir.FPToUI, ir.FPToSI, ir.UIToFP, ir.SIToFP,
		ir.PtrToInt, ir.IntToPtr, ir.BitCast, ir.AddrSpaceCast:
		return castSyntax
	case ir.FNeg, ir.Select, ir.Phi, ir.Freeze, ir.GetElementPtr,
		ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue:
		return pureSyntax
	}
	return otherSyntax
}

// mayBeConstant reports whether a constant expression may have an opcode.
func mayBeConstant(op ir.Opcode) bool {
	s := syntaxOf(op)
	return s == binarySyntax || s == castSyntax || s == pureSyntax && op != ir.Phi
}

func hasAlignment(op ir.Opcode) bool {
	return op == ir.Load || op == ir.Store || op == ir.Alloca || op == ir.CmpXchg || op == ir.AtomicRMW
}

func (p *parser) atOpcode() bool {
	_, ok := opcodes()[p.tok.text]
	return ok && p.tok.kind == tokWord
}
