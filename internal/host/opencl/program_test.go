package opencl

import (
	"encoding/binary"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/plugins"
)

var anyDevice List[Handle]

func (h *host) source(text string) (p Handle) {
	clangtest.Need(h)
	h.do(func(a *API) { p = a.CreateProgramWithSource(h.context, list(h.text(text)), nil) })
	return p
}

func (h *host) build(text, options string) {
	h.Helper()
	h.program = h.source(text)
	h.do(func(a *API) { a.BuildProgram(h.program, anyDevice, h.text(options), Callback{}) })
}

func (h *host) buildLog(p Handle) string {
	return askText(h, cl.PROGRAM_BUILD_LOG, func(a *API, q Query) { a.GetProgramBuildInfo(p, h.device, q) })
}

func TestBuildFailures(t *testing.T) {
	h := newHost(t)
	for source, want := range map[string]string{
		"kernel void k() {\n  oops;\n}":                                    ".cl:2:3: error:",
		"void helper(); kernel void k(){helper();}":                        "nothing defines helper",
		"void _f(); kernel void k() { _f(); }":                             "nothing defines _f",
		"__attribute__((overloadable)) void g(); kernel void k() { g(); }": "nothing defines g",
	} {
		p, called := h.source(source), false
		h.fails(cl.BUILD_PROGRAM_FAILURE, func(a *API) { a.BuildProgram(p, anyDevice, 0, h.callback(func([4]uintptr) { called = true })) })
		if log := h.buildLog(p); !strings.Contains(log, want) || !called {
			t.Errorf("the callback was called: %v; the log lacks %q:\n%s", called, want, log)
		}
		h.fails(cl.INVALID_PROGRAM_EXECUTABLE, func(a *API) { a.CreateKernel(p, h.text("k")) })
		h.fails(cl.INVALID_BUILD_OPTIONS, func(a *API) { a.BuildProgram(p, anyDevice, h.text("-no-such-option"), Callback{}) })
	}
	h.expect()
}

func TestBinaryKeepsItsSource(t *testing.T) {
	h := newHost(t)
	const line = "  int table[2][2] = {{1, 2}, {3, 4}}; out[0] = table[0][out[0]];"
	h.build("kernel void k(global int *out) {\n"+line+"\n}", "")
	size := ask[uint64](h, cl.PROGRAM_BINARY_SIZES, func(a *API, q Query) { a.GetProgramInfo(h.program, q) })[0]
	saved := place(h, make([]byte, size)...)
	h.do(func(a *API) {
		a.GetProgramInfo(h.program, Query{Name: cl.PROGRAM_BINARIES, Room: 8, Value: place(h, saved)})
		h.program = a.CreateProgramWithBinary(h.context, list(h.device), &size, &saved, nil)
		a.BuildProgram(h.program, anyDevice, 0, Callback{})
	})
	h.run(h.queue, h.kernel("k", arg(h, h.buffer(2))), 0, 1)
	equal(t, line, h.expect(plugins.OutOfBounds)[0].Locations[0].Source)

	view[byte](saved, int(size))[size/2]++
	var status cl.Status
	h.fails(cl.INVALID_BINARY, func(a *API) { a.CreateProgramWithBinary(h.context, list(h.device), &size, &saved, &status) })
	equal(t, cl.INVALID_BINARY, status)
}

