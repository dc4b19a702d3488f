package triton

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// A tensor is a view of a storage. Its offset and strides count elements.
type tensor struct {
	Storage        storageID
	Offset         int64
	ElementSize    int64
	Sizes, Strides []int64
}

// A span is some bytes of a storage.
type span struct{ offset, size int64 }

func (t tensor) isEmpty() bool { return slices.Contains(t.Sizes, 0) }

// span returns the bytes from the first element to the last.
func (t tensor) span() span {
	if t.isEmpty() {
		return span{}
	}
	last := int64(0)
	for axis, size := range t.Sizes {
		last += (size - 1) * t.Strides[axis]
	}
	return span{t.Offset * t.ElementSize, (last + 1) * t.ElementSize}
}

func (t tensor) check() error {
	if len(t.Sizes) != len(t.Strides) {
		return errors.New("a tensor does not have a stride for each axis")
	}
	bytes := t.span()
	if bytes.offset < 0 || bytes.size < 0 || uint64(bytes.offset+bytes.size) > t.Storage.Size {
		return errors.New("a tensor does not lie in its storage, which may have been resized")
	}
	return nil
}

// An axis is one along which a tensor has more than one element. Its stride counts bytes.
type axis struct{ size, stride int64 }

// regions yields the bytes of the tensor's elements, without the gaps between them.
func (t tensor) regions(root *memory.Object) iter.Seq[region.Region] {
	var axes []axis
	for i, size := range t.Sizes {
		if size > 1 && t.Strides[i] > 0 {
			axes = append(axes, axis{size, t.Strides[i] * t.ElementSize})
		}
	}
	slices.SortFunc(axes, func(a, b axis) int { return cmp.Compare(a.stride, b.stride) })
	width := t.ElementSize
	for len(axes) > 0 && axes[0].stride == width {
		width *= axes[0].size
		axes = axes[1:]
	}
	return func(yield func(region.Region) bool) {
		if t.isEmpty() {
			return
		}
		eachOffset(t.span().offset, axes, func(offset int64) bool {
			row := region.Flat(uint64(offset), uint64(width))
			row.Object = root
			return yield(row)
		})
	}
}

// eachOffset visits every step along some axes, the last slowest, until visit returns false.
func eachOffset(start int64, axes []axis, visit func(int64) bool) bool {
	if len(axes) == 0 {
		return visit(start)
	}
	outer, inner := axes[len(axes)-1], axes[:len(axes)-1]
	for i := range outer.size {
		if !eachOffset(start+i*outer.stride, inner, visit) {
			return false
		}
	}
	return true
}
