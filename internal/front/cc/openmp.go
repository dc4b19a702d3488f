package cc

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/nvcc"
)

func asksForOpenMP(option string) bool {
	return option == "-fopenmp" || strings.HasPrefix(option, "-fopenmp=")
}

// openMPLibrary returns the path of LLVM's OpenMP runtime, if the host's side of CUDA and HIP files
// is to use it. Clang cannot call GCC's, and a link by another command would not add LLVM's.
func openMPLibrary(b *build) string {
	links := b.Phase == nvcc.Link || b.Phase == nvcc.Run
	if !links || !slices.ContainsFunc(b.Compiling(), asksForOpenMP) {
		return ""
	}
	compiler, err := clang.Path()
	if err == nil {
		compiler, err = filepath.EvalSymlinks(compiler)
	}
	if err != nil {
		return ""
	}
	library, _ := filepath.EvalSymlinks(filepath.Join(filepath.Dir(compiler), "..", "lib", "libomp.so"))
	return library
}
