package ir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

var opcodeNames = [...]string{
	Ret: "ret", Br: "br", Switch: "switch", Unreachable: "unreachable", FNeg: "fneg", Add: "add",
	Sub: "sub", Mul: "mul", UDiv: "udiv", SDiv: "sdiv", URem: "urem", SRem: "srem", Shl: "shl",
	LShr: "lshr", AShr: "ashr", And: "and", Or: "or", Xor: "xor", FAdd: "fadd", FSub: "fsub", FMul: "fmul",
	FDiv: "fdiv", FRem: "frem", Trunc: "trunc", ZExt: "zext", SExt: "sext", FPTrunc: "fptrunc",
	FPExt: "fpext", FPToUI: "fptoui", FPToSI: "fptosi", UIToFP: "uitofp", SIToFP: "sitofp",
	PtrToInt: "ptrtoint", IntToPtr: "inttoptr", BitCast: "bitcast", AddrSpaceCast: "addrspacecast",
	ICmp: "icmp", FCmp: "fcmp", Select: "select", Phi: "phi", Freeze: "freeze",
	ExtractElement: "extractelement", InsertElement: "insertelement", ShuffleVector: "shufflevector",
	ExtractValue: "extractvalue", InsertValue: "insertvalue", Alloca: "alloca", Load: "load",
	Store: "store", GetElementPtr: "getelementptr", Fence: "fence", CmpXchg: "cmpxchg",
	AtomicRMW: "atomicrmw", Call: "call", VAArg: "va_arg", Unsupported: "unsupported",
}

func (op Opcode) String() string { return opcodeNames[op] }

var predicateNames = [...]string{
	FalsePred: "false", OEQ: "oeq", OGT: "ogt", OGE: "oge", OLT: "olt", OLE: "ole", ONE: "one", ORD: "ord",
	UNO: "uno", UEQ: "ueq", UGT: "ugt", UGE: "uge", ULT: "ult", ULE: "ule", UNE: "une", TruePred: "true",
	IntEQ: "eq", IntNE: "ne", IntUGT: "ugt", IntUGE: "uge", IntULT: "ult", IntULE: "ule", IntSGT: "sgt",
	IntSGE: "sge", IntSLT: "slt", IntSLE: "sle",
}

func (p Predicate) String() string { return predicateNames[p] }

func (o Ordering) String() string {
	return [...]string{Monotonic: "monotonic", Acquire: "acquire", Release: "release", AcqRel: "acq_rel", SeqCst: "seq_cst"}[o]
}

// String returns the instruction as LLVM writes it, less its flags, attributes and metadata.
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
	if in.NoSignedWrap {
		return "nsw"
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
	case (op.IsBinary() || op == ICmp || op == FCmp) && in.Block != nil:
		parts[1] = Operand(in.Args[1])
	case op.IsCast():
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

// Operand returns a value as LLVM writes it after its type: "%x", "@f", "42".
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
		return doubleLiteral(widenFloat(uint32(c.Lo)))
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

// widenFloat returns a float's bits as a double's, which is how LLVM writes it.
func widenFloat(bits uint32) uint64 {
	const exponentMask = 0xff << 23
	if bits&exponentMask != exponentMask {
		return math.Float64bits(float64(math.Float32frombits(bits)))
	}
	// A conversion would quieten a signalling NaN.
	sign, fraction := uint64(bits>>31), uint64(bits&(1<<23-1))
	return sign<<63 | 0x7ff<<52 | fraction<<(52-23)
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
	if strings.ContainsFunc(name, needsQuotes) {
		return quote(name)
	}
	return name
}

func needsQuotes(r rune) bool {
	isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	return !isLetter && !strings.ContainsRune("0123456789-$._", r)
}

func quote(s string) string { return `"` + Escape(s) + `"` }

// Escape returns text as LLVM writes it between quotes.
func Escape(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		switch {
		case c == '\\':
			b.WriteString(`\\`)
		case c < ' ' || c > '~' || c == '"':
			fmt.Fprintf(&b, `\%02X`, c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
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
