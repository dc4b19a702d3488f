package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// gpuFunction finds what CUDA and HIP programs call.
func gpuFunction(s Signature, target program.Target) Entry {
	symbol := s.Name
	// The C++ library's math reaches C's names by way of clang's own built-ins.
	if !s.Mangled && target.Dialect.LikeCUDA() {
		if entry := firstEntry(symbol, heapFunction, libdeviceMath); entry != nil {
			return entry
		}
	}
	if !s.Mangled && target.Dialect == program.C {
		switch symbol {
		case "abs", "labs", "llabs":
			return libdeviceInteger("abs")
		case "lrint", "lrintf", "lround", "lroundf":
			return llvmMath(strings.TrimSuffix(symbol, "f"))
		}
		if entry := libdeviceMath(symbol); entry != nil {
			return entry
		}
	}
	for _, family := range [...]struct {
		prefix string
		find   func(string) Entry
	}{
		{"llvm.nvvm.", nvvmIntrinsic}, {"__nv_", libdeviceFunction}, {"__oclsim_", headerFunction},
		{"llvm.amdgcn.", amdgcnIntrinsic}, {"__ocml_", ocmlFunction}, {"__ockl_", ocklFunction},
	} {
		if name, ok := strings.CutPrefix(symbol, family.prefix); ok {
			return family.find(name)
		}
	}
	switch symbol {
	case "__assertfail":
		return failedAssertion
	case "__nvvm_reflect":
		return always(0)
	}
	return nil
}

// headerFunction finds what oclsim's own CUDA and HIP headers need and no library has.
func headerFunction(name string) Entry {
	switch name {
	case "fma_half":
		return asPTX("fma.rn.f16")
	case "fma_bfloat":
		return asPTX("fma.rn.bf16")
	case "float_to_bfloat":
		return asPTX("cvt.rn.bf16.f32")
	case "atomic_add_half":
		return asPTX("atom.add.f16")
	case "atomic_add_bfloat":
		return asPTX("atom.add.bf16")
	}
	if name, ok := strings.CutPrefix(name, "wave_"); ok {
		return waveFunction(name)
	}
	return nil
}

// failedAssertion's first argument is the text of the condition.
func failedAssertion(c *Call) []emit.Value {
	const longest = 1024
	c.NativeAccess(func(ctx code.Context) {
		for lane := range ctx.Lanes().All() {
			text, _ := appendString([]byte("assertion failed: "), ctx, lane, pointerOperand(ctx, 0, lane), longest, plugins.UsePrint)
			ctx.Trap(lane, string(text))
		}
	}, false, nil, c.pointer(0))
	return nil
}

func pointerOperand(ctx code.Context, index, lane int) code.Pointer {
	return code.Pointer{Object: uint32(ctx.Arg(index, lane)), Offset: int64(ctx.Arg(index+1, lane))}
}

// nvvmIntrinsic translates an intrinsic, named after "llvm.nvvm.", to PTX.
func nvvmIntrinsic(name string) Entry {
	if register, ok := strings.CutPrefix(name, "read.ptx.sreg."); ok {
		return func(c *Call) []emit.Value {
			value, known := c.specialRegister(register)
			if !known {
				emit.Refuse("the special register %%%s is not supported", register)
			}
			return c.integerResult(value)
		}
	}
	words := strings.Split(name, ".")
	switch words[0] {
	case "barrier0", "barrier", "bar":
		return nvvmBarrier(words)
	case "shfl", "vote", "match", "redux":
		return nvvmWarp(words)
	case "atomic":
		return nvvmAtomic(words[1:])
	case "ldg", "ldu":
		return func(c *Call) []emit.Value {
			return c.Load(c.pointer(0), c.resultType(), len(c.Result), int64(c.immediate(1)))
		}
	case "ptr", "bitcast":
		return func(c *Call) []emit.Value { return c.resultsFrom(c.registers()) }
	case "membar", "fence", "isspacep", "activemask", "nanosleep", "prefetch":
		return asPTX(name)
	case "reflect":
		return always(0)
	}
	return firstEntry(name, nvvmRenamed, nvvmConversion, nvvmArithmetic)
}

// ptxOn is asPTX for operands in another order. An index past the arguments stands for 0.
func ptxOn(text string, order ...int) Entry {
	return func(c *Call) []emit.Value {
		registers, sources := append(c.registers(), c.int32(0)), make([]emit.Value, len(order))
		for i, index := range order {
			sources[i] = registers[min(index, len(registers)-1)]
		}
		return c.resultsFrom(c.ptx(text, sources...))
	}
}

func nvvmBarrier(words []string) Entry {
	operator := slices.IndexFunc(words, func(word string) bool { return word == "popc" || word == "and" || word == "or" })
	switch {
	case slices.Contains(words, "cluster") || slices.Contains(words, "arrive"):
		return nil
	case slices.Contains(words, "warp"):
		return asPTX("bar.warp.sync")
	case words[0] == "barrier0" && operator > 0:
		return ptxOn("bar.red."+words[operator], 1, 0)
	case words[0] == "barrier0":
		return ptxOn("bar.sync", 0)
	case operator > 0:
		return asPTX("bar.red." + words[operator])
	}
	return asPTX("bar.sync")
}

