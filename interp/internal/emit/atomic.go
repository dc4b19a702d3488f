package emit

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// Ordering is an atomic operation's or fence's memory.Order and memory.Scope, as I32 values, since
// OpenCL passes them as arguments.
type Ordering struct{ Order, Scope Value }

// Ordering returns a constant Ordering.
func (b *Builder) Ordering(order memory.Order, scope memory.Scope) Ordering {
	return Ordering{b.Int(I32, int64(order)), b.Int(I32, int64(scope))}
}

// Fence orders accesses to an I32 set of memory.Spaces.
func (b *Builder) Fence(spaces Value, o Ordering) {
	b.EffectWith(code.Fence, &code.FenceDetail{}, spaces.a, o.Order.a, o.Scope.a)
}

// AtomicLoad reads a value of 1, 2, 4 or 8 bytes, the sizes that every atomic operation takes.
func (b *Builder) AtomicLoad(p Value, t Type, o Ordering) Value {
	zero := b.Bits(t, 0)
	return b.atomic(code.Update{Kind: code.AtomicLoad}, p, zero, zero, o, o.Order)
}

// AtomicStore writes a value.
func (b *Builder) AtomicStore(p, value Value, o Ordering) {
	b.atomic(code.Update{Kind: code.AtomicStore, Apply: replace, Replaces: true}, p, value, value, o, o.Order)
}

// CompareExchange stores value if memory holds the bits of expected, and returns what it held.
func (b *Builder) CompareExchange(p, expected, value Value, o Ordering, failedOrder Value) Value {
	update := code.Update{Kind: code.AtomicCompareExchange, Apply: replace, Replaces: true}
	return b.atomic(update, p, value, expected, o, failedOrder)
}

// AtomicUpdate applies an operation, named as LLVM's atomicrmw names it, and returns the old value.
func (b *Builder) AtomicUpdate(name string, p, operand Value, o Ordering) Value {
	checkAtomic(operand.Type)
	if name == "sub" {
		name, operand = "add", b.Neg(operand)
	}
	return b.atomic(namedUpdate(name, operand.Type), p, operand, operand, o, o.Order)
}

// AtomicApply replaces a value by apply of it and operand, and returns the old value.
func (b *Builder) AtomicApply(apply func(old, operand uint64) uint64, p, operand Value, o Ordering) Value {
	return b.atomic(code.Update{Kind: code.AtomicOrdered, Apply: apply}, p, operand, operand, o, o.Order)
}

func (b *Builder) atomic(update code.Update, p, operand, expected Value, o Ordering, failedOrder Value) Value {
	t := operand.Type
	checkAtomic(t)
	raw := IntType(t.Bits)
	d := &code.AtomicDetail{
		AccessDetail: code.AccessDetail{Terms: wholeOffset(), Size: t.Size(), Align: t.Size(), Parts: []code.Part{{Size: t.Size()}}},
		Update:       update,
	}
	operands := Nodes(nil, p.Object(), o.Order, o.Scope, b.Bitcast(operand, raw), b.Bitcast(expected, raw), failedOrder, p.Offset())
	n := b.EffectWith(code.Atomic, d, operands...)
	d.Site.Atomic = true
	d.Site.Space = p.Type.Space
	d.Site.Reads = update.Kind != code.AtomicStore
	d.Site.Writes = update.Kind != code.AtomicLoad
	return b.Bitcast(b.Results(n, raw)[0], t)
}

func checkAtomic(t Type) {
	if size := t.Size(); size > 8 || size&(size-1) != 0 || t.Bits%8 != 0 {
		Refuse("an atomic operation on %d bits", t.Bits)
	}
}

func replace(_, operand uint64) uint64 { return operand }

var commutingUpdates = map[string]code.UpdateKind{
	"add": code.AtomicSum, "and": code.AtomicAnd, "or": code.AtomicOr, "xor": code.AtomicXor,
	"min": code.AtomicSMin, "max": code.AtomicSMax, "umin": code.AtomicUMin, "umax": code.AtomicUMax,
}

func namedUpdate(name string, t Type) code.Update {
	if name == "xchg" {
		return code.Update{Kind: code.AtomicOrdered, Apply: replace, Replaces: true}
	}
	kind, commutes := commutingUpdates[name]
	if !commutes {
		kind = code.AtomicOrdered
	}
	return code.Update{Kind: kind, Apply: Compile(t, func(b *Builder, old, x Value) Value { return b.update(name, old, x) })}
}

func (b *Builder) update(name string, old, x Value) Value {
	one := func() Value { return b.Int(x.Type, 1) }
	switch name {
	case "add", "fadd":
		return b.Add(old, x)
	case "fsub":
		return b.Sub(old, x)
	case "and":
		return b.And(old, x)
	case "nand":
		return b.Not(b.And(old, x))
	case "or":
		return b.Or(old, x)
	case "xor":
		return b.Xor(old, x)
	case "min", "umin", "fmin":
		return b.Min(old, x, name != "umin")
	case "max", "umax", "fmax":
		return b.Max(old, x, name != "umax")
	case "fminimum", "fmaximum":
		return b.Select(b.Or(b.IsNaN(old), b.IsNaN(x)), b.Add(old, x), b.update(name[:4], old, x))
	case "uinc_wrap":
		return b.Select(b.Less(old, x, false), b.Add(old, one()), b.Int(x.Type, 0))
	case "udec_wrap":
		return b.Select(b.Less(b.Sub(old, one()), x, false), b.Sub(old, one()), x)
	case "usub_cond":
		return b.Select(b.Less(old, x, false), old, b.Sub(old, x))
	case "usub_sat":
		return b.Sub(b.Max(old, x, false), x)
	}
	Refuse("the atomic operation %s", name)
	return Value{}
}

// Binary builds an operation on two values.
type Binary = func(b *Builder, x, y Value) Value

// Compile turns pure arithmetic on two values of at most 64 bits into a Go function of their bits.
func Compile(t Type, build Binary) func(x, y uint64) uint64 {
	f, _ := compile(t, build)
	return f
}

// compile also returns the one lane operation that the function is, or else lanes.NumOps.
func compile(t Type, build Binary) (func(x, y uint64) uint64, lanes.Op) {
	b := NewBuilder()
	x, y := b.Graph.NewParam(t.class()), b.Graph.NewParam(t.class())
	root := build(b, Make(t, x), Make(t, y)).a
	if op := root.Op; op < lanes.NumOps && len(root.Args) == 2 && root.Args[0] == x && root.Args[1] == y {
		return func(x, y uint64) uint64 { return lanes.Scalar(op, x, y, 0) }, op
	}
	return func(x, y uint64) uint64 {
		return flow.Evaluate(root, func(leaf *flow.Node) uint64 { return [2]uint64{x, y}[leaf.Imm] })
	}, lanes.NumOps
}
