package nvcc

import (
	"fmt"
	"slices"
	"strings"
)

// arity says what follows an option's name.
type arity uint8

const (
	flag   arity = iota // nothing
	single              // a value, after an equals sign or as the next word
	list                // the same, which nvcc splits at commas
)

type option struct {
	names string // separated by spaces, without their dashes
	arity arity
	apply action
}

// An action takes in one value of an option. A flag's is what follows an equals sign, if any.
type action func(p *parser, value string) error

// joinable are the options whose value may follow without a space, the longer of two alike first.
var joinable = [...]string{"isystem", "iquote", "idirafter", "MF", "MT", "MQ", "I", "D", "U", "L", "l", "o", "x", "t"}

func options() []option {
	return slices.Concat(phaseOptions(), fileOptions(), deviceOptions(), hostOptions(), ignoredOptions())
}

func phaseOptions() []option {
	return []option{
		{"link", flag, phase(Link)},
		{"compile c device-w dw", flag, phase(Compile)},
		{"device-c dc", flag, both(phase(Compile), set(func(p *parser, _ string) { p.Relocatable = true }))},
		{"device-link dlink", flag, phase(DeviceLink)},
		{"lib emit-static-lib", flag, phase(Archive)},
		{"run", flag, phase(Run)},
		{"preprocess E", flag, phase(Preprocess)},
		{"generate-dependencies M", flag, both(phase(ListDependencies), dependencies(false))},
		{"generate-nonsystem-dependencies MM", flag, both(phase(ListDependencies), dependencies(true))},
		{"generate-dependencies-with-compile MD", flag, dependencies(false)},
		{"generate-nonsystem-dependencies-with-compile MMD", flag, dependencies(true)},
		{"generate-dependency-targets MP", flag, set(func(p *parser, _ string) { p.Dependencies.Phony = true })},
		{"dependency-output MF", single, set(func(p *parser, file string) { p.Dependencies.File = file })},
		{"dependency-target-name MT MQ", single, set(func(p *parser, target string) {
			p.Dependencies.Targets = append(p.Dependencies.Targets, target)
		})},

		{"ptx", flag, refuse("PTX")},
		{"cubin", flag, refuse("cubins")},
		{"fatbin", flag, refuse("fat binaries")},
		{"optix-ir ltoir", flag, refuse("NVIDIA's IR")},
		{"cuda", flag, refuse("translated host source")},
		{"genco cuda-device-only offload-device-only", flag, refuse("code objects")},
		{"S", flag, refuse("assembly")},

		{"version V", flag, query(Version)},
		{"help h", flag, query(Help)},
		{"list-gpu-code code-ls", flag, query(ListRealArchs)},
		{"list-gpu-arch arch-ls", flag, query(ListVirtualArchs)},
		{"verbose v", flag, set(func(p *parser, _ string) { p.Verbose = true })},
		{"dryrun ###", flag, set(func(p *parser, _ string) { p.DryRun = true })},
		{"run-args", list, set(func(p *parser, arg string) { p.RunArgs = append(p.RunArgs, arg) })},
	}
}

func fileOptions() []option {
	return []option{
		{"output-file output o", single, set(func(p *parser, file string) { p.Output = file })},
		{"output-directory odir", single, set(func(p *parser, dir string) { p.OutputDir = dir })},
		{"options-file optf", single, (*parser).readOptionsFiles},
		{"x", single, (*parser).setLanguage},
		{"define-macro D", list, preprocessor("-D")},
		{"undefine-macro U", list, preprocessor("-U")},
		{"include-path I", list, preprocessor("-I")},
		{"system-include isystem", list, preprocessor("-isystem")},
		{"pre-include include", list, preprocessor("-include")},
		{"iquote", single, preprocessor("-iquote")},
		{"idirafter", single, preprocessor("-idirafter")},
		{"imacros", single, preprocessor("-imacros")},
		{"library l", list, linker("-l")},
		{"library-path L", list, linker("-L")},
	}
}

