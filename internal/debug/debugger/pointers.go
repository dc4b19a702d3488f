package debugger

import (
	"errors"
	"fmt"

	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// address is the operator &.
func (v *Value) address() *Value {
	switch {
	case v.err != nil:
		return v
	case v.at != nil:
		return v.frame.pointer(*v.at, v.Type)
	case v.kept != nil:
		p := v.frame.zeroed(v.frame.pointerTo(v.Type, 0))
		p.pointee = v
		return p
	}
	return v.frame.errorf("that value is not in memory, so it has no address")
}

// decay turns an array in memory into a pointer to its first element.
func (v *Value) decay() *Value {
	if v.err == nil && v.Type.Kind == program.ArrayType && v.at != nil {
		return v.frame.pointer(*v.at, v.Type.Elem)
	}
	return v
}

// target returns where a pointer, or an integer as an address, leads.
func (v *Value) target() (interp.Reference, error) {
	v = v.loaded()
	switch {
	case v.err != nil:
		return interp.Reference{}, v.err
	case v.pointee != nil:
		return interp.Reference{}, fmt.Errorf("%s is kept in a register, and has no address", v.pointee.name)
	case v.Type.Kind != program.PointerType && !isInteger(v.Type):
		return interp.Reference{}, fmt.Errorf("expected a pointer, not %v", v.Type)
	case v.hasUndefinedBits():
		return interp.Reference{}, errors.New("the pointer is uninitialised")
	case v.provenance != nil:
		return *v.provenance, nil
	}
	return v.frame.debuggee.machine.Find(v.integer()), nil
}

// pointeeType returns what a pointer points to or, if its type does not say, what its object holds.
func (v *Value) pointeeType() *program.Type {
	if t := v.Type.Elem; v.Type.Kind == program.PointerType && t != nil {
		if t.Kind != program.VoidType && t.Kind != program.OpaqueType {
			return t
		}
	}
	at, err := v.target()
	o := v.frame.view.Object(at.Object)
	if err != nil || o.Type == nil || o.Type.Size == 0 {
		return voidType
	}
	return flatten.Innermost(o.Type)
}

// dereference is the unary operator *.
func (v *Value) dereference() *Value {
	v = v.decay()
	if v.pointee != nil {
		same := *v.pointee
		if t := v.Type.Elem; t != nil && t.Size == same.Type.Size {
			same.Type = t
		}
		return &same
	}
	at, err := v.target()
	if err != nil {
		return v.frame.failure(voidType, err)
	}
	t := v.pointeeType()
	o := v.frame.view.Object(at.Object)
	if o.Null && v.Type.Kind == program.PointerType && at.Offset == 0 {
		return v.frame.errorf("the pointer is null")
	}
	if t == voidType {
		return v.frame.errorf("the type of what it points to is not known; cast it, as in *(int *)p")
	}
	if unsized := t.Kind == program.ArrayType && t.Len == 0; unsized && t.Elem.Size > 0 && o.Elements {
		t = arrayOf(t.Elem, (o.Size-at.Offset)/t.Elem.Size)
	}
	return v.frame.inMemory(at, t)
}

// advance adds a number of elements to a pointer, which stays tied to its object.
func (v *Value) advance(count int64) *Value {
	at, err := v.target()
	if err != nil {
		return v.frame.failure(v.Type, err)
	}
	t := v.pointeeType()
	return v.frame.pointer(interp.Reference{Object: at.Object, Offset: at.Offset + count*max(t.Size, 1)}, t)
}

func (f *Frame) pointerArithmetic(op string, x, y *Value) *Value {
	if op == "+" && y.Type.Kind == program.PointerType {
		x, y = y, x
	}
	both := x.Type.Kind == y.Type.Kind
	switch {
	case isComparison(op):
		return f.binary(op, x.convert(ulongType), y.convert(ulongType))
	case op == "-" && both:
		bytes := f.binary("-", x.convert(longType), y.convert(longType))
		return f.binary("/", bytes, f.scalar(longType, uint64(max(x.pointeeType().Size, 1))))
	case op != "+" && op != "-" || x.Type.Kind != program.PointerType:
		return f.errorf("%s does not apply to %v and %v", op, x.Type, y.Type)
	}
	count, err := y.Count()
	if err != nil {
		return f.failure(voidType, err)
	}
	if op == "-" {
		count = -count
	}
	return x.advance(count)
}
