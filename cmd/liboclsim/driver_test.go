//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

// An installation is a folder with oclsim, its driver and the host of testdata/host.c.
type installation string

func install(t *testing.T) installation {
	clangtest.Need(t)
	folder := filepath.Join(t.TempDir(), "with space")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	testenv.Driver(t, folder)
	testenv.Build(t, folder, "cmd/oclsim")
	testenv.Run(t, "cc", "-pthread", "-o", filepath.Join(folder, "host"), "testdata/host.c", "-lOpenCL")
	return installation(folder)
}

// expect runs oclsim in the installation's folder, and checks its status and some of its output.
func (in installation) expect(t *testing.T, args []string, status int, texts ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(string(in), "oclsim"), args...)
	cmd.Dir = string(in)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Errorf("oclsim %q exited with %d, want %d:\n%s", args, got, status, out)
	}
	for _, text := range texts {
		if !bytes.Contains(out, []byte(text)) {
			t.Errorf("the output of oclsim %q lacks %q:\n%s", args, text, out)
		}
	}
}

func TestExec(t *testing.T) {
	in := install(t)
	t.Run("hosts", in.hosts)
	t.Run("children", in.children)
	t.Run("stopping", in.stopping)
	t.Run("sources", in.sources)
	t.Run("capture", in.capture)
	t.Run("profile", in.profile)
	t.Run("interactive", in.interactive)
	t.Run("applications", in.applications)
	t.Run("without a driver", func(t *testing.T) {
		if err := os.Remove(filepath.Join(string(in), "liboclsim.so")); err != nil {
			t.Fatal(err)
		}
		in.expect(t, []string{"exec", "./host"}, 2, "go build -tags opencl")
	})
}

func (in installation) hosts(t *testing.T) {
	for _, test := range []struct {
		args   string
		status int
		texts  []string
	}{
		{"--check-api -- ./host clean", 0, []string{"host 1\nkernel 2\ncallback 0 3\ntexel 4\n", "no errors in 402 launches of 3 kernels"}},
		{"./host overrun", 1, []string{".cl:2:", "data[get_global_id(0)] += amount;", "[out-of-bounds]", "in 2 launches of kernel add"}},
		{"--checks none ./host overrun", 0, []string{"checks left out"}},
		{"--quick --max-wgsize 4 ./host overrun", 1, []string{"4 of 130 groups finished"}},
		{"./host unordered", 1, []string{"clEnqueueReadBuffer reads bytes that kernel add writes", "[unordered-commands]"}},
		{"./host misuse", 0, []string{"no errors"}},
		{"--check-api ./host misuse", 1, []string{"clReleaseMemObject failed with CL_INVALID_MEM_OBJECT", "clSetKernelArg failed"}},
		{"./host crash", 128 + 11, []string{"[out-of-bounds]", "ended by signal 11"}},
		{"./host wait", 128 + 15, []string{"[out-of-bounds]", "ended by signal 15"}},
		{"./host fork", 2, []string{"a process was forked"}},
		{"./host interrupted", 0, []string{"no errors"}},
		{"--report fallback.json ./host fallback", 0, []string{"undeclared identifier 'vendor_only'", "kernel add; 1 build failed"}},
		{"--quick --schedules 2 ./host clean", 2, []string{"partial run", "kernel add was not checked in other orders"}},
		{"--timeout 10ms sleep 1000", 2, []string{"timed out after 10ms"}},
		{"./host", 0, []string{"launched no kernel"}},
		{"--device-type cpu ./host", 90, []string{"not (clGetDeviceIDs"}},
		{"./missing", 2, []string{"cannot run ./missing"}},
	} {
		in.expect(t, strings.Fields("exec "+test.args), test.status, test.texts...)
	}
	in.expect(t, []string{"merge", "fallback.json"}, 0, "kernel add; 1 build failed")
	t.Setenv("OCLGRIND_CHECK_API", "1")
	in.expect(t, []string{"exec", "./host", "misuse"}, 1, "[api-error]")
}

func (in installation) children(t *testing.T) {
	in.expect(t, []string{"exec", "--report", "all.json", "--", "sh", "-c", "./host overrun & ./host overrun; wait; exit 7"}, 7)
	merged := in.readReport(t, "all.json")
	if merged.Summary.Launches != 4 || len(merged.Findings) == 0 || merged.Findings[0].Count%4 != 0 {
		t.Errorf("the report is %+v", merged)
	}
}

func (in installation) readReport(t *testing.T, name string) (r report.Report) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(string(in), name))
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (in installation) sources(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for _, cache := range []string{t.TempDir(), "off"} {
		t.Setenv("OCLSIM_CACHE", cache)
		in.expect(t, []string{"exec", "--report", "one.json", "./host", "overrun"}, 1)
		at := in.readReport(t, "one.json").Findings[0].Locations[0]
		text, err := os.ReadFile(at.File)
		if err != nil || strings.Split(string(text), "\n")[at.Line-1] != at.Source {
			t.Errorf("%v leads to %q: %v", at.Place, text, err)
		}
	}
}

func (in installation) profile(t *testing.T) {
	in.expect(t, []string{"exec", "--profile", "page.html", "--coverage", "all.info", "--profile", "--", "sh", "-c", "./host clean & ./host clean; wait"},
		0, "profile of 804 launches", "coverage: 7 of 7 lines")
	if page, err := os.ReadFile(filepath.Join(string(in), "page.html")); err != nil || !bytes.Contains(page, []byte("data[get_global_id(0)] += amount;")) {
		t.Errorf("error %v, with the page:\n%s", err, page)
	}
	in.expect(t, []string{"exec", "--profile", "--inst-counts", "./host", "crash"}, 128+11, "Instructions executed for kernel 'add'", "profile of 1 launch")
}

func (in installation) capture(t *testing.T) {
	in.expect(t, []string{"exec", "--capture", "saved", "./host", "overrun"}, 1, "add-1/launch.yaml", "add-2/launch.yaml")
	in.expect(t, []string{"run", "saved/add-2/launch.yaml"}, 1, "data[64]", "data[get_global_id(0)] += amount;")
}

func (in installation) applications(t *testing.T) {
	t.Run("clinfo", func(t *testing.T) {
		in.expect(t, []string{"exec", testenv.Tool(t, "clinfo")}, 0, "oclsim simulator", "Preferred work group size multiple (kernel)")
	})
	t.Run("CLBlast", func(t *testing.T) {
		in.expect(t, []string{"exec", testenv.Tool(t, "clblast_test_xaxpy"), "-q"}, 0, "no errors in")
	})
	t.Run("PyOpenCL", func(t *testing.T) {
		const python = "/usr/bin/python3" // where the distribution's packages are
		script, err := filepath.Abs("testdata/arrays.py")
		if err != nil || exec.Command(python, "-c", "import pyopencl").Run() != nil {
			testenv.Skip(t, "python3-pyopencl")
		}
		t.Setenv("PYOPENCL_NO_CACHE", "1")
		in.expect(t, []string{"exec", python, script}, 0, "right\n", "no errors in")
	})
}
