package clang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/oclsim/oclsim/internal/front/cccl"
	"github.com/oclsim/oclsim/internal/front/nvcc"
)

// OptionError is a fault in the build options, as opposed to the source.
type OptionError struct{ Reason string }

func (e *OptionError) Error() string { return "build options: " + e.Reason }

// options are a user's build options, sorted by what they mean to us.
type options struct {
	passed      []string // for clang, as given
	includeDirs []string
	includes    bool // an option includes a file
	pointers32  bool
	standard    string   // of OpenCL C
	gpu         GPU      // of CUDA and HIP
	cccl        []string // the include folders of Thrust, CUB and libcu++
}

func parseOptions(text string, l Language) (options, error) {
	o := options{standard: "CL1.2"}
	words, err := shlex.Split(text)
	if err != nil {
		return o, &OptionError{Reason: fmt.Sprintf("%q has an unclosed quote or ends in a backslash", text)}
	}
	if l == CUDA || l == HIP {
		words, err = o.takeGPUOptions(words, l)
		if err != nil {
			return o, err
		}
	}
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, value, _ := strings.Cut(word, "=")
		switch {
		case word == "-arch" || word == "-gencode":
			i++
		case takesValue(word):
			i++
			if i == len(words) {
				return o, &OptionError{Reason: word + " needs a value"}
			}
			o.add(word, words[i])
		case word == "" || ignored(word):
		case word == "-m32" || word == "-m64":
			o.pointers32 = word == "-m32"
		case strings.HasPrefix(word, "-std=c++"):
		case name == "-cl-std":
			o.standard = value
		case !strings.HasPrefix(word, "-"):
			return o, &OptionError{Reason: fmt.Sprintf("%q is not an option", word)}
		case changesOutput(word):
			return o, &OptionError{Reason: word + " would change what clang produces, which oclsim decides"}
		default:
			o.add(splitJoined(word))
		}
	}
	return o, nil
}

// takeGPUOptions reads words as nvcc or hipcc would, and returns those that are left for clang.
func (o *options) takeGPUOptions(words []string, l Language) ([]string, error) {
	// Unlike nvcc's, these options have never split a macro's value at commas.
	command, err := nvcc.Parse(nvcc.HIPCC, slices.DeleteFunc(words, func(word string) bool { return word == "-S" }))
	switch {
	case err != nil:
		return nil, &OptionError{Reason: err.Error()}
	case len(command.Inputs) > 0:
		return nil, &OptionError{Reason: fmt.Sprintf("%q is not an option", command.Inputs[0].Path)}
	case command.Output != "" || command.Dependencies.Wanted || command.Phase == nvcc.Preprocess || command.Query != nvcc.NoQuery:
		return nil, &OptionError{Reason: "-o, -E, -M and their like would change what clang produces, which oclsim decides"}
	}
	o.gpu = GPUOf(command, l)
	o.gpu.Relocatable = false // files that are loaded together are linked anyway
	if o.gpu.Standard == oldestStandard {
		o.gpu.Standard = defaultStandard
	}
	o.cccl, err = cccl.Find()
	return slices.Concat(command.Preprocessor, command.Macros, command.Forwarded, LanguageOptions(command.Host)), err
}

// add notes an option and its value, which is empty if it has none.
func (o *options) add(name, value string) {
	switch name {
	case "-I", "-isystem", "-iquote", "-idirafter":
		o.includeDirs = append(o.includeDirs, value)
	case "-include", "-imacros":
		o.includes = true
	}
	o.passed = append(o.passed, name)
	if takesValue(name) {
		o.passed = append(o.passed, value)
	}
}

var valueOptions = [...]string{"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"}

func takesValue(word string) bool {
	return word == "-Xclang" || word == "-mllvm" || slices.Contains(valueOptions[:], word)
}

// splitJoined separates an option such as -Idir into its name and value.
func splitJoined(word string) (name, value string) {
	for _, option := range valueOptions {
		if value, ok := strings.CutPrefix(word, option); ok {
			return option, value
		}
	}
	return word, ""
}

// ignored reports whether an option only steers optimisation, debug information or a vendor's code
// generator. The checks need unoptimised code with full debug information, whatever was asked for.
func ignored(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	switch name {
	case "-cl-opt-disable", "-cl-no-subgroup-ifp", "-cl-strict-aliasing", "-create-library", "-enable-link-options",
		"-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-gline-tables-only", "-c", "-S", "-emit-llvm",
		// C shares its options with the CUDA and HIP files beside it.
		"-G", "-lineinfo", "--generate-line-info", "-use_fast_math", "--use_fast_math", "-rdc", "-fmad", "-maxrregcount",
		"--expt-relaxed-constexpr", "--expt-extended-lambda", "--extended-lambda",
		"-arch", "--gpu-architecture", "--cuda-gpu-arch", "--offload-arch", "-gencode":
		return true
	}
	return strings.HasPrefix(word, "-O") || strings.HasPrefix(word, "-cl-nv-")
}

func changesOutput(word string) bool {
	for _, prefix := range []string{"-o", "--output", "-M", "-x", "-target", "--target", "-save-temps", "--save-temps"} {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return slices.Contains([]string{"-", "--", "-E", "-fsyntax-only", "-###", "--help", "--version"}, word)
}

var optionComplaints = [...]string{
	"unknown argument", "unsupported option", "invalid value", "invalid argument", "unsupported CUDA gpu", "invalid target ID",
}

// optionFault finds a complaint about the command line, which unlike one about source has no place.
func optionFault(log string) (string, bool) {
	for line := range strings.Lines(log) {
		before, reason, _ := strings.Cut(strings.TrimSpace(line), "error: ")
		if strings.Count(before, ":") > 1 {
			continue
		}
		for _, start := range optionComplaints {
			if strings.HasPrefix(reason, start) {
				return reason, true
			}
		}
	}
	return "", false
}
