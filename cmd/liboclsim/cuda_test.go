//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/cccl"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/plugins"
)

const programsFolder = "../../testdata/programs"

var wantComment = regexp.MustCompile(`(?://|#) want: ([\w-]+)`)

func TestCUDA(t *testing.T) {
	in := install(t)
	paths, err := filepath.Glob(filepath.Join(programsFolder, "*.cu"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".cu")
		t.Run(name, func(t *testing.T) { in.judge(t, name, ".cu", func(text string) string { return text }) })
		if directive(readProgram(t, name+".cu"), "only") == nil && !testing.Short() {
			t.Run(name+" as HIP", func(t *testing.T) { in.judge(t, name, ".hip", hipify) })
		}
	}
	t.Run("tools", in.cudaTools)
	t.Run("summary", in.cudaSummary)
	t.Run("capture", in.cudaCapture)
	t.Run("C host", in.cudaFromC)
}

func hipify(text string) string { return strings.ReplaceAll(clangtest.Hipify(text), "CUDART_CB", "") }

// readProgram returns a file of programsFolder, or "" if there is none.
func readProgram(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(programsFolder, name))
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	return string(text)
}

// directive returns the words of a comment such as "// options: -O2".
func directive(text, name string) []string {
	if match := regexp.MustCompile(`(?m)^// ` + name + `: (.*)`).FindStringSubmatch(text); match != nil {
		return strings.Fields(match[1])
	}
	return nil
}

