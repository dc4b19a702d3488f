package debugger

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Evaluate returns the value of an expression in C, with gdb's @ and the %registers of the IR.
func (f *Frame) Evaluate(text string) *Value {
	n, err := parseOne(text, f.debuggee.source.isType)
	if err != nil {
		return f.failure(voidType, err)
	}
	return f.evaluate(n)
}

// EvaluateAll returns the values of expressions that commas or spaces part, each named by its text.
func (f *Frame) EvaluateAll(text string) (all []Variable, err error) {
	list, err := parse(text, f.debuggee.source.isType)
	for _, e := range list {
		all = append(all, Variable{Name: e.source, Value: f.evaluate(e.node)})
	}
	return all, err
}

// holds evaluates a condition. Uninitialised bits count as what they happen to be.
func (f *Frame) holds(condition *node) (bool, error) {
	v := f.evaluate(condition).truth()
	return v.err == nil && v.integer() != 0, v.err
}

// truth returns a value compared with zero, as an int.
func (v *Value) truth() *Value { return v.frame.binary("!=", v, v.frame.scalar(intType, 0)) }

func (f *Frame) evaluate(n *node) *Value {
	arg := func(i int) *Value { return f.evaluate(n.args[i]) }
	switch n.op {
	case opNumber:
		return f.number(n.text)
	case opName, opRegister, opGlobal:
		return f.named(n)
	case opCall:
		return f.callBuiltin(n)
	case opMember:
		return arg(0).member(n.text)
	case opIndex:
		return f.index(arg(0), arg(1))
	case opCast, opSizeOfType:
		t := f.typeOf(n)
		if t == nil {
			return f.errorf("no type is named %s", usertext.Quote(n.text))
		}
		if n.op == opSizeOfType {
			return f.sizeOf(t)
		}
		return arg(0).convert(t)
	case opSizeOf:
		v := arg(0)
		if v.Type == voidType && v.err != nil {
			return v
		}
		return f.sizeOf(v.Type)
	case opChoose, "&&", "||":
		return f.choose(n)
	case "@":
		return f.repeat(arg(0), arg(1))
	}
	if len(n.args) == 2 {
		return f.binary(n.op, arg(0), arg(1))
	}
	return f.unary(n.op, arg(0))
}

// typeOf returns the type that a cast or sizeof names, or nil.
func (f *Frame) typeOf(n *node) *program.Type {
	t := f.debuggee.source.typeNamed(n.text)
	if t == nil {
		return nil
	}
	for range n.stars {
		t = f.pointerTo(t, 0)
	}
	return t
}

func (f *Frame) sizeOf(t *program.Type) *Value {
	return f.scalar(f.debuggee.source.sizeType(), uint64(t.Size))
}

func (f *Frame) named(n *node) *Value {
	switch n.op {
	case opName:
		if value := f.lookup(n.text); value != nil {
			return value(f)
		}
	case opRegister:
		if register, members := f.findRegister(n.text); register != nil && !slices.Contains(members, "") {
			v := f.register(register)
			for _, name := range members {
				v = v.member(name)
			}
			return v
		}
	default:
		if i := slices.IndexFunc(ir.Of(f.debuggee.source.Program).Globals, func(g *ir.Global) bool { return g.Name == n.text }); i >= 0 {
			return f.global(i)
		}
		return f.errorf("the program has no variable @%s", n.text)
	}
	return f.failure(voidType, f.unknown(n))
}

func (f *Frame) number(text string) *Value {
	floatMarks := ".ef"
	if strings.HasPrefix(text, "0x") {
		floatMarks = "p"
	}
	if strings.ContainsAny(text, floatMarks) {
		return f.floatLiteral(text)
	}
	return f.integerLiteral(text)
}

func (f *Frame) floatLiteral(text string) *Value {
	digits, single := strings.CutSuffix(text, "f")
	t := doubleType
	if single {
		t = floatType
	}
	x, err := strconv.ParseFloat(digits, 8*int(t.Size))
	if err != nil {
		return f.errorf("%s is not a number", usertext.Quote(text))
	}
	return f.float(t, x)
}

// integerLiteral gives a number the first type that holds it, of those that C allows for its suffix and base.
func (f *Frame) integerLiteral(text string) *Value {
	digits := strings.TrimRight(text, "ul")
	suffix := text[len(digits):]
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return f.errorf("%s is not a number that fits 64 bits", usertext.Quote(text))
	}
	unsigned, long := strings.Contains(suffix, "u"), strings.Contains(suffix, "l")
	switch {
	case !long && !unsigned && n <= math.MaxInt32:
		return f.scalar(intType, n)
	case !long && n <= math.MaxUint32 && (unsigned || text[0] == '0'):
		return f.scalar(uintType, n)
	case !unsigned && n <= math.MaxInt64:
		return f.scalar(longType, n)
	}
	return f.scalar(ulongType, n)
}

// choose evaluates the operators that leave an operand out.
func (f *Frame) choose(n *node) *Value {
	first := f.evaluate(n.args[0]).truth()
	if first.err != nil {
		return first
	}
	if first.Type.Kind == program.VectorType {
		return f.errorf("a vector cannot be a condition")
	}
	var result *Value
	switch holds := first.integer() != 0; {
	case n.op == opChoose && holds:
		result = f.evaluate(n.args[1])
	case n.op == opChoose:
		result = f.evaluate(n.args[2])
	case holds == (n.op == "||"):
		return first
	default:
		result = f.evaluate(n.args[1]).truth()
	}
	if first.hasUndefinedBits() && result.err == nil {
		undefined := f.uninitialised(result.Type)
		copy(undefined.data, result.loaded().data)
		return undefined
	}
	return result
}

func (f *Frame) index(base, subscript *Value) *Value {
	i, err := subscript.Count()
	kind := base.Type.Kind
	bounded := kind == program.VectorType || kind == program.ArrayType && base.Type.Len > 0
	switch {
	case base.err != nil || err != nil:
		return f.failure(voidType, cmp.Or(base.err, err))
	case bounded && (i < 0 || i >= base.Type.Len):
		return f.errorf("index %d is out of bounds of %v", i, base.Type)
	case kind == program.VectorType || kind == program.ArrayType:
		return base.element(i)
	case kind != program.PointerType:
		return f.errorf("%v has no elements", base.Type)
	case i == 0:
		return base.dereference()
	}
	return base.advance(i).dereference()
}

// repeat is gdb's @: the array that starts with a value in memory.
func (f *Frame) repeat(first, count *Value) *Value {
	n, err := count.Count()
	switch {
	case first.err != nil || err != nil:
		return f.failure(voidType, cmp.Or(first.err, err))
	case first.at == nil:
		return f.errorf("only a value in memory can be followed by @")
	case n < 1 || n > math.MaxInt32 || first.Type.Size > math.MaxInt32:
		return f.errorf("%d is no count of elements", n)
	}
	return f.inMemory(*first.at, arrayOf(first.Type, n))
}
