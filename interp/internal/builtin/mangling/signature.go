// Package mangling reads what a built-in's symbol says: the Itanium mangling of OpenCL's functions,
// the widths in their names, and the type suffixes of LLVM's intrinsics.
package mangling

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// Signature is a decoded symbol. It adds what IR types lack: signs, pointees and kinds of image.
type Signature struct {
	Name    string // as in the source
	Mangled bool
	Params  []Param // as many as could be decoded
}

// Param is the source type of a parameter. For a pointer, the other fields describe the pointee.
type Param struct {
	Type     emit.Type // of the scalar or the vector's elements; zero for void and named types
	Unsigned bool
	Width    int    // 1 for a scalar
	Named    string // such as "memory_order", "ocl_sampler" or "ocl_image2d_ro"
	Pointer  bool
	Space    memory.Space // by SPIR's numbers; an argument's Type has the target's own
}

// ImageType is what an image's type says of it.
type ImageType struct {
	Kind  memory.ImageKind
	Depth bool
	Mode  memory.Mode
}

var imageModes = map[string]memory.Mode{"_rw": memory.ReadWrite, "_ro": memory.ReadOnly, "_wo": memory.WriteOnly}

var imageKinds = map[string]memory.ImageKind{
	"1d": memory.Image1D, "1dbuffer": memory.Image1DBuffer, "1darray": memory.Image1DArray,
	"2d": memory.Image2D, "2darray": memory.Image2DArray, "3d": memory.Image3D,
}

// Image reports whether the parameter is an image, and of which type. SPIR 1.2's names have no
// access, and count as ReadWrite.
func (p Param) Image() (ImageType, bool) {
	name, ok := strings.CutPrefix(p.Named, "ocl_image")
	if !ok {
		return ImageType{}, false
	}
	mode := memory.ReadWrite
	if end := strings.LastIndex(name, "_"); end >= 0 {
		if named, ok := imageModes[name[end:]]; ok {
			mode = named
			name = name[:end]
		}
	}
	name, depth := strings.CutSuffix(strings.ReplaceAll(name, "_", ""), "depth")
	kind, ok := imageKinds[name]
	if !ok {
		return ImageType{}, false
	}
	return ImageType{Kind: kind, Depth: depth, Mode: mode}, true
}
