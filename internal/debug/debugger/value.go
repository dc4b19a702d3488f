package debugger

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// maxLoaded is the size of the largest value that is read in one piece.
const maxLoaded = 64 << 20

// A Value is the result of an expression. It is valid until the next motion. One that is in memory
// is read only when it is needed, so a large array costs no more than the elements that are shown.
// A failure is a Value too, which every operation passes on.
type Value struct {
	Type *program.Type

	frame *Frame
	name  string
	err   error
	// data is nil until a value in memory is loaded. A bit is set in undefined for each that is not initialised.
	data, undefined []byte
	// optimisedOut says that the undefined bits are parts that the optimiser left out.
	optimisedOut bool

	at   *interp.Reference // where it is, if in memory
	kept *keptVariable     // where it is, if it is a variable in registers
	// A pointer may know its object, which its address alone need not tell, or the variable in
	// registers that it stands for.
	provenance *interp.Reference
	pointee    *Value
}

// Err returns why there is no value, or nil.
func (v *Value) Err() error { return v.err }

// Name names the place that the value is in.
func (v *Value) Name() string {
	if v.at != nil {
		return placeName(v.frame.view.Object(v.at.Object), v.at.Offset, v.Type.Size)
	}
	return v.name
}

func placeName(o *plugins.Object, offset, size int64) string {
	if !o.Elements && offset == 0 && size == o.Size {
		return o.Name
	}
	return o.Element(offset, size)
}

// Bytes returns up to most of the value's bytes, their shadow in which a set bit is not initialised,
// and its address, which is 0 if it has none.
func (v *Value) Bytes(most int64) (data, undefined []byte, address uint64, err error) {
	v = v.part(0, arrayOf(byteType, min(most, v.Type.Size))).loaded()
	if v.at != nil {
		address = v.frame.debuggee.machine.Address(*v.at)
	}
	return v.data, v.undefined, address, v.err
}

func (f *Frame) failure(t *program.Type, err error) *Value {
	return &Value{Type: t, frame: f, err: err}
}

func (f *Frame) errorf(format string, args ...any) *Value {
	return f.failure(voidType, fmt.Errorf(format, args...))
}

func (f *Frame) zeroed(t *program.Type) *Value {
	if t.Size < 0 || t.Size > maxLoaded {
		return f.errorf("a value of %d bytes is past the limit of %d MiB", t.Size, maxLoaded>>20)
	}
	both := make([]byte, 2*t.Size)
	return &Value{Type: t, frame: f, data: both[:t.Size:t.Size], undefined: both[t.Size:]}
}

func (f *Frame) uninitialised(t *program.Type) *Value { return f.zeroed(t).undefinedIf(true) }

// undefinedIf marks every bit of a new value as undefined, if a condition holds.
func (v *Value) undefinedIf(condition bool) *Value {
	if condition {
		for i := range v.undefined {
			v.undefined[i] = 0xff
		}
	}
	return v
}

func (v *Value) hasUndefinedBits() bool {
	return slices.ContainsFunc(v.undefined, func(b byte) bool { return b != 0 })
}

func (f *Frame) scalar(t *program.Type, bits uint64) *Value {
	v := f.zeroed(t)
	putBits(v.data, bits)
	return v
}

func (f *Frame) float(t *program.Type, x float64) *Value {
	if t.BFloat {
		return f.scalar(t, scalar.BFloatBits(x))
	}
	return f.scalar(t, scalar.FloatBits(x, 8*int(t.Size)))
}

func (f *Frame) fromHeld(held interp.Held, t *program.Type) *Value {
	v := f.zeroed(t)
	copy(v.data, held.Data)
	copy(v.undefined, held.Undefined)
	v.provenance = held.Target
	return v
}

func (f *Frame) inMemory(at interp.Reference, t *program.Type) *Value {
	return &Value{Type: t, frame: f, at: &at}
}

func (f *Frame) pointerTo(t *program.Type, size int64) *program.Type {
	return &program.Type{Kind: program.PointerType, Elem: t, Size: cmp.Or(size, f.debuggee.source.sizeType().Size)}
}

func (f *Frame) pointer(at interp.Reference, pointee *program.Type) *Value {
	v := f.scalar(f.pointerTo(pointee, 0), f.debuggee.machine.Address(at))
	v.provenance = &at
	return v
}

func putBits(data []byte, bits uint64) {
	copy(data, binary.LittleEndian.AppendUint64(make([]byte, 0, 8), bits))
}

func getBits(data []byte) uint64 {
	var word [8]byte
	copy(word[:], data)
	return binary.LittleEndian.Uint64(word[:])
}

// loaded returns the value with its bytes.
func (v *Value) loaded() *Value {
	if v.err != nil || v.data != nil {
		return v
	}
	whole := v.frame.zeroed(v.Type)
	whole.at = v.at
	if whole.err == nil {
		whole.err = v.frame.view.Read(*v.at, whole.data, whole.undefined)
	}
	return whole
}

// integer returns a loaded integer or pointer, extended as its type asks.
func (v *Value) integer() uint64 {
	bits := getBits(v.data)
	if v.Type.Kind == program.SignedType {
		return uint64(scalar.Int(bits, 8*min(len(v.data), 8)))
	}
	return bits
}

// real returns a loaded number.
func (v *Value) real() float64 {
	switch bits := v.integer(); {
	case v.Type.Kind == program.SignedType:
		return float64(int64(bits))
	case v.Type.Kind != program.FloatType:
		return float64(bits)
	case v.Type.BFloat:
		return scalar.BFloat(bits)
	default:
		return scalar.Float(bits, 8*int(v.Type.Size))
	}
}

// Count returns a value that counts something: an initialised integer.
func (v *Value) Count() (int64, error) {
	v = v.loaded()
	switch {
	case v.err != nil:
		return 0, v.err
	case !isInteger(v.Type):
		return 0, fmt.Errorf("expected an integer, not %v", v.Type)
	case v.hasUndefinedBits():
		return 0, errors.New("the index or count is uninitialised")
	}
	return int64(v.integer()), nil
}

// part returns the value of type t at an offset inside v.
func (v *Value) part(offset int64, t *program.Type) *Value {
	if t == nil {
		t = voidType
	}
	if v.err != nil {
		return v.frame.failure(t, v.err)
	}
	p := &Value{Type: t, frame: v.frame, optimisedOut: v.optimisedOut}
	if v.at != nil {
		p.at = &interp.Reference{Object: v.at.Object, Offset: v.at.Offset + offset}
	}
	inside := offset >= 0 && t.Size >= 0 && offset <= int64(len(v.data))-t.Size
	if v.data != nil && inside {
		p.data, p.undefined = v.data[offset:][:t.Size], v.undefined[offset:][:t.Size]
	} else if p.at == nil {
		p.err = fmt.Errorf("that is outside the %v", v.Type)
	}
	return p
}

func (v *Value) element(i int64) *Value { return v.part(i*v.Type.Elem.Size, v.Type.Elem) }

// referent returns what a C++ reference is bound to, and any other value as it is.
func (v *Value) referent() *Value {
	if v.Type.Reference && v.Len() > 0 {
		return v.dereference()
	}
	return v
}

// vector builds a vector from its elements.
func (f *Frame) vector(element *program.Type, length int64, at func(int64) *Value) *Value {
	v := f.zeroed(vectorOf(element, length))
	for i := int64(0); i < length && v.err == nil; i++ {
		x := at(i).loaded()
		if x.err != nil {
			return x
		}
		copy(v.data[i*element.Size:][:element.Size], x.data)
		copy(v.undefined[i*element.Size:][:element.Size], x.undefined)
	}
	return v
}