func (in installation) write(t *testing.T, name, text string) {
	if err := os.WriteFile(filepath.Join(string(in), name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// build compiles a program of programsFolder to an executable of the same name, and returns its text.
func (in installation) build(t *testing.T, name, extension string, translate func(string) string) string {
	text := translate(readProgram(t, name+".cu"))
	if slices.Contains(directive(text, "needs"), "cccl") {
		if dirs, _ := cccl.Find(); dirs == nil { // as it is for a wrong OCLSIM_CCCL
			testenv.Skip(t, "CCCL")
		}
	}
	in.write(t, "expect.h", translate(readProgram(t, "expect.h")))
	in.write(t, name+extension, text)
	in.expect(t, append([]string{"cc", name + extension, "-o", name}, directive(text, "options")...), 0)
	return text
}

// judge builds a program, and checks its run.
func (in installation) judge(t *testing.T, name, extension string, translate func(string) string) {
	text := in.build(t, name, extension, translate)
	in.checkRun(t, []string{"./" + name}, name+extension, text, translate(readProgram(t, name+".out")))
}

// checkRun runs a program, given its file, text and any expected output. Each finding must name a
// line that wants its kind, and each such line be named.
func (in installation) checkRun(t *testing.T, command []string, file, text, want string) {
	args := slices.Concat([]string{"exec", "--report", "report.json"}, directive(text, "exec"), command)
	cmd := exec.CommandContext(t.Context(), filepath.Join(string(in), "oclsim"), args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir = string(in)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()

	const failedItsOwnCheck = 90
	if isClean := err == nil; isClean != strings.HasPrefix(file, "ok_") || cmd.ProcessState.ExitCode() == failedItsOwnCheck {
		t.Errorf("the run ended with %v", err)
	}
	if want != "" {
		checkOutput(t, stdout.String(), want, directive(text, "tolerances"))
	}
	checkMarks(t, file, text, report.Flatten(in.readReport(t, "report.json").Findings))
	if t.Failed() {
		t.Log(&stdout, &stderr)
	}
}

// checkOutput compares lines. Tolerances come in pairs: the start of some lines, and the error that
// their fractions may have, which is relative above 1. The first pair that fits a line counts.
func checkOutput(t *testing.T, got, want string, tolerances []string) {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	if len(gotLines) != len(wantLines) {
		t.Errorf("the output should be:\n%s", want)
		return
	}
	for i, line := range wantLines {
		tolerance := toleranceFor(t, line, tolerances)
		isNear := func(got, want string) bool {
			x, errGot := strconv.ParseFloat(got, 64)
			y, errWant := strconv.ParseFloat(want, 64)
			isFraction := errGot == nil && errWant == nil && strings.Contains(got+want, ".")
			return got == want || isFraction && tolerance > 0 && math.Abs(x-y) <= tolerance*max(1, math.Abs(y))
		}
		if !slices.EqualFunc(strings.Split(gotLines[i], " "), strings.Split(line, " "), isNear) {
			t.Errorf("line %d of the output is\n%s\nand should be\n%s", i+1, gotLines[i], line)
		}
	}
}

func toleranceFor(t *testing.T, line string, tolerances []string) float64 {
	for pair := range slices.Chunk(tolerances, 2) {
		start, amount := strings.TrimSuffix(pair[0], "*"), pair[1]
		if strings.HasPrefix(line, start) {
			tolerance, err := strconv.ParseFloat(amount, 64)
			if err != nil {
				t.Fatal(err)
			}
			return tolerance
		}
	}
	return 0
}

func checkMarks(t *testing.T, file, text string, findings []plugins.Finding) {
	mark := func(file string, line int, kind plugins.Kind) string {
		return fmt.Sprintf("%s at %s:%d", kind, file, line)
	}
	named := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		needsOtherProcessor := strings.HasSuffix(line, ", on x86-64") && runtime.GOARCH != "amd64"
		if match := wantComment.FindStringSubmatch(line); match != nil && !needsOtherProcessor {
			named[mark(file, i+1, plugins.Kind(match[1]))] = false
		}
	}
	for _, f := range findings {
		wanted := false
		for _, at := range f.Locations {
			key := mark(filepath.Base(at.File), at.Line, f.Kind)
			if _, marked := named[key]; marked {
				named[key] = true
				wanted = true
			}
		}
		if !wanted {
			t.Errorf("nothing wants %s: %s", f.Kind, f.Message)
		}
	}
	for key, found := range named {
		if !found {
			t.Errorf("there is no %s", key)
		}
	}
}

func (in installation) cudaTools(t *testing.T) {
	in.write(t, "tools.cu", `#include <cstdio>
__global__ void fill(int *v) { v[threadIdx.x] = 1; }
int main(int argc, char **) {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  printf("%s has %d\n", p.name, p.multiProcessorCount);
  int *v;
  cudaMalloc(&v, 31 * sizeof(int));
  fill<<<1, 32>>>(v);
  cudaIpcMemHandle_t handle;
  if (argc > 1) printf("%s\n", cudaGetErrorName(cudaIpcGetMemHandle(&handle, v)));
  return cudaSetDevice(1) == cudaSuccess;
}
`)
	in.expect(t, []string{"cc", "tools.cu", "-o", "tools"}, 0)
	for _, test := range []struct {
		args   string
		status int
		texts  []string
	}{
		{"exec --checks none --gpu sm_86 ./tools", 0, []string{"A10 has 72", "1 launch of kernel fill"}},
		{"exec --gpu sm_90 ./tools", 2, []string{"sm_89 (L4)"}},
		{"exec --checks none ./tools share", 2, []string{"cudaErrorNotSupported", "tools.cu:11:", "cudaIpcGetMemHandle is not supported"}},
		{"exec --check-api ./tools", 1, []string{"cudaSetDevice fails with cudaErrorInvalidDevice"}},
		{"exec --profile --coverage lines.info --report found.sarif -- ./tools", 1, []string{"profile of 1 launch", "coverage: 1 of 1 line"}},
		{"exec --capture saved ./tools", 1, []string{"tools.cu:9:3: note: kernel fill is launched here", "-1/launch.yaml"}},
		{"run saved/fill-1/launch.yaml", 1, []string{"tools.cu:2:", "write to v[31]"}},
	} {
		in.expect(t, strings.Fields(test.args), test.status, test.texts...)
	}
	in.debug(t, "./tools", "continue\nprint threadIdx.x\ncontinue\n", 1, "= 31", "[out-of-bounds]")
	if sarif, err := os.ReadFile(filepath.Join(string(in), "found.sarif")); !bytes.Contains(sarif, []byte("is launched here")) {
		t.Errorf("error %v, with the report:\n%s", err, sarif)
	}
}

func (in installation) cudaSummary(t *testing.T) {
	in.write(t, "summary.cu", `#include <cublas_v2.h>
__global__ void await(volatile int *flag) { while (!*flag) {} }
__global__ void release(int *flag) { atomicExch(flag, 1); }
int main(int argc, char **) {
  int *v;
  cudaMalloc(&v, 4);
  cudaMemset(v, 0, 4);
  if (argc > 1) {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    await<<<1, 1, 0, first>>>(v);
    release<<<1, 1, 0, second>>>(v);
  } else {
    cublasHandle_t handle;
    float two = 2;
    cublasCreate(&handle);
    cublasSscal(handle, 1, &two, (float *)v, 1);
  }
  return cudaDeviceSynchronize();
}
`)
	in.expect(t, strings.Fields("cc summary.cu -o summary -lcublas"), 0)
	in.expect(t, strings.Fields("exec --report blas.json ./summary"), 0, "oclsim: no errors in 1 BLAS call\n")
	in.expect(t, strings.Fields("merge blas.json"), 0, "oclsim: no errors in 1 BLAS call\n")
	in.expect(t, strings.Fields("exec --schedules 2 ./summary wait"), 2,
		"partial run", "kernel release was not checked in other orders, since another launch was running")
}

// cudaCapture replays a launch whose finding depends on all that its struct and its variables lead to.
func (in installation) cudaCapture(t *testing.T) {
	in.write(t, "job.cu", `struct Node { Node *next; int *value; };
struct Job { int n; Node *ring; int *out; };
__constant__ int step;
__device__ int base[2];
__device__ int *extra;
__global__ void walk(Job j) { j.out[j.n + step * *j.ring->next->next->value + *extra + base[0]] = 1; }
int main() {
  Job j = {1};
  int *values, numbers[] = {0, 10, 100}, three = 3, bases[] = {1000, 0};
  cudaMalloc(&j.out, 16);
  cudaMalloc(&j.ring, 2 * sizeof(Node));
  cudaMalloc(&values, sizeof numbers);
  Node nodes[] = {{j.ring + 1, values + 1}, {j.ring, values}};
  cudaMemcpy(j.ring, nodes, sizeof nodes, cudaMemcpyHostToDevice);
  cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  values += 2;
  cudaMemcpyToSymbol(extra, &values, sizeof values);
  cudaMemcpyToSymbol(step, &three, sizeof three);
  cudaMemcpyToSymbol(base, bases, sizeof bases);
  walk<<<1, 1>>>(j);
  cudaDeviceSynchronize();
}
`)
	const replay = "run jobs/walk-1/launch.yaml"
	in.expect(t, strings.Fields("cc job.cu -o job"), 0)
	in.expect(t, strings.Fields("exec --capture jobs ./job"), 1, "4524")
	in.expect(t, strings.Fields(replay), 1, "out-of-bounds write", "4524")
	in.expect(t, strings.Fields(replay+" -a j.n=-100 -a step=0 -a base=2 --expect j.out[2]=1 --print extra"), 0, "extra[2] = 100")

	in.build(t, "bug_surface_past_edge", ".cu", func(text string) string { return text })
	in.expect(t, strings.Fields("exec --capture surfaces ./bug_surface_past_edge"), 1, "did not save a launch", "uses a texture or a surface")
	if saved, err := os.ReadDir(filepath.Join(string(in), "surfaces")); err != nil || len(saved) > 0 {
		t.Errorf("the capture has %v, and the error %v", saved, err)
	}
}

func (in installation) cudaFromC(t *testing.T) {
	in.write(t, "host.c", `#include <cuda_runtime.h>
int main(void) {
  void *p;
  cudaMalloc(&p, 8);
  cudaMemset(p, 0, 9);
}
`)
	headers, err := filepath.Abs("../../internal/front/clang/headers/runtime")
	if err != nil {
		t.Fatal(err)
	}
	path := func(name string) string { return filepath.Join(string(in), name) }
	testenv.Run(t, "cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-g", "-O2", "-I", headers,
		path("host.c"), path("liboclsim.so"), "-o", path("plain"))
	in.expect(t, []string{"exec", "./plain"}, 1, "host.c:5:3: error: cudaMemset writes 9 bytes")
}
