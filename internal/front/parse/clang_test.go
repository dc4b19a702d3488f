package parse_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

// eachCompiled visits the IR of some of the project's OpenCL kernels, each for one of the targets
// and options. With OCLSIM_ALL_KERNELS set it visits them all, in every combination.
func eachCompiled(t *testing.T, compiler string, options []string, visit func(t *testing.T, option, text string)) {
	clang := testenv.Tool(t, compiler)
	targets := []string{"spir", "spir64", "nvptx64", "amdgcn"}
	n := 0
	err := filepath.WalkDir("../../../testdata", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".cl" {
			return err
		}
		for _, target := range targets {
			for _, option := range options {
				n++
				if n%71 != 0 && os.Getenv("OCLSIM_ALL_KERNELS") == "" {
					continue
				}
				t.Run(fmt.Sprint(filepath.Base(path), " ", target, " ", option), func(t *testing.T) {
					args := slices.Concat(strings.Fields("-S -emit-llvm -o - -w -nogpulib -cl-std=CL2.0 "+option), []string{"-target", target, path})
					text, err := exec.Command(clang, args...).Output()
					if err != nil {
						t.Logf("the kernel does not compile like this: %v", err)
						return
					}
					visit(t, option, string(text))
				})
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestClangOutput(t *testing.T) {
	for _, compiler := range []string{"clang-14", "clang-19", "clang-22"} {
		t.Run(compiler, func(t *testing.T) {
			t.Parallel()
			checked := 0
			eachCompiled(t, compiler, []string{"-O0", "-O2 -g", "-O1 -Xclang -disable-llvm-passes -g"}, func(t *testing.T, option, text string) {
				checked++
				m := mustParse(t, text)
				if !m.HasKernels() || !m.OpenCL {
					t.Error("found no OpenCL kernel")
				}
				for _, f := range m.Functions {
					if !f.IsDeclaration() && f.Optimized != (option == "-O2 -g") {
						t.Errorf("%s: Optimized is %t", f.Name, f.Optimized)
					}
				}
				checkSizes(t, m)
			})
			if checked == 0 {
				t.Error("no kernel compiled")
			}
		})
	}
}

// checkSizes compares the layout's size of each stack variable with the one that clang worked out.
func checkSizes(t *testing.T, m *ir.Module) {
	for _, in := range instructions(m) {
		for _, b := range in.Bindings {
			slot, ok := b.Value.(*ir.Instr)
			if ok && slot.Op == ir.Alloca && b.Address && !in.Block.Func.Optimized && b.Var.Type.Kind != ir.SourceOpaque &&
				b.Var.Type.Size != m.Layout.Size(slot.Elem) {
				t.Errorf("%s has %d bytes, but %s has %d", b.Var.Type.Declare(b.Var.Name), b.Var.Type.Size, slot.Elem, m.Layout.Size(slot.Elem))
			}
		}
	}
}
