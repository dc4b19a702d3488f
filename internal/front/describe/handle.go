package describe

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// describeHandle fills in a parameter if its IR type, its metadata or its debug information names an image or a sampler.
func describeHandle(p *program.Program, param *program.Param, arg *ir.Param) bool {
	names := []string{handleName(arg.Typ), arg.Info.BaseTypeName, arg.Info.TypeName}
	if declared := declaredType(arg); declared != nil && declared.Kind == program.OpaqueType {
		names = append(names, declared.Name)
	}
	for _, name := range names {
		name, ok := strings.CutSuffix(name, "_t")
		if !ok {
			continue
		}
		if name == "sampler" {
			param.Kind = program.SamplerParam
			param.Type = &program.Type{Kind: program.OpaqueType, Name: "sampler_t", Size: 4}
			return true
		}
		name, mode := cutAccess(name, accessMode(arg.Info.Access))
		if kind, ok := imageKind(name); ok {
			param.Kind = program.ImageParam
			param.Space = memory.Global
			param.Image = kind
			param.Mode = mode
			param.Type = &program.Type{Kind: program.OpaqueType, Name: name + "_t", Size: ir.Of(p).Layout.Size(arg.Typ)}
			return true
		}
	}
	return false
}

var accessSuffixes = map[string]memory.Mode{"_ro": memory.ReadOnly, "_wo": memory.WriteOnly, "_rw": memory.ReadWrite}

// cutAccess parts a name such as "image2d_ro" from the mode that it ends in, if any.
func cutAccess(name string, otherwise memory.Mode) (string, memory.Mode) {
	for suffix, mode := range accessSuffixes {
		if stem, ok := strings.CutSuffix(name, suffix); ok {
			return stem, mode
		}
	}
	return name, otherwise
}

var imageKinds = [...]memory.ImageKind{
	memory.Image1D, memory.Image1DBuffer, memory.Image1DArray, memory.Image2D, memory.Image2DArray, memory.Image3D,
}

func imageKind(name string) (memory.ImageKind, bool) {
	for _, kind := range imageKinds {
		if kind.String() == strings.TrimSuffix(name, "_depth") {
			return kind, true
		}
	}
	return 0, false
}

// handleName returns clang's name for an image or sampler type, such as "image2d_ro_t".
func handleName(t *ir.Type) string {
	name, operands := t.Name, t.Ints
	if t.Kind == ir.Pointer && t.Elem != nil && t.Elem.Opaque {
		name = withoutSerial(t.Elem.Name)
		if rest, ok := strings.CutPrefix(name, "opencl."); ok {
			return rest
		}
		// With typed pointers, SPIR-V's operands are in the name: spirv.Image._void_1_0_0_0_0_0_0.
		if rest, ok := strings.CutPrefix(name, "spirv.Image._"); ok {
			name = "spirv.Image"
			for _, field := range strings.Split(rest, "_") {
				if len(field) == 1 {
					operands = append(operands, int(field[0]-'0'))
				}
			}
		}
	}
	switch name {
	case "spirv.Sampler":
		return "sampler_t"
	case "spirv.Image":
		return spirvImageName(operands)
	}
	return ""
}

// SPIR-V's numbers for the dimensions of an image and for its access qualifier.
var (
	spirvDims     = map[int]string{0: "image1d", 1: "image2d", 2: "image3d", 5: "image1d_buffer"}
	spirvAccesses = map[int]string{0: "_ro_t", 1: "_wo_t", 2: "_rw_t"}
)

// spirvImageName returns clang's name for the operands of an OpTypeImage, or "".
func spirvImageName(operands []int) string {
	const dim, depth, arrayed, access = 0, 1, 2, 6 // MS, Sampled and Format lie between
	if len(operands) <= access {
		return ""
	}
	name, suffix := spirvDims[operands[dim]], spirvAccesses[operands[access]]
	if name == "" || suffix == "" {
		return ""
	}
	if operands[arrayed] != 0 {
		name += "_array"
	}
	if operands[depth] == 1 {
		name += "_depth"
	}
	return name + suffix
}

// accessMode reads an image's access qualifier, without which it is read-only.
func accessMode(qualifier string) memory.Mode {
	switch qualifier {
	case "read_write":
		return memory.ReadWrite
	case "write_only":
		return memory.WriteOnly
	}
	return memory.ReadOnly
}
