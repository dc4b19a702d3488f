package cc

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/nvcc"
)

// hostSource is a file with no device code.
type hostSource struct {
	*build
	input nvcc.Input
}

func (s hostSource) translate(ctx context.Context, object string) ([]string, error) {
	words, err := s.hostCompiler()
	if err != nil {
		return nil, err
	}
	forCXX := strings.Contains(s.Standard, "++")
	if s.Standard != "" && forCXX == (s.input.Language == nvcc.CXX) {
		words = append(words, "-std="+s.Standard)
	}
	words = append(words, clang.CCCLFlags(s.toolkit.Headers())...)
	words = slices.Concat(words, s.preprocessorFlags(), []string{"-isystem", s.toolkit.Include()}, s.Compiling(), s.stackFlags())
	if s.Dialect == nvcc.NVCC {
		words = append(words, "-D__NVCC__")
	}
	rule := filepath.Join(s.scratch, "host.d")
	words = append(words, s.dependencyFlags(rule)...)
	switch s.Phase {
	case nvcc.Preprocess:
		words = append(words, "-E", "-o", cmp.Or(s.Output, "-"))
	case nvcc.ListDependencies:
		words = append(words, "-E", "-o", os.DevNull)
	default:
		words = append(words, "-c", "-o", object)
	}
	language := map[nvcc.Language]string{nvcc.C: "c", nvcc.CXX: "c++", nvcc.Assembly: "assembler-with-cpp"}[s.input.Language]
	return []string{rule}, s.showCompiler(ctx, append(words, "-x", language, s.input.Path))
}

// stackFlags let the runtime find the host's line of a call. They follow the user's options.
func (b *build) stackFlags() []string {
	// In version 5, Go's reader puts the folder of the compilation before an absolute path too.
	flags := []string{"-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-gdwarf-4"}
	asksForDebug := func(option string) bool { return strings.HasPrefix(option, "-g") && option != "-g0" }
	if !slices.ContainsFunc(b.Compiling(), asksForDebug) {
		flags = append(flags, "-g1")
	}
	return flags
}

// preprocessorFlags returns the user's, but has the headers of a real SDK searched after ours.
func (b *build) preprocessorFlags() []string {
	var flags []string
	for pair := range slices.Chunk(b.Preprocessor, 2) {
		name, value := pair[0], pair[1]
		if (name == "-I" || name == "-isystem") && holdsSDK(value) {
			name = "-idirafter"
		}
		flags = append(flags, name, value)
	}
	return flags
}

func holdsSDK(dir string) bool {
	return slices.ContainsFunc([]string{"crt/host_config.h", "hip/amd_detail"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// hostCompiler returns the words that start the C++ compiler for host files and the link: the one
// that the user names, or else g++ as for nvcc, or else clang.
func (b *build) hostCompiler() ([]string, error) {
	if named := cmp.Or(b.HostCompiler, os.Getenv("NVCC_CCBIN")); named != "" {
		if info, err := os.Stat(named); err == nil && info.IsDir() {
			named = filepath.Join(named, "g++")
		}
		return []string{named}, nil
	}
	if path, err := exec.LookPath("g++"); err == nil && b.Dialect == nvcc.NVCC {
		return []string{path}, nil
	}
	path, err := clang.Path()
	return []string{path, "--driver-mode=g++", "-Wno-unused-command-line-argument"}, err
}
