package oclsim

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/internal/ir"
	"github.com/oclsim/oclsim/internal/usertext"
	"github.com/oclsim/oclsim/interp"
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

// A binding is the arguments of one launch. Its owner must call release.
type binding struct {
	program *Program
	kernel  *program.Kernel
	args    []interp.Arg
	slices  []boundSlice
	entered []*lifetime
}

type boundSlice struct {
	*slice
	arg *interp.Arg
}

func (b *binding) bind(args []Arg) error {
	k := b.kernel
	if len(args) != len(k.Params) {
		return fmt.Errorf("kernel %s takes %s, not %d: %v", k.Name, usertext.Count(len(k.Params), "argument"), len(args), k.Params)
	}
	b.args = make([]interp.Arg, len(args))
	for i, p := range k.Params {
		var err error
		if args[i] == nil {
			err = checkKind(p, program.BufferParam)
		} else {
			err = args[i].bind(b, p)
		}
		if err != nil {
			return fmt.Errorf("argument %d of kernel %s, %v: %w", i, k.Name, p, err)
		}
	}
	return b.copyIn()
}

func checkKind(p *program.Param, given program.ParamKind) error {
	if p.Kind == given {
		return nil
	}
	return errors.New("it takes " + [...]string{
		program.ValueParam: "a Value", program.BufferParam: "a Buffer, or a slice through In, Out or InOut",
		program.LocalParam: "a size through Local", program.ImageParam: "a Buffer from NewImage", program.SamplerParam: "a Sampler",
	}[p.Kind])
}

type layoutKey struct {
	param *program.Param
	given reflect.Type
}

// takes returns an error unless p is of the given kind, and its type lies in memory as t does.
func (b *binding) takes(p *program.Param, kind program.ParamKind, t reflect.Type) error {
	if err := checkKind(p, kind); err != nil {
		return err
	}
	verdict, known := b.program.layouts.Load(layoutKey{p, t})
	if !known {
		verdict = checkLayout(b.kernel, p, t)
		b.program.layouts.Store(layoutKey{p, t}, verdict)
	}
	err, _ := verdict.(error)
	return err
}

// copyIn makes one object for each run of slices that overlap.
func (b *binding) copyIn() error {
	slices.SortFunc(b.slices, func(x, y boundSlice) int { return cmp.Compare(x.start(), y.start()) })
	for rest := b.slices; len(rest) > 0; {
		n, end := 1, rest[0].start()+uintptr(len(rest[0].bytes))
		for ; n < len(rest) && rest[n].start() < end; n++ {
			end = max(end, rest[n].start()+uintptr(len(rest[n].bytes)))
		}
		if err := copyOverlapping(rest[:n], int64(end-rest[0].start())); err != nil {
			return err
		}
		rest = rest[n:]
	}
	return nil
}

func copyOverlapping(run []boundSlice, size int64) error {
	whole, err := memory.New(size)
	if err != nil {
		return err
	}
	for _, s := range run {
		object := whole
		if len(run) > 1 {
			object = whole.Part(int64(s.start()-run[0].start()), int64(len(s.bytes)))
		}
		s.arg.Object = object
		if copy(object.Bytes(), s.bytes); !s.written {
			object.Mode = memory.ReadOnly
		}
		if !s.read {
			err = cmp.Or(err, object.Undefine())
		}
	}
	for _, s := range run {
		if s.read {
			s.arg.Object.Define(0, int64(len(s.bytes)))
		}
	}
	return err
}

func (b *binding) copyOut() {
	for _, s := range b.slices {
		if s.written && !s.arg.Object.Released() {
			copy(s.bytes, s.arg.Object.Bytes())
		}
	}
}

func (b *binding) release() {
	for _, s := range b.slices {
		if object := s.arg.Object; object != nil {
			whole, _ := object.Root()
			object.Release()
			whole.Release()
		}
	}
	for _, life := range b.entered {
		life.leave()
	}
}
