// Package load turns files, or text in memory, of any input language into a program.
package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/program"
)

// Options say how source is compiled.
type Options struct {
	BuildOptions string // for clang, split as a shell would
	// Triple is the target of OpenCL C and C. By default they get SPIR and a 64-bit host, but C
	// that is loaded together with kernels gets theirs.
	Triple string
	// Instances names kernels to make of templates: "gemm<64, float>".
	Instances []string
}

// Source is one input. Its Text must not change once it is loaded.
type Source struct {
	Name      string // what messages and reports call it
	Text      []byte
	Language  Language          // told from Name and Text when Unknown
	Headers   map[string][]byte // files to include that exist only in memory, by name
	onDisk    bool
	instances []string // of its templates
}

// Unit is a loaded input, not yet linked.
type Unit struct {
	Module *ir.Module
	IR     string // the module's text, which embeds source that has no file
	Log    string // the compiler's diagnostics; also set when loading fails
}

// Files loads and links files into one program.
func Files(ctx context.Context, paths []string, o Options) (*program.Program, error) {
	sources := make([]Source, len(paths))
	for i, path := range paths {
		source, err := Read(path)
		if err != nil {
			return nil, err
		}
		sources[i] = source
	}
	return Sources(ctx, sources, o)
}

// Sources loads and links inputs into one program.
func Sources(ctx context.Context, sources []Source, o Options) (*program.Program, error) {
	units, err := Modules(ctx, sources, o)
	if err != nil {
		return nil, err
	}
	return LinkUnits(units)
}

// LinkUnits is Link for the result of Modules.
func LinkUnits(units []Unit) (*program.Program, error) {
	modules := make([]*ir.Module, len(units))
	for i, unit := range units {
		modules[i] = unit.Module
	}
	return Link(modules...)
}

// Link links modules and describes the result.
func Link(modules ...*ir.Module) (*program.Program, error) {
	if len(modules) == 0 {
		return nil, errors.New("there is no input to load")
	}
	linked, err := ir.Link(modules...)
	if err != nil {
		return nil, err
	}
	return describe.Program(linked)
}

// Modules loads inputs that are to be linked, so that C among them gets the others' target.
func Modules(ctx context.Context, sources []Source, o Options) ([]Unit, error) {
	sources, err := withInstances(sources, o.Instances)
	if err != nil {
		return nil, err
	}
	var kernels, libraries []int
	for i, source := range sources {
		if source.language() == C {
			libraries = append(libraries, i)
		} else {
			kernels = append(kernels, i)
		}
	}
	units := make([]Unit, len(sources))
	load := func(i int) (err error) {
		units[i], err = Module(ctx, sources[i], o)
		return err
	}
	if err := inParallel(kernels, load); err != nil {
		return nil, err
	}
	if o.Triple == "" && len(kernels) > 0 {
		o.Triple = targetOf(units[kernels[0]].Module)
	}
	if err := inParallel(libraries, load); err != nil {
		return nil, err
	}
	return units, nil
}

// inParallel does a job for each index. It joins all their errors, so that the result does not depend on timing.
func inParallel(indices []int, job func(int) error) error {
	if len(indices) == 1 {
		return job(indices[0])
	}
	errs := make([]error, len(indices))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n, i := range indices {
		group.Go(func() error {
			errs[n] = job(i)
			return nil
		})
	}
	_ = group.Wait()
	return errors.Join(errs...)
}

func targetOf(m *ir.Module) string {
	switch {
	case m.Triple != "":
		return m.Triple
	case m.Layout.PointerBits(1) == 32:
		return "spir"
	}
	return "spir64"
}

// Module loads one input. A fault in source is a *clang.CompileError, and one in the build options
// a *clang.OptionError.
func Module(ctx context.Context, s Source, o Options) (Unit, error) {
	language := s.language()
	out, err := s.translate(ctx, language, o)
	unit := Unit{IR: out.IR, Log: out.Log}
	if err != nil {
		return unit, err
	}
	if _, compiled := language.source(); compiled {
		unit.Module, err = Compiled(s.Name, unit.IR)
		if err == nil && bytes.Contains(s.Text, []byte(nvvmAtomic)) {
			relaxCUDAAtomics(unit.Module)
		}
		return unit, err
	}
	name := s.Name
	if language != IR {
		name += asIR
	}
	unit.Module, err = parse.Module(name, unit.IR)
	if err == nil {
		relaxCUDAAtomics(unit.Module)
		adaptTriton(unit.Module)
	}
	return unit, err
}

// asIR follows the name of a file in that of its translation, whose lines are not the file's.
const asIR = " (as IR)"

// Compiled parses the IR that package clang made of a source file.
func Compiled(name, text string) (*ir.Module, error) {
	module, err := parse.Module(name+asIR, text)
	if err != nil {
		return nil, err
	}
	// The IR bears the marks of -O1, but no pass has run.
	for _, f := range module.Functions {
		f.Optimized = false
	}
	if embedsNVVMAtomics(module) {
		relaxCUDAAtomics(module)
	}
	return module, nil
}

func (s Source) translate(ctx context.Context, language Language, o Options) (clang.Output, error) {
	if limit := language.sizeLimit(); int64(len(s.Text)) > limit {
		return clang.Output{}, fmt.Errorf("%s is past the limit of %d MiB", s.Name, limit>>20)
	}
	switch language {
	case IR:
		if !bytes.Contains(s.Text, []byte("\n")) { // or the first comment would swallow a file whose lines end in CR
			s.Text = bytes.ReplaceAll(s.Text, []byte("\r"), []byte("\n"))
		}
		return clang.Output{IR: unsafe.String(unsafe.SliceData(s.Text), len(s.Text))}, nil
	case Bitcode:
		return clang.Disassemble(ctx, s.Name, s.Text)
	case SPIRV:
		return clang.TranslateSPIRV(ctx, s.Name, s.Text)
	}
	source, ok := language.source()
	if !ok {
		return clang.Output{}, fmt.Errorf("cannot tell the language of %s: its name must end in one of %s",
			s.Name, strings.Join(Extensions(), ", "))
	}
	if s.instances != nil {
		var options string
		s, options = s.instantiating()
		o.BuildOptions += options
	}
	return clang.Compile(ctx, clang.Unit{
		Name: s.Name, Text: s.Text, Language: source, InMemory: !s.onDisk, Headers: s.Headers,
		Options: o.BuildOptions, Triple: o.Triple,
	})
}
