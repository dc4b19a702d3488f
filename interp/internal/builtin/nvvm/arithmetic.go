package nvvm

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libdevice"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findRenamed finds the intrinsics whose names say little of their instructions'.
func findRenamed(name string) call.Entry {
	switch name {
	case "d2i.lo":
		return libdevice.Find("double2loint")
	case "d2i.hi":
		return libdevice.Find("double2hiint")
	case "lohi.i2d":
		return ptx.Function("mov.b64")
	case "rotate.b32", "rotate.b64":
		return func(c *call.Call) []emit.Value {
			x := c.Integer(0)
			return []emit.Value{c.FunnelLeft(x, x, c.Resize(c.Integer(1), x.Type, false))}
		}
	case "fshl.clamp.i32":
		return ptx.HighWordFirst("shf.l.clamp.b32")
	case "fshr.clamp.i32":
		return ptx.HighWordFirst("shf.r.clamp.b32")
	case "idp4a.s.s":
		return ptx.Function("dp4a.s32.s32")
	case "idp4a.s.u":
		return ptx.Function("dp4a.s32.u32")
	case "idp4a.u.s":
		return ptx.Function("dp4a.u32.s32")
	case "idp4a.u.u":
		return ptx.Function("dp4a.u32.u32")
	case "div.full":
		return ptx.Function("div.full.f32")
	case "div.full.ftz":
		return ptx.Function("div.full.ftz.f32")
	case "prmt", "prmt.f4e", "prmt.b4e", "bmsk.clamp", "bmsk.wrap", "fns":
		return ptx.Function(name + ".b32")
	case "f2tf32.rna", "f2tf32.rna.satfinite":
		return ptx.Function(strings.Replace(name, "f2tf32", "cvt", 1) + ".tf32.f32")
	case "h2f":
		return ptx.Function("cvt.f32.f16")
	}
	return nil
}

var typeSuffixes = map[string]string{
	"h": "f16", "f": "f32", "ff": "f32", "d": "f64", "v2f16": "f16x2", "v2bf16": "bf16x2",
	"s": "s16", "i": "s32", "ll": "s64", "us": "u16", "ui": "u32", "ull": "u64",
}

// ptxType returns the PTX type that a name's suffix stands for.
func ptxType(suffix string) (string, bool) {
	if t, ok := typeSuffixes[suffix]; ok {
		return t, true
	}
	return suffix, ptx.IsType(suffix)
}

// findConversion finds the likes of f2i.rz.ftz.
func findConversion(name string) call.Entry {
	types, modifiers, _ := strings.Cut(name, ".")
	from, to, _ := strings.Cut(types, "2")
	from, knownSource := ptxType(from)
	to, knownTarget := ptxType(to)
	if !knownSource || !knownTarget || modifiers == "" {
		return nil
	}
	return ptx.Conversion(to, from, modifiers)
}

// findFloat8Conversion finds the likes of ff.to.e4m3x2.rn.relu and e5m2x2.to.f16x2.rn.
func findFloat8Conversion(name string) call.Entry {
	from, rest, _ := strings.Cut(name, ".to.")
	to, modifiers, _ := strings.Cut(rest, ".")
	isFloat8 := func(t string) bool { return t == "e4m3x2" || t == "e5m2x2" }
	switch {
	case isFloat8(to):
		from, _ = ptxType(from)
		modifiers += ".satfinite"
	case !isFloat8(from):
		return nil
	}
	return ptx.Function("cvt." + modifiers + "." + to + "." + from)
}

var renamedOpcodes = map[string]string{"fmin": "min", "fmax": "max", "fabs": "abs", "mulhi": "mul.hi", "mul24": "mul24.lo"}

// conversionModifiers has cvt's modifier for each operation that converts a float to its own type.
var conversionModifiers = map[string]string{"floor": "rmi", "ceil": "rpi", "trunc": "rzi", "round": "rni", "saturate": "sat"}

// findArithmetic finds the likes of add.rn.ftz.f and mulhi.ui.
func findArithmetic(name string) call.Entry {
	opcode, rest, _ := strings.Cut(name, ".")
	typeStart := strings.LastIndex(rest, ".") + 1
	modifiers := rest[:typeStart]
	t, ok := ptxType(rest[typeStart:])
	if !ok {
		return nil
	}
	if renamed, ok := renamedOpcodes[opcode]; ok {
		opcode = renamed
	} else if modifier, ok := conversionModifiers[opcode]; ok {
		opcode = "cvt." + modifier + "." + t
	} else if !ptx.IsArithmetic(opcode) {
		return nil
	}
	return ptx.Function(opcode + "." + modifiers + t)
}
