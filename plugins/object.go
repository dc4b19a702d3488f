package plugins

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Object is something that a pointer can lead to, under its source name. Each group has its own
// copy of a local object, and each work-item of a private one.
type Object struct {
	ID    int // the same in every batch of a launch; -1 for a variable that is kept in registers
	Name  string
	Space memory.Space
	Size  int64
	// Type is the variable's type or, if Elements is set, the type of each element.
	Type     *program.Type
	Elements bool
	Origin   int64          // the offset of element 0, where an argument points into a buffer
	Shape    *Shape         // of an argument that is a tensor
	Param    *program.Param // the argument that it was passed as
	Buffer   *memory.Object // of a global or constant object
	Mode     memory.Mode
	Null     bool
	// Align is the alignment that a variable declares; 0 for any other object.
	Align int64
	// Start is how far past a well aligned address it lies: for a local variable, its place in local memory.
	Start int64
	// Floating says that it might lie at any multiple of Align, so that no access may ask for more.
	Floating bool
	// Dynamic marks CUDA's dynamic shared memory, whose size the launch gives.
	Dynamic bool
	// Shuffle marks the origin of what the shuffle at Place reads from a lane that takes no part.
	Shuffle bool
	// Place is the declaration of a variable or parameter.
	Place program.Place
}

// Aligned reports whether the byte at an offset has an alignment, which is a power of two.
func (o *Object) Aligned(offset, align int64) bool {
	return (o.Start+offset)&(align-1) == 0 && (!o.Floating || align <= o.Align)
}

// ElementSize returns the size of the object's elements, or 1 if it has no usable type.
func (o *Object) ElementSize() int64 {
	if o.Type == nil || o.Type.Size == 0 {
		return 1
	}
	if !o.Elements && o.Type.Len > 0 && o.Type.Elem.Size > 0 {
		return o.Type.Elem.Size
	}
	return o.Type.Size
}

// Indexed reports whether the source subscripts the object.
func (o *Object) Indexed() bool {
	return o.Type != nil && o.Type.Size > 0 && (o.Elements || o.Type.Len > 0 && o.Type.Elem.Size > 0)
}

// Element names size bytes at offset as the source would: "tile[3][1]", "cells[7].weight". They
// need not lie in the object. Where no element fits it gives byte offsets.
func (o *Object) Element(offset, size int64) string {
	offset -= o.Origin
	switch {
	case o.IsImage():
		return o.texel(offset)
	case o.Shape != nil && o.Shape.holds(offset, size):
		return o.Name + o.Shape.subscript(offset, size)
	case o.Indexed():
		element := o.Type
		if !o.Elements {
			element = element.Elem
		}
		index, inside := offset/element.Size, offset%element.Size
		if inside < 0 {
			index, inside = index-1, inside+element.Size
		}
		if inside+size <= element.Size {
			return fmt.Sprintf("%s[%d]%s", o.Name, index, element.Path(inside, size))
		}
		if inside == 0 && size%element.Size == 0 {
			return fmt.Sprintf("%s[%d..%d]", o.Name, index, index+size/element.Size-1)
		}
	case o.Type != nil && offset >= 0 && offset+size <= o.Type.Size:
		return o.Name + o.Type.Path(offset, size)
	}
	if size == 1 {
		return fmt.Sprintf("byte %d of %s", offset, o.Name)
	}
	return fmt.Sprintf("bytes %d to %d of %s", offset, offset+size-1, o.Name)
}

func (o *Object) texel(offset int64) string {
	var at []string
	for _, coordinate := range o.Buffer.Image.Coordinates(offset) {
		at = append(at, fmt.Sprint(coordinate))
	}
	return fmt.Sprintf("texel (%s) of %s", strings.Join(at, ", "), o.Name)
}

// Describe says what the object is and where it comes from, for Finding.Object.
func (l *Launch) Describe(o *Object) string {
	if p := o.Param; p != nil && o.Shape != nil {
		return fmt.Sprintf("tensor %s of %v, with %v, an argument of kernel %s", p.Name, p.Type, o.Shape, l.Kernel.Name)
	}
	if p := o.Param; p != nil {
		return fmt.Sprintf("%v, argument %d of kernel %s, %d bytes", p, p.Index, l.Kernel.Name, o.Size)
	}
	var text strings.Builder
	text.WriteString(l.SpaceName(o.Space) + " ")
	if o.Type != nil && !o.Elements {
		text.WriteString(o.Type.Declare(o.Name))
	} else {
		fmt.Fprintf(&text, "%s, %d bytes", o.Name, o.Size)
	}
	if o.Place.Line > 0 {
		fmt.Fprintf(&text, ", declared at %v", o.Place)
	}
	if function := o.Place.Function; function == l.Kernel.Name {
		text.WriteString(" in kernel " + function)
	} else if function != "" {
		text.WriteString(" in " + function)
	}
	return text.String()
}

// PaddingBits returns the bits of one of the object's bytes that belong to no member of its type.
func (o *Object) PaddingBits(offset int64) byte {
	offset -= o.Origin
	if o.Type == nil || o.Type.Size == 0 {
		return 0
	}
	return o.Type.PaddingBits(offset % o.Type.Size)
}

// PaddingIn is PaddingBits for a little-endian scalar of up to 8 bytes.
func (o *Object) PaddingIn(offset, size int64) (bits uint64) {
	for i := range size {
		bits |= uint64(o.PaddingBits(offset+i)) << (8 * i)
	}
	return bits
}

// IsImage reports whether the object is an image, a texture or a surface.
func (o *Object) IsImage() bool { return o.Buffer != nil && o.Buffer.Image != nil }
