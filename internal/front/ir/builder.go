package ir

import (
	"slices"
	"strconv"
)

// Builder adds instructions to a function, as LLVM's IRBuilder does. It checks no types: Verify
// does. IDs must ascend through a function, so call Renumber on one that was not built in order.
type Builder struct {
	// Loc and Pos are given to each new instruction.
	Loc *Loc
	Pos Pos

	layout *Layout
	block  *Block
	next   *Instr // what new instructions go before; nil at the end of the block
}

// NewBuilder returns a builder that aligns accesses as a layout says. Call AtEnd or Before first.
func NewBuilder(layout *Layout) *Builder { return &Builder{layout: layout} }

// AtEnd makes the builder append to a block.
func (b *Builder) AtEnd(block *Block) {
	block.Instrs = slices.Clip(block.Instrs) // a parsed block may share its array with the next
	b.block, b.next = block, nil
}

// Before makes the builder insert before an instruction, and at its place in the source.
func (b *Builder) Before(in *Instr) {
	b.AtEnd(in.Block)
	b.next = in
	b.Loc, b.Pos = in.Loc, in.Pos
}

func (b *Builder) insert(in *Instr) *Instr {
	in.Block = b.block
	in.ID = b.block.Func.newID()
	in.Loc, in.Pos = b.Loc, b.Pos
	if in.Typ.Kind != Void {
		in.Result = strconv.Itoa(in.ID)
	}
	instrs := b.block.Instrs
	at := len(instrs)
	if b.next != nil {
		at = slices.Index(instrs, b.next)
	}
	b.block.Instrs = slices.Insert(instrs, at, in)
	return in
}

// Binary adds one of the operations from Add to FRem.
func (b *Builder) Binary(op Opcode, x, y Value) *Instr {
	return b.insert(&Instr{Op: op, Typ: x.Type(), Args: []Value{x, y}})
}

// Cast adds one of the conversions from Trunc to AddrSpaceCast.
func (b *Builder) Cast(op Opcode, x Value, to *Type) *Instr {
	return b.insert(&Instr{Op: op, Typ: to, Args: []Value{x}})
}

// ICmp compares two scalar integers or pointers.
func (b *Builder) ICmp(pred Predicate, x, y Value) *Instr {
	return b.insert(&Instr{Op: ICmp, Pred: pred, Typ: IntType(1), Args: []Value{x, y}})
}

// ExtractField reads a field of a struct value.
func (b *Builder) ExtractField(aggregate Value, field int) *Instr {
	t := aggregate.Type().Fields[field]
	return b.insert(&Instr{Op: ExtractValue, Typ: t, Args: []Value{aggregate}, Indices: []int{field}})
}

// Alloca makes a variable of type t.
func (b *Builder) Alloca(t *Type) *Instr {
	return b.insert(&Instr{Op: Alloca, Typ: PointerType(b.layout.AllocaSpace), Elem: t, Align: int(b.layout.Align(t))})
}

// GetElementPtr returns an address inside an array of elem.
func (b *Builder) GetElementPtr(elem *Type, pointer Value, indices ...Value) *Instr {
	t := PointerType(pointer.Type().AddrSpace)
	return b.insert(&Instr{Op: GetElementPtr, Typ: t, Elem: elem, Args: append([]Value{pointer}, indices...)})
}

// Load reads a value of type t.
func (b *Builder) Load(t *Type, pointer Value) *Instr {
	return b.insert(&Instr{Op: Load, Typ: t, Args: []Value{pointer}, Align: int(b.layout.Align(t))})
}

// Store writes a value.
func (b *Builder) Store(value, pointer Value) *Instr {
	align := int(b.layout.Align(value.Type()))
	return b.insert(&Instr{Op: Store, Typ: VoidType(), Args: []Value{value, pointer}, Align: align})
}

// AtomicRMW applies an operation, by LLVM's name for it, and yields the old value.
func (b *Builder) AtomicRMW(operation string, pointer, value Value, order Ordering) *Instr {
	t := value.Type()
	return b.insert(&Instr{
		Op: AtomicRMW, Name: operation, Typ: t, Args: []Value{pointer, value},
		Ordering: order, Align: int(b.layout.StoreSize(t)),
	})
}

// CmpXchg yields a struct of the old value and whether it was replaced.
func (b *Builder) CmpXchg(pointer, expected, replacement Value, success, failure Ordering) *Instr {
	t := expected.Type()
	return b.insert(&Instr{
		Op: CmpXchg, Typ: &Type{Kind: Struct, Fields: []*Type{t, IntType(1)}}, Args: []Value{pointer, expected, replacement},
		Ordering: success, FailOrdering: failure, Align: int(b.layout.StoreSize(t)),
	})
}

// Call calls a function directly.
func (b *Builder) Call(callee *Function, args ...Value) *Instr {
	in := &Instr{Typ: callee.Sig.Elem}
	in.SetCall(callee, args...)
	return b.insert(in)
}

// CondBr ends the block with a branch on an i1.
func (b *Builder) CondBr(condition Value, then, otherwise *Block) *Instr {
	return b.insert(&Instr{Op: Br, Typ: VoidType(), Args: []Value{condition}, Blocks: []*Block{then, otherwise}})
}

// Ret ends the block with a return. The result is nil in a function that has none.
func (b *Builder) Ret(result Value) *Instr {
	in := &Instr{Op: Ret, Typ: VoidType()}
	if result != nil {
		in.Args = []Value{result}
	}
	return b.insert(in)
}
