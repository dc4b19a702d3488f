package ir

import (
	"slices"
	"strconv"
)

// VoidType returns the type of no value.
func VoidType() *Type { return &Type{Kind: Void} }

// IntType returns an integer type.
func IntType(bits int) *Type { return &Type{Kind: Int, Bits: bits} }

// PointerType returns the type of an opaque pointer.
func PointerType(addrSpace int) *Type { return &Type{Kind: Pointer, AddrSpace: addrSpace} }

// ArrayType returns the type of n elements.
func ArrayType(n int64, elem *Type) *Type { return &Type{Kind: Array, Len: n, Elem: elem} }

// FuncType returns the signature of a function with a fixed number of parameters.
func FuncType(result *Type, params ...*Type) *Type {
	return &Type{Kind: Func, Elem: result, Fields: params}
}

// IntConst returns an integer constant, cut to the width of its type.
func IntConst(t *Type, n uint64) *Const {
	if t.Bits < 64 {
		n &= 1<<t.Bits - 1
	}
	return &Const{Kind: ConstScalar, Typ: t, Lo: n}
}

// ZeroConst returns zeroinitializer, or null.
func ZeroConst(t *Type) *Const { return &Const{Kind: ConstZero, Typ: t} }

// CastConst returns a conversion of a constant, as a constant expression.
func CastConst(op Opcode, c *Const, to *Type) *Const {
	return &Const{Kind: ConstExpr, Typ: to, Expr: &Instr{Op: op, Typ: to, Args: []Value{c}}}
}

// NewFunction returns a declaration that is in no module. AddBlock makes it a definition.
func NewFunction(name string, signature *Type) *Function {
	f := &Function{Name: name, Typ: PointerType(0), Sig: signature}
	for i, t := range signature.Fields {
		f.Params = append(f.Params, &Param{ID: f.newID(), Name: strconv.Itoa(i), Typ: t})
	}
	return f
}

func (f *Function) newID() int {
	f.NumValues++
	return f.NumValues - 1
}

// AddParam gives a function one more parameter. Its calls are left as they are.
func (f *Function) AddParam(name string, t *Type) *Param {
	signature := *f.Sig // which other functions may share
	signature.Fields = append(slices.Clip(signature.Fields), t)
	f.Sig = &signature
	param := &Param{ID: f.newID(), Name: name, Typ: t}
	f.Params = append(slices.Clip(f.Params), param)
	return param
}

// AddBlock appends an empty block. The first is the entry.
func (f *Function) AddBlock(name string) *Block {
	b := &Block{Index: len(f.Blocks), Name: name, Func: f}
	f.Blocks = append(slices.Clip(f.Blocks), b)
	return b
}

// ReplaceUses makes a function's instructions, and its debug records, use another value.
func (f *Function) ReplaceUses(old, replacement Value) {
	for in := range f.Instrs() {
		for i, arg := range in.Args {
			if arg == old {
				in.Args[i] = replacement
			}
		}
		for i := range in.Bindings {
			if in.Bindings[i].Value == old {
				in.Bindings[i].Value = replacement
			}
		}
	}
}

// SetCall turns an instruction into a direct call with the same type of result, so that its uses,
// its place and its debug records all stay.
func (in *Instr) SetCall(callee *Function, args ...Value) {
	in.Op = Call
	in.Elem = callee.Sig
	in.Args = append([]Value{callee}, args...)
	in.ArgAttrs = nil
	in.Align = 0
}

// Renumber restores the IDs of a function whose parameters or instructions have been edited.
func (f *Function) Renumber() {
	f.NumValues = 0
	for _, param := range f.Params {
		param.ID = f.newID()
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			in.ID = f.newID()
			in.Block = b
		}
	}
}
