package program

import "github.com/oclsim/oclsim/memory"

// ParamKind says what sort of argument a parameter takes.
type ParamKind uint8

// The kinds of parameter.
const (
	ValueParam   ParamKind = iota // a scalar, vector or struct, passed as its bytes
	BufferParam                   // a pointer to global or constant memory
	LocalParam                    // a pointer to local memory, passed as a size
	ImageParam                    // an object with a memory.Image
	SamplerParam                  // a memory.Sampler, passed as four bytes
)

// Param is a kernel's parameter.
type Param struct {
	Name  string
	Index int
	Kind  ParamKind
	Space memory.Space     // of the pointee; Private for a value
	Type  *Type            // of the value, or of the pointee; never nil, but void when unknown
	Mode  memory.Mode      // an image's access qualifier
	Image memory.ImageKind // of an ImageParam
	Place Place
	// Unqualified says that its language does not name a pointer's address space.
	Unqualified bool
}

// String returns the parameter's declaration: "global const float *in".
func (p *Param) String() string {
	switch p.Kind {
	case BufferParam, LocalParam:
		declaration := (&Type{Kind: PointerType, Elem: p.Type}).Declare(p.Name)
		if p.Unqualified {
			return declaration
		}
		return p.Space.String() + " " + declaration
	case ImageParam:
		return accessNames[p.Mode] + " " + p.Type.Declare(p.Name)
	}
	return p.Type.Declare(p.Name)
}

var accessNames = [...]string{memory.ReadWrite: "read_write", memory.ReadOnly: "read_only", memory.WriteOnly: "write_only"}
