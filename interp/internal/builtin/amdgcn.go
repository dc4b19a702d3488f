package builtin

import (
	"encoding/binary"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// amdgcnIntrinsic finds an intrinsic by its name after "llvm.amdgcn.".
func amdgcnIntrinsic(name string) Entry {
	return firstEntry(withoutTypeSuffixes(name), amdgcnLaunch, amdgcnWave, amdgcnArithmetic)
}

func amdgcnLaunch(name string) Entry {
	switch name {
	case "workitem.id.x", "workitem.id.y", "workitem.id.z":
		return nvvmIntrinsic("read.ptx.sreg.tid" + name[len(name)-2:])
	case "workgroup.id.x", "workgroup.id.y", "workgroup.id.z":
		return nvvmIntrinsic("read.ptx.sreg.ctaid" + name[len(name)-2:])
	case "wavefrontsize":
		return nvvmIntrinsic("read.ptx.sreg.warpsize")
	case "dispatch.ptr":
		return launchRecord("the dispatch packet", 64, dispatchPacket)
	case "implicitarg.ptr":
		return launchRecord("the implicit arguments", 256, implicitArguments)
	case "s.barrier":
		return ptxOn("bar.sync", 0)
	case "s.waitcnt", "s.sleep", "s.nop", "s.setprio", "sched.barrier", "sched.group.barrier", "iglp.opt":
		return noEffect
	case "is.shared":
		return asPTX("isspacep.shared")
	case "is.private":
		return asPTX("isspacep.local")
	case "atomic.inc", "atomic.dec":
		return func(c *Call) []emit.Value {
			return ptxOn("atom."+name[7:]+"."+ptxTypeName(c.resultType(), false), 0, 1)(c)
		}
	case "ds.fadd", "global.atomic.fadd", "flat.atomic.fadd":
		return func(c *Call) []emit.Value { return ptxOn("atom.add."+ptxTypeName(c.resultType(), false), 0, 1)(c) }
	}
	return nil
}

// recordField is an integer at an offset in a record about the launch.
type recordField struct {
	offset, size int
	value        emit.Value
}

// dispatchPacket is HSA's, as far as kernels read it.
func dispatchPacket(c *Call) []recordField {
	fields := []recordField{{2, 2, c.Query(code.WorkDim, 0)}, {28, 4, c.Query(code.SharedMemSize, 0)}}
	for d := range 3 {
		fields = append(fields, recordField{4 + 2*d, 2, c.Query(code.EnqueuedLocalSize, d)}, recordField{12 + 4*d, 4, c.Query(code.GlobalSize, d)})
	}
	return fields
}

// implicitArguments are those of code object version 5.
func implicitArguments(c *Call) []recordField {
	fields := []recordField{{64, 2, c.Query(code.WorkDim, 0)}, {120, 4, c.Query(code.SharedMemSize, 0)}}
	for d := range 3 {
		total, group := c.Query(code.GlobalSize, d), c.Query(code.EnqueuedLocalSize, d)
		fields = append(fields, recordField{4 * d, 4, c.Div(total, group, false)}, recordField{12 + 2*d, 2, group},
			recordField{18 + 2*d, 2, c.Rem(total, group, false)}, recordField{40 + 8*d, 8, c.Query(code.GlobalOffset, d)})
	}
	return fields
}

// launchRecord returns the entry that points to a read-only record about the launch.
func launchRecord(name string, size int, describe func(*Call) []recordField) Entry {
	return func(c *Call) []emit.Value {
		fields := describe(c)
		values := make([]emit.Value, len(fields))
		for i, field := range fields {
			values[i] = field.value
		}
		return c.Native(func(ctx code.Context) {
			var at code.Pointer
			for lane := range ctx.Lanes().All() {
				if at.Object == 0 {
					record := memory.Wrap(make([]byte, size))
					record.Name, record.Mode = name, memory.ReadOnly
					for i, field := range fields {
						copy(record.Bytes()[field.offset:][:field.size], binary.LittleEndian.AppendUint64(nil, ctx.Arg(i, lane)))
					}
					at = ctx.Adopt(record)
				}
				ctx.SetResult(0, lane, uint64(at.Object))
			}
		}, c.Result, values...)
	}
}

// amdgcnWave finds the intrinsics that cross lanes. They take the lanes that are active, and no mask.
func amdgcnWave(name string) Entry {
	switch name {
	case "wave.barrier":
		return func(c *Call) []emit.Value {
			c.warpBarrier(c.ballot(emit.I64, c.Bool(true), emit.Value{}))
			return nil
		}
	case "ballot":
		return func(c *Call) []emit.Value { return c.integerResult(c.ballot(emit.I64, c.integer(0), emit.Value{})) }
	case "icmp", "fcmp":
		return func(c *Call) []emit.Value {
			predicate := ir.Predicate(c.immediate(2))
			if name == "icmp" { // LLVM numbers these from 32
				predicate -= 32 - ir.IntEQ
			}
			c.fits(predicate <= ir.IntSLE)
			return c.integerResult(c.ballot(emit.I64, c.Compare(predicate, c.scalar(0), c.scalar(1)), emit.Value{}))
		}
	case "mbcnt.lo", "mbcnt.hi":
		return each2(overIntegers, func(c *Call, mask, base emit.Value) emit.Value {
			lower := c.Reinterpret([]emit.Value{c.Sub(c.laneBit(emit.I64), c.Int(emit.I64, 1))}, emit.I32, 2)
			if name == "mbcnt.hi" {
				lower = lower[1:]
			}
			return c.Add(c.Popcount(c.And(mask, lower[0])), base)
		})
	case "readfirstlane":
		return exchangeFunction("broadcast_first")
	case "readlane":
		return exchangeFunction("shuffle")
	case "ds.bpermute":
		return each2(overIntegers, func(c *Call, address, x emit.Value) emit.Value {
			return c.fromLane(x, c.And(c.ShiftRight(address, 2, false), c.Sub(c.fullSubGroupSize(), c.int32(1))), emit.Value{})
		})
	case "ds.swizzle":
		return swizzle
	}
	return nil
}

// swizzle permutes each four lanes, or applies and, or and xor to a lane's number among 32.
func swizzle(c *Call) []emit.Value {
	pattern, lane := int64(c.immediate(1)), c.subGroupLocalID()
	source := c.Xor(c.Or(c.masked(lane, pattern|^31), c.int32(pattern>>5&31)), c.int32(pattern>>10&31))
	if pattern >= 0x8000 {
		if pattern >= 0xc000 {
			emit.Refuse("%s: the rotating and FFT patterns are not supported", c.Name)
		}
		source = c.Or(c.masked(lane, ^3), c.masked(c.Shr(c.int32(pattern), c.ShiftLeft(c.masked(lane, 3), 1), false), 3))
	}
	return c.takenFrom(memory.ScopeSubGroup, source)
}

// waveFunction finds the functions with masks that oclsim's HIP header calls.
func waveFunction(name string) Entry {
	var result func(c *Call, mask emit.Value) emit.Value
	switch name {
	case "barrier":
		return func(c *Call) []emit.Value {
			c.warpBarrier(c.integer(0))
			return nil
		}
	case "ballot":
		result = func(c *Call, mask emit.Value) emit.Value { return c.ballot(emit.I64, c.integer(1), mask) }
	case "match":
		result = func(c *Call, mask emit.Value) emit.Value { return c.peers(mask, c.integer(1)) }
	case "shuffle":
		result = func(c *Call, mask emit.Value) emit.Value { return c.fromLane(c.integer(1), c.integer(2), mask) }
	default:
		return nil
	}
	return func(c *Call) []emit.Value {
		c.warpMeeting(name, c.integer(0))
		return []emit.Value{result(c, c.integer(0))}
	}
}

func amdgcnArithmetic(name string) Entry {
	switch name {
	case "rcp":
		return each1(overFloats, (*Call).reciprocalOf)
	case "rsq":
		return deviceFunction("rsqrt")
	case "log":
		return deviceFunction("log2")
	case "sqrt", "exp2", "ldexp":
		return deviceFunction(name)
	case "sin", "cos": // of whole turns
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value { return c.deviceMath(name+"pi", c.Add(x, x)) })
	case "fmed3":
		return each3(overFloats, func(c *Call, x, y, z emit.Value) emit.Value {
			return c.Max(c.Min(x, y, true), c.Min(c.Max(x, y, true), z, true), true)
		})
	case "class":
		return llvmConversion("is.fpclass")
	case "mul.i24":
		return asPTX("mul24.lo.s32")
	case "mul.u24":
		return asPTX("mul24.lo.u32")
	case "ubfe", "sbfe":
		return func(c *Call) []emit.Value {
			x := c.integer(0)
			last := int64(x.Type.Bits - 1)
			return []emit.Value{c.bitField(x, c.masked(c.integer(1), last), c.masked(c.integer(2), last), name == "sbfe")}
		}
	case "alignbit":
		return ptxOn("shf.r.wrap.b32", 1, 0, 2)
	case "sdot4", "udot4":
		return func(c *Call) []emit.Value {
			if c.immediate(3) != 0 {
				emit.Refuse("%s: clamping is not supported", c.Name)
			}
			return ptxOn("dp4a."+name[:1]+"32."+name[:1]+"32", 0, 1, 2)(c)
		}
	}
	return nil
}

