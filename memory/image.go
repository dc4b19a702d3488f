package memory

import (
	"cmp"
	"fmt"
	"slices"
)

// maxImageExtent is the most texels that an image may have along one axis, and the most layers.
const maxImageExtent = 1 << 30

// ImageKind is an image's dimensionality.
type ImageKind uint8

// The kinds of image.
const (
	Image1D ImageKind = iota
	Image1DBuffer
	Image1DArray
	Image2D
	Image2DArray
	Image3D
)

// String returns the kind's type in OpenCL C, without _t.
func (k ImageKind) String() string {
	return [...]string{"image1d", "image1d_buffer", "image1d_array", "image2d", "image2d_array", "image3d"}[k]
}

// Dimensions returns the number of axes that the kind has, not counting the layers of an array.
func (k ImageKind) Dimensions() int { return [...]int{1, 1, 1, 2, 2, 3}[k] }

// Coordinates returns the number of integers that name a texel: one for each axis, then the layer.
func (k ImageKind) Coordinates() int { return [...]int{1, 1, 2, 2, 3, 3}[k] }

// IsArray reports whether the kind has layers.
func (k ImageKind) IsArray() bool { return k == Image1DArray || k == Image2DArray }

// Image describes how an object's bytes form texels. Extents that its kind lacks are 1.
type Image struct {
	Kind                 ImageKind
	Order                ChannelOrder
	Type                 ChannelType
	Width, Height, Depth int
	Layers               int
	RowPitch, SlicePitch int // in bytes; a slice is a layer of an array or a plane of a 3D image

	Texture *Texture `json:"-"` // nil unless it is one
}

// NewImage checks a description and completes it: extents that its kind lacks, which must be 0 or
// 1, become 1, and a pitch of 0 becomes the least that fits.
func NewImage(i Image) (*Image, error) {
	if err := i.Format().check(); err != nil {
		return nil, err
	}
	for _, e := range []struct {
		name   string
		extent *int
		has    bool
	}{
		{"width", &i.Width, true}, {"height", &i.Height, i.Kind.Dimensions() > 1},
		{"depth", &i.Depth, i.Kind.Dimensions() > 2}, {"number of layers", &i.Layers, i.Kind.IsArray()},
	} {
		switch n := *e.extent; {
		case !e.has && n != 0 && n != 1:
			return nil, fmt.Errorf("an %v has no %s, but %d is given", i.Kind, e.name, n)
		case !e.has:
			*e.extent = 1
		case n < 1 || n > maxImageExtent:
			return nil, fmt.Errorf("the %s of an %v must be from 1 to %d, not %d", e.name, i.Kind, maxImageExtent, n)
		}
	}
	size, err := fitPitch("row", &i.RowPitch, int64(i.TexelSize()), i.Width)
	if err != nil {
		return nil, err
	}
	size, err = fitPitch("slice", &i.SlicePitch, size, i.Height)
	if err != nil {
		return nil, err
	}
	if size > MaxObjectSize/int64(i.Depth*i.Layers) {
		return nil, imageTooLarge()
	}
	return &i, nil
}

// fitPitch completes and checks the pitch of count units of the given size, and returns it.
func fitPitch(name string, pitch *int, unit int64, count int) (int64, error) {
	if unit > MaxObjectSize/int64(count) {
		return 0, imageTooLarge()
	}
	least := unit * int64(count)
	given := cmp.Or(int64(*pitch), least)
	if given < least || given%unit != 0 {
		return 0, fmt.Errorf("the %s pitch must be a multiple of %d bytes and at least %d, not %d", name, unit, least, given)
	}
	*pitch = int(given)
	return given, nil
}

func imageTooLarge() error {
	return fmt.Errorf("the image is past the limit of %d GiB", MaxObjectSize>>30)
}

// Format returns the image's channel order and type.
func (i *Image) Format() Format { return Format{i.Order, i.Type} }

// TexelSize returns the bytes in one texel, or 0 for a format that is not supported.
func (i *Image) TexelSize() int { return i.Format().Layout().Size }

// Size returns the bytes that the image covers.
func (i *Image) Size() int64 { return int64(i.SlicePitch) * int64(i.Depth) * int64(i.Layers) }

// Offset returns where a texel starts. The slice is a plane or a layer, also in a 1D array.
func (i *Image) Offset(x, y, slice int) int64 {
	return int64(x)*int64(i.TexelSize()) + int64(y)*int64(i.RowPitch) + int64(slice)*int64(i.SlicePitch)
}

// StrayOffset marks the offset of an access to a texel outside an image. Such a texel may well lie
// inside the object, so its offset is instead this plus its coordinates, in StrayBits each.
const StrayOffset = 1 << 61

// StrayBits returns the bits that each coordinate has in a stray offset. The first is lowest.
func (k ImageKind) StrayBits() int { return min(60/k.Coordinates(), 32) }

// Coordinates returns the coordinates of the texel at an offset, which may be a stray one, as a
// kernel gives them.
func (i *Image) Coordinates(offset int64) []int64 {
	at := make([]int64, i.Kind.Coordinates())
	if bits := i.Kind.StrayBits(); offset >= StrayOffset {
		for axis := range at {
			at[axis] = offset << (64 - (axis+1)*bits) >> (64 - bits)
		}
		return at
	}
	pitches := []int{i.TexelSize(), i.RowPitch, i.SlicePitch}
	if i.Kind == Image1DArray {
		pitches[1] = i.SlicePitch
	}
	for axis := range slices.Backward(at) {
		pitch := int64(max(pitches[axis], 1))
		at[axis], offset = offset/pitch, offset%pitch
	}
	return at
}
