package opencl

import (
	"cmp"
	"fmt"
	"strings"
	"unsafe"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// GetKernelInfo is clGetKernelInfo.
func (a *API) GetKernelInfo(h Handle, q Query) {
	k := lookup[*kernel](a, h)
	switch q.Name {
	case cl.KERNEL_FUNCTION_NAME:
		q.text(k.Name)
	case cl.KERNEL_NUM_ARGS:
		q.uint32(uint32(len(k.Params)))
	case cl.KERNEL_REFERENCE_COUNT:
		q.uint32(k.refs)
	case cl.KERNEL_CONTEXT:
		put(q, k.context.handle)
	case cl.KERNEL_PROGRAM:
		put(q, k.owner.handle)
	case cl.KERNEL_ATTRIBUTES:
		q.text(k.attributes())
	default:
		q.unknown()
	}
}

func (k *kernel) attributes() string {
	info := ir.Of(k.Kernel).Info
	var list []string
	addSize := func(name string, size [3]int) {
		if size[0] != 0 {
			list = append(list, fmt.Sprintf("%s(%d,%d,%d)", name, size[0], size[1], size[2]))
		}
	}
	addSize("reqd_work_group_size", info.RequiredGroupSize)
	addSize("work_group_size_hint", info.GroupSizeHint)
	if info.VectorTypeHint != "" {
		list = append(list, "vec_type_hint("+info.VectorTypeHint+")")
	}
	return strings.Join(list, " ")
}

var typeQualifiers = map[string]uint64{
	"const":    cl.KERNEL_ARG_TYPE_CONST,
	"restrict": cl.KERNEL_ARG_TYPE_RESTRICT,
	"volatile": cl.KERNEL_ARG_TYPE_VOLATILE,
	"pipe":     cl.KERNEL_ARG_TYPE_PIPE,
}

// GetKernelArgInfo is clGetKernelArgInfo.
func (a *API) GetKernelArgInfo(h Handle, index uint32, q Query) {
	k := lookup[*kernel](a, h)
	p := k.param(index)
	info := ir.Of(k.Kernel).Params[index].Info
	require(k.owner.argInfo, cl.KERNEL_ARG_INFO_NOT_AVAILABLE, "the program was not built with -cl-kernel-arg-info")
	require(info.TypeName != "", cl.KERNEL_ARG_INFO_NOT_AVAILABLE, "the program's IR does not describe its arguments")
	switch q.Name {
	case cl.KERNEL_ARG_ADDRESS_QUALIFIER:
		q.uint32(addressQualifier(p))
	case cl.KERNEL_ARG_ACCESS_QUALIFIER:
		q.uint32(accessQualifier(p))
	case cl.KERNEL_ARG_TYPE_NAME:
		q.text(info.TypeName)
	case cl.KERNEL_ARG_TYPE_QUALIFIER:
		var qualifiers uint64
		for name, bit := range typeQualifiers {
			if strings.Contains(info.TypeQualifiers, name) {
				qualifiers |= bit
			}
		}
		q.uint64(qualifiers)
	case cl.KERNEL_ARG_NAME:
		q.text(p.Name)
	default:
		q.unknown()
	}
}

func addressQualifier(p *program.Param) uint32 {
	switch {
	case p.Kind == program.LocalParam:
		return cl.KERNEL_ARG_ADDRESS_LOCAL
	case p.Kind == program.ValueParam, p.Kind == program.SamplerParam:
		return cl.KERNEL_ARG_ADDRESS_PRIVATE
	case p.Space == memory.Constant:
		return cl.KERNEL_ARG_ADDRESS_CONSTANT
	}
	return cl.KERNEL_ARG_ADDRESS_GLOBAL
}

func accessQualifier(p *program.Param) uint32 {
	switch {
	case p.Kind != program.ImageParam:
		return cl.KERNEL_ARG_ACCESS_NONE
	case p.Mode == memory.ReadOnly:
		return cl.KERNEL_ARG_ACCESS_READ_ONLY
	case p.Mode == memory.WriteOnly:
		return cl.KERNEL_ARG_ACCESS_WRITE_ONLY
	}
	return cl.KERNEL_ARG_ACCESS_READ_WRITE
}

// kernelOn returns a kernel that is asked about on a device, which may be NULL as there is only one.
func (a *API) kernelOn(h, device Handle) *kernel {
	k := lookup[*kernel](a, h)
	if device != 0 {
		lookup[*rootDevice](a, device)
	}
	return k
}

// requiredGroupSize returns zeros if the kernel requires none.
func (k *kernel) requiredGroupSize() (size workitem.ID) {
	for d, extent := range ir.Of(k.Kernel).Info.RequiredGroupSize {
		size[d] = uint64(extent)
	}
	return size
}

// localMemory returns the bytes that the kernel declares and that its arguments ask for.
func (k *kernel) localMemory() uint64 {
	size, err := k.owner.loaded.LocalMemory(k.Kernel)
	must(err, cl.OUT_OF_RESOURCES)
	for _, arg := range k.args {
		size += arg.LocalSize
	}
	return uint64(size)
}

// GetKernelWorkGroupInfo is clGetKernelWorkGroupInfo.
func (a *API) GetKernelWorkGroupInfo(h, device Handle, q Query) {
	k := a.kernelOn(h, device)
	limit := a.rt.config.Limits.GroupSize
	switch q.Name {
	case cl.KERNEL_WORK_GROUP_SIZE:
		q.uint64(limit)
	case cl.KERNEL_COMPILE_WORK_GROUP_SIZE:
		put(q, k.requiredGroupSize())
	case cl.KERNEL_LOCAL_MEM_SIZE:
		q.uint64(k.localMemory())
	case cl.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
		q.uint64(min(a.subGroupSize(k), limit))
	case cl.KERNEL_PRIVATE_MEM_SIZE:
		size, err := k.owner.loaded.PrivateMemory(k.Kernel)
		must(err, cl.OUT_OF_RESOURCES)
		q.uint64(uint64(size))
	default:
		q.unknown()
	}
}

func (a *API) subGroupSize(k *kernel) uint64 {
	return cmp.Or(uint64(a.rt.config.SubGroupSize), uint64(ir.Of(k.Kernel).Info.SubGroupSize), defaultSubGroupSize)
}

// GetKernelSubGroupInfo is clGetKernelSubGroupInfo.
func (a *API) GetKernelSubGroupInfo(
	h, device Handle, name uint32, inputSize uint64, input *uint64, room uint64, value Address, needed *uint64,
) {
	k := a.kernelOn(h, device)
	q := Query{name, room, value, needed}
	size, limit := a.subGroupSize(k), a.rt.config.Limits.GroupSize
	inputProduct := func(most uint64) uint64 {
		count := inputSize / 8
		rightSize := inputSize%8 == 0 && count >= 1 && count <= most
		require(input != nil && rightSize, cl.INVALID_VALUE, "the input is NULL or of the wrong size")
		product := uint64(1)
		for _, extent := range unsafe.Slice(input, count) {
			product = region.MulAdd(product, extent, 0)
		}
		return product
	}
	switch name {
	case cl.KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
		q.uint64(min(size, inputProduct(3)))
	case cl.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
		q.uint64(divideUp(inputProduct(3), size))
	case cl.KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
		local := []uint64{region.MulAdd(inputProduct(1), size, 0), 1, 1}
		if local[0] > limit {
			clear(local)
		}
		q.uint64(local[:min(max(room/8, 1), 3)]...)
	case cl.KERNEL_MAX_NUM_SUB_GROUPS:
		q.uint64(divideUp(limit, size))
	case cl.KERNEL_COMPILE_NUM_SUB_GROUPS:
		q.uint64(0)
	default:
		q.unknown()
	}
}
