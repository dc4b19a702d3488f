package difftest

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

var (
	firstSeed = flag.Int("first", 0, "the seed of the first generated kernel")
	kernels   = flag.Int("kernels", 12, "how many kernels to generate")
	perFile   = flag.Int("per-file", 4, "how many kernels share a source file")
	keep      = flag.String("keep", "", "a folder in which to keep the generated files")
)

// A sample is a file of kernels with their input, and what oclsim computes from the source.
type sample struct {
	path    string
	kernels []kernel
	input   []byte
	want    [][]byte
}

func TestKernelsAgree(t *testing.T) {
	clangtest.Need(t)
	t.Setenv("OCLSIM_CACHE", "off")
	compilers := []string{"clang-14", "clang-19", "clang-22"}
	folder := *keep
	if folder == "" {
		folder = t.TempDir()
	}
	host := filepath.Join(t.TempDir(), "host")
	for first, end := *firstSeed, *firstSeed+*kernels; first < end; first += *perFile {
		t.Run(fmt.Sprint("k", first), func(t *testing.T) {
			s := newSample(t, folder, first, min(first+*perFile, end))
			s.want = s.simulate(t, s.path)
			compiler := compilers[first / *perFile % len(compilers)]
			t.Run(compiler, func(t *testing.T) { s.compare(t, s.simulate(t, s.optimise(t, compiler))) })
			t.Run("PoCL", func(t *testing.T) { s.compare(t, s.runOnPoCL(t, host)) })
		})
	}
}

func newSample(t *testing.T, folder string, first, end int) *sample {
	s := &sample{path: filepath.Join(folder, fmt.Sprintf("k%d.cl", first)), input: make([]byte, inputSize)}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range s.input {
		s.input[i] = byte(random.Uint32())
	}
	source := preamble
	for seed := first; seed < end; seed++ {
		k := generate(seed)
		s.kernels = append(s.kernels, k)
		source += k.source
	}
	must(t, os.WriteFile(s.path, []byte(source), 0o666))
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// simulate returns the bytes of each kernel's out and counters.
func (s *sample) simulate(t *testing.T, path string) (results [][]byte) {
	p, err := oclsim.Load(t.Context(), oclsim.File(path))
	must(t, err)
	defer func() { must(t, p.Close()) }()
	input := make([]uint64, inputSize/8)
	must(t, binary.Read(bytes.NewReader(s.input), binary.LittleEndian, input))
	for _, k := range s.kernels {
		scratch := make([]byte, k.items()*cellSize)
		out := make([]uint64, k.items())
		counters := make([]uint32, countersSize/4)
		launch := oclsim.Launch{Kernel: k.name, Global: oclsim.Size{k.global[0], k.global[1]}, Local: oclsim.Size{k.local[0], k.local[1]}}
		result, err := p.Run(t.Context(), launch, oclsim.In(input), oclsim.Out(scratch), oclsim.Out(out), oclsim.InOut(counters))
		if err != nil || len(result.Findings) > 0 {
			t.Errorf("%s: %v\n%v", k.name, err, result)
		}
		var got bytes.Buffer
		must(t, binary.Write(&got, binary.LittleEndian, out))
		must(t, binary.Write(&got, binary.LittleEndian, counters))
		results = append(results, got.Bytes())
	}
	return results
}

func (s *sample) compare(t *testing.T, results [][]byte) {
	for i, k := range s.kernels {
		if results[i] != nil && !bytes.Equal(results[i], s.want[i]) {
			t.Errorf("%s (global %v, local %v) differs from oclsim on the source; see it with -first %s -kernels 1 -keep FOLDER",
				k.name, k.global, k.local, k.name[1:])
		}
	}
}

func (s *sample) optimise(t *testing.T, compiler string) (path string) {
	path = strings.TrimSuffix(s.path, ".cl") + ".ll"
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, compiler), "-target", "spir64", "-cl-std=CL1.2", "-O2", "-w", "-S", "-emit-llvm", "-o", path, s.path)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// runOnPoCL builds the host program if it is not there yet. A kernel that crashes PoCL's compiler has a nil result.
func (s *sample) runOnPoCL(t *testing.T, host string) (results [][]byte) {
	if _, err := os.Stat(host); err != nil && exec.Command(testenv.Tool(t, "cc"), "-o", host, "testdata/host.c", "-lOpenCL").Run() != nil {
		testenv.Skip(t, "the OpenCL headers and loader (ocl-icd-opencl-dev)")
	}
	if _, err := os.Stat("/etc/OpenCL/vendors/pocl.icd"); err != nil {
		testenv.Skip(t, "PoCL")
	}
	env := append(os.Environ(), "OCL_ICD_VENDORS=pocl.icd", "POCL_CACHE_DIR="+t.TempDir(), "POCL_MAX_PTHREAD_COUNT=1", "POCL_WORK_GROUP_METHOD=loops")
	for len(results) < len(s.kernels) {
		rest := s.kernels[len(results):]
		cmd := exec.CommandContext(t.Context(), host, s.path)
		for _, k := range rest {
			cmd.Args = append(cmd.Args, fmt.Sprint(k.name, " ", k.global[0], k.global[1], k.local[0], k.local[1]))
		}
		cmd.Stdin = bytes.NewReader(s.input)
		cmd.Env = env
		out, err := cmd.Output()
		if err != nil && cmd.ProcessState.ExitCode() >= 0 {
			t.Fatalf("PoCL: %v", err)
		}
		for _, k := range rest {
			if len(out) == 0 {
				t.Logf("PoCL crashes on %s: %v", k.name, err)
				results = append(results, nil)
				break
			}
			size := 8*k.items() + countersSize
			results = append(results, out[:size])
			out = out[size:]
		}
	}
	return results
}
