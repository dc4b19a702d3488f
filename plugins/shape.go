package plugins

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Shape is how a tensor's indices lead to its elements. Strides count elements, and none is negative.
type Shape struct {
	Sizes, Strides []int64
	ElementSize    int64
}

// String returns "shape (18, 150)", and the strides unless the tensor is contiguous.
func (s *Shape) String() string {
	text := "shape " + tuple(s.Sizes)
	if !s.isContiguous() {
		text += " and strides " + tuple(s.Strides)
	}
	return text
}

func tuple(numbers []int64) string {
	if len(numbers) == 1 {
		return fmt.Sprintf("(%d,)", numbers[0])
	}
	return "(" + strings.Join(decimals(numbers), ", ") + ")"
}

func decimals(numbers []int64) (texts []string) {
	for _, n := range numbers {
		texts = append(texts, strconv.FormatInt(n, 10))
	}
	return texts
}

func (s *Shape) isContiguous() bool {
	next := int64(1)
	for axis, size := range slices.Backward(s.Sizes) {
		if size > 1 && s.Strides[axis] != next {
			return false
		}
		next *= size
	}
	return true
}

// steppingAxes returns those along which the address moves, the longest stride first. An axis of
// one element counts only if no other moves, since its stride means nothing.
func (s *Shape) steppingAxes() (axes []int) {
	for axis, size := range s.Sizes {
		isLastResort := axes == nil && axis == len(s.Sizes)-1
		if s.Strides[axis] > 0 && (size > 1 || isLastResort) {
			axes = append(axes, axis)
		}
	}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(s.Strides[b], s.Strides[a]) })
	return axes
}

// indices returns those of an element, which may be out of range, and how many elements they fall short by.
func (s *Shape) indices(element int64) (indices []int64, remainder int64) {
	indices = make([]int64, len(s.Sizes))
	for _, axis := range s.steppingAxes() {
		stride := s.Strides[axis]
		remainder = (element%stride + stride) % stride
		indices[axis] = (element - remainder) / stride
		element = remainder
	}
	return indices, element
}

// holds reports whether some bytes are whole elements.
func (s *Shape) holds(offset, size int64) bool {
	return s.ElementSize > 0 && offset%s.ElementSize == 0 && size%s.ElementSize == 0
}

// subscript returns what follows the tensor's name for some elements: "[3, 7]", "[3, 4:8]". One that
// has no indices is given as the kernel's pointer to it: " + 5".
func (s *Shape) subscript(offset, size int64) string {
	first, count := offset/s.ElementSize, size/s.ElementSize
	indices, remainder := s.indices(first)
	if remainder != 0 {
		return strings.Replace(fmt.Sprintf(" + %d", first), "+ -", "- ", 1)
	}
	texts := decimals(indices)
	if axes := s.steppingAxes(); count > 1 && len(axes) > 0 {
		if inner := axes[len(axes)-1]; s.Strides[inner] == 1 {
			texts[inner] += fmt.Sprintf(":%d", indices[inner]+count)
		}
	}
	return "[" + cmp.Or(strings.Join(texts, ", "), "()") + "]"
}
