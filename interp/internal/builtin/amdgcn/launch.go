package amdgcn

import (
	"encoding/binary"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findLaunch finds the intrinsics that give ids and sizes.
func findLaunch(name string) call.Entry {
	switch name {
	case "workitem.id.x", "workitem.id.y", "workitem.id.z":
		return ptx.ReadSpecial(strings.Replace(name, "workitem.id", "tid", 1))
	case "workgroup.id.x", "workgroup.id.y", "workgroup.id.z":
		return ptx.ReadSpecial(strings.Replace(name, "workgroup.id", "ctaid", 1))
	case "wavefrontsize":
		return ptx.ReadSpecial("warpsize")
	case "dispatch.ptr":
		return func(c *call.Call) []emit.Value { return dispatchPacket(c).pointer(c) }
	case "implicitarg.ptr":
		return func(c *call.Call) []emit.Value { return implicitArguments(c).pointer(c) }
	}
	return nil
}

// A record is a read-only object about the launch, of which only some fields are not zero.
type record struct {
	name   string
	size   int
	fields []field
}

type field struct {
	offset, size int
	value        emit.Value
}

// dispatchPacket is HSA's, as far as kernels read it.
func dispatchPacket(c *call.Call) record {
	fields := []field{
		{offset: 2, size: 2, value: c.Query(code.WorkDim, 0)},
		{offset: 28, size: 4, value: c.Query(code.SharedMemSize, 0)},
	}
	for d := range 3 {
		fields = append(fields,
			field{offset: 4 + 2*d, size: 2, value: c.Query(code.EnqueuedLocalSize, d)},
			field{offset: 12 + 4*d, size: 4, value: c.Query(code.GlobalSize, d)})
	}
	return record{name: "the dispatch packet", size: 64, fields: fields}
}

// implicitArguments are those of code object version 5.
func implicitArguments(c *call.Call) record {
	fields := []field{
		{offset: 64, size: 2, value: c.Query(code.WorkDim, 0)},
		{offset: 120, size: 4, value: c.Query(code.SharedMemSize, 0)},
	}
	for d := range 3 {
		total := c.Query(code.GlobalSize, d)
		group := c.Query(code.EnqueuedLocalSize, d)
		fields = append(fields,
			field{offset: 4 * d, size: 4, value: c.Div(total, group, false)},
			field{offset: 12 + 2*d, size: 2, value: group},
			field{offset: 18 + 2*d, size: 2, value: c.Rem(total, group, false)},
			field{offset: 40 + 8*d, size: 8, value: c.Query(code.GlobalOffset, d)})
	}
	return record{name: "the implicit arguments", size: 256, fields: fields}
}

// pointer returns a pointer to the record, which is made once for all active lanes.
func (r record) pointer(c *call.Call) []emit.Value {
	values := scalars.Map(r.fields, func(f field) emit.Value { return f.value })
	return c.Native(func(ctx code.Context) {
		var at code.Pointer
		for lane := range ctx.Lanes().All() {
			if at.Object == 0 {
				at = ctx.Adopt(r.object(ctx, lane))
			}
			ctx.SetResult(0, lane, uint64(at.Object))
		}
	}, []emit.Type{c.ResultType(call.Pointers)}, values...)
}

// object fills in the fields from a lane's operands.
func (r record) object(ctx code.Context, lane int) *memory.Object {
	object := memory.Wrap(make([]byte, r.size))
	object.Name = r.name
	object.Mode = memory.ReadOnly
	for i, f := range r.fields {
		copy(object.Bytes()[f.offset:][:f.size], binary.LittleEndian.AppendUint64(nil, ctx.Arg(i, lane)))
	}
	return object
}
