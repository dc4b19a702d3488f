package opencl

import (
	"bytes"
	"slices"
	"strings"
	"unsafe"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/front/spirv"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/memory"
)

type programObject struct {
	object
	input load.Source // what a build compiles; it has no text in a program made by linking or from our binary
	il    []byte      // as the host gave it
	build
	status  int32  // cl.BUILD_...
	options string // as the host gave them
	linked  bool   // clLinkProgram made it
	argInfo bool   // it was compiled with -cl-kernel-arg-info
	kernels int    // that are alive
}

func (*programObject) class() (string, cl.Status) { return "program", cl.INVALID_PROGRAM }

func (p *programObject) fromSource() bool { return p.input.Language == load.OpenCL }

func (p *programObject) requireExecutable() {
	require(p.loaded != nil, cl.INVALID_PROGRAM_EXECUTABLE, "the program has not been built")
}

func (a *API) registerProgram(c *context, p *programObject) Handle {
	p.status = cl.BUILD_NONE
	p.destroy = func() { p.unload() }
	return a.rt.register(p, c)
}

// inputNamed returns an input that is named after its text.
func inputNamed(extension string, text []byte) load.Source {
	name := relay.NameOfText(text, extension)
	return load.Source{Name: name, Text: text, Language: load.LanguageOf(name)}
}

// foreignInput returns bitcode, SPIR-V or IR text as an input.
func foreignInput(data []byte) (load.Source, bool) {
	switch {
	case spirv.IsModule(data):
		return inputNamed(".spv", data), true
	case clang.IsBitcode(data):
		return inputNamed(".bc", data), true
	case !bytes.HasPrefix(data, []byte(binaryMagic)) && bytes.Contains(data, []byte("target triple")):
		return inputNamed(".ll", bytes.TrimRight(data, "\x00")), true
	}
	return load.Source{}, false
}

// CreateProgramWithSource is clCreateProgramWithSource.
func (a *API) CreateProgramWithSource(context Handle, parts List[Address], lengths *uint64) Handle {
	c := a.useContext(context)
	text := []byte{}
	for i, part := range parts.nonEmpty("strings") {
		require(part != 0, cl.INVALID_VALUE, "one of the strings is NULL")
		var length uint64
		if lengths != nil {
			length = unsafe.Slice(lengths, parts.Count)[i]
		}
		if length > 0 {
			// Many programs count the terminator, or a buffer's whole size.
			counted, _, _ := bytes.Cut(hostBytes(part, length), []byte{0})
			text = append(text, counted...)
		} else {
			text = append(text, hostText(part)...)
		}
	}
	return a.registerProgram(c, &programObject{input: inputNamed(".cl", text)})
}

// CreateProgramWithIL is clCreateProgramWithIL.
func (a *API) CreateProgramWithIL(context Handle, il Address, size uint64) Handle {
	c := a.useContext(context)
	require(il != 0 && size > 0, cl.INVALID_VALUE, "the IL is NULL or empty")
	data := slices.Clone(hostBytes(il, size))
	input, ok := foreignInput(data)
	require(ok, cl.INVALID_VALUE, "the IL is not SPIR-V or LLVM IR")
	return a.registerProgram(c, &programObject{input: input, il: data})
}

// CreateProgramWithBinary is clCreateProgramWithBinary.
func (a *API) CreateProgramWithBinary(
	context Handle, devices List[Handle], lengths *uint64, binaries *Address, statuses *cl.Status,
) Handle {
	c := a.useContext(context)
	a.checkDevices(devices.nonEmpty("devices"))
	require(lengths != nil && binaries != nil, cl.INVALID_VALUE, "the list of lengths or of binaries is NULL")
	var p *programObject
	for i, binary := range unsafe.Slice(binaries, devices.Count) {
		failure := refusals.Attempt(func() { p = programFromBinary(binary, unsafe.Slice(lengths, devices.Count)[i]) })
		status := cl.SUCCESS
		if failure != nil {
			status = failure.status
		}
		if statuses != nil {
			unsafe.Slice(statuses, devices.Count)[i] = status
		}
		if failure != nil {
			panic(failure)
		}
	}
	return a.registerProgram(c, p)
}

