package lower

import (
	"fmt"
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// The arithmetic that a language leaves undefined gets its marks here: see plugins.Arithmetic.

// arithmetic translates one element of an instruction.
func (f *frame) arithmetic(in *ir.Instr, t emit.Type, args [3]emit.Value) emit.Value {
	x, y := args[0], args[1]
	isWord := t == emit.I32 || t == emit.I64
	checks := f.Marked&plugins.MarkUndefined != 0 && in.Block != nil && !f.facts.isOurs
	if isWord && checks {
		if result, ok := f.checked(in, x, y); ok {
			return result
		}
	}
	result := f.elementwise(in, t, x, y, args[2])
	switch in.Op {
	case ir.Shl, ir.LShr, ir.AShr:
		if isWord && f.program.Target.Dialect != program.OpenCL {
			return f.shifted(in, result, x, y, checks)
		}
	case ir.SDiv, ir.SRem:
		if isWord && checks {
			overflows := f.And(f.Equal(x, f.Bits(t, 1<<(t.Bits-1))), f.Equal(y, f.Int(t, -1)))
			return f.Guard(plugins.QuotientOverflow, symbols[in.Op], f.Not(overflows), result, signed(x), signed(y))
		}
	case ir.FPToSI, ir.FPToUI:
		if checks && t.Bits <= 64 {
			result = f.converted(result, x, in.Op == ir.FPToSI)
		}
	}
	if f.Marked&plugins.MarkNotFinite != 0 && in.Op != ir.Select && in.Op != ir.BitCast && in.Op != ir.Freeze {
		return f.markNotFinite(symbols[in.Op], result, args[:len(in.Args)])
	}
	return result
}

var symbols = map[ir.Opcode]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.SDiv: "/", ir.SRem: "%", ir.Shl: "<<", ir.LShr: ">>", ir.AShr: ">>",
	ir.FAdd: "+", ir.FSub: "-", ir.FMul: "*", ir.FDiv: "/", ir.FRem: "fmod", ir.FPTrunc: "narrowing",
}

var checkedOps = map[ir.Opcode]code.Op{ir.Add: code.CheckedAdd, ir.Sub: code.CheckedSub, ir.Mul: code.CheckedMul}

func signed(x emit.Value) emit.Operand { return emit.Operand{Value: x, Signed: true} }

// checked translates a sum, difference or product that must not wrap. pruneChecks later keeps only
// the unsigned products that look like an index.
func (f *frame) checked(in *ir.Instr, x, y emit.Value) (emit.Value, bool) {
	op, isArithmetic := checkedOps[in.Op]
	switch {
	case isArithmetic && in.NoSignedWrap:
		return f.Checked(op, plugins.SignedOverflow, symbols[in.Op], x, y), true
	case in.Op == ir.Mul && in.Typ.Kind == ir.Int && x.Type == emit.I32 && !f.source.Optimized:
		return f.Checked(op, plugins.WrappedIndex, symbols[in.Op], x, y), true
	}
	return emit.Value{}, false
}

// shifted takes the result of a shift by a masked count. PTX clamps the count instead.
func (f *frame) shifted(in *ir.Instr, result, x, count emit.Value, checks bool) emit.Value {
	t := x.Type
	sound := f.Less(count, f.Int(t, int64(t.Bits)), false)
	if f.program.Target.Dialect == program.CUDA {
		emptied := f.Int(t, 0)
		if in.Op == ir.AShr {
			emptied = f.Shr(x, f.Int(t, int64(t.Bits-1)), true)
		}
		result = f.Select(sound, result, emptied)
	}
	if !checks {
		return result
	}
	return f.Guard(plugins.BadShift, symbols[in.Op], sound, result, signed(count))
}

// converted marks the result of a cast from a float that the integer cannot hold.
func (f *frame) converted(result, x emit.Value, isSigned bool) emit.Value {
	x = f.showable(x)
	bits := result.Type.Bits
	name, limit := fmt.Sprintf("an unsigned %d-bit integer", bits), math.Ldexp(1, bits)
	aboveLeast := f.Compare(ir.OGT, x, f.Float(x.Type, -1))
	if isSigned {
		name, limit = fmt.Sprintf("a signed %d-bit integer", bits), limit/2
		// Where a float cannot hold the integer below the least, it has nothing between the two.
		aboveLeast = f.Or(f.Compare(ir.OGT, x, f.Float(x.Type, -limit-1)), f.Compare(ir.OEQ, x, f.Float(x.Type, -limit)))
	}
	sound := f.And(aboveLeast, f.Compare(ir.OLT, x, f.Float(x.Type, limit)))
	return f.Guard(plugins.BadConversion, name, sound, result, emit.Operand{Value: x})
}

// showable widens a float of 16 bits.
func (f *frame) showable(x emit.Value) emit.Value {
	if x.Type.Bits < 32 {
		return f.FloatCast(x, emit.F32)
	}
	return x
}

func (f *frame) isFinite(x emit.Value) emit.Value {
	return f.Compare(ir.OLT, f.Abs(x), f.Float(x.Type, math.Inf(1)))
}

// markNotFinite marks a NaN that was made of no NaN, and an infinity that was made of finite values.
// A result that is finite, or no float, loses the marks of its operands.
func (f *frame) markNotFinite(name string, result emit.Value, args []emit.Value) emit.Value {
	var operands []emit.Operand
	anyNaN, allFinite := f.Bool(false), f.Bool(true)
	for _, x := range args {
		if x.Type.IsFloat() {
			x = f.Freeze(f.showable(x))
			operands = append(operands, emit.Operand{Value: x})
			anyNaN, allFinite = f.Or(anyNaN, f.IsNaN(x)), f.And(allFinite, f.isFinite(x))
		}
	}
	switch {
	case len(operands) == 0 || result.Type.Kind == emit.Pointer:
		return result
	case !result.Type.IsFloat():
		return f.Unmark(f.Bool(true), result)
	}
	value := f.Freeze(f.showable(result))
	made := f.Or(f.And(f.IsNaN(value), f.Not(anyNaN)), f.And(f.Not(f.isFinite(value)), allFinite))
	result = f.Unmark(f.Or(f.isFinite(value), made), result)
	return f.Guard(plugins.NotFinite, name, f.Not(made), result, operands[:min(len(operands), 3)]...)
}

// markNotFiniteCall is markNotFinite for each result of a built-in that only computes.
func (f *frame) markNotFiniteCall(name string, results []emit.Value, args [][]emit.Value) []emit.Value {
	marked := slices.Clone(results)
	for i, result := range results {
		var operands []emit.Value
		for _, arg := range args {
			if len(arg) == len(results) {
				arg = arg[i : i+1]
			}
			operands = append(operands, arg...)
		}
		if result.Node().IsPure() {
			marked[i] = f.markNotFinite(name, result, operands)
		} else if result.Type.IsFloat() && len(operands) > 0 {
			marked[i] = f.Unmark(f.isFinite(f.Freeze(result)), result)
		}
	}
	return marked
}
