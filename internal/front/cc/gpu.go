package cc

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/devicecode"
	"github.com/oclsim/oclsim/internal/front/nvcc"
	"github.com/oclsim/oclsim/internal/front/repair"
)

// gpuSource is a CUDA or HIP file.
type gpuSource struct {
	*build
	path        string
	gpu         clang.GPU
	compiler    string
	hostOptions []string // the user's, less those that clang has refused
	repairs     *repair.Set
}

func newGPUSource(b *build, input nvcc.Input) *gpuSource {
	language := clang.CUDA
	if input.Language == nvcc.HIP {
		language = clang.HIP
	}
	s := &gpuSource{build: b, path: input.Path, gpu: clang.GPUOf(b.Command, language), repairs: repair.New(b.scratch)}
	if language == clang.CUDA {
		s.limitArch()
	}
	s.takeHostOptions()
	return s
}

func (s *gpuSource) warn(format string, args ...any) {
	if !slices.Contains(s.Forwarded, "-w") {
		s.say("oclsim: warning: " + s.path + ": " + fmt.Sprintf(format, args...) + "\n")
	}
}

// limitArch replaces an architecture that oclsim has no device for.
func (s *gpuSource) limitArch() {
	if archs := nvcc.CUDAArchs(); !slices.Contains(archs, s.gpu.Arch) {
		s.warn("compiling for %s, since %s is not among %s to %s", nvcc.DefaultCUDAArch, s.gpu.Arch, archs[0], archs[len(archs)-1])
		s.gpu.Arch = nvcc.DefaultCUDAArch
	}
}

// takeHostOptions adapts to clang the options that were meant for the host's compiler.
func (s *gpuSource) takeHostOptions() {
	for _, option := range s.Compiling() {
		switch {
		case strings.HasPrefix(option, "-Werror") || option == "-pedantic-errors": // clang warns of other things
		case strings.HasPrefix(option, "-flto"): // the linker may be one that cannot read clang's bitcode
		case strings.HasPrefix(option, "-std="):
		case asksForOpenMP(option) && openMPLibrary(s.build) != "":
			s.hostOptions = append(s.hostOptions, "-fopenmp=libomp")
		case asksForOpenMP(option):
			s.warn("its OpenMP regions will run on one thread; for more, install clang's libomp, and compile and link in one command")
		default:
			s.hostOptions = append(s.hostOptions, option)
		}
	}
}

func (s *gpuSource) scratchFile(name string) string { return filepath.Join(s.scratch, name) }

func (s *gpuSource) translate(ctx context.Context, object string) (rules []string, err error) {
	s.compiler, err = clang.Path()
	if err != nil {
		return nil, err
	}
	deviceRule, hostRule := s.scratchFile("device.d"), s.scratchFile("host.d")
	switch s.Phase {
	case nvcc.Preprocess:
		return []string{deviceRule}, s.preprocess(ctx, s.gpu.DeviceFlags(), deviceRule, cmp.Or(s.Output, "-"))
	case nvcc.ListDependencies:
		if err := s.preprocess(ctx, s.gpu.DeviceFlags(), deviceRule, os.DevNull); err != nil {
			return nil, err
		}
		return []string{deviceRule, hostRule}, s.preprocess(ctx, s.gpu.HostFlags(), hostRule, os.DevNull)
	}
	for {
		log, err := s.compile(ctx, object, deviceRule, hostRule)
		if err == nil || !s.adaptTo(log) {
			s.say(log + clang.Advice(log))
			return []string{deviceRule, hostRule}, err
		}
	}
}

// adaptTo changes the options or repairs the source after a failure, and reports whether to compile again.
func (s *gpuSource) adaptTo(log string) bool {
	if s.dropRefusedOptions(log) {
		return true
	}
	return s.repairs.Learn(log)
}

func (s *gpuSource) preprocess(ctx context.Context, side []string, rule, output string) error {
	options := append(clang.LanguageOptions(s.hostOptions), "-E")
	for _, option := range s.hostOptions {
		if slices.Contains([]string{"-dM", "-dD", "-P", "-C"}, option) {
			options = append(options, option)
		}
	}
	return s.showCompiler(ctx, s.words(side, options, s.ruleFlags(rule), output))
}

// ruleFlags are dependencyFlags for clang's front end, since its driver keeps them from HIP's device.
func (s *gpuSource) ruleFlags(rule string) []string {
	if !s.Dependencies.Wanted {
		return nil
	}
	flags := []string{"-Xclang", "-dependency-file", "-Xclang", rule, "-Xclang", "-MT", "-Xclang", "object"}
	if !s.Dependencies.NoSystem {
		flags = append(flags, "-Xclang", "-sys-header-deps")
	}
	return flags
}