func programFromBinary(binary Address, size uint64) *programObject {
	require(binary != 0 && size > 0, cl.INVALID_VALUE, "a binary is NULL or empty")
	data := slices.Clone(hostBytes(binary, size))
	p := &programObject{}
	if input, ok := foreignInput(data); ok {
		p.binaryType, p.units = cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT, []load.Source{input}
	} else {
		p.binaryType, p.units = decodeBinary(data)
	}
	return p
}

// RetainProgram is clRetainProgram.
func (a *API) RetainProgram(h Handle) { retain[*programObject](a, h) }

// ReleaseProgram is clReleaseProgram.
func (a *API) ReleaseProgram(h Handle) { release[*programObject](a, h) }

// GetProgramInfo is clGetProgramInfo.
func (a *API) GetProgramInfo(h Handle, q Query) {
	p := lookup[*programObject](a, h)
	switch q.Name {
	case cl.PROGRAM_REFERENCE_COUNT:
		q.uint32(p.refs)
	case cl.PROGRAM_CONTEXT:
		put(q, p.context.handle)
	case cl.PROGRAM_NUM_DEVICES:
		q.uint32(1)
	case cl.PROGRAM_DEVICES:
		put(q, a.rt.device.handle)
	case cl.PROGRAM_SOURCE:
		var source string
		if p.fromSource() {
			source = string(p.input.Text)
		}
		q.text(source)
	case cl.PROGRAM_IL:
		q.answer(p.il)
	case cl.PROGRAM_BINARY_SIZES:
		q.uint64(uint64(len(p.binary())))
	case cl.PROGRAM_BINARIES:
		p.answerBinaries(q)
	case cl.PROGRAM_NUM_KERNELS:
		p.requireExecutable()
		q.uint64(uint64(len(p.loaded.Kernels)))
	case cl.PROGRAM_KERNEL_NAMES:
		p.requireExecutable()
		q.text(strings.Join(p.kernelNames(), ";"))
	case cl.PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl.PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
		q.bool(false)
	default:
		q.unknown()
	}
}

func (p *programObject) kernelNames() (names []string) {
	for _, k := range p.loaded.Kernels {
		names = append(names, k.Name)
	}
	return names
}

func (p *programObject) binary() []byte {
	if p.binaryType == cl.PROGRAM_BINARY_TYPE_NONE {
		return nil
	}
	return encodeBinary(p.binaryType, p.units)
}

// answerBinaries answers the one query whose value is an array of places to write to.
func (p *programObject) answerBinaries(q Query) {
	const arraySize = uint64(pointerSize)
	if q.Value != 0 {
		q.requireRoom(arraySize)
		if target := *hostptr.At[Address](q.Value); target != 0 {
			data := p.binary()
			copy(hostBytes(target, uint64(len(data))), data)
		}
	}
	store(q.Needed, arraySize)
}

// GetProgramBuildInfo is clGetProgramBuildInfo.
func (a *API) GetProgramBuildInfo(h, device Handle, q Query) {
	p := lookup[*programObject](a, h)
	lookup[*rootDevice](a, device)
	switch q.Name {
	case cl.PROGRAM_BUILD_STATUS:
		put(q, p.status)
	case cl.PROGRAM_BUILD_OPTIONS:
		q.text(p.options)
	case cl.PROGRAM_BUILD_LOG:
		q.text(p.log)
	case cl.PROGRAM_BINARY_TYPE:
		q.uint32(p.binaryType)
	case cl.PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
		q.uint64(p.globalVariablesSize())
	default:
		q.unknown()
	}
}

func (p *programObject) globalVariablesSize() (size uint64) {
	if p.loaded == nil {
		return 0
	}
	for _, v := range p.loaded.Variables {
		if v.Space == memory.Global {
			size += uint64(v.Size)
		}
	}
	return size
}

// Files implements capture.Source. It returns the program as source, which can be edited, if that
// needs no other file, and otherwise as IR.
func (p *programObject) Files() (files []capture.File, options string) {
	options = strings.TrimSpace(p.allOptions)
	if p.fromSource() && capture.StandsAlone(p.input.Text, options) {
		return []capture.File{{Name: p.input.Name, Text: p.input.Text}}, options
	}
	for _, unit := range p.units {
		files = append(files, capture.File{Name: unit.Name, Text: unit.Text})
	}
	return files, ""
}
