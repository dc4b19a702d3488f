package describe

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// describeHandle fills in a parameter if it is an image or a sampler, in any of their spellings.
func describeHandle(p *program.Program, param *program.Param, arg *ir.Param, declared *program.Type) bool {
	names := []string{handleName(arg.Typ), arg.Info.BaseTypeName, arg.Info.TypeName}
	if declared != nil && declared.Kind == ir.SourceOpaque {
		names = append(names, declared.Name)
	}
	for _, name := range names {
		name, ok := strings.CutSuffix(name, "_t")
		if !ok {
			continue
		}
		if name == "sampler" {
			param.Kind, param.Type = program.SamplerParam, &program.Type{Kind: ir.SourceOpaque, Name: "sampler_t", Size: 4}
			return true
		}
		mode := accessMode(arg.Info.Access)
		for m, suffix := range [...]string{memory.ReadWrite: "_rw", memory.ReadOnly: "_ro", memory.WriteOnly: "_wo"} {
			if stem, ok := strings.CutSuffix(name, suffix); ok {
				name, mode = stem, memory.Mode(m)
			}
		}
		for kind := range memory.Image3D + 1 {
			if kind.String() != strings.TrimSuffix(name, "_depth") {
				continue
			}
			param.Kind, param.Space, param.Image, param.Mode = program.ImageParam, memory.Global, kind, mode
			param.Type = &program.Type{Kind: ir.SourceOpaque, Name: name + "_t", Size: ir.Of(p).Layout.Size(arg.Typ)}
			return true
		}
	}
	return false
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
	if name == "spirv.Sampler" {
		return "sampler_t"
	}
	// The operands of OpTypeImage: Dim, Depth, Arrayed, MS, Sampled, Format and the access qualifier.
	if name != "spirv.Image" || len(operands) < 7 || operands[0] > 5 || operands[6] > 2 {
		return ""
	}
	name = [...]string{0: "image1d", 1: "image2d", 2: "image3d", 5: "image1d_buffer"}[operands[0]]
	if operands[2] != 0 {
		name += "_array"
	}
	if operands[1] == 1 {
		name += "_depth"
	}
	return name + [...]string{"_ro_t", "_wo_t", "_rw_t"}[operands[6]]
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
