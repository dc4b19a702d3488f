package ir

import (
	"iter"
	"strings"
)

// Instrs yields a function's instructions, block by block.
func (f *Function) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, b := range f.Blocks {
			for _, in := range b.Instrs {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// AsInstr returns the instruction or constant expression that a value is, or nil.
func AsInstr(v Value) *Instr {
	if c, ok := v.(*Const); ok {
		return c.Expr
	}
	in, _ := v.(*Instr)
	return in
}

// IsPointerCast reports whether an instruction only changes the type of a pointer.
func (in *Instr) IsPointerCast() bool {
	return (in.Op == BitCast || in.Op == AddrSpaceCast) && in.Typ.Kind == Pointer
}

// WithoutCasts returns what a pointer is a cast of.
func WithoutCasts(v Value) Value {
	for {
		in := AsInstr(v)
		if in == nil || !in.IsPointerCast() {
			return v
		}
		v = in.Args[0]
	}
}

// Callee returns the function that an instruction calls directly, or nil.
func (in *Instr) Callee() *Function {
	if in.Op != Call {
		return nil
	}
	f, _ := WithoutCasts(in.Args[0]).(*Function)
	return f
}

// Arguments returns the operands of a call that follow its callee.
func (in *Instr) Arguments() []Value { return in.Args[1:] }

// Address returns the pointer that a load, a store or an atomic instruction goes through, or nil.
func (in *Instr) Address() Value {
	switch in.Op {
	case Load, CmpXchg, AtomicRMW:
		return in.Args[0]
	case Store:
		return in.Args[1]
	}
	return nil
}

// Stored returns the value that a store writes.
func (in *Instr) Stored() Value { return in.Args[0] }

// Terminator returns the last instruction of a block.
func (b *Block) Terminator() *Instr { return b.Instrs[len(b.Instrs)-1] }

// IsLifetimeMarker reports whether an instruction calls llvm.lifetime.start or end.
func (in *Instr) IsLifetimeMarker() bool {
	callee := in.Callee()
	return callee != nil && strings.HasPrefix(callee.Name, "llvm.lifetime.")
}
