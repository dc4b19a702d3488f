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

// WithoutCasts returns what a pointer is a cast of.
func WithoutCasts(v Value) Value {
	for {
		in, _ := v.(*Instr)
		if c, ok := v.(*Const); ok {
			in = c.Expr
		}
		if in == nil || in.Op != BitCast && in.Op != AddrSpaceCast || in.Typ.Kind != Pointer {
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

// IsLifetimeMarker reports whether an instruction calls llvm.lifetime.start or end.
func (in *Instr) IsLifetimeMarker() bool {
	callee := in.Callee()
	return callee != nil && strings.HasPrefix(callee.Name, "llvm.lifetime.")
}
