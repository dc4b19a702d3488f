package opencl

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

type kernel struct {
	object
	*program.Kernel
	owner *programObject
	args  []argument
}

// An argument does not hold its memory object. A kernel that uses one that is gone gets a finding.
type argument struct {
	interp.Arg
	mem   *memObject
	isSet bool
}

func (*kernel) class() (string, cl.Status) { return "kernel", cl.INVALID_KERNEL }

func (a *API) newKernel(p *programObject, code *program.Kernel) *kernel {
	k := &kernel{Kernel: code, owner: p, args: make([]argument, len(code.Params))}
	a.rt.register(k, p.context)
	k.hold(p)
	p.kernels++
	k.destroy = func() { p.kernels-- }
	return k
}

// CreateKernel is clCreateKernel.
func (a *API) CreateKernel(h Handle, name Address) Handle {
	p := lookup[*programObject](a, h)
	p.requireExecutable()
	require(name != 0, cl.INVALID_VALUE, "the name is NULL")
	wanted, names := hostText(name), p.kernelNames()
	if i := slices.Index(names, wanted); i >= 0 {
		return a.newKernel(p, p.loaded.Kernels[i]).handle
	}
	refuse(cl.INVALID_KERNEL_NAME, "the program has no kernel %q%s", wanted, spell.Hint(wanted, names))
	return 0
}

// CreateKernelsInProgram is clCreateKernelsInProgram.
func (a *API) CreateKernelsInProgram(h Handle, result Listing[Handle]) {
	p := lookup[*programObject](a, h)
	p.requireExecutable()
	kernels := p.loaded.Kernels
	if result.Items != nil {
		if int(result.Room) < len(kernels) {
			refuse(cl.INVALID_VALUE, "the program has %d kernels, and there is room for %d", len(kernels), result.Room)
		}
		for i, code := range kernels {
			unsafe.Slice(result.Items, len(kernels))[i] = a.newKernel(p, code).handle
		}
	}
	store(result.Count, uint32(len(kernels)))
}

// CloneKernel is clCloneKernel.
func (a *API) CloneKernel(h Handle) Handle {
	k := lookup[*kernel](a, h)
	clone := a.newKernel(k.owner, k.Kernel)
	copy(clone.args, k.args)
	return clone.handle
}

// RetainKernel is clRetainKernel.
func (a *API) RetainKernel(h Handle) { retain[*kernel](a, h) }

// ReleaseKernel is clReleaseKernel.
func (a *API) ReleaseKernel(h Handle) { release[*kernel](a, h) }

func (k *kernel) param(index uint32) *program.Param {
	if int(index) >= len(k.Params) {
		refuse(cl.INVALID_ARG_INDEX, "kernel %s has no argument %d: it takes %d", k.Name, index, len(k.Params))
	}
	return k.Params[index]
}

// requireArg refuses an argument unless ok holds.
func (k *kernel) requireArg(p *program.Param, ok bool, status cl.Status, complaint string) {
	if !ok {
		refuse(status, "argument %d of kernel %s (%v) %s", p.Index, k.Name, p, complaint)
	}
}

// argBytes returns the host's value for a parameter that takes want bytes.
func (k *kernel) argBytes(p *program.Param, want, size uint64, value Address) []byte {
	if size != want {
		refuse(cl.INVALID_ARG_SIZE, "argument %d of kernel %s (%v) takes %d bytes, not %d", p.Index, k.Name, p, want, size)
	}
	if value == 0 {
		k.requireArg(p, p.Kind == program.BufferParam, cl.INVALID_ARG_VALUE, "needs a value, not NULL")
		return make([]byte, size)
	}
	return hostBytes(value, size)
}

// SetKernelArg is clSetKernelArg.
func (a *API) SetKernelArg(h Handle, index uint32, size uint64, value Address) {
	k := lookup[*kernel](a, h)
	p := k.param(index)
	handle := func() Handle {
		return Handle(binary.LittleEndian.Uint64(k.argBytes(p, uint64(pointerSize), size, value)))
	}
	arg := argument{isSet: true}
	switch p.Kind {
	case program.ValueParam:
		arg.Bytes = slices.Clone(k.argBytes(p, uint64(p.Type.Size), size, value))
	case program.LocalParam:
		k.requireArg(p, value == 0, cl.INVALID_ARG_VALUE, "is local memory, so it takes a size and NULL")
		k.requireArg(p, size > 0, cl.INVALID_ARG_SIZE, "needs a size above 0")
		arg.LocalSize = int64(min(size, memory.MaxObjectSize))
	case program.SamplerParam:
		arg.Bytes = binary.LittleEndian.AppendUint32(nil, uint32(lookup[*sampler](a, handle()).value()))
	case program.BufferParam, program.ImageParam:
		if given := handle(); given != 0 || p.Kind == program.ImageParam {
			arg.mem = lookup[*memObject](a, given)
			k.checkMemArg(p, arg.mem)
			arg.Object = arg.mem.data
		}
	}
	k.args[index] = arg
}

func (k *kernel) checkMemArg(p *program.Param, m *memObject) {
	k.requireArg(p, m.context == k.context, cl.INVALID_MEM_OBJECT, "is given a memory object of another context")
	image := m.data.Image
	if p.Kind == program.BufferParam {
		k.requireArg(p, image == nil, cl.INVALID_MEM_OBJECT, "takes a buffer, not an image")
		return
	}
	k.requireArg(p, image != nil && image.Kind == p.Image, cl.INVALID_MEM_OBJECT, "is not given an image of that kind")
	allowed := m.data.Mode == memory.ReadWrite || m.data.Mode == p.Mode
	k.requireArg(p, allowed, cl.INVALID_ARG_VALUE, "is given an image whose flags forbid that access")
}

// SetKernelArgSVMPointer is clSetKernelArgSVMPointer.
func (a *API) SetKernelArgSVMPointer(h Handle, index uint32, pointer Address) {
	k := lookup[*kernel](a, h)
	p := k.param(index)
	k.requireArg(p, p.Kind == program.BufferParam, cl.INVALID_ARG_VALUE, "is not a pointer to global or constant memory")
	arg := argument{isSet: true}
	if pointer != 0 {
		m, offset := k.context.svm.find(pointer)
		k.requireArg(p, m != nil, cl.INVALID_ARG_VALUE, "is not given a pointer into a live SVM allocation")
		arg.mem = m
		arg.Arg = interp.Arg{Object: m.data, Offset: int64(offset)}
	}
	k.args[index] = arg
}

// SetKernelExecInfo is clSetKernelExecInfo. Kernels can reach all of their context's SVM anyway.
func (a *API) SetKernelExecInfo(h Handle, name uint32, size uint64, value Address) {
	k := lookup[*kernel](a, h)
	require(value != 0, cl.INVALID_VALUE, "the value is NULL")
	switch name {
	case cl.KERNEL_EXEC_INFO_SVM_PTRS:
		require(size%8 == 0, cl.INVALID_VALUE, "the size is not that of a list of pointers")
		for pointer := range slices.Chunk(hostBytes(value, size), 8) {
			k.context.svm.require(Address(binary.LittleEndian.Uint64(pointer)))
		}
	case cl.KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
		require(size == 4, cl.INVALID_VALUE, "the size is not that of a cl_bool")
		require(binary.LittleEndian.Uint32(hostBytes(value, size)) == cl.FALSE, cl.INVALID_OPERATION, "the device has only coarse-grained SVM")
	default:
		refuse(cl.INVALID_VALUE, "%#x is not a kind of execution information", name)
	}
}
