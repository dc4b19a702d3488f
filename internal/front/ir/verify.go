package ir

import "fmt"

// The limits on a module.
const (
	MaxNesting      = 256     // of types and constants
	MaxTypeSize     = 1 << 32 // in bytes
	MaxIntBits      = 8192
	MaxVectorLen    = 1024
	maxValueScalars = 1 << 16 // in an aggregate that is an operand or a result
)

type verifier struct {
	layout *Layout
	types  map[*Type]typeFacts
	pos    Pos
	fn     *Function
	depth  int // in a constant
}

// Verify checks what lowering relies on: types, operands, control flow and dominance. As in LLVM,
// blocks that cannot be reached are excused from dominance. A debug value that is not available
// where it is bound is dropped, since that is no fault in the code.
func Verify(m *Module) (err error) {
	defer func() {
		if r := recover(); r != nil {
			failure, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = failure
		}
	}()
	v := &verifier{layout: m.Layout, types: map[*Type]typeFacts{}}
	// Declarations come first, so that a body can trust the types of whatever it names.
	for _, g := range m.Globals {
		v.pos = g.Pos
		if g.Init == nil && g.ValueType.Opaque {
			continue
		}
		v.sized(g.ValueType)
	}
	for _, f := range m.Functions {
		v.pos, v.fn = f.Pos, f
		v.header(f)
	}
	v.fn = nil
	for _, a := range m.Aliases {
		v.pos = a.Pos
		v.constant(a.Target)
	}
	for _, g := range m.Globals {
		v.pos = g.Pos
		if g.Init != nil {
			v.constant(g.Init)
			v.same("the initialiser", g.Init.Type(), g.ValueType)
		}
	}
	for _, f := range m.Functions {
		if !f.IsDeclaration() {
			v.pos, v.fn = f.Pos, f
			v.body(f)
		}
	}
	return nil
}

func (v *verifier) fail(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if v.pos.Text == nil && v.fn != nil {
		message = fmt.Sprintf("in function %s: %s", v.fn.Name, message)
	}
	panic(&Error{Pos: v.pos, Message: message})
}

func (v *verifier) same(what string, got, want *Type) {
	if !got.Equal(want) {
		v.fail("%s has type %s, but must be %s", what, got, want)
	}
}

type typeFacts struct {
	scalars int64 // saturates above maxValueScalars; 0 while the type is being checked
	height  int
}

// sized checks that t can be in memory.
func (v *verifier) sized(t *Type) typeFacts { return v.measure(t, 0) }

func (v *verifier) measure(t *Type, depth int) typeFacts {
	switch t.Kind {
	case Void, Func, Label, Metadata, Token:
		v.fail("type %s has no size", t)
	case Vector:
		if t.Len < 1 || t.Len > MaxVectorLen || classOf(t.Elem) == 0 {
			v.fail("%s is not a vector of 1 to %d numbers or pointers", t, MaxVectorLen)
		}
		return typeFacts{scalars: t.Len}
	case Array, Struct:
		facts, seen := v.types[t]
		if seen && facts.scalars == 0 {
			v.fail("type %s contains itself", t)
		}
		if depth+facts.height > MaxNesting {
			v.fail("types nest deeper than the limit of %d levels", MaxNesting)
		}
		if !seen {
			v.types[t] = facts
			facts = v.measureAggregate(t, depth)
			v.types[t] = facts
		}
		return facts
	}
	return typeFacts{scalars: 1}
}

func (v *verifier) measureAggregate(t *Type, depth int) (facts typeFacts) {
	if t.Opaque {
		v.fail("type %s has no size", t)
	}
	parts, copies := t.Fields, int64(1)
	if t.Kind == Array {
		parts, copies = []*Type{t.Elem}, min(t.Len, maxValueScalars+1)
	}
	for _, part := range parts {
		inner := v.measure(part, depth+1)
		facts.scalars += copies * inner.scalars
		facts.height = max(facts.height, inner.height+1)
	}
	if v.layout.Size(t) > MaxTypeSize {
		v.fail("type %s is larger than the limit of %d GiB", t, MaxTypeSize>>30)
	}
	facts.scalars = min(max(facts.scalars, 1), maxValueScalars+1)
	return facts
}

// firstClass checks that t can be the type of an operand.
func (v *verifier) firstClass(t *Type) {
	if classOf(t) != 0 || t.Kind == Token {
		return
	}
	if v.sized(t).scalars > maxValueScalars {
		v.fail("a value of type %s has more than the limit of %d elements", t, maxValueScalars)
	}
}

func (v *verifier) header(f *Function) {
	if f.Sig.Elem.Kind != Void {
		v.firstClass(f.Sig.Elem)
	}
	for _, param := range f.Params {
		v.firstClass(param.Typ)
		for _, pointee := range [...]*Type{param.ByVal, param.ByRef, param.SRet} {
			v.passedInMemory(param.Typ, pointee)
		}
	}
}

func (v *verifier) passedInMemory(t, pointee *Type) {
	if pointee == nil {
		return
	}
	v.sized(pointee)
	if t.Kind != Pointer {
		v.fail("byval, byref and sret apply to a pointer, not to %s", t)
	}
}

func (v *verifier) constant(value Value) {
	switch c := value.(type) {
	case *Global, *Function:
	case *Const:
		if c.Kind == ConstScalar {
			return
		}
		v.depth++
		if v.depth > 2*MaxNesting { // an alias may add its own levels
			v.fail("constants nest deeper than the limit of %d levels", MaxNesting)
		}
		v.compound(c)
		v.depth--
	default:
		v.fail("%s is not a constant", Operand(value))
	}
}