// amdgcnStatement expands the few statements of AMD's assembly that oclsim runs.
func amdgcnStatement(c *Call, statement string) bool {
	switch strings.Fields(statement)[0] {
	case "s_barrier":
		c.blockBarrier()
		return true
	case "s_waitcnt", "s_nop", "s_sleep", "s_setprio":
		return true
	}
	return false
}

// ocmlFunction finds a function of AMD's math library by its name after "__ocml_", such as "sin_f32".
func ocmlFunction(name string) Entry {
	name, _ = cutLastWord(name)
	if operation, mode := cutRoundingMode(name); mode != modeDefault {
		switch operation {
		case "add", "sub", "mul", "div", "fma", "sqrt":
			return func(c *Call) []emit.Value {
				return each(len(c.Args), overFloats, func(c *Call, x []emit.Value) emit.Value { return c.rounded(operation, mode, x...) })(c)
			}
		}
		return nil
	}
	switch name = strings.TrimPrefix(name, "native_"); name {
	case "sincospi":
		return func(c *Call) []emit.Value {
			x := c.scalar(0)
			c.Store(c.pointer(1), []emit.Value{c.deviceMath("cospi", x)}, x.Type.Size())
			return []emit.Value{c.deviceMath("sinpi", x)}
		}
	case "recip":
		return each1(overFloats, (*Call).reciprocalOf)
	case "min", "max":
		name = "f" + name
	}
	if suffix, ok := strings.CutPrefix(name, "cvt"); ok { // such as cvtrtz_f32_s64
		return ocmlConversion(suffix)
	}
	return deviceFunction(name)
}

