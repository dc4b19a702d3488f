package ir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

var opcodeNames = [...]string{
	"ret", "br", "switch", "unreachable", "fneg", "add", "sub", "mul", "udiv", "sdiv", "urem", "srem",
	"shl", "lshr", "ashr", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem",
	"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
	"ptrtoint", "inttoptr", "bitcast", "addrspacecast", "icmp", "fcmp", "select", "phi", "freeze",
	"extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue",
	"alloca", "load", "store", "getelementptr", "fence", "cmpxchg", "atomicrmw", "call", "va_arg",
	"unsupported",
}

func (op Opcode) String() string { return opcodeNames[op] }

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

func (p Predicate) String() string { return predicateNames[p] }

func (o Ordering) String() string {
	return [...]string{"", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}[o]
}

// String returns the instruction as LLVM spells it, less its flags, attributes and metadata.
func (in *Instr) String() string {
	words := []string{in.Op.String(), in.modifiers(), in.operands()}
	if in.Op == Unsupported {
		words = []string{in.Name}
	}
	if in.SyncScope != "" {
		words = append(words, fmt.Sprintf("syncscope(%q)", in.SyncScope))
	}
	words = append(words, in.Ordering.String(), in.FailOrdering.String())
	text := joinWords(words...)
	if in.Align != 0 {
		text += ", align " + strconv.Itoa(in.Align)
	}
	if in.Result != "" {
		return Operand(in) + " = " + text
	}
	return text
}

func (in *Instr) modifiers() string {
	var atomic, volatile string
	switch in.Op {
	case ICmp, FCmp:
		return in.Pred.String()
	case Load, Store:
		if in.Ordering != NotAtomic {
			atomic = "atomic"
		}
	}
	if in.Volatile {
		volatile = "volatile"
	}
	return joinWords(atomic, volatile, in.Name)
}

func (in *Instr) operands() string {
	parts := mapStrings(in.Args, typedOperand)
	labels := mapStrings(in.Blocks, func(b *Block) string { return "label %" + quoteName(b.Name) })
	switch op := in.Op; {
	case op == Ret && len(parts) == 0:
		return "void"
	case op == Br:
		parts = append(parts, labels...)
	case op == Switch:
		var cases strings.Builder
		for i := 1; i < len(parts); i++ {
			fmt.Fprintf(&cases, " %s, %s", parts[i], labels[i])
		}
		return fmt.Sprintf("%s, %s [%s ]", parts[0], labels[0], &cases)
	case (op >= Add && op <= FRem || op == ICmp || op == FCmp) && in.Block != nil:
		parts[1] = Operand(in.Args[1])
	case op >= Trunc && op <= AddrSpaceCast:
		return parts[0] + " to " + in.Typ.String()
	case op == Phi:
		for i, v := range in.Args {
			parts[i] = fmt.Sprintf("[ %s, %%%s ]", Operand(v), quoteName(in.Blocks[i].Name))
		}
		return in.Typ.String() + " " + strings.Join(parts, ", ")
	case op == ShuffleVector:
		mask := mapStrings(in.Indices, func(i int) string {
			if i < 0 {
				return "i32 undef"
			}
			return "i32 " + strconv.Itoa(i)
		})
		parts = append(parts, fmt.Sprintf("<%d x i32> <%s>", len(mask), strings.Join(mask, ", ")))
	case op == ExtractValue || op == InsertValue:
		parts = append(parts, mapStrings(in.Indices, strconv.Itoa)...)
	case op == Alloca || op == GetElementPtr:
		parts = append([]string{in.Elem.String()}, parts...)
	case op == Load:
		parts = append([]string{in.Typ.String()}, parts...)
	case op == VAArg:
		parts = append(parts, in.Typ.String())
	case op == Call:
		result := in.Typ
		if in.Elem != nil && in.Elem.Variadic {
			result = in.Elem
		}
		return fmt.Sprintf("%s %s(%s)", result, Operand(in.Args[0]), strings.Join(parts[1:], ", "))
	}
	return strings.Join(parts, ", ")
}

