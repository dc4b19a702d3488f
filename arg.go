package oclsim

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Arg is a kernel's argument: a *[Buffer], or the result of [In], [Out], [InOut], [Value], [Local]
// or [Sampler]. A nil Arg is a null pointer. Go types must have the layout of the parameter's.
type Arg interface {
	bind(*binding, *program.Param) error
}

// In passes a slice that the kernel only reads. A write to it is a finding.
func In[T any](data []T) Arg { return newSlice(data, true, false) }

// Out passes a slice for the kernel to fill. Its elements count as uninitialised until written.
func Out[T any](data []T) Arg { return newSlice(data, false, true) }

// InOut passes a slice that the kernel reads and writes. Slices that overlap in Go also overlap in
// the kernel.
func InOut[T any](data []T) Arg { return newSlice(data, true, true) }

// A slice is copied to an object before the launch and, if the kernel writes it, back after.
type slice struct {
	bytes         []byte
	element       reflect.Type
	read, written bool
}

func newSlice[T any](data []T, read, written bool) *slice {
	return &slice{bytesOf(data), reflect.TypeFor[T](), read, written}
}

func (s *slice) start() uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s.bytes))) }

func (s *slice) bind(to *binding, p *program.Param) error {
	to.slices = append(to.slices, boundSlice{s, &to.args[p.Index]})
	return to.takes(p, program.BufferParam, s.element)
}

// Value passes a number, a vector as an array, or a struct. An int or float64, the types of Go's
// constants, is converted to the parameter's type if it fits.
func Value[T any](v T) Arg { return &value[T]{[1]T{v}} }

type value[T any] struct{ v [1]T }

func (v *value[T]) bind(to *binding, p *program.Param) (err error) {
	arg, t := &to.args[p.Index], reflect.TypeFor[T]()
	if p.Kind == program.ValueParam && (t == reflect.TypeFor[int]() || t == reflect.TypeFor[float64]()) {
		if arg.Bytes, err = convertNumber(reflect.ValueOf(&v.v[0]).Elem(), p.Type); arg.Bytes != nil || err != nil {
			return err
		}
	}
	if err := to.takes(p, program.ValueParam, t); err != nil {
		return err
	}
	arg.Bytes = make([]byte, p.Type.Size)
	copy(arg.Bytes, bytesOf(v.v[:]))
	return nil
}

// convertNumber returns nil, and no error, for a type that numbers like v are not converted to.
func convertNumber(v reflect.Value, t *program.Type) ([]byte, error) {
	var bits uint64
	switch class := classOfSource(t); {
	case class == floating && t.Size >= 4:
		x := v.Convert(reflect.TypeFor[float64]()).Float()
		if bits = math.Float64bits(x); t.Size == 4 {
			bits = uint64(math.Float32bits(float32(x)))
			if math.IsInf(float64(float32(x)), 0) && !math.IsInf(x, 0) {
				return nil, fmt.Errorf("%v does not fit in %v", x, t)
			}
		}
	case class == integer && v.CanInt() && t.Size <= 8:
		x, spare := v.Int(), 64-8*t.Size
		if bits = uint64(x); x<<spare>>spare != x && bits<<spare>>spare != bits || x < 0 && t.Kind == ir.SourceUnsigned {
			return nil, fmt.Errorf("%d does not fit in %v", x, t)
		}
	default:
		return nil, nil
	}
	return binary.LittleEndian.AppendUint64(nil, bits)[:t.Size], nil
}

// Local passes n elements of local memory for each work-group.
func Local[T any](n int) Arg { return local[T](n) }

type local[T any] int

func (n local[T]) bind(to *binding, p *program.Param) (err error) {
	if to.args[p.Index].LocalSize, err = sizeOf[T](int(n)); err != nil {
		return err
	}
	return to.takes(p, program.LocalParam, reflect.TypeFor[T]())
}

// Sampler passes a sampler.
func Sampler(flags memory.Sampler) Arg { return sampler(flags) }

type sampler memory.Sampler

func (s sampler) bind(to *binding, p *program.Param) error {
	to.args[p.Index].Bytes = binary.LittleEndian.AppendUint32(nil, uint32(s))
	return checkKind(p, program.SamplerParam)
}