func ocmlConversion(name string) Entry {
	_, mode := cutRoundingMode("_" + name[:min(3, len(name))])
	return each1(overNumbers, func(c *Call, x emit.Value) emit.Value {
		_, from := cutLastWord(c.Name)
		return c.converted(x, c.resultType(), conversion{fromSigned: !strings.HasPrefix(from, "u"), mode: mode})
	})
}

func cutLastWord(name string) (before, word string) {
	end := strings.LastIndex(name, "_")
	return name[:max(end, 0)], name[end+1:]
}

// ocklFunction finds a function of AMD's kernel library by its name after "__ockl_".
func ocklFunction(name string) Entry {
	if step, ok := strings.CutPrefix(name, "printf_"); ok {
		return hostPrintf(step)
	}
	if entry := workItemFunction(name); entry != nil {
		return entry
	}
	name, suffix := cutLastWord(name)
	signed := strings.HasPrefix(suffix, "i")
	family, operator, _ := strings.Cut(name, "_")
	switch family {
	case "lane":
		return workItemFunction("get_sub_group_local_id")
	case "activelane":
		return func(c *Call) []emit.Value {
			return c.integerResult(c.combined(memory.ScopeSubGroup, code.Exclusive, "add", false, c.int32(1), emit.Value{}))
		}
	case "wfall", "wfany":
		return counted(func(c *Call, x emit.Value) emit.Value { return c.ptx("vote."+family[2:], x)[0] })
	case "wfred", "wgred":
		if combiner(operator, signed) == nil {
			return nil
		}
		return each1(overNumbers, func(c *Call, x emit.Value) emit.Value {
			scope := memory.ScopeSubGroup
			if family == "wgred" {
				scope = memory.ScopeGroup
				c.blockBarrier()
			}
			return c.combined(scope, code.Reduce, operator, signed, x, emit.Value{})
		})
	case "mul24":
		return asPTX("mul24.lo." + ptxTypeName(emit.I32, signed))
	}
	return withSign(signed, integerFunction(name))
}
