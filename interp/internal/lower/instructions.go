package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// compute translates an instruction that is no terminator, or a constant expression.
func (f *frame) compute(in *ir.Instr) []emit.Value {
	switch in.Op {
	case ir.Phi:
		return f.getAll(f.phiVariables(in))
	case ir.Alloca:
		return f.alloca(in)
	case ir.Load:
		return f.load(in)
	case ir.Store:
		f.store(in)
		return nil
	case ir.GetElementPtr:
		return f.elementPointer(in)
	case ir.Fence, ir.CmpXchg, ir.AtomicRMW:
		return f.atomic(in)
	case ir.Call:
		return f.callInstruction(in)
	case ir.VAArg:
		return f.nextVararg(f.scalar(in.Args[0]), in.Typ)
	case ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue:
		return f.rearrange(in)
	case ir.Unsupported:
		emit.Refuse("the instruction %s is not supported", in.Name)
	}
	if in.IsPointerCast() && in.Block != nil && f.plain(in) != nil {
		return nil
	}
	var args [3][]emit.Value
	for i, arg := range in.Args {
		args[i] = f.value(arg)
	}
	fields := f.fieldsOf(in.Typ)
	if hasLimbs(in.Typ) || hasLimbs(in.Args[0].Type()) {
		if results := f.onLimbs(in, args[0], args[1]); results != nil {
			return results
		}
	}
	if in.Op == ir.BitCast && len(fields) != len(args[0]) {
		return f.Reinterpret(args[0], fields[0].Type, len(fields))
	}
	results := make([]emit.Value, len(fields))
	for i, field := range fields {
		var x [3]emit.Value
		for k, arg := range args[:len(in.Args)] {
			x[k] = arg[min(i, len(arg)-1)] // a select's condition may be one for all
		}
		results[i] = f.arithmetic(in, field.Type, x)
	}
	return results
}

func (f *frame) elementwise(in *ir.Instr, t emit.Type, x, y, z emit.Value) emit.Value {
	switch op := in.Op; op {
	case ir.FNeg:
		return f.Neg(x)
	case ir.Add, ir.FAdd:
		return f.Add(x, y)
	case ir.Sub, ir.FSub:
		return f.Sub(x, y)
	case ir.Mul, ir.FMul:
		return f.Mul(x, y)
	case ir.UDiv, ir.SDiv:
		f.RequireDivisor(y)
		return f.Div(x, y, op == ir.SDiv)
	case ir.URem, ir.SRem:
		f.RequireDivisor(y)
		return f.Rem(x, y, op == ir.SRem)
	case ir.FDiv:
		return f.Div(x, y, true)
	case ir.FRem:
		return f.Rem(x, y, true)
	case ir.Shl:
		return f.Shl(x, y)
	case ir.LShr, ir.AShr:
		return f.Shr(x, y, op == ir.AShr)
	case ir.And:
		return f.And(x, y)
	case ir.Or:
		return f.Or(x, y)
	case ir.Xor:
		return f.Xor(x, y)
	case ir.Trunc, ir.ZExt, ir.SExt:
		return f.Resize(x, t, op == ir.SExt)
	case ir.FPTrunc, ir.FPExt:
		return f.FloatCast(x, t)
	case ir.FPToUI, ir.FPToSI:
		return f.ToInt(x, t, op == ir.FPToSI)
	case ir.UIToFP, ir.SIToFP:
		return f.ToFloat(x, t, op == ir.SIToFP)
	case ir.ICmp, ir.FCmp:
		return f.Compare(in.Pred, x, y)
	case ir.Select:
		return f.Select(x, y, z)
	case ir.Freeze:
		return f.Freeze(x)
	}
	return f.Bitcast(x, t)
}

// rearrange translates the instructions that only pick and place scalars.
func (f *frame) rearrange(in *ir.Instr) []emit.Value {
	whole := f.value(in.Args[0])
	switch in.Op {
	case ir.ExtractValue:
		start, end := f.member(in.Args[0].Type(), in.Indices)
		return whole[start:end:end]
	case ir.InsertValue:
		start, end := f.member(in.Args[0].Type(), in.Indices)
		return slices.Concat(whole[:start], f.value(in.Args[1]), whole[end:])
	case ir.ExtractElement:
		if p, field, how, ok := f.element(in, in.Args[1]); ok {
			return f.LoadFields(p, field, how)
		}
		index := f.scalar(in.Args[1])
		if at, known := index.Constant(); known && at < uint64(len(whole)) {
			return whole[at : at+1]
		}
		return []emit.Value{f.Pick(append(slices.Clip(whole), f.poison(whole[0].Type)), index)}
	case ir.InsertElement:
		element, index := f.scalar(in.Args[1]), f.Resize(f.scalar(in.Args[2]), emit.I64, false)
		results := slices.Clone(whole)
		if at, known := index.Constant(); known && at < uint64(len(whole)) {
			results[at] = element
			return results
		}
		for i, old := range whole {
			results[i] = f.Select(f.Equal(index, f.Int(emit.I64, int64(i))), element, old)
		}
		return results
	}
	both := slices.Concat(whole, f.value(in.Args[1]))
	results := make([]emit.Value, len(in.Indices))
	for i, from := range in.Indices {
		if from < 0 {
			results[i] = f.poison(whole[0].Type)
		} else {
			results[i] = both[from]
		}
	}
	return results
}

func orderOf(ordering ir.Ordering) memory.Order {
	return [...]memory.Order{
		ir.Acquire: memory.Acquire, ir.Release: memory.Release,
		ir.AcqRel: memory.AcquireRelease, ir.SeqCst: memory.SequentiallyConsistent,
	}[ordering]
}

// ordering reads the synchronisation scopes of the NVPTX, AMDGCN and SPIR-V targets.
func (f *frame) ordering(in *ir.Instr) emit.Ordering {
	scope := memory.ScopeDevice
	switch strings.TrimSuffix(in.SyncScope, "-one-as") {
	case "singlethread", "work_item":
		scope = memory.ScopeItem
	case "wavefront", "subgroup", "sub_group":
		scope = memory.ScopeSubGroup
	case "block", "workgroup":
		scope = memory.ScopeGroup
	}
	return f.Ordering(orderOf(in.Ordering), scope)
}

func (f *frame) atomic(in *ir.Instr) []emit.Value {
	o := f.ordering(in)
	if in.Op == ir.Fence {
		f.Fence(f.Int(emit.I32, int64(memory.Shared)), o)
		return nil
	}
	p, operands := f.scalar(in.Args[0]), f.value(in.Args[1])
	if hasLimbs(in.Args[1].Type()) {
		refuseLimbs(in.Args[1].Type())
	}
	if in.Op == ir.CmpXchg {
		old := f.CompareExchange(p, operands[0], f.scalar(in.Args[2]), o, f.Int(emit.I32, int64(orderOf(in.FailOrdering))))
		return []emit.Value{old, f.Equal(old, operands[0])}
	}
	results := make([]emit.Value, len(operands))
	for i, operand := range operands {
		results[i] = f.AtomicUpdate(in.Name, f.Advance(p, int64(i)*operand.Type.Size()), operand, o)
	}
	return results
}
