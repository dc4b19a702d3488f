// Package region copies and fills boxes of bytes. A flat, a pitched and a 3D transfer are all the
// same to it, in a buffer, an image or the host's own memory.
//
// Sizes come from host programs, so sums saturate, and then fail whichever bounds check follows.
package region

import (
	"errors"
	"iter"
	"math"
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
)

// Extent is the size of a box.
type Extent struct {
	Width  uint64 // the bytes in a row
	Height uint64 // the rows in a slice
	Depth  uint64 // the slices
}

// Region is a box of bytes. Whoever sets Object must check that Span bytes from Start lie in it.
type Region struct {
	Object               *memory.Object
	Start                uint64
	RowPitch, SlicePitch uint64
	Extent
}

// The errors of Pitched.
var (
	ErrRowPitch   = errors.New("a row pitch is less than the region's width")
	ErrSlicePitch = errors.New("a slice pitch is less than the region's height times the row pitch")
)

// Flat returns a region of one row.
func Flat(start, size uint64) Region {
	r := Packed(Extent{Width: size, Height: 1, Depth: 1})
	r.Start = start
	return r
}

// Packed returns a region with no gaps between its rows.
func Packed(size Extent) Region {
	return Region{RowPitch: size.Width, SlicePitch: MulAdd(size.Height, size.Width, 0), Extent: size}
}

// Whole returns all of an object.
func Whole(o *memory.Object) Region {
	r := Flat(0, uint64(o.Size()))
	r.Object = o
	return r
}

// Pitched returns a region whose rows and slices start so many bytes apart. A pitch of 0 leaves no gap.
func Pitched(size Extent, rowPitch, slicePitch uint64) (Region, error) {
	if rowPitch == 0 {
		rowPitch = size.Width
	}
	packedSlice := MulAdd(size.Height, rowPitch, 0)
	if slicePitch == 0 {
		slicePitch = packedSlice
	}
	switch {
	case rowPitch < size.Width:
		return Region{}, ErrRowPitch
	case slicePitch < packedSlice:
		return Region{}, ErrSlicePitch
	}
	return Region{RowPitch: rowPitch, SlicePitch: slicePitch, Extent: size}, nil
}

// Offset returns how far a byte of some row and slice is from the first.
func (r Region) Offset(column, row, slice uint64) uint64 {
	return MulAdd(slice, r.SlicePitch, MulAdd(row, r.RowPitch, column))
}

// Span returns the distance from the region's first byte to its end.
func (r Region) Span() uint64 { return r.Offset(r.Width, r.Height-1, r.Depth-1) }

func (r Region) rows() uint64 { return r.Height * r.Depth }

// row returns the offset in the object of a row, counted through all the slices.
func (r Region) row(i uint64) int64 {
	return int64(r.Start + i/r.Height*r.SlicePitch + i%r.Height*r.RowPitch)
}

// Root returns the object that owns the region's bytes.
func (r Region) Root() *memory.Object {
	root, _ := r.Object.Root()
	return root
}

// InRoot returns the same bytes as a region of their Root.
func (r Region) InRoot() Region {
	root, base := r.Object.Root()
	r.Object = root
	r.Start += uint64(base)
	return r
}

// Rows yields the region's rows as offsets in its Object, joining those with no gap between them.
func (r Region) Rows() iter.Seq[hazard.Range] {
	return func(yield func(hazard.Range) bool) {
		for i := uint64(0); i < r.rows(); {
			run := hazard.Range{Start: r.row(i), End: r.row(i)}
			for ; i < r.rows() && r.row(i) == run.End; i++ {
				run.End += int64(r.Width)
			}
			if !yield(run) {
				return
			}
		}
	}
}

// Set returns the region's bytes as offsets in its Root.
func (r Region) Set() hazard.Set {
	_, base := r.Object.Root()
	return r.setFrom(base)
}

// Addresses returns the region's bytes as addresses in this process.
func (r Region) Addresses() hazard.Set {
	return r.setFrom(int64(uintptr(unsafe.Pointer(unsafe.SliceData(r.Object.Bytes())))))
}

func (r Region) setFrom(base int64) (bytes hazard.Set) {
	for row := range r.Rows() {
		bytes.Append(hazard.Range{Start: base + row.Start, End: base + row.End})
	}
	return bytes
}

// Overlaps reports whether two regions share a byte.
func (r Region) Overlaps(other Region) bool {
	return r.Root() == other.Root() && !r.Set().Intersect(other.Set()).Empty()
}

// CopyFrom copies a region of the same extent, with its undefined bits.
func (r Region) CopyFrom(source Region) error {
	for i := range r.rows() {
		if err := memory.Copy(r.Object, r.row(i), source.Object, source.row(i), int64(r.Width)); err != nil {
			return err
		}
	}
	return nil
}

// CopyBytesFrom is CopyFrom for the values alone, as to the host's memory, which has no shadow.
func (r Region) CopyBytesFrom(source Region) {
	for i := range r.rows() {
		copy(r.Object.Bytes()[r.row(i):][:r.Width], source.Object.Bytes()[source.row(i):])
	}
}

// Fill repeats a pattern over each row, and so initialises it.
func (r Region) Fill(pattern []byte) {
	r.Tile(pattern)
	r.Define()
}

// Tile is Fill for the values alone.
func (r Region) Tile(pattern []byte) {
	for i := range r.rows() {
		arena.Tile(r.Object.Bytes()[r.row(i):][:r.Width], pattern)
	}
}

// Undefine makes the region count as never written.
func (r Region) Undefine() error {
	for row := range r.Rows() {
		if err := r.Object.Part(row.Start, row.End-row.Start).Undefine(); err != nil {
			return err
		}
	}
	return nil
}

// Define makes the region count as initialised.
func (r Region) Define() {
	for i := range r.rows() {
		r.Object.Define(r.row(i), int64(r.Width))
	}
}

// MulAdd returns a*b+c, or the largest value if that overflows.
func MulAdd(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	sum, carry := bits.Add64(low, c, 0)
	if high != 0 || carry != 0 {
		return math.MaxUint64
	}
	return sum
}
