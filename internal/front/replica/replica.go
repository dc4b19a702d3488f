// Package replica takes out of Triton's IR the loads whose values are never used.
//
// A block with fewer elements than its program has threads is replicated: several threads load each
// element and compute with it, and only the one in whose index certain bits are clear stores the
// result. If it stores in place, that races with the others' loads, and yet no result can differ.
//
// So a load is given the stores' condition on those bits, if its value leads to nothing but such stores,
// and its address and mask do not depend on the bits. The thread that remains makes the same access as
// those that go, so no other finding is lost.
package replica

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// These match the last instruction of Triton's inline PTX, and give the operand that is its predicate.
var (
	globalLoad      = regexp.MustCompile(`(?:^|\t)(?:@\$(\d+) )?(ld\.global[^;]*;)$`)
	predicatedStore = regexp.MustCompile(`(?:^|\t)@\$(\d+) (?:st|atom|red)\.[^;]*;$`)
)

// DropLoads edits a function.
func DropLoads(layout *ir.Layout, f *ir.Function) {
	instrs := slices.Collect(f.Instrs())
	first := slices.IndexFunc(instrs, isThreadIndex)
	if first < 0 {
		return
	}
	thread := instrs[first]
	needs := analyse(instrs)
	builder := ir.NewBuilder(layout)
	for _, in := range instrs {
		if needs[in] == 0 || !isLoad(in) {
			continue
		}
		builder.Before(in)
		bits := builder.Binary(ir.And, builder.Call(thread.Callee()), ir.IntConst(thread.Typ, uint64(needs[in])))
		predicate(builder, in, builder.ICmp(ir.IntEQ, bits, ir.IntConst(thread.Typ, 0)))
	}
	f.Renumber()
}

func isLoad(in *ir.Instr) bool { return globalLoad.MatchString(assemblyOf(in)) }

// analyse returns, for each instruction, bits that are clear in every thread that needs its operands.
// It starts from all bits, and takes away until nothing changes, so that loops lose nothing.
func analyse(instrs []*ir.Instr) map[*ir.Instr]threadBits {
	needs := map[*ir.Instr]threadBits{}
	for _, in := range instrs {
		needs[in] = atMost(in)
	}
	isBounded := map[*ir.Instr]bool{}
	for changed := true; changed; {
		changed = false
		for _, in := range slices.Backward(instrs) {
			if needs[in] != 0 && !isBounded[in] && isLoad(in) { // late, since it is slow and most have no bits left
				isBounded[in] = true
				needs[in] &^= influenceOn(in)
			}
			for _, arg := range in.Args {
				def, ok := arg.(*ir.Instr)
				if ok && needs[def]&^needs[in] != 0 {
					needs[def] &= needs[in]
					changed = true
				}
			}
		}
	}
	return needs
}

// atMost is analyse for an instruction whose result nothing needs.
func atMost(in *ir.Instr) threadBits {
	if match := predicatedStore.FindStringSubmatch(assemblyOf(in)); match != nil {
		if at, ok := operand(in, match[1]); ok {
			return clearIfTrue(in.Args[at], maxSteps)
		}
		return 0
	}
	if strings.HasPrefix(calleeName(in), "llvm.nvvm.shfl.sync.") {
		return allBits &^ crossedBy(in)
	}
	if in.Op == ir.Phi || isPure(in) || isLoad(in) {
		return allBits
	}
	return 0
}

// crossedBy returns the bits in which a thread may differ from the one whose value a shuffle gives it.
func crossedBy(shuffle *ir.Instr) threadBits {
	const laneBits, laneArgument = 31, 2
	args := shuffle.Arguments()
	if strings.Contains(calleeName(shuffle), ".bfly.") && len(args) > laneArgument {
		if flipped, isConstant := constant(args[laneArgument]); isConstant {
			return threadBits(flipped)
		}
	}
	return laneBits
}

// predicate makes a load depend on a further condition.
func predicate(builder *ir.Builder, load *ir.Instr, condition ir.Value) {
	assembly := *load.Args[0].(*ir.InlineAsm)
	match := globalLoad.FindStringSubmatch(assembly.Template)
	number, instruction := match[1], match[2]
	if number != "" {
		if at, ok := operand(load, number); ok {
			load.Args[at] = builder.Binary(ir.And, load.Args[at], condition)
		}
		return
	}
	operands := strings.Count(assembly.Constraints, ",") + 1
	assembly.Template = fmt.Sprintf("%s@$%d %s", strings.TrimSuffix(assembly.Template, instruction), operands, instruction)
	assembly.Constraints += ",b"
	load.Elem = ir.FuncType(load.Typ, append(slices.Clip(load.Elem.Fields), condition.Type())...)
	load.Args = slices.Concat([]ir.Value{&assembly}, load.Arguments(), []ir.Value{condition})
	load.ArgAttrs = nil
}

// assemblyOf returns the text of a call of inline assembly, or "".
func assemblyOf(in *ir.Instr) string {
	if in.Op != ir.Call {
		return ""
	}
	if assembly, ok := in.Args[0].(*ir.InlineAsm); ok {
		return assembly.Template
	}
	return ""
}

// operand returns where in a call's Args a predicate of its assembly is. Their numbers count the results first.
func operand(call *ir.Instr, number string) (at int, ok bool) {
	n, err := strconv.Atoi(number)
	at = 1 + n - strings.Count(call.Args[0].(*ir.InlineAsm).Constraints, "=")
	inRange := err == nil && at >= 1 && at < len(call.Args)
	return at, inRange && call.Args[at].Type().Equal(ir.IntType(1))
}

var (
	pureFunction = regexp.MustCompile(`^__nv_|^llvm\.(nvvm\.)?(abs|fabs|[su]m(in|ax)|m(in|ax)(num|imum)|fma|fmuladd|` +
		`ex2|exp2?|lg2|log2?|sqrt|rsqrt|rcp|div|floor|ceil|copysign|f2\w+|ff2\w+)\.`)
	pureAssembly = regexp.MustCompile(`^(cvt|div\.full|ex2|fma|prmt)\.[^;]*;$`)
)

// isPure reports whether an instruction only computes from the thread's own operands, whatever they are.
func isPure(in *ir.Instr) bool {
	switch in.Op {
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		divisor, isConstant := constant(in.Args[1])
		return isConstant && divisor != 0
	case ir.FNeg, ir.ICmp, ir.FCmp, ir.Select, ir.Freeze, ir.GetElementPtr,
		ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue:
		return true
	case ir.Call:
		callee := in.Callee()
		return callee != nil && pureFunction.MatchString(callee.Name) || pureAssembly.MatchString(assemblyOf(in))
	}
	return in.Op.IsBinary() || in.Op.IsCast()
}
