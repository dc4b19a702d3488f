package ir

import "strings"

// A class is a set of scalar types that an operation takes.
type class uint8

const (
	integers class = 1 << iota
	floats
	pointers
)

func classOf(t *Type) class {
	switch {
	case t.Kind == Int:
		return integers
	case t.Kind == Pointer:
		return pointers
	case t.IsFloat():
		return floats
	}
	return 0
}

func (c class) String() string {
	var names []string
	for i, name := range [...]string{"an integer", "a floating-point number", "a pointer"} {
		if c>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// scalar checks that t is in a class.
func (v *verifier) scalar(in *Instr, t *Type, c class) {
	if classOf(t)&c == 0 {
		v.fail("%s needs %s, not %s", in.Op, c, t)
	}
}

func vectorLen(t *Type) int64 {
	if t.Kind == Vector {
		return t.Len
	}
	return 0
}

func isBool(t *Type) bool { return t.Kind == Int && t.Bits == 1 }

// arity returns the least and the most operands of an instruction.
func arity(in *Instr) (least, most int) {
	switch op := in.Op; {
	case op == Ret, op == Alloca:
		return 0, 1
	case op == Br:
		return len(in.Blocks) - 1, min(len(in.Blocks)-1, 1)
	case op == Switch:
		return max(len(in.Blocks), 1), len(in.Blocks)
	case op == Phi:
		return len(in.Blocks), len(in.Blocks)
	case op == Unreachable, op == Fence:
		return 0, 0
	case op == FNeg, op.IsCast(), op == Freeze, op == ExtractValue, op == Load, op == VAArg:
		return 1, 1
	case op == Select, op == InsertElement, op == CmpXchg:
		return 3, 3
	case op == GetElementPtr, op == Call:
		return 1, len(in.Args)
	case op == Unsupported:
		return 0, len(in.Args)
	}
	return 2, 2
}

// mustYield reports whether an instruction always has a result.
func mustYield(op Opcode) bool {
	switch op {
	case Store, Fence, Call, Unsupported:
		return false
	}
	return !op.isTerminator()
}

// arithmeticClass returns what FNeg or a binary operation works on.
func arithmeticClass(op Opcode) class {
	switch op {
	case FNeg, FAdd, FSub, FMul, FDiv, FRem:
		return floats
	}
	return integers
}

// operation checks the types of an instruction or constant expression.
func (v *verifier) operation(in *Instr) {
	if least, most := arity(in); len(in.Args) < least || len(in.Args) > most {
		v.fail("%s cannot have %d operands", in.Op, len(in.Args))
	}
	if in.Typ.Kind != Void || mustYield(in.Op) {
		v.firstClass(in.Typ)
	}
	switch op := in.Op; {
	case op.isTerminator():
		v.terminator(in)
	case op == FNeg, op.IsBinary():
		v.scalar(in, in.Typ.Scalar(), arithmeticClass(op))
		v.allOfResultType(in, in.Args)
	case op.IsCast():
		if from := in.Args[0].Type(); !v.castable(op, from, in.Typ) {
			v.fail("cannot %s %s to %s", op, from, in.Typ)
		}
	case op == ICmp:
		v.scalar(in, in.Args[0].Type().Scalar(), integers|pointers)
		v.same("the second operand", in.Args[1].Type(), in.Args[0].Type())
	case op == FCmp:
		v.scalar(in, in.Args[0].Type().Scalar(), floats)
		v.same("the second operand", in.Args[1].Type(), in.Args[0].Type())
	case op == Select:
		if c := in.Args[0].Type(); !isBool(c.Scalar()) || c.Kind == Vector && c.Len != vectorLen(in.Typ) {
			v.fail("%s cannot select between values of type %s", c, in.Typ)
		}
		v.allOfResultType(in, in.Args[1:])
	case op == Phi, op == Freeze:
		v.allOfResultType(in, in.Args)
	case op == ExtractElement, op == InsertElement, op == ShuffleVector:
		v.vectorOperation(in)
	case op == ExtractValue, op == InsertValue:
		member, err := MemberType(in.Args[0].Type(), in.Indices)
		if err != nil {
			v.fail("%v", err)
		}
		if op == InsertValue {
			v.same("the member", in.Args[1].Type(), member)
		}
	case op == GetElementPtr:
		v.elementAddress(in)
	case op == Call:
		v.call(in)
	default:
		v.memoryOperation(in)
	}
}

func (v *verifier) allOfResultType(in *Instr, args []Value) {
	for _, arg := range args {
		v.same("an operand", arg.Type(), in.Typ)
	}
}

func (v *verifier) terminator(in *Instr) {
	switch in.Op {
	case Ret:
		got := in.Typ
		if len(in.Args) > 0 {
			got = in.Args[0].Type()
		}
		v.same("the result", got, v.fn.Sig.Elem)
	case Br:
		if len(in.Args) > 0 && !isBool(in.Args[0].Type()) {
			v.fail("the condition has type %s, but must be i1", in.Args[0].Type())
		}
	case Switch:
		t := in.Args[0].Type()
		v.scalar(in, t, integers)
		type value struct {
			lo, hi uint64
			wide   string
		}
		seen := map[value]bool{}
		for _, arg := range in.Args[1:] {
			v.same("a case", arg.Type(), t)
			c, ok := arg.(*Const)
			if !ok || c.Kind != ConstScalar {
				v.fail("case %s is not a number", Operand(arg))
			}
			key := value{c.Lo, c.Hi, string(c.Bytes)}
			if seen[key] {
				v.fail("case %s appears twice", Operand(arg))
			}
			seen[key] = true
		}
	}
}

func (v *verifier) castable(op Opcode, from, to *Type) bool {
	a, b := from.Scalar(), to.Scalar()
	between := func(x, y class) bool { return classOf(a) == x && classOf(b) == y && vectorLen(from) == vectorLen(to) }
	switch op {
	case Trunc:
		return between(integers, integers) && a.Bits > b.Bits
	case ZExt, SExt:
		return between(integers, integers) && a.Bits < b.Bits
	case FPTrunc:
		return between(floats, floats) && a.Bits > b.Bits
	case FPExt:
		return between(floats, floats) && a.Bits < b.Bits
	case FPToUI, FPToSI:
		return between(floats, integers)
	case UIToFP, SIToFP:
		return between(integers, floats)
	case PtrToInt:
		return between(pointers, integers)
	case IntToPtr:
		return between(integers, pointers)
	case AddrSpaceCast:
		return between(pointers, pointers)
	}
	const numbers = integers | floats
	switch {
	case classOf(a)&numbers != 0:
		return classOf(b)&numbers != 0 && v.layout.Bits(from) == v.layout.Bits(to)
	case a.Kind == Pointer:
		return a.Equal(b) && max(vectorLen(from), 1) == max(vectorLen(to), 1)
	}
	return from.Kind == TargetExt && from.Equal(to)
}

func (v *verifier) vectorOperation(in *Instr) {
	t := in.Args[0].Type()
	if t.Kind != Vector {
		v.fail("%s needs a vector, not %s", in.Op, t)
	}
	switch in.Op {
	case ExtractElement:
		v.scalar(in, in.Args[1].Type(), integers)
	case InsertElement:
		v.same("the element", in.Args[1].Type(), t.Elem)
		v.scalar(in, in.Args[2].Type(), integers)
	case ShuffleVector:
		v.same("the second operand", in.Args[1].Type(), t)
		for _, i := range in.Indices {
			if int64(i) >= 2*t.Len {
				v.fail("the mask picks element %d of %d", i, 2*t.Len)
			}
		}
	}
}

func (v *verifier) elementAddress(in *Instr) {
	v.sized(in.Elem)
	if _, err := IndexedType(in.Elem, in.Args[1:]); err != nil {
		v.fail("%v", err)
	}
	c := pointers
	for _, arg := range in.Args {
		v.scalar(in, arg.Type().Scalar(), c)
		if n := vectorLen(arg.Type()); n != 0 && n != vectorLen(in.Typ) {
			v.fail("the vectors of a getelementptr differ in length")
		}
		c = integers
	}
}

func (v *verifier) call(in *Instr) {
	v.scalar(in, in.Args[0].Type(), pointers)
	args, params := in.Arguments(), in.Elem.Fields
	if len(args) < len(params) || len(args) > len(params) && !in.Elem.Variadic {
		v.fail("the call has %d arguments, but its type is %s", len(args), in.Elem)
	}
	for i, param := range params {
		if !args[i].Type().Equal(param) {
			v.fail("argument %d has type %s, but must be %s", i+1, args[i].Type(), param)
		}
	}
	for i, attr := range in.ArgAttrs {
		v.passedInMemory(args[i].Type(), attr.ByVal)
	}
}

func (v *verifier) memoryOperation(in *Instr) {
	switch in.Op {
	case Alloca:
		v.sized(in.Elem)
		if len(in.Args) > 0 {
			v.scalar(in, in.Args[0].Type(), integers)
		}
	case Load, VAArg:
		v.access(in, in.Args[0], in.Typ)
	case Store:
		v.access(in, in.Address(), in.Stored().Type())
	case CmpXchg:
		expected, replacement := in.Args[1], in.Args[2]
		v.access(in, in.Address(), expected.Type())
		v.scalar(in, expected.Type(), integers|pointers)
		v.same("the new value", replacement.Type(), expected.Type())
	case AtomicRMW:
		v.access(in, in.Address(), in.Typ)
		switch {
		case in.Name == "":
			v.fail("atomicrmw needs an operation such as add or xchg")
		case in.Name[0] == 'f':
			v.scalar(in, in.Typ.Scalar(), floats)
		case in.Name != "xchg":
			v.scalar(in, in.Typ, integers)
		}
	}
}

func (v *verifier) access(in *Instr, address Value, t *Type) {
	v.scalar(in, address.Type(), pointers)
	v.sized(t)
	if in.Ordering == NotAtomic {
		return
	}
	v.scalar(in, t.Scalar(), integers|floats|pointers)
	if bits := v.layout.Bits(t); bits < 8 || bits&(bits-1) != 0 {
		v.fail("an atomic access needs a size that is a power of two bytes, which %s is not", t)
	}
}
