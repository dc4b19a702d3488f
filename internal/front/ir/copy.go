package ir

import "slices"

// A copier copies functions and constants into a linked module.
type copier struct {
	replaced map[Value]Value // a symbol that lost its name, to the one that won it
	copies   map[Value]Value // of the symbols that are kept, and of compound constants
	locals   []Value         // by ID, in the function being copied
}

func (c *copier) value(v Value) Value {
	switch v := v.(type) {
	case *Param:
		return c.locals[v.ID]
	case *Instr:
		return c.locals[v.ID]
	case *Global, *Function:
		if winner, ok := c.replaced[v]; ok {
			return c.value(winner)
		}
		if copied, ok := c.copies[v]; ok {
			return copied
		}
	case *Const:
		if v.Kind == ConstAggregate || v.Kind == ConstExpr {
			return c.compound(v)
		}
	}
	return v
}

func (c *copier) compound(v *Const) Value {
	if copied, ok := c.copies[v]; ok {
		return copied
	}
	out := *v
	out.Elems = c.values(v.Elems)
	if v.Expr != nil {
		expr := *v.Expr
		expr.Args = c.values(expr.Args)
		out.Expr = &expr
	}
	c.copies[v] = &out
	return &out
}

func (c *copier) values(values []Value) []Value {
	out := slices.Clone(values)
	for i, v := range out {
		out[i] = c.value(v)
	}
	return out
}

// body gives f, a shallow copy, parameters and blocks of its own.
func (c *copier) body(f *Function) {
	c.locals = make([]Value, max(f.NumValues, len(f.Params)))
	f.Params, f.Blocks = cloneEach(f.Params), cloneEach(f.Blocks)
	for _, param := range f.Params {
		c.locals[param.ID] = param
	}
	for _, b := range f.Blocks {
		b.Func = f
		b.Instrs = cloneEach(b.Instrs)
		for _, in := range b.Instrs {
			in.Block = b
			c.locals[in.ID] = in
		}
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			in.Args = c.values(in.Args)
			in.Blocks = slices.Clone(in.Blocks)
			in.Bindings = slices.Clone(in.Bindings)
			for i, target := range in.Blocks {
				in.Blocks[i] = f.Blocks[target.Index]
			}
			for i := range in.Bindings {
				in.Bindings[i].Value = c.value(in.Bindings[i].Value)
			}
		}
	}
}

// Clone returns a copy of f with parameters and blocks of its own, which may be edited.
func (f *Function) Clone() *Function {
	clone := *f
	c := copier{copies: map[Value]Value{}}
	c.body(&clone)
	clone.originals = map[*Instr]*Instr{}
	for in := range f.Instrs() {
		clone.originals[c.locals[in.ID].(*Instr)] = in.Original()
	}
	return &clone
}

// Original returns the instruction of the module that one in a clone is a copy of, and any other as it is.
func (in *Instr) Original() *Instr {
	if original := in.Block.Func.originals[in]; original != nil {
		return original
	}
	return in
}

// Original is Instr.Original for a block, whose terminator a clone must keep.
func (b *Block) Original() *Block { return b.Terminator().Original().Block }

func cloneEach[T any](items []*T) []*T {
	out, storage := slices.Clone(items), make([]T, len(items))
	for i, item := range items {
		storage[i] = *item
		out[i] = &storage[i]
	}
	return out
}