// words returns a command line for one side.
func (s *gpuSource) words(side, options, dependencies []string, output string) []string {
	words := slices.Concat([]string{s.compiler}, side, clang.HeaderFlags(s.toolkit.Headers(), s.gpu.Language), s.repairs.Flags())
	if slices.ContainsFunc(s.Compiling(), asksForOpenMP) && !slices.Contains(options, "-fopenmp=libomp") {
		words = append(words, "-D_OPENMP=201511") // both sides must see the same declarations
	}
	words = slices.Concat(words, s.Macros, s.preprocessorFlags(), []string{"-isystem", s.toolkit.Include()}, options, dependencies)
	return append(words, "-o", output, s.path)
}

// compile runs both sides at once: the host's reads the device code from its standard input, and
// only when it is nearly done. It returns the diagnostics, which are mostly the same for both.
func (s *gpuSource) compile(ctx context.Context, object, deviceRule, hostRule string) (log string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var text, deviceLog, hostLog bytes.Buffer
	deviceOptions := append(clang.LanguageOptions(s.hostOptions), "-w", "-Xclang", "-gembed-source")
	device := s.command(ctx, s.words(s.gpu.IRFlags(), deviceOptions, s.ruleFlags(deviceRule), "-"))
	device.Stdout, device.Stderr = &text, &deviceLog
	host := s.command(ctx, s.words(s.objectFlags(), slices.Concat(s.hostOptions, s.stackFlags()), s.ruleFlags(hostRule), object))
	host.Stdout, host.Stderr = s.stdout, &hostLog
	if s.dryRun {
		return "", nil
	}
	embedded, err := host.StdinPipe()
	if err != nil {
		return "", err
	}
	if err := host.Start(); err != nil {
		return "", statusOf(host, err)
	}
	var symbols symbolTable
	deviceErr := s.finish(device)
	if deviceErr == nil {
		symbols, deviceErr = s.handOver(text.String(), embedded)
	}
	_ = embedded.Close()
	hostErr := statusOf(host, host.Wait())
	if deviceErr != nil {
		if hostErr == nil && object != os.DevNull {
			_ = os.Remove(object) // it lacks its device code, and make would take it for up to date
		}
		return deviceLog.String(), deviceErr
	}
	if hostErr == nil && s.gpu.Relocatable {
		hostErr = s.exportVariables(ctx, object, symbols.variables)
	}
	return hostLog.String(), hostErr
}

// handOver gives the host's compiler what it needs of the device's IR.
func (s *gpuSource) handOver(text string, embedded io.Writer) (symbolTable, error) {
	if s.gpu.Relocatable {
		text = restoreStatics(text)
	}
	symbols := scanSymbols(text)
	if err := os.WriteFile(s.scratchFile(symbolsFile), []byte(symbols.assembly()), 0o600); err != nil {
		return symbols, err
	}
	unit := devicecode.Unit{
		Name: s.path, Arch: s.gpu.Arch, Relocatable: s.gpu.Relocatable, Managed: symbols.managed, IR: clang.MarkEmbeddedFiles(text),
	}
	_, _ = embedded.Write(unit.Encode()) // clang does not read it if there is nothing to register
	return symbols, nil
}

// symbolsFile is the assembly that ties a relocatable unit's device symbols to the host's linker.
const symbolsFile = "symbols.s"

func (s *gpuSource) objectFlags() []string {
	flags := append(s.gpu.HostFlags(), "-c", "-fPIC", "-fno-color-diagnostics", "-fno-crash-diagnostics",
		// The source was tested with GCC, which takes less advantage of undefined behaviour.
		"-fwrapv", "-fno-strict-aliasing", "-fno-strict-return",
		"-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/stdin")
	if s.gpu.Relocatable {
		flags = append(flags, fmt.Sprintf("-D__OCLSIM_SYMBOLS=%q", s.scratchFile(symbolsFile)))
	}
	return flags
}

// exportVariables lets the host code of other files name a unit's device variables, for calls such
// as cudaMemcpyToSymbol. Clang takes the host's side for a whole program, and makes them local.
func (s *gpuSource) exportVariables(ctx context.Context, object string, variables []string) error {
	if len(variables) == 0 {
		return nil
	}
	words := []string{"objcopy"}
	for _, name := range variables {
		words = append(words, "--globalize-symbol="+name)
	}
	return s.show(ctx, append(words, object))
}

// dropRefusedOptions drops the options for GCC that clang does not know, and reports whether there
// were any. One that the user gave to no compiler in particular stays an error.
func (s *gpuSource) dropRefusedOptions(log string) bool {
	count := len(s.hostOptions)
	for _, match := range regexp.MustCompile(`error: (?:unknown argument:?|unsupported option) '([^']+)'`).FindAllStringSubmatch(log, -1) {
		refused := match[1]
		forGCC := strings.HasPrefix(refused, "-f") || strings.HasPrefix(refused, "-m")
		if forGCC && s.Dialect == nvcc.NVCC {
			s.warn("ignoring %s, which clang does not have", refused)
			s.hostOptions = slices.DeleteFunc(s.hostOptions, func(option string) bool { return option == refused })
		}
	}
	return len(s.hostOptions) < count
}