func (v *verifier) compound(c *Const) {
	t := c.Typ
	switch c.Kind {
	case ConstBytes:
		if t.Kind != Array || t.Elem.Kind != Int || t.Elem.Bits != 8 || t.Len != int64(len(c.Bytes)) {
			v.fail("the string has type [%d x i8], but must be %s", len(c.Bytes), t)
		}
	case ConstAggregate:
		want := t.Len
		if t.Kind == Struct {
			want = int64(len(t.Fields))
		}
		if int64(len(c.Elems)) != want {
			v.fail("a constant of type %s needs %d elements, not %d", t, want, len(c.Elems))
		}
		for i, elem := range c.Elems {
			elemType := t.Elem
			if t.Kind == Struct {
				elemType = t.Fields[i]
			} else if i > 0 && elem == c.Elems[i-1] {
				continue
			}
			v.same("an element", elem.Type(), elemType)
			v.constant(elem)
		}
	case ConstExpr:
		for _, arg := range c.Expr.Args {
			v.firstClass(arg.Type())
			v.constant(arg)
		}
		v.operation(c.Expr)
	}
}

// A bodyState is what checking a body needs to know of its control flow.
type bodyState struct {
	dominance
	preds   [][]*Block // each once
	defined []bool     // by ID: the instructions passed so far
	entries []phiEntry // by Block.Index
}

type phiEntry struct {
	phi   *Instr
	value Value // nil until the phi names the predecessor
}

func (v *verifier) body(f *Function) {
	body := &bodyState{preds: v.predecessors(f), defined: make([]bool, f.NumValues), entries: make([]phiEntry, len(f.Blocks))}
	body.dominance = newDominance(f, body.preds)
	for _, b := range f.Blocks {
		for i, in := range b.Instrs {
			v.pos = in.Pos
			for j, arg := range in.Args {
				v.operand(body, in, j, arg)
			}
			v.operation(in)
			if in.Op == Phi {
				if i > 0 && b.Instrs[i-1].Op != Phi {
					v.fail("a phi must come before the other instructions of its block")
				}
				v.phi(body, in)
			}
			for j := range in.Bindings {
				v.binding(body, &in.Bindings[j], b)
			}
			body.defined[in.ID] = true
		}
	}
}

func (v *verifier) predecessors(f *Function) [][]*Block {
	preds := make([][]*Block, len(f.Blocks))
	room := make([]*Block, 2*len(f.Blocks)) // one allocation serves the blocks with up to two
	for i := range preds {
		preds[i] = room[2*i : 2*i : 2*i+2]
	}
	for _, b := range f.Blocks {
		if len(b.Instrs) == 0 || !b.Terminator().IsTerminator() {
			v.fail("block %%%s does not end with a terminator", b.Name)
		}
		last := b.Terminator()
		for _, next := range last.Blocks {
			if next.Index == 0 {
				v.pos = last.Pos
				v.fail("the entry block cannot be branched to")
			}
			if list := preds[next.Index]; len(list) == 0 || list[len(list)-1] != b {
				preds[next.Index] = append(list, b)
			}
		}
	}
	return preds
}

func (body *bodyState) available(def *Instr, in *Block) bool {
	if def.Block == in {
		return body.defined[def.ID] || !body.reaches(in)
	}
	return body.dominates(def.Block, in)
}

// reachesOperand reports whether a definition is available as operand i of a use. A phi uses its
// operands at the ends of their blocks.
func (body *bodyState) reachesOperand(def, use *Instr, i int) bool {
	if use.Op == Phi {
		return body.dominates(def.Block, use.Blocks[i])
	}
	return body.available(def, use.Block)
}

func (v *verifier) operand(body *bodyState, in *Instr, i int, arg Value) {
	switch arg := arg.(type) {
	case *Instr:
		if !body.reachesOperand(arg, in, i) {
			v.fail("%s is not defined on every path to this use", Operand(arg))
		}
		if !body.defined[arg.ID] {
			v.firstClass(arg.Typ)
		}
	case *Const:
		v.firstClass(arg.Typ)
		v.constant(arg)
	}
}

func (v *verifier) binding(body *bodyState, b *Binding, in *Block) {
	switch value := b.Value.(type) {
	case *Instr:
		if !body.available(value, in) {
			b.Value = nil
		}
	case *Const:
		v.firstClass(value.Typ)
		v.constant(value)
	}
	if b.Address && b.Value != nil && b.Value.Type().Kind != Pointer {
		b.Value = nil
	}
}

func (v *verifier) phi(body *bodyState, in *Instr) {
	preds := body.preds[in.Block.Index]
	if in.Block.Index == 0 {
		v.fail("the entry block cannot have a phi")
	}
	for _, pred := range preds {
		body.entries[pred.Index] = phiEntry{phi: in}
	}
	for i, from := range in.Blocks {
		entry, value := &body.entries[from.Index], in.Args[i]
		if entry.phi != in {
			v.fail("%%%s is not a predecessor of block %%%s", from.Name, in.Block.Name)
		}
		if entry.value != nil && entry.value != value && Operand(entry.value) != Operand(value) {
			v.fail("the phi has different values for %%%s", from.Name)
		}
		entry.value = value
	}
	for _, pred := range preds {
		if body.entries[pred.Index].value == nil {
			v.fail("the phi has no value for predecessor %%%s", pred.Name)
		}
	}
}
