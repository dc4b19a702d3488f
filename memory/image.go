package memory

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

// ChannelOrder lists the channels of a texel. Values are OpenCL's CL_R, CL_RGBA and so on.
type ChannelOrder uint32

// ChannelType is the encoding of a channel. Values are OpenCL's CL_UNORM_INT8 and so on.
type ChannelType uint32

// Image describes how an object's bytes form texels. Extents that its kind lacks are 1.
type Image struct {
	Kind                 ImageKind
	Order                ChannelOrder
	Type                 ChannelType
	Width, Height, Depth int
	Layers               int
	RowPitch, SlicePitch int // in bytes; a slice is a layer of an array or a plane of a 3D image
}

// Sampler is a sampler as OpenCL C writes it: CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP and so on.
type Sampler uint32