func typedOperand(v Value) string { return v.Type().String() + " " + Operand(v) }

// Operand returns a value as LLVM spells it after its type: "%x", "@f", "42".
func Operand(v Value) string {
	switch v := v.(type) {
	case *Param:
		return "%" + quoteName(v.Name)
	case *Instr:
		return "%" + quoteName(v.Result)
	case *Global:
		return "@" + quoteName(v.Name)
	case *Function:
		return "@" + quoteName(v.Name)
	case *InlineAsm:
		return "asm " + quote(v.Template) + ", " + quote(v.Constraints)
	case *Const:
		return v.operand()
	}
	return "undef"
}

func (c *Const) operand() string {
	switch c.Kind {
	case ConstScalar:
		return c.scalar()
	case ConstZero:
		if c.Typ.Kind == Pointer {
			return "null"
		}
		return "zeroinitializer"
	case ConstBytes:
		return "c" + quote(string(c.Bytes))
	case ConstExpr:
		return joinWords(c.Expr.Op.String(), c.Expr.modifiers(), "("+c.Expr.operands()+")")
	case ConstAggregate:
		elems := mapStrings(c.Elems, typedOperand)
		switch c.Typ.Kind {
		case Vector:
			return "<" + strings.Join(elems, ", ") + ">"
		case Array:
			return "[" + strings.Join(elems, ", ") + "]"
		}
		return braces(elems, c.Typ.Packed)
	}
	return "undef"
}

func (c *Const) scalar() string {
	switch c.Typ.Kind {
	case Half:
		return fmt.Sprintf("0xH%04X", c.Lo)
	case BFloat:
		return fmt.Sprintf("0xR%04X", c.Lo)
	case Float:
		if c.Lo>>23&0xff == 0xff { // a conversion would quieten a signalling NaN
			return doubleLiteral(c.Lo>>31<<63 | 0x7ff<<52 | c.Lo&(1<<23-1)<<29)
		}
		return doubleLiteral(math.Float64bits(float64(math.Float32frombits(uint32(c.Lo)))))
	case Double:
		return doubleLiteral(c.Lo)
	case ExoticFloat:
		return fmt.Sprintf("0xL%016X%016X", c.Lo, c.Hi)
	}
	switch width := c.Typ.Bits; {
	case width == 1:
		return strconv.FormatBool(c.Lo != 0)
	case width <= 64:
		return strconv.FormatInt(c.Int(), 10)
	}
	n := new(big.Int).SetUint64(c.Hi)
	return n.Or(n.Lsh(n, 64), new(big.Int).SetUint64(c.Lo)).String()
}

// Int returns the low 64 bits of an integer constant, sign-extended from its type's width.
func (c *Const) Int() int64 {
	spare := 64 - min(max(c.Typ.Bits, 1), 64)
	return int64(c.Lo) << spare >> spare
}

func doubleLiteral(bits uint64) string {
	x := math.Float64frombits(bits)
	short := strconv.FormatFloat(x, 'e', 6, 64)
	if back, err := strconv.ParseFloat(short, 64); err == nil && back == x && !math.IsInf(x, 0) {
		return short
	}
	return fmt.Sprintf("0x%016X", bits)
}

func braces(items []string, packed bool) string {
	text := joinWords("{", strings.Join(items, ", "), "}")
	if packed {
		return "<" + text + ">"
	}
	return text
}

func quoteName(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune("0123456789-$._", r)
	}) {
		return quote(name)
	}
	return name
}

func quote(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, "\\%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// joinWords joins the words that are not empty with spaces.
func joinWords(words ...string) string {
	var b strings.Builder
	for _, word := range words {
		if word != "" && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

func mapStrings[T any](items []T, text func(T) string) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = text(item)
	}
	return out
}