func TestCompileAndLink(t *testing.T) {
	h := newHost(t, func(s *relay.Settings) { s.BuildOptions = "-DFACTOR=3" })
	header := h.source("int scale(int);")
	helper := h.source("int scale(int x) { return FACTOR * x; }")
	caller := h.source("#include \"lib/scale.h\"\nkernel void k(global int *out) { *out = scale(*out); printf(\"%d\\n\", *out); }")
	name := h.text("lib/scale.h")
	var library Handle
	h.do(func(a *API) {
		a.CompileProgram(helper, anyDevice, 0, List[Handle]{}, nil, Callback{})
		a.CompileProgram(caller, anyDevice, 0, list(header), &name, Callback{})
		library = a.LinkProgram(h.context, anyDevice, h.text("-create-library"), list(helper), Callback{})
		h.program = a.LinkProgram(h.context, anyDevice, 0, list(caller, library), Callback{})
	})
	b := h.buffer(5)
	h.run(h.queue, h.kernel("k", arg(h, b)), 0, 1)
	h.expectBuffer(b, 15)
	equal(t, "15\n", h.stdout.String())
	var broken Handle
	h.fails(cl.LINK_PROGRAM_FAILURE, func(a *API) { broken = a.LinkProgram(h.context, anyDevice, 0, list(caller), Callback{}) })
	equal(t, "error: nothing defines scale\n", h.buildLog(broken))
	h.fails(cl.INVALID_OPERATION, func(a *API) { a.LinkProgram(h.context, anyDevice, 0, list(header), Callback{}) })
	h.fails(cl.INVALID_OPERATION, func(a *API) { a.BuildProgram(h.program, anyDevice, 0, Callback{}) })
	h.fails(cl.INVALID_OPERATION, func(a *API) { a.BuildProgram(library, anyDevice, 0, Callback{}) })
	h.fails(cl.INVALID_LINKER_OPTIONS, func(a *API) {
		a.LinkProgram(h.context, anyDevice, h.text("-cl-no-such-option"), list(helper), Callback{})
	})
}

func TestOptionsAreNotAShellsWords(t *testing.T) {
	for text, want := range map[string][]string{
		`-DC='a' -D D=' ' -DE='\''`:       {`-DC='a'`, "-D", `D=' '`, `-DE='\''`},
		`-I /tmp/it's -I #x -I/o'clock`:   {"-I", "/tmp/it's", "-I", "#x", "-I/o'clock"},
		`-I "a b" -I'c d' -DF='1 + 2'`:    {"-I", "a b", "-Ic d", "-DF=1 + 2"},
		`-DS=\"s\" -DT="\"t u\"" -I a\ b`: {`-DS="s"`, `-DT="t u"`, "-I", "a b"},
		"-I C:\\dir\n\t-w ":               {"-I", `C:\dir`, "-w"},
	} {
		got, err := shlex.Split(shellOptions(text, cl.INVALID_BUILD_OPTIONS))
		equal(t, nil, err)
		equal(t, want, got)
	}
	h := newHost(t)
	h.build("kernel void k(global int *out) { *out = C; }", "-DC='a' -Werror -cl-denorms-are-zero")
	b := h.buffer(0)
	h.run(h.queue, h.kernel("k", arg(h, b)), 0, 1)
	h.expectBuffer(b, 'a')
	p := h.source("")
	h.fails(cl.INVALID_BUILD_OPTIONS, func(a *API) { a.BuildProgram(p, anyDevice, h.text(`-I "open`), Callback{}) })
}

func TestPrivateMemorySize(t *testing.T) {
	h := newHost(t)
	h.build("kernel void k(global int *out) { int table[100] = {1}; *out = table[*out]; }", "")
	k := h.kernel("k")
	size := ask[uint64](h, cl.KERNEL_PRIVATE_MEM_SIZE, func(a *API, q Query) { a.GetKernelWorkGroupInfo(k, 0, q) })
	equal(t, []uint64{400}, size)
}

func TestDeviceIsOfTheTypeThatItAnswersTo(t *testing.T) {
	h := newHost(t)
	deviceType := func() []uint64 {
		return ask[uint64](h, cl.DEVICE_TYPE, func(a *API, q Query) { a.GetDeviceInfo(h.device, q) })
	}
	find := func(wanted uint64) func(*API) {
		return func(a *API) { a.GetDeviceIDs(0, wanted, Listing[Handle]{Room: 1, Items: &h.device}) }
	}
	h.do(find(cl.DEVICE_TYPE_ALL))
	h.fails(cl.DEVICE_NOT_FOUND, find(cl.DEVICE_TYPE_ACCELERATOR))
	equal(t, []uint64{cl.DEVICE_TYPE_GPU}, deviceType())
	h.do(find(cl.DEVICE_TYPE_CPU))
	equal(t, []uint64{cl.DEVICE_TYPE_GPU | cl.DEVICE_TYPE_CPU}, deviceType())
}

