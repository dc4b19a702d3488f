package debugger

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Evaluate returns the value of an expression in C, with gdb's @ and the %registers of the IR.
func (f *Frame) Evaluate(text string) *Value {
	n, err := parseOne(text, f.run.source.isType)
	if err != nil {
		return f.failure(voidType, err)
	}
	return f.evaluate(n)
}

// EvaluateAll returns the values of expressions that commas or spaces part, each named by its text.
func (f *Frame) EvaluateAll(text string) (all []Variable, err error) {
	list, err := parse(text, f.run.source.isType)
	for _, e := range list {
		all = append(all, Variable{e.source, f.evaluate(e.node)})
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
		t := f.run.source.typeNamed(n.text)
		if t == nil {
			return f.errorf("no type is named %s", usertext.Quote(n.text))
		}
		for range n.stars {
			t = f.pointerTo(t, 0)
		}
		if n.op == opSizeOfType {
			return f.scalar(f.run.source.sizeType(), uint64(t.Size))
		}
		return arg(0).convert(t)
	case opSizeOf:
		if v := arg(0); v.Type == voidType && v.err != nil {
			return v
		} else {
			return f.scalar(f.run.source.sizeType(), uint64(v.Type.Size))
		}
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
		if i := slices.IndexFunc(ir.Of(f.run.source.Program).Globals, func(g *ir.Global) bool { return g.Name == n.text }); i >= 0 {
			return f.global(i)
		}
		return f.errorf("the program has no variable @%s", n.text)
	}
	return f.failure(voidType, f.unknown(n))
}

func (f *Frame) number(text string) *Value {
	hex := strings.HasPrefix(text, "0x")
	if hex && strings.Contains(text, "p") || !hex && strings.ContainsAny(text, ".ef") {
		digits, single := strings.CutSuffix(text, "f")
		t := doubleType
		if single {
			t = floatType
		}
		if x, err := strconv.ParseFloat(digits, 8*int(t.Size)); err == nil {
			return f.float(t, x)
		}
		return f.errorf("%s is not a number", usertext.Quote(text))
	}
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
	} else if first.Type.Kind == ir.SourceVector {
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
	if first.doubtful() && result.err == nil {
		unsure := f.uninitialised(result.Type)
		copy(unsure.data, result.loaded().data)
		return unsure
	}
	return result
}

func (f *Frame) index(base, subscript *Value) *Value {
	i, err := subscript.Count()
	switch kind := base.Type.Kind; {
	case base.err != nil || err != nil:
		return f.failure(voidType, cmp.Or(base.err, err))
	case (kind == ir.SourceVector || kind == ir.SourceArray && base.Type.Len > 0) && (i < 0 || i >= base.Type.Len):
		return f.errorf("index %d is out of bounds of %v", i, base.Type)
	case kind == ir.SourceVector || kind == ir.SourceArray:
		return base.element(i)
	case kind != ir.SourcePointer:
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

// An extent is what one of the work-item functions gives for each dimension.
type extent func(workitem.Range, workitem.Item) workitem.ID

// extentNamed finds an extent by OpenCL's name for it or CUDA's. Its second result is what a
// dimension past the third gives.
func extentNamed(name string) (extent, uint64) {
	switch name {
	case "get_global_id":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Global }, 0
	case "get_local_id", "threadIdx":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Local }, 0
	case "get_group_id", "blockIdx":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Group }, 0
	case "get_global_offset":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Offset }, 0
	case "get_global_size":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Global }, 1
	case "get_local_size", "blockDim":
		return func(r workitem.Range, i workitem.Item) workitem.ID { return r.GroupSize(i.Group) }, 1
	case "get_num_groups", "gridDim":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Groups() }, 1
	}
	return nil, 0
}

func isFunction(name string) bool { return strings.HasPrefix(name, "get_") }

// builtinVariable returns a function that gives the value of one of CUDA's variables, or nil.
func (s scope) builtinVariable(name string) func(*Frame) *Value {
	if name == "warpSize" {
		return func(f *Frame) *Value { return f.scalar(intType, uint64(s.run.launch.SubGroupSize)) }
	}
	of, _ := extentNamed(name)
	if of == nil || isFunction(name) {
		return nil
	}
	return func(f *Frame) *Value {
		id := of(s.run.launch.Range, f.Item)
		return f.vector(uintType, 3, func(d int64) *Value { return f.scalar(uintType, id[d]) })
	}
}

func (f *Frame) callBuiltin(n *node) *Value {
	l, size := f.run.launch, f.run.source.sizeType()
	if of, beyond := extentNamed(n.text); of != nil && isFunction(n.text) && len(n.args) == 1 {
		d, err := f.evaluate(n.args[0]).Count()
		if err != nil {
			return f.failure(voidType, err)
		} else if d < 0 || d > 2 {
			return f.scalar(size, beyond)
		}
		return f.scalar(size, of(l.Range, f.Item)[d])
	}
	if t := describe.BuiltinType(strings.TrimPrefix(n.text, "as_")); t != nil && strings.HasPrefix(n.text, "as_") && len(n.args) == 1 {
		return f.evaluate(n.args[0]).reinterpret(t)
	}
	if local := uint64(f.run.seatOf(f.Item).local); len(n.args) == 0 {
		switch n.text {
		case "get_work_dim":
			return f.scalar(uintType, uint64(l.Range.Dims))
		case "get_local_linear_id":
			return f.scalar(size, local)
		case "get_sub_group_id":
			return f.scalar(uintType, local/uint64(l.SubGroupSize))
		case "get_sub_group_local_id":
			return f.scalar(uintType, local%uint64(l.SubGroupSize))
		}
	}
	return f.errorf("%s cannot be called like that: only get_global_id(d), its like, and as_TYPE(x) can", usertext.Quote(n.text))
}

func (v *Value) reinterpret(t *program.Type) *Value {
	if v.err == nil && v.Type.Size != t.Size {
		return v.frame.errorf("%v and %v differ in size", v.Type, t)
	}
	return v.part(0, t)
}