func deviceOptions() []option {
	return []option{
		{"gpu-architecture arch gpu-code code offload-arch cuda-gpu-arch amdgpu-target", single, (*parser).addArchs},
		{"generate-code gencode", single, (*parser).addArchs},
		{"std", single, set(func(p *parser, standard string) { p.Standard = standard })},
		{"relocatable-device-code rdc", single, (*parser).setRelocatable},
		{"fgpu-rdc", flag, set(func(p *parser, _ string) { p.Relocatable = true })},
		{"fno-gpu-rdc", flag, set(func(p *parser, _ string) { p.Relocatable = false })},
		{"default-stream fgpu-default-stream", single, (*parser).setDefaultStream},
		{"extended-lambda expt-extended-lambda", flag, macro("__CUDACC_EXTENDED_LAMBDA__")},
		{"expt-relaxed-constexpr", flag, macro("__CUDACC_RELAXED_CONSTEXPR__")},
		{"device-debug G", flag, macro("__CUDACC_DEBUG__")},
		{"extensible-whole-program ewp", flag, macro("__CUDACC_EWP__")},
		{"ftemplate-depth", single, forward("-ftemplate-depth=")},
		{"ftemplate-backtrace-limit", single, forward("-ftemplate-backtrace-limit=")},
		{"disable-warnings w", flag, forward("-w")},
		{"Wno-deprecated-declarations", flag, forward("-Wno-deprecated-declarations")},
		{"Xclang", single, forwardPair("-Xclang")},
		{"mllvm", single, forwardPair("-mllvm")},
	}
}

func hostOptions() []option {
	return []option{
		{"compiler-bindir ccbin", single, set(func(p *parser, path string) { p.HostCompiler = path })},
		{"archiver-binary arbin", single, set(func(p *parser, path string) { p.Archiver = path })},
		{"compiler-options Xcompiler", single, (*parser).addHostOptions},
		{"Xarch_host", single, host("")},
		{"linker-options Xlinker", single, (*parser).addLinkerOptions},
		{"optimize O", single, host("-O")},
		{"debug g", flag, host("-g")},
		{"profile pg", flag, host("-pg")},
		{"shared", flag, set(func(p *parser, _ string) { p.Shared = true })},
		{"cudart", single, set(func(p *parser, kind string) { p.NoRuntime = kind == "none" })},
		{"no-hip-rt", flag, set(func(p *parser, _ string) { p.NoRuntime = true })},
		{"relocatable-link r", flag, linker("-r")},
	}
}

// ignoredOptions steer the vendor's code generator, its diagnostics or its own files. Device code
// is never optimised, and its fast functions give the accurate result.
func ignoredOptions() []option {
	ignore := set(func(*parser, string) {})
	return []option{
		{`use_fast_math generate-line-info lineinfo dlink-time-opt dlto lto gen-opt-lto extra-device-vectorization
			restrict keep-device-functions source-in-ptx src-in-ptx resource-usage res-usage no-compress relocatable-ptx reloc-ptx
			no-device-link nodlink no-exceptions noeh no-host-device-initializer-list nohdinitlist
			no-host-device-move-forward nohdmoveforward no-align-double m64 m32 allow-unsupported-compiler
			forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts
			keep save-temps objdir-as-tempdir objtemp clean-targets clean dont-use-profile noprof use-local-env jobserver
			Wreorder Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this Wno-deprecated-gpu-targets
			display-error-number err-no no-display-error-number no-err-no augment-host-linker-script aug-hls
			compile-as-tools-patch astoolspatch fdevice-syntax-only
			cuda-host-only offload-host-only offload-host-device offload-new-driver no-offload-new-driver
			hip-link rocm-path hip-path hip-device-lib-path cuda-path offload-compress parallel-jobs
			munsafe-fp-atomics mno-unsafe-fp-atomics mcumode mno-cumode mcode-object-version gpu-max-threads-per-block
			fgpu-flush-denormals-to-zero fno-gpu-flush-denormals-to-zero fgpu-approx-transcendentals fhip-new-launch-api
			fhip-fp32-correctly-rounded-divide-sqrt fno-hip-fp32-correctly-rounded-divide-sqrt`, flag, ignore},
		{`ptxas-options Xptxas nvlink-options Xnvlink archive-options Xarchive Xcudafe Xfatbin Xcicc Xarch_device Xoffload-linker
			maxrregcount ftz prec-div prec-sqrt fmad dopt Ofast-compile Ofc optimization-info opt-info entries e machine m
			threads t split-compile split-compile-extended keep-dir time fdevice-time-trace frandom-seed cudadevrt
			libdevice-directory ldir target-directory target-dir input-drive-prefix idp dependency-drive-prefix ddp drive-prefix dp
			diag-error diag-suppress diag-warn brief-diagnostics brief-diag host-linker-script hls jump-table-density jtd
			static-global-template-stub device-entity-has-hidden-visibility device-stack-protector compress-mode sanitize`, single, ignore},
		{"Werror", flag, (*parser).skipWarningKinds},
	}
}