func TestArgumentsAndRanges(t *testing.T) {
	h := newHost(t)
	h.build(`kernel __attribute__((reqd_work_group_size(4, 1, 1)))
		void k(global const float3 *restrict in, local int *scratch, float3 scale) {}`, "-cl-kernel-arg-info")
	k := h.kernel("k", arg(h, Handle(0)))
	first := func(a *API, q Query) { a.GetKernelArgInfo(k, 0, q) }
	equal(t, "float3*", askText(h, cl.KERNEL_ARG_TYPE_NAME, first))
	equal(t, []uint64{cl.KERNEL_ARG_TYPE_CONST | cl.KERNEL_ARG_TYPE_RESTRICT}, ask[uint64](h, cl.KERNEL_ARG_TYPE_QUALIFIER, first))

	scale := place(h, [4]float32{})
	enqueue := func(global, local uint64) func(*API) {
		return func(a *API) { a.EnqueueNDRangeKernel(h.queue, k, 1, nil, &global, &local, Events{}) }
	}
	h.fails(cl.INVALID_KERNEL_ARGS, enqueue(8, 4))
	h.fails(cl.INVALID_ARG_INDEX, func(a *API) { a.SetKernelArg(k, 3, 16, scale) })
	h.fails(cl.INVALID_ARG_SIZE, func(a *API) { a.SetKernelArg(k, 2, 12, scale) })
	h.fails(cl.INVALID_ARG_VALUE, func(a *API) { a.SetKernelArg(k, 1, 16, scale) })
	h.do(func(a *API) { a.SetKernelArg(k, 2, 16, scale) })
	h.do(func(a *API) { a.SetKernelArg(k, 1, 1<<20, 0) })
	h.fails(cl.OUT_OF_RESOURCES, enqueue(8, 4))
	h.do(func(a *API) { a.SetKernelArg(k, 1, 16, 0) })
	h.fails(cl.INVALID_WORK_GROUP_SIZE, enqueue(8, 2))
	h.fails(cl.INVALID_WORK_GROUP_SIZE, enqueue(9, 4))
	h.do(enqueue(0, 4))
	h.do(enqueue(8, 4))
	h.expect()
}

func TestSpecializationConstants(t *testing.T) {
	h := newHost(t)
	words := []uint32{0x07230203, 0x10000, 0, 10, 0,
		4<<16 | opDecorate, 2, decorationSpecID, 5, 4<<16 | opDecorate, 4, decorationSpecID, 6,
		4<<16 | opTypeInt, 1, 32, 0, 4<<16 | opSpecConstant, 1, 2, 99, 3<<16 | opSpecConstantTrue, 3, 4}
	var p Handle
	h.do(func(a *API) {
		p = a.CreateProgramWithIL(h.context, place(h, words...), 4*uint64(len(words)))
		a.SetProgramSpecializationConstant(p, 5, 4, place(h, int32(42)))
		a.SetProgramSpecializationConstant(p, 6, 1, place(h, false))
		words[20], words[21] = 42, 3<<16|opSpecConstantFalse
		want, _ := binary.Append(nil, binary.LittleEndian, words)
		equal(t, want, lookup[*programObject](a, p).input.Text)
	})
	h.fails(cl.INVALID_SPEC_ID, func(a *API) { a.SetProgramSpecializationConstant(p, 7, 4, place(h, int32(0))) })
	h.fails(cl.INVALID_VALUE, func(a *API) { a.SetProgramSpecializationConstant(p, 5, 8, place(h, int64(0))) })
}

func TestCapturedLaunchReplays(t *testing.T) {
	folder := t.TempDir()
	h := newHost(t, func(s *relay.Settings) { s.Capture = folder })
	in := h.freshBuffer(4)
	h.fill(h.queue, in, 0, 3)
	h.run(h.queue, h.kernel("next", arg(h, in), arg(h, in)), 0, 4)
	h.read(h.queue, in, 0, 4)
	want := h.expect(plugins.Uninitialized)[0]

	saved, _ := filepath.Glob(filepath.Join(folder, "*", "*.yaml"))
	equal(t, []string{filepath.Join(folder, "next-1", "launch.yaml")}, saved)
	run, err := launch.Read(saved[0])
	if err != nil {
		t.Fatal(err)
	}
	job, err := launch.Prepare(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	defer job.Release()
	var found report.Collector
	if _, err := job.Execute(t.Context(), device.Options{}, &found); err != nil {
		t.Fatal(err)
	}
	got := found.Report().Findings
	if len(got) != 1 || got[0].Message != want.Message || got[0].Count != want.Count {
		t.Errorf("the replay found %+v, want %+v", got, want)
	}
}