// nvvmWarp moves the mask, which is an intrinsic's first argument, to the end.
func nvvmWarp(words []string) Entry {
	last := len(words) - 1
	if words[0] == "redux" {
		operator, unsigned := strings.CutPrefix(words[last], "u")
		return asPTX("redux.sync." + operator + map[bool]string{false: ".s32", true: ".u32"}[unsigned])
	}
	if words[0] != "vote" { // its type is i32, f32 or i64, with p if there is a second result
		words[last] = "b" + strings.Trim(words[last], "ifp")
	}
	text := strings.Join(words, ".")
	switch {
	case !slices.Contains(words, "sync"):
		return asPTX(text)
	case words[0] == "shfl":
		return ptxOn(text, 1, 2, 3, 0)
	}
	return ptxOn(text, 1, 0)
}

// nvvmAtomic takes the words of load.inc.32.p0 or add.gen.i.cta.i32.p0.
func nvvmAtomic(words []string) Entry {
	if len(words) < 3 {
		return nil
	}
	operator, scope := words[0], "gpu"
	if operator == "load" {
		operator = words[1]
	} else if slices.Contains(words, "cta") {
		scope = "cta"
	}
	return func(c *Call) []emit.Value {
		return asPTX("atom." + scope + "." + operator + "." + ptxTypeName(c.resultType(), true))(c)
	}
}

func nvvmRenamed(name string) Entry {
	switch name {
	case "prmt":
		return asPTX("prmt.b32")
	case "d2i.lo":
		return libdeviceFunction("double2loint")
	case "d2i.hi":
		return libdeviceFunction("double2hiint")
	case "lohi.i2d":
		return asPTX("mov.b64")
	case "rotate.b32", "rotate.b64":
		return func(c *Call) []emit.Value {
			x := c.integer(0)
			return []emit.Value{c.FunnelLeft(x, x, c.Resize(c.integer(1), x.Type, false))}
		}
	case "fshl.clamp.i32", "fshr.clamp.i32":
		return ptxOn("shf."+name[3:4]+".clamp.b32", 1, 0, 2)
	case "idp4a.s.s", "idp4a.s.u", "idp4a.u.s", "idp4a.u.u":
		return asPTX("dp4a." + name[6:7] + "32." + name[8:] + "32")
	case "h2f":
		return asPTX("cvt.f32.f16")
	}
	return nil
}

// nvvmType returns the PTX type that a name's suffix stands for, or "".
func nvvmType(suffix string) string {
	switch suffix {
	case "f", "ff":
		return "f32"
	case "d":
		return "f64"
	case "h":
		return "f16"
	case "s", "us", "i", "ui", "ll", "ull":
		size, unsigned := strings.CutPrefix(suffix, "u")
		bits := map[string]int{"s": 16, "i": 32, "ll": 64}[size]
		return ptxTypeName(emit.IntType(bits), !unsigned)
	case "v2f16", "v2bf16":
		return suffix[2:] + "x2"
	}
	if _, ok := parsePTXType(suffix); ok {
		return suffix
	}
	return ""
}

// nvvmConversion finds the likes of f2i.rz.ftz.
func nvvmConversion(name string) Entry {
	types, modifiers, _ := strings.Cut(name, ".")
	from, to, _ := strings.Cut(types, "2")
	if from, to = nvvmType(from), nvvmType(to); from == "" || to == "" || len(modifiers) < 2 {
		return nil
	}
	if to[0] == 's' || to[0] == 'u' {
		modifiers = modifiers[:2] + "i" + modifiers[2:]
	}
	return asPTX("cvt." + modifiers + "." + to + "." + from)
}

// nvvmArithmetic finds the likes of add.rn.ftz.f and mulhi.ui.
func nvvmArithmetic(name string) Entry {
	opcode, rest, _ := strings.Cut(name, ".")
	dot := strings.LastIndex(rest, ".") + 1
	modifiers, t := rest[:dot], nvvmType(rest[dot:])
	switch opcode {
	case "fmin", "fmax", "fabs":
		opcode = opcode[1:]
	case "mulhi":
		opcode = "mul.hi"
	case "mul24":
		opcode = "mul24.lo"
	case "floor", "ceil", "trunc", "round", "saturate":
		opcode = "cvt." + map[string]string{"floor": "rmi", "ceil": "rpi", "trunc": "rzi", "round": "rni", "saturate": "sat"}[opcode] + "." + t
	default:
		if ptxArithmetic(opcode) == nil && ptxBits(opcode) == nil {
			return nil
		}
	}
	if t == "" {
		return nil
	}
	return asPTX(opcode + "." + modifiers + t)
}
