package builtin_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// findingsOfKernels launches each kernel of a file as testdata/check.h describes, and returns the
// kinds and lines of all findings.
func findingsOfKernels(t *testing.T, path, options string) (found []string) {
	p, err := load.Files(t.Context(), []string{path}, load.Options{BuildOptions: options})
	if err != nil {
		t.Fatal(err)
	}
	loaded := device.Load(p, nil)
	defer loaded.Release()
	space := workitem.Range{Dims: 2, Global: workitem.ID{80, 3, 1}, Local: workitem.ID{40, 2, 1}, Offset: workitem.ID{5, 7}}
	for _, k := range p.Kernels {
		zeros := interp.Arg{Object: memory.Wrap(make([]byte, 4096))}
		result, err := loaded.Launch(t.Context(), interp.Launch{Kernel: k, Range: space, Args: []interp.Arg{zeros}}, device.Options{})
		if err != nil {
			t.Errorf("%s: %v", k.Name, err)
		}
		for _, finding := range result.Findings {
			t.Logf("%s: %v: %s", k.Name, finding.Locations[0].Place, finding.Message)
			for i, at := range finding.Locations {
				if i == 0 || i == 1 && finding.Kind == plugins.DataRace {
					found = append(found, fmt.Sprint(finding.Kind, " on line ", at.Line))
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// checkWantedFindings runs kernels that check their own values, and mark their bugs with "want:".
func checkWantedFindings(t *testing.T, path, options string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	mark := regexp.MustCompile(`want: (\S+)`)
	for i, line := range strings.Split(string(text), "\n") {
		if kind := mark.FindStringSubmatch(line); kind != nil {
			want = append(want, fmt.Sprint(kind[1], " on line ", i+1))
		}
	}
	slices.Sort(want)
	if diff := cmp.Diff(want, findingsOfKernels(t, path, options)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", path, diff)
	}
}

func TestOpenCLKernels(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		for _, path := range []string{"testdata/team.cl", "testdata/memory.cl"} {
			checkWantedFindings(t, path, "-cl-std=CL2.0 -DBUGS")
		}
	})
}

func TestIntrinsicKernels(t *testing.T) { checkWantedFindings(t, "testdata/intrinsics.ll", "") }

// The correct kernels go to SPIR-V and back, once as OpenCL's functions and once as SPIR-V's own.
func TestKernelsThroughSPIRV(t *testing.T) {
	compiler := testenv.Tool(t, "clang-14")
	translator := testenv.Tool(t, "llvm-spirv-14")
	folder := t.TempDir()
	bitcode := filepath.Join(folder, "k.bc")
	spirv := filepath.Join(folder, "k.spv")
	back := filepath.Join(folder, "back.bc")
	for _, path := range []string{"testdata/team.cl", "testdata/memory.cl"} {
		for _, command := range [][]string{
			{compiler, "-target", "spir64", "-cl-std=CL2.0", "-O0", "-DFOR_SPIRV", "-c", "-emit-llvm", path, "-o", bitcode},
			{translator, bitcode, "-o", spirv},
			{translator, "-r", "--spirv-target-env=SPV-IR", spirv, "-o", back},
		} {
			if log, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %v: %s", command, err, log)
			}
		}
		for _, translated := range []string{spirv, back} {
			if found := findingsOfKernels(t, translated, ""); found != nil {
				t.Errorf("%s as %s: %v", path, filepath.Base(translated), found)
			}
		}
	}
}

// The kernels call the targets' built-ins as vendors' headers do, and reach oclsim as optimised IR.
func TestVendorIR(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		compiler, _ := clang.Path()
		for source, flags := range map[string]string{
			"nvvm.cu":    "-x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_80 -Xclang -target-feature -Xclang +ptx70",
			"amdgcn.hip": "-x hip -nogpuinc -nogpulib --offload-arch=gfx90a",
		} {
			args := append(strings.Fields(flags), "--cuda-device-only", "-O2", "-S", "-emit-llvm", "-o", "-", filepath.Join("testdata", source))
			command := exec.Command(compiler, args...)
			command.Stderr = os.Stderr
			text, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			r := kerneltest.New(t, source+".ll", string(text), "")
			r.Clean("check", 64, kerneltest.Buffer(make([]int32, 64)...))
			if got := r.Output.String(); got != "lane 63 of 64: 1.50 ok\n" {
				t.Errorf("%s printed %q", source, got)
			}
			r.Finds(plugins.DataRace, "", "unfenced", 2, kerneltest.Buffer[int32](0, 0, 0))
		}
	})
}
