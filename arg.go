package oclsim

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Arg is a kernel's argument: a *[Buffer], a [Struct], or the result of [In], [Out], [InOut], [Value],
// [Array], [Local] or [Sampler]. A nil Arg is a null pointer.
// Go types must have the layout of the parameter's.
type Arg interface {
	bind(*binding, *program.Param) error
}

// In passes a slice that the kernel only reads. A write to it is a finding.
func In[T any](data []T) Arg {
	return &slice{bytes: bytesOf(data), element: reflect.TypeFor[T](), read: true}
}

// Out passes a slice for the kernel to fill. Its elements count as uninitialised until written.
func Out[T any](data []T) Arg {
	return &slice{bytes: bytesOf(data), element: reflect.TypeFor[T](), written: true}
}

// InOut passes a slice that the kernel reads and writes. Slices that overlap in Go also overlap in
// the kernel.
func InOut[T any](data []T) Arg {
	return &slice{bytes: bytesOf(data), element: reflect.TypeFor[T](), read: true, written: true}
}

// A slice is copied to an object before the launch and, if the kernel writes it, back after.
type slice struct {
	bytes         []byte
	element       reflect.Type
	read, written bool
}

func (s *slice) start() uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s.bytes))) }

func (s *slice) end() uintptr { return s.start() + uintptr(len(s.bytes)) }

func (s *slice) bind(to *binding, p *program.Param) error {
	to.slices = append(to.slices, boundSlice{s, p.Index})
	return to.takes(p, program.BufferParam, s.element)
}

// Value passes a number, a vector as an array, or a struct. An int or float64, the types of Go's
// constants, is converted to the parameter's type if it fits.
func Value[T any](v T) Arg { return &value[T]{[1]T{v}} }

// A value keeps its one element in an array, to be seen as bytes.
type value[T any] struct{ v [1]T }

func (v *value[T]) bind(to *binding, p *program.Param) error {
	arg := &to.args[p.Index]
	if p.Kind == program.ValueParam {
		converted, err := v.convert(p.Type)
		if converted != nil || err != nil {
			arg.Bytes = converted
			return err
		}
	}
	if err := to.takes(p, program.ValueParam, reflect.TypeFor[T]()); err != nil {
		return err
	}
	arg.Bytes = make([]byte, p.Type.Size)
	copy(arg.Bytes, bytesOf(v.v[:]))
	return nil
}

// convert returns the bytes of an int or float64 as a number of type t. It returns nil, and no
// error, if there is no such conversion.
func (v *value[T]) convert(t *program.Type) ([]byte, error) {
	class := classOfSource(t)
	takesFloat := class == floating && (t.Size == 4 || t.Size == 8)
	takesInt := class == integer && t.Size <= 8
	switch x := any(&v.v[0]).(type) {
	case *float64:
		if takesFloat {
			return floatBytes(*x, t)
		}
	case *int:
		if takesFloat {
			return floatBytes(float64(*x), t)
		}
		if takesInt {
			return intBytes(int64(*x), t)
		}
	}
	return nil, nil
}

func floatBytes(x float64, t *program.Type) ([]byte, error) {
	if t.Size == 8 {
		return binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)), nil
	}
	narrow := float32(x)
	if math.IsInf(float64(narrow), 0) && !math.IsInf(x, 0) {
		return nil, fmt.Errorf("%v does not fit in %v", x, t)
	}
	return binary.LittleEndian.AppendUint32(nil, math.Float32bits(narrow)), nil
}

// intBytes lets a signed type take an unsigned number of its width, since IR may not know the sign.
func intBytes(x int64, t *program.Type) ([]byte, error) {
	bits := uint64(x)
	spare := 64 - 8*t.Size
	fitsSigned := x<<spare>>spare == x
	fitsUnsigned := bits<<spare>>spare == bits
	if !fitsSigned && !fitsUnsigned || x < 0 && t.Kind == program.UnsignedType {
		return nil, fmt.Errorf("%d does not fit in %v", x, t)
	}
	return binary.LittleEndian.AppendUint64(nil, bits)[:t.Size], nil
}

// Local passes n elements of local memory for each work-group.
func Local[T any](n int) Arg { return local[T](n) }

type local[T any] int

func (n local[T]) bind(to *binding, p *program.Param) error {
	size, err := sizeOf[T](int(n))
	if err != nil {
		return err
	}
	to.args[p.Index].LocalSize = size
	return to.takes(p, program.LocalParam, reflect.TypeFor[T]())
}

// Sampler passes a sampler.
func Sampler(flags memory.Sampler) Arg { return sampler(flags) }

type sampler memory.Sampler

func (s sampler) bind(to *binding, p *program.Param) error {
	to.args[p.Index].Bytes = binary.LittleEndian.AppendUint32(nil, uint32(s))
	return checkKind(p, program.SamplerParam)
}
