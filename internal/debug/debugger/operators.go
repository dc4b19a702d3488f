package debugger

import (
	"cmp"
	"math"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/program"
)

// The operators of C, and of OpenCL C on vectors. One uninitialised bit in an operand makes the whole result so.

// convert is a cast.
func (v *Value) convert(t *program.Type) *Value {
	f := v.frame
	v = v.decay().loaded()
	if v.err != nil {
		return v
	}
	from := v.Type
	pointerToInteger := from.Kind == program.PointerType && isInteger(t)
	var result *Value
	switch {
	case t.Kind == program.VectorType && from.Kind == program.VectorType && t.Len == from.Len:
		return f.vector(t.Elem, t.Len, func(i int64) *Value { return v.element(i).convert(t.Elem) })
	case t.Kind == program.VectorType && isNumber(from):
		return f.vector(t.Elem, t.Len, func(int64) *Value { return v.convert(t.Elem) })
	case t.Kind == program.PointerType && (from.Kind == program.PointerType || isInteger(from)):
		result = f.scalar(t, v.integer())
		result.provenance, result.pointee = v.provenance, v.pointee
	case !pointerToInteger && (!isNumber(t) || !isNumber(from)):
		return f.errorf("%v cannot be converted to %v", from, t)
	case v.pointee != nil:
		_, err := v.target()
		return f.failure(t, err)
	case t.Kind == program.BoolType:
		result = f.scalar(t, bit(v.real() != 0))
	case isFloat(t):
		result = f.float(t, v.real())
	case isFloat(from):
		result = f.scalar(t, saturate(v.real(), t))
	default:
		result = f.scalar(t, v.integer())
	}
	return result.undefinedIf(v.hasUndefinedBits())
}

// saturate converts to an integer type as a kernel does. Out of range, Go's result depends on the processor.
func saturate(x float64, t *program.Type) uint64 {
	least, greatest := int64(0), uint64(math.MaxUint64)>>(64-8*t.Size)
	if t.Kind == program.SignedType {
		greatest >>= 1
		least = -int64(greatest) - 1
	}
	switch {
	case math.IsNaN(x):
		return 0
	case x >= float64(greatest):
		return greatest
	case x < 0:
		return uint64(int64(max(x, float64(least))))
	}
	return uint64(x)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (f *Frame) unary(op string, x *Value) *Value {
	const minusOne = math.MaxUint32 // as an int, which any wider type extends
	switch op {
	case "*":
		return x.dereference()
	case "&":
		return x.address()
	case "!":
		return f.binary("==", x, f.scalar(intType, 0))
	case "~":
		return f.binary("^", x, f.scalar(intType, minusOne))
	case "-":
		return f.binary("*", x, f.scalar(intType, minusOne))
	}
	return f.binary("*", x, f.scalar(intType, 1))
}

func isComparison(op string) bool {
	return op == "==" || op == "!=" || op == "<" || op == "<=" || op == ">" || op == ">="
}

func compare[T int64 | uint64 | float64](op string, x, y T) bool {
	switch op {
	case "==":
		return x == y
	case "!=":
		return x != y
	case "<":
		return x < y
	case "<=":
		return x <= y
	case ">":
		return x > y
	}
	return x >= y
}

func (f *Frame) binary(op string, x, y *Value) *Value {
	x, y = x.decay().loaded(), y.decay().loaded()
	switch a, b := x.Type, y.Type; {
	case x.err != nil || y.err != nil:
		return f.failure(voidType, cmp.Or(x.err, y.err))
	case a.Kind == program.VectorType || b.Kind == program.VectorType:
		return f.elementwise(op, x, y)
	case a.Kind == program.PointerType || b.Kind == program.PointerType:
		return f.pointerArithmetic(op, x, y)
	case !isNumber(a) || !isNumber(b):
		return f.errorf("%s does not apply to %v and %v", op, a, b)
	}
	t := commonType(x.Type, y.Type)
	if op == "<<" || op == ">>" {
		t = promoted(x.Type)
	}
	undefined := x.hasUndefinedBits() || y.hasUndefinedBits()
	x, y = x.convert(t), y.convert(t)
	if isFloat(t) {
		return f.floatArithmetic(op, t, x.real(), y.real()).undefinedIf(undefined)
	}
	if undefined && y.integer() == 0 && (op == "/" || op == "%") {
		return f.uninitialised(t)
	}
	return f.integerArithmetic(op, t, x.integer(), y.integer()).undefinedIf(undefined)
}

func (f *Frame) floatArithmetic(op string, t *program.Type, x, y float64) *Value {
	switch op {
	case "+":
		return f.float(t, x+y)
	case "-":
		return f.float(t, x-y)
	case "*":
		return f.float(t, x*y)
	case "/":
		return f.float(t, x/y)
	}
	if !isComparison(op) {
		return f.errorf("%s does not apply to %v", op, t)
	}
	return f.scalar(intType, bit(compare(op, x, y)))
}

func (f *Frame) integerArithmetic(op string, t *program.Type, x, y uint64) *Value {
	signed := t.Kind == program.SignedType
	shift := y & uint64(8*t.Size-1)
	var result uint64
	switch {
	case isComparison(op) && signed:
		return f.scalar(intType, bit(compare(op, int64(x), int64(y))))
	case isComparison(op):
		return f.scalar(intType, bit(compare(op, x, y)))
	case (op == "/" || op == "%") && y == 0:
		return f.errorf("division by zero")
	case op == "/" || op == "%":
		result = x / y
		if signed {
			result = uint64(int64(x) / int64(y))
		}
		if op == "%" {
			result = x - result*y
		}
	case op == ">>" && signed:
		result = uint64(int64(x) >> shift)
	case op == ">>":
		result = x >> shift
	case op == "<<":
		result = x << shift
	case op == "+":
		result = x + y
	case op == "-":
		result = x - y
	case op == "*":
		result = x * y
	case op == "&":
		result = x & y
	case op == "|":
		result = x | y
	default:
		result = x ^ y
	}
	return f.scalar(t, result)
}

// signedNames names the signed integer of each size.
var signedNames = map[int64]string{1: "char", 2: "short", 4: "int", 8: "long"}

// elementwise applies an operator to vectors. A scalar is widened, and a comparison gives -1 for true.
func (f *Frame) elementwise(op string, x, y *Value) *Value {
	t := x.Type
	if t.Kind != program.VectorType {
		t = y.Type
	}
	x, y = x.convert(t), y.convert(t)
	if x.err != nil || y.err != nil {
		return f.failure(voidType, cmp.Or(x.err, y.err))
	}
	element := t.Elem
	if isComparison(op) {
		element = describe.BuiltinType(signedNames[min(element.Size, 8)])
	}
	if element == nil {
		return f.errorf("%s does not apply to %v", op, t)
	}
	return f.vector(element, t.Len, func(i int64) *Value {
		result := f.binary(op, x.element(i), y.element(i))
		if isComparison(op) {
			result = f.unary("-", result)
		}
		return result.convert(element)
	})
}
