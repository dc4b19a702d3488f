package flow

import (
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A fold may make a value more defined only where its undefined bits could not matter, and never
// less: x-x is 0, but nothing here picks a value for an undefined one.

// Op returns the node for a lane operation, simplified.
func (g *Graph) Op(op lanes.Op, args ...*Node) *Node {
	info := &lanes.Infos[op]
	var v [3]uint64
	var n [3]*Node
	constant := true
	for i, arg := range args {
		if arg.Class != info.Operands[i] {
			panic(Mismatch("an operand of the wrong class for " + info.Name))
		}
		n[i], v[i] = arg, arg.Imm
		constant = constant && arg.Op == Const
	}
	if constant {
		return g.Const(info.Result, lanes.Scalar(op, v[0], v[1], v[2]))
	}
	if info.Commutes && (n[0].Op == Const || n[1].Op != Const && n[0].id > n[1].id) {
		n[0], n[1] = n[1], n[0]
	}
	folded := g.foldMove(op, n[0], n[1], n[2])
	if folded == nil && op.IsInteger() && info.Arity == 2 {
		folded = g.foldInteger(op.Narrow(), n[0], n[1])
	}
	if folded != nil {
		return folded
	}
	return g.Intern(op, info.Result, 0, n[:len(args)]...)
}

// Pure returns the node for any pure instruction, simplified.
func (g *Graph) Pure(op code.Op, class lanes.Class, imm uint64, args ...*Node) *Node {
	switch {
	case op < lanes.NumOps:
		return g.Op(op, args...)
	case op == code.Guard && args[0].Is(1), op == code.Unmark && args[1].Op == Const:
		return args[1]
	case cannotOverflow(op, args):
		plain, _ := code.Unchecked(op)
		return g.Op(plain.Wide(class), args...)
	case op == code.Freeze && args[0].Op == Const:
		return args[0]
	case op == code.Address && args[0].Is(0):
		return args[1]
	case op == code.Address && isFoundPointer(args[0], args[1]):
		return args[0].Args[0]
	case op == code.FindObject:
		if object, _ := g.pointerAt(args[0]); object != nil {
			return object
		}
	case op == code.FindOffset:
		if _, offset := g.pointerAt(args[0]); offset != nil {
			return offset
		}
	}
	return g.Intern(op, class, imm, args...)
}

// cannotOverflow reports whether op is a checked operation that its constant operands settle.
func cannotOverflow(op code.Op, args []*Node) bool {
	if _, isChecked := code.Unchecked(op); !isChecked {
		return false
	}
	x, y := args[0], args[1]
	switch {
	case x.Op == Const && y.Op == Const:
		return !code.Overflows(op, x.Class, code.Signed(x.Class, x.Imm), code.Signed(y.Class, y.Imm))
	case op == code.CheckedMul:
		return x.Is(0) || y.Is(0) || x.Is(1) || y.Is(1)
	}
	return y.Is(0) || op == code.CheckedAdd && x.Is(0)
}

// isFoundPointer reports whether a pointer is just what was found at one address.
func isFoundPointer(object, offset *Node) bool {
	return object.Op == code.FindObject && offset.Op == code.FindOffset && object.Args[0] == offset.Args[0]
}

// NarrowAddress is the Imm of an Address that loses nothing when it is cut to 32 bits.
const NarrowAddress = 1

// pointerAt returns the pointer that an address stands for, or nil if that is not known before the run.
func (g *Graph) pointerAt(address *Node) (object, offset *Node) {
	if address.Op == Const && address.Imm < code.NullAddresses {
		return g.Const(lanes.W32, 0), address
	}
	if address.Op == lanes.ZExt && address.Args[0].Op == lanes.Low {
		if whole := address.Args[0].Args[0]; whole.Op == code.Address && whole.Imm == NarrowAddress {
			address = whole
		}
	}
	if address.Op == code.Address {
		return address.Args[0], address.Args[1]
	}
	return nil, nil
}

// Apply returns the node for a call of a pure Go function.
func (g *Graph) Apply(f *code.Func, class lanes.Class, args ...*Node) *Node {
	var v [3]uint64
	constant := true
	for i, arg := range args {
		v[i] = arg.Imm
		constant = constant && arg.Op == Const
	}
	if constant {
		return g.Const(class, f.Do(v[0], v[1], v[2]))
	}
	if g.funcs == nil {
		g.funcs = map[*code.Func]uint64{}
	}
	if g.funcs[f] == 0 {
		g.funcs[f] = uint64(len(g.funcs) + 1)
	}
	n := g.Intern(code.Apply, class, g.funcs[f], args...)
	if n.Detail == nil {
		n.Detail = &code.ApplyDetail{Func: f}
	}
	return n
}

// function returns what an Apply calls.
func (n *Node) function() *code.Func { return n.Detail.(*code.ApplyDetail).Func }

// Not returns the negation of a Bool.
func (g *Graph) Not(x *Node) *Node { return g.Op(lanes.XorBool, x, g.Const(lanes.Bool, 1)) }

// foldMove simplifies conversions, selects and logic on Bools.
func (g *Graph) foldMove(op lanes.Op, a, b, c *Node) *Node {
	switch op {
	case lanes.Select32, lanes.Select64, lanes.SelectBool:
		switch {
		case a.Is(1) || b == c:
			return b
		case a.Is(0):
			return c
		case a.Op == lanes.XorBool && a.Args[1].Is(1):
			return g.Op(op, a.Args[0], c, b)
		case op == lanes.SelectBool && c.Is(0):
			return g.Op(lanes.AndBool, a, b)
		case op == lanes.SelectBool && b.Is(1):
			return g.Op(lanes.OrBool, a, c)
		case op == lanes.SelectBool && b.Is(0) && c.Is(1):
			return g.Not(a)
		}
	case lanes.AndBool, lanes.OrBool:
		if a == b || b.Is(uint64(lanes.Bit(op == lanes.AndBool))) {
			return a
		}
		if b.Op == Const {
			return b
		}
	case lanes.XorBool:
		if b.Is(0) {
			return a
		}
		if b.Is(1) && a.Op == lanes.XorBool && a.Args[1].Is(1) {
			return a.Args[0]
		}
	case lanes.Low:
		return g.foldLow(a)
	case lanes.High:
		if a.Op == lanes.Pack {
			return a.Args[1]
		}
		if a.Op == lanes.ZExt {
			return g.Const(lanes.W32, 0)
		}
	case lanes.SExt:
		if isSmall(a) {
			return g.Op(lanes.ZExt, a)
		}
	case lanes.Pack:
		if a.Op == lanes.Low && b.Op == lanes.High && a.Args[0] == b.Args[0] {
			return a.Args[0]
		}
		if b.Is(0) {
			return g.Op(lanes.ZExt, a)
		}
	}
	return nil
}

func (g *Graph) foldLow(a *Node) *Node {
	switch a.Op {
	case lanes.ZExt, lanes.SExt, lanes.Pack:
		return a.Args[0]
	case lanes.Add64, lanes.Sub64, lanes.Mul64, lanes.And64, lanes.Or64, lanes.Xor64:
		// Half as wide is twice as fast, where an operand was narrow to begin with.
		if isExtension(a.Args[0]) || isExtension(a.Args[1]) {
			return g.Op(a.Op.Narrow(), g.Op(lanes.Low, a.Args[0]), g.Op(lanes.Low, a.Args[1]))
		}
	}
	return nil
}

func isExtension(n *Node) bool { return n.Op == lanes.ZExt || n.Op == lanes.SExt }

// possibleBits returns the bits of an integer that may be set.
func possibleBits(n *Node) uint64 {
	all := n.Class.Mask()
	switch n.Op {
	case Const:
		return n.Imm
	case lanes.And32, lanes.And64:
		if n.Args[1].Op == Const {
			return n.Args[1].Imm
		}
	case lanes.LShr32, lanes.LShr64:
		if n.Args[1].Op == Const {
			return lanes.Scalar(n.Op, all, n.Args[1].Imm, 0)
		}
	case lanes.Select32, lanes.Select64:
		if n.Args[1].Op == Const && n.Args[2].Op == Const {
			return n.Args[1].Imm | n.Args[2].Imm
		}
	case lanes.ZExt:
		return possibleBits(n.Args[0])
	case Result:
		if load := n.Args[0]; load.Op == code.Load && len(load.Results) == 1 {
			return 1<<(8*code.AccessOf(load.Detail).Size) - 1
		}
	}
	return all
}

func isSmall(n *Node) bool { return possibleBits(n) <= n.Class.Mask()>>1 }

// foldInteger simplifies a binary operation, given as its 32-bit form.
func (g *Graph) foldInteger(op lanes.Op, a, b *Node) *Node {
	class := a.Class
	wide := op.Wide(class)
	if a == b {
		switch op {
		case lanes.Sub32, lanes.Xor32:
			return g.Const(class, 0)
		case lanes.And32, lanes.Or32, lanes.UMin32, lanes.UMax32, lanes.SMin32, lanes.SMax32:
			return a
		case lanes.Eq32, lanes.Ne32, lanes.ULt32, lanes.ULe32, lanes.SLt32, lanes.SLe32:
			return g.Const(lanes.Bool, lanes.Scalar(op, 0, 0, 0))
		}
	}
	if lanes.Infos[op].Result == lanes.Bool {
		return g.foldComparison(op, a, b)
	}
	if b.Op != Const {
		return nil
	}
	k, all := b.Imm, class.Mask()
	with := func(op lanes.Op, x *Node, k uint64) *Node { return g.Op(op.Wide(class), x, g.Const(class, k)) }
	switch op {
	case lanes.Add32, lanes.Mul32, lanes.And32, lanes.Or32, lanes.Xor32:
		if a.Op == wide && a.Args[1].Op == Const {
			return with(op, a.Args[0], lanes.Scalar(wide, a.Args[1].Imm, k, 0))
		}
	}
	switch op {
	case lanes.Add32, lanes.Or32, lanes.Xor32, lanes.Shl32, lanes.LShr32, lanes.RotL32:
		if k == 0 {
			return a
		}
	case lanes.AShr32:
		if k == 0 || isSmall(a) {
			return with(lanes.LShr32, a, k)
		}
	case lanes.Sub32:
		return with(lanes.Add32, a, -k)
	case lanes.Mul32:
		if k == 0 {
			return b
		}
		if k&(k-1) == 0 {
			return with(lanes.Shl32, a, uint64(bits.TrailingZeros64(k)))
		}
	case lanes.And32:
		possible := possibleBits(a)
		if possible&k == 0 {
			return g.Const(class, 0)
		}
		if possible&^k == 0 {
			return a
		}
	case lanes.UDiv32, lanes.URem32:
		if k != 0 && k&(k-1) == 0 {
			if op == lanes.URem32 {
				return with(lanes.And32, a, k-1)
			}
			return with(lanes.LShr32, a, uint64(bits.TrailingZeros64(k)))
		}
	case lanes.SDiv32, lanes.SRem32:
		if k == 1 || k <= all>>1 && isSmall(a) {
			return with(unsigned(op), a, k)
		}
	}
	return nil
}

// foldComparison sees through the integers that C makes of truth values, and through extensions.
func (g *Graph) foldComparison(op lanes.Op, a, b *Node) *Node {
	wide := op.Wide(a.Class)
	if b.Op == Const && a.Op == lanes.Select32.Wide(a.Class) && a.Args[1].Op == Const && a.Args[2].Op == Const {
		return g.Op(lanes.SelectBool, a.Args[0], g.Op(wide, a.Args[1], b), g.Op(wide, a.Args[2], b))
	}
	extension := a.Op
	if a.Op == Const {
		extension = b.Op
	}
	narrow := func(n *Node) *Node {
		if n.Op == Const && lanes.Scalar(extension, n.Imm&lanes.W32.Mask(), 0, 0) == n.Imm {
			return g.Const(lanes.W32, n.Imm)
		}
		if n.Op == extension {
			return n.Args[0]
		}
		return nil
	}
	if extension != lanes.ZExt && extension != lanes.SExt {
		return nil
	}
	x, y := narrow(a), narrow(b)
	if x == nil || y == nil {
		return nil
	}
	if extension == lanes.ZExt {
		op = unsigned(op)
	}
	return g.Op(op, x, y)
}

// unsigned returns the form of a 32-bit division or comparison for operands that are not negative.
func unsigned(op lanes.Op) lanes.Op {
	switch op {
	case lanes.SDiv32:
		return lanes.UDiv32
	case lanes.SRem32:
		return lanes.URem32
	case lanes.SLt32:
		return lanes.ULt32
	case lanes.SLe32:
		return lanes.ULe32
	}
	return op
}

// Evaluate computes a pure node for one lane. It asks other for whatever is not arithmetic.
func Evaluate(n *Node, other func(*Node) uint64) uint64 {
	if n.Op == Const {
		return n.Imm
	}
	if n.Op >= lanes.NumOps && n.Op != code.Apply {
		return other(n)
	}
	var v [3]uint64
	for i, arg := range n.Args {
		v[i] = Evaluate(arg, other)
	}
	if n.Op == code.Apply {
		return n.function().Do(v[0], v[1], v[2])
	}
	return lanes.Scalar(n.Op, v[0], v[1], v[2])
}

// Mismatch is the panic of an operation whose operands do not have the types that it takes.
type Mismatch string