// set makes an action of a function that cannot fail.
func set(f func(p *parser, value string)) action {
	return func(p *parser, value string) error {
		f(p, value)
		return nil
	}
}

func both(first, second action) action {
	return func(p *parser, value string) error {
		if err := first(p, value); err != nil {
			return err
		}
		return second(p, value)
	}
}

// phase does not let -c undo -E or -M, with which build files combine it.
func phase(last Phase) action {
	return set(func(p *parser, _ string) {
		onlyPreprocesses := p.Phase == Preprocess || p.Phase == ListDependencies
		if last != Compile || !onlyPreprocesses {
			p.Phase = last
		}
	})
}

func query(q Query) action { return set(func(p *parser, _ string) { p.Query = q }) }

func dependencies(noSystem bool) action {
	return set(func(p *parser, _ string) {
		p.Dependencies.Wanted = true
		p.Dependencies.NoSystem = noSystem
	})
}

func refuse(what string) action {
	return func(*parser, string) error {
		return fmt.Errorf("oclsim does not produce %s; it builds objects, libraries and programs", what)
	}
}

func preprocessor(name string) action {
	return set(func(p *parser, value string) { p.Preprocessor = append(p.Preprocessor, name, value) })
}

func macro(name string) action {
	return set(func(p *parser, _ string) { p.Macros = append(p.Macros, "-D", name) })
}

func linker(prefix string) action {
	return set(func(p *parser, value string) { p.Linker = append(p.Linker, prefix+value) })
}

func host(prefix string) action {
	return set(func(p *parser, value string) { p.Host = append(p.Host, prefix+value) })
}

func forward(prefix string) action {
	return set(func(p *parser, value string) { p.Forwarded = append(p.Forwarded, prefix+value) })
}

func forwardPair(name string) action {
	return set(func(p *parser, value string) { p.Forwarded = append(p.Forwarded, name, value) })
}

func (p *parser) setLanguage(name string) error {
	language, ok := map[string]Language{"c": C, "c++": CXX, "cu": CUDA, "cuda": CUDA, "hip": HIP, "none": Unknown}[name]
	if !ok {
		return fmt.Errorf("%q is not one of c, c++, cu and hip", name)
	}
	p.language = language
	return nil
}

func (p *parser) setRelocatable(value string) error {
	if value != "true" && value != "false" {
		return fmt.Errorf("%q is neither true nor false", value)
	}
	p.Relocatable = value == "true"
	return nil
}

func (p *parser) setDefaultStream(kind string) error {
	switch kind {
	case "per-thread":
		p.Preprocessor = append(p.Preprocessor, "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM", "-D", "HIP_API_PER_THREAD_DEFAULT_STREAM")
	case "legacy", "null":
	default:
		return fmt.Errorf("%q is not one of legacy, null and per-thread", kind)
	}
	return nil
}

// skipWarningKinds takes the value that nvcc's -Werror has and clang's lacks. Warnings stay
// warnings, since clang gives others than the compiler that the source was written for.
func (p *parser) skipWarningKinds(value string) error {
	kinds := []string{"all-warnings", "cross-execution-space-call", "reorder", "default-stream-launch",
		"missing-launch-bounds", "ext-lambda-captures-this", "deprecated-declarations"}
	if value == "" && len(p.words) > 0 {
		if first, _, _ := strings.Cut(p.words[0], ","); slices.Contains(kinds, first) {
			p.words = p.words[1:]
		}
	}
	return nil
}
