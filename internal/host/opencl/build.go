package opencl

import (
	gocontext "context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// A build is what compiling and linking have made of a program.
type build struct {
	binaryType uint32          // cl.PROGRAM_BINARY_TYPE_...
	units      []load.Source   // which need no compiler of source
	loaded     *device.Program // of an executable
	prints     bool            // a kernel of loaded may
	log        string
	// allOptions is the host's options and those that oclsim's user adds to every build, as for a shell.
	allOptions string
}

func (b *build) unload() {
	if b.loaded != nil {
		b.loaded.Release()
		b.loaded = nil
	}
}

// A job is a call of clBuildProgram, clCompileProgram or clLinkProgram.
type job struct {
	inputs             []load.Source
	options            string
	binaryType         uint32
	failed, badOptions cl.Status
}

// BuildProgram is clBuildProgram.
func (a *API) BuildProgram(h Handle, devices List[Handle], options Address, notify Callback) {
	p := lookup[*programObject](a, h)
	a.checkBuildArguments(devices, notify)
	require(!p.linked, cl.INVALID_OPERATION, "the program was made by linking, and cannot be built again")
	inputs := p.units
	if p.input.Text != nil {
		inputs = []load.Source{p.input}
	}
	require(len(inputs) > 0, cl.INVALID_OPERATION, "the program has no source and no binary")
	a.runJob(p, notify, job{
		inputs: inputs, options: hostText(options), binaryType: cl.PROGRAM_BINARY_TYPE_EXECUTABLE,
		failed: cl.BUILD_PROGRAM_FAILURE, badOptions: cl.INVALID_BUILD_OPTIONS,
	})
}

// CompileProgram is clCompileProgram.
func (a *API) CompileProgram(h Handle, devices List[Handle], options Address, headers List[Handle], names *Address, notify Callback) {
	p := lookup[*programObject](a, h)
	a.checkBuildArguments(devices, notify)
	require((headers.Count == 0) == (names == nil), cl.INVALID_VALUE, "there must be names of headers just when there are headers")
	input := p.input
	input.Headers = map[string][]byte{}
	for i, header := range slices.Backward(headers.slice("headers", cl.INVALID_VALUE)) { // the first of a name wins
		name := hostText(unsafe.Slice(names, headers.Count)[i])
		input.Headers[name] = lookup[*programObject](a, header).input.Text
	}
	require(input.Text != nil, cl.INVALID_OPERATION, "the program has no source and no IL")
	a.runJob(p, notify, job{
		inputs: []load.Source{input}, options: hostText(options), binaryType: cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
		failed: cl.COMPILE_PROGRAM_FAILURE, badOptions: cl.INVALID_COMPILER_OPTIONS,
	})
}

// LinkProgram is clLinkProgram. It returns a program even if linking fails, for its log.
func (a *API) LinkProgram(context Handle, devices List[Handle], options Address, programs List[Handle], notify Callback) Handle {
	c := a.useContext(context)
	a.checkBuildArguments(devices, notify)
	j := job{
		options: hostText(options), binaryType: cl.PROGRAM_BINARY_TYPE_EXECUTABLE,
		failed: cl.LINK_PROGRAM_FAILURE, badOptions: cl.INVALID_LINKER_OPTIONS,
	}
	if createsLibrary(j.options) {
		j.binaryType = cl.PROGRAM_BINARY_TYPE_LIBRARY
	}
	p := &programObject{linked: true}
	for _, h := range programs.nonEmpty("programs") {
		part := lookup[*programObject](a, h)
		require(part.status != cl.BUILD_IN_PROGRESS, cl.INVALID_OPERATION, "one of the programs is being built")
		if part.binaryType != cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT && part.binaryType != cl.PROGRAM_BINARY_TYPE_LIBRARY {
			refuse(cl.INVALID_OPERATION, "%v is neither a compiled object nor a library", part)
		}
		j.inputs = append(j.inputs, part.units...)
		p.argInfo = p.argInfo || part.argInfo
	}
	a.registerProgram(c, p)
	a.failure = refusals.Attempt(func() { a.runJob(p, notify, j) })
	return p.handle
}

func (a *API) checkBuildArguments(devices List[Handle], notify Callback) {
	a.checkDevices(devices.slice("devices", cl.INVALID_VALUE))
	notify.check()
}

func (a *API) runJob(p *programObject, notify Callback, j job) {
	if p.kernels > 0 { // perhaps only because launches hold them
		a.rt.runDeferred()
	}
	require(p.status != cl.BUILD_IN_PROGRESS, cl.INVALID_OPERATION, "the program is being built")
	require(p.kernels == 0, cl.INVALID_OPERATION, "the program still has kernels")
	p.unload()
	p.status = cl.BUILD_IN_PROGRESS
	p.options = j.options
	inheritsArgInfo := p.argInfo && p.input.Text == nil // from the objects that were linked
	p.argInfo = inheritsArgInfo || strings.Contains(j.options+" "+a.rt.config.BuildOptions, "-cl-kernel-arg-info")
	p.holds++
	var result build
	var failure *refusal
	a.rt.commands.Unlocked(func() { failure = refusals.Attempt(func() { j.run(&result, p.context, a.rt.config) }) })
	if failure == nil || p.input.Text != nil {
		p.build = result
	}
	p.status, p.log = cl.BUILD_SUCCESS, result.log
	if failure != nil {
		p.status = cl.BUILD_ERROR
	}
	if failure != nil && failure.blame == hostMisuse {
		a.rt.config.Recorder.FailedBuild(failure.reason)
	}
	a.rt.later(notify, p.handle)
	a.rt.dropHolds([]resource{p})
	if failure != nil {
		panic(failure)
	}
}

// run does the job, without the lock. If it fails, result has only the log.
func (j job) run(result *build, c *context, config Config) {
	options := load.Options{BuildOptions: shellOptions(j.options, j.badOptions) + " " + config.BuildOptions}
	var units []load.Source
	var modules []*ir.Module
	for _, input := range j.inputs {
		unit, err := load.Module(gocontext.Background(), input, options)
		result.log += unit.Log
		j.check(result, err)
		modules = append(modules, unit.Module)
		units = append(units, irOf(input, unit))
		if config.DumpIR != "" {
			dumpIR(units[len(units)-1], config)
		}
	}
	if j.binaryType != cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT {
		linked, err := load.Link(modules...)
		if err == nil && j.binaryType == cl.PROGRAM_BINARY_TYPE_EXECUTABLE {
			err = undefinedFunctions(linked)
		}
		if err != nil {
			result.log += fmt.Sprintf("error: %v\n", err)
			refuse(j.failed, "%v", err)
		}
		if j.binaryType == cl.PROGRAM_BINARY_TYPE_EXECUTABLE {
			result.loaded = device.Load(linked, &c.addresses)
			result.prints = printsAnything(linked)
		}
	}
	result.binaryType, result.units = j.binaryType, units
	result.allOptions = options.BuildOptions
}

// check refuses the job if an input could not be loaded, and says whose fault that is.
func (j job) check(result *build, err error) {
	var compileError *clang.CompileError
	var optionError *clang.OptionError
	if errors.As(err, &compileError) {
		refuse(j.failed, "%s", firstError(compileError.Log))
	}
	if err != nil {
		result.log += fmt.Sprintf("error: %v\n", err)
	}
	if errors.As(err, &optionError) {
		refuse(j.badOptions, "%s", optionError.Reason)
	}
	must(err, j.failed)
}

func firstError(log string) string {
	for line := range strings.Lines(log) {
		if strings.Contains(line, "error") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(log)
}

// irOf returns an input that gives the same module again, with no tool.
func irOf(input load.Source, unit load.Unit) load.Source {
	return load.Source{
		Name: strings.TrimSuffix(input.Name, filepath.Ext(input.Name)) + ".ll",
		Text: unsafe.Slice(unsafe.StringData(unit.IR), len(unit.IR)),
	}
}

func dumpIR(unit load.Source, config Config) {
	path := filepath.Join(config.DumpIR, "oclsim-"+filepath.Base(unit.Name))
	note := "wrote the IR of a program to " + path
	if err := atomicfile.WriteBytes(path, unit.Text); err != nil {
		note = err.Error()
	}
	config.Recorder.Note(note)
}

// undefinedFunctions names the user's functions that no unit defines.
func undefinedFunctions(p *program.Program) error {
	var names []string
	for _, f := range ir.Of(p).Functions {
		if f.IsDeclaration() && !isReserved(describe.FunctionName(f)) && !interp.HasBuiltin(f.Name, p.Target) {
			names = append(names, describe.FunctionName(f))
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("nothing defines %s", strings.Join(names, ", "))
}

// isReserved reports whether a function is the implementation's to supply. If oclsim lacks it, the
// fault is not the build's, and a launch that needs it is refused.
func isReserved(name string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc([]string{"__", "llvm.", "intel_", "amd_", "arm_"}, hasPrefix)
}
