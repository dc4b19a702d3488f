//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

// tritonPython returns a Python that has Triton, PyTorch and pytest.
func tritonPython(t *testing.T) string {
	python := cmp.Or(os.Getenv("OCLSIM_TEST_PYTHON"), "python3")
	const hasAll = "from importlib.util import find_spec; assert all(map(find_spec, ['triton', 'torch', 'pytest']))"
	if exec.CommandContext(t.Context(), python, "-c", hasAll).Run() != nil {
		testenv.Skip(t, "a Python with Triton, PyTorch and pytest, named in OCLSIM_TEST_PYTHON")
	}
	return python
}

func TestTriton(t *testing.T) {
	python := tritonPython(t)
	in := install(t)
	t.Setenv("TRITON_CACHE_DIR", t.TempDir())
	if err := os.CopyFS(string(in), os.DirFS(filepath.Join(programsFolder, "triton"))); err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob(filepath.Join(programsFolder, "triton", "[ob]*.py"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	for _, path := range paths {
		file := filepath.Base(path)
		name := strings.TrimSuffix(file, ".py")
		t.Run(name, func(t *testing.T) {
			in.checkRun(t, []string{python, file}, file, readProgram(t, "triton/"+file), readProgram(t, "triton/"+name+".out"))
		})
	}
	t.Run("pytest", func(t *testing.T) {
		t.Setenv("TRITON_INTERPRET", "1")
		in.expect(t, []string{"exec", python, "-m", "pytest", "-q", "test_host.py"}, 1,
			"\n12 passed", "write to dst[3]", "launched here, in test test_host.py::test_overrun[3]", "oclsim: 1 error")
	})
	t.Run("tools", func(t *testing.T) { in.tritonTools(t, python) })
	t.Run("starting", func(t *testing.T) { in.pythonStarting(t, python) })
}

func (in installation) tritonTools(t *testing.T, python string) {
	in.expect(t, []string{"exec", "--capture", "saved", "--profile", "--coverage", "lines.info", python, "bug_views.py"}, 1,
		"read of src[3, 0]: src has shape (3, 32)", "by program (0,0,0)", "bug_views.py:14:", "called from here",
		"profile of 3 launches", "coverage: ")
	in.expect(t, []string{"run", "saved/total-1/launch.yaml"}, 1, "bug_views.py:9:", "read of src[96]", "oclsim: 1 error")
	in.debug(t, python+" bug_views.py", "continue\nlist\ninfo args\ndetach\n", 1, "return tl.load(src + at)", "<&src[0, 0]>", "%dst = ", "[out-of-bounds]")
}

func (in installation) pythonStarting(t *testing.T, python string) {
	if err := os.MkdirAll(filepath.Join(string(in), "own", "triton", "language"), 0o777); err != nil {
		t.Fatal(err)
	}
	in.write(t, "own/sitecustomize.py", "print('the user has one too')")
	in.write(t, "own/triton/__init__.py", "__version__ = '9.1.0'")
	t.Setenv("PYTHONPATH", "own")
	const swallowsError = "try: import triton\nexcept Exception: pass"
	in.expect(t, []string{"exec", python, "-c", swallowsError}, 2, "the user has one too", "cannot check the kernels of Triton 9.1.0")
}
