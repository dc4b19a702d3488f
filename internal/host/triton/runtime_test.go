package triton

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// copyAt is dst[at] = src[at], as Triton writes it.
const copyAt = `define ptx_kernel void @copy(ptr addrspace(1) %0, ptr addrspace(1) %1, i32 %2) !dbg !2 {
  %from = getelementptr float, ptr addrspace(1) %0, i32 %2
  %to = getelementptr float, ptr addrspace(1) %1, i32 %2
  %x = call i32 asm sideeffect "ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l"(ptr addrspace(1) %from), !dbg !6
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %x, ptr addrspace(1) %to, i1 %first), !dbg !3
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton")
!1 = !DIFile(filename: "mine.py", directory: "/home")
!2 = distinct !DISubprogram(name: "copy", scope: !1, file: !1, line: 7, unit: !0)
!3 = !DILocation(line: 8, column: 4, scope: !2)
!4 = !DIFile(filename: "standard.py", directory: "/site/triton/language")
!5 = distinct !DILexicalBlockFile(scope: !2, file: !4, discriminator: 0)
!6 = !DILocation(line: 200, column: 4, scope: !5, inlinedAt: !3)
`

// A python stands in for the shim.
type python struct {
	*testing.T
	runtime *Runtime
	printed strings.Builder
	alive   []storageID
}

func newPython(t *testing.T) *python { return newPythonWith(t, relay.Settings{}) }

func newPythonWith(t *testing.T, settings relay.Settings) *python {
	p := &python{T: t}
	p.runtime = New(command.Config{Settings: settings, Recorder: relay.NewRecorder(settings, &p.printed)})
	params := []param{{"src", "*kfp32"}, {"dst", "*fp32"}, {"at", "i32"}}
	p.call("load", loadRequest{Name: "copy", IR: copyAt, Params: params, Warps: 1, TritonFolder: "/site/triton"})
	return p
}

func (p *python) call(operation string, request any) (answer reply) {
	text, err := json.Marshal(request)
	if err == nil {
		err = json.Unmarshal(p.runtime.Serve(operation, text), &answer)
	}
	if err != nil {
		p.Fatal(err)
	}
	return answer
}

// matrix returns 4 by 4 floats.
func (p *python) matrix() tensor {
	bytes, err := memory.New(1 << 20) // so many that they lie outside the Go heap
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(bytes.Release)
	id := storageID{Serial: int64(len(p.alive) + 1), Address: uint64(hostptr.Of(bytes.Bytes())), Size: 64}
	p.alive = append(p.alive, id)
	return tensor{Storage: id, ElementSize: 4, Sizes: []int64{4, 4}, Strides: []int64{4, 1}}
}

func (t tensor) column(index int64) tensor {
	t.Offset = index
	t.Sizes, t.Strides = t.Sizes[:1], t.Strides[:1]
	return t
}

func (p *python) copy(src, dst tensor, at string, grid [3]int64) reply {
	frames := []frame{
		{program.Place{File: "jit.py", Line: 1}, "triton"},
		{program.Place{File: "test_mine.py", Line: 20}, "test_mine"},
	}
	return p.call("launch", launchRequest{
		Kernel: 1, Grid: grid, Args: []argument{{Tensor: &src}, {Tensor: &dst}, {Number: at}}, Storages: p.alive,
		Origin: origin{Frames: frames, Test: "test_mine.py::test_copy (call)"},
	})
}

// expect checks what has been reported since the last call. With no texts, that must be nothing.
func (p *python) expect(texts ...string) {
	p.Helper()
	printed := p.printed.String()
	p.printed.Reset()
	isMissing := func(text string) bool { return !strings.Contains(printed, text) }
	if slices.ContainsFunc(texts, isMissing) || texts == nil && printed != "" {
		p.Errorf("want %q, got:\n%s", texts, printed)
	}
}

var oneProgram = [3]int64{1, 1, 1}

func TestViewHasItsOwnBounds(t *testing.T) {
	p := newPython(t)
	src, dst := p.matrix(), p.matrix()
	src.Sizes = []int64{2, 3}
	p.copy(src, dst, "6", oneProgram)
	p.expect()
	p.copy(src, dst, "7", oneProgram)
	p.expect("mine.py:8:5: error: out-of-bounds read of src[1, 3]: src has shape (2, 3) and strides (4, 1)", "by program (0,0,0)",
		"test_mine.py:20: note: kernel copy is launched here, in test test_mine.py::test_copy\n", "tensor src of fp32")
}

func TestUndefinedBitsReachOnlyTheirReaders(t *testing.T) {
	p := newPython(t)
	src, dst := p.matrix(), p.matrix()
	p.call("allocate", accessRequest{Tensor: src})
	hostptr.Address(src.Storage.Address).Bytes(4)[3] = 0 // as PyTorch writes it
	if answer := p.copy(src, dst, "0", oneProgram); answer.Observed != nil {
		t.Errorf("the copy of a written element gives %+v", answer)
	}
	if answer := p.copy(src, dst, "10", oneProgram); !slices.Equal(answer.Observed, []int64{dst.Storage.Serial}) {
		t.Errorf("the copy of an unwritten element gives %+v", answer)
	}
	p.call("read", accessRequest{Tensor: dst.column(1)})
	p.expect()
	p.call("read", accessRequest{Tensor: dst.column(2)})
	p.expect("dst[2, 2], and reaches the host")
	p.call("write", accessRequest{Tensor: dst.column(2)})
	if serials := p.runtime.storages.withUndefinedStores(); serials != nil {
		t.Errorf("%v still have undefined bits", serials)
	}
}

func TestRefusals(t *testing.T) {
	p := newPython(t)
	x := p.matrix()
	p.copy(x, x, "99", [3]int64{0, 1, 1})
	p.expect()
	p.copy(x, x, "0", [3]int64{1, 65536, 1})
	p.expect("test_mine.py:20: error: a GPU would refuse the launch of kernel copy: the grid has 65536 programs along y", "[invalid-launch]")
	p.copy(x.column(4), x, "0", oneProgram)
	p.expect("argument src: a tensor does not lie in its storage")
	p.call("load", loadRequest{Name: "copy", IR: copyAt})
	p.expect("cannot load kernel copy: its IR has 3 parameters")
}

// gridBarrier has each of 256 programs wait until all have started.
const gridBarrier = `define ptx_kernel void @wait(ptr addrspace(1) %0) {
entry:
  %arrived = atomicrmw add ptr addrspace(1) %0, i32 1 acq_rel
  br label %spin
spin:
  %threads = load atomic i32, ptr addrspace(1) %0 acquire, align 4
  %all = icmp eq i32 %threads, 8192
  br i1 %all, label %done, label %spin
done:
  ret void
}
`

func TestChosenGPUBoundsTheProgramsThatRunAtOnce(t *testing.T) {
	launch := func(multiprocessors uint64) *python {
		p := newPythonWith(t, relay.Settings{GPU: relay.GPUChoice{SMs: multiprocessors}})
		loaded := p.call("load", loadRequest{Name: "wait", IR: gridBarrier, Params: []param{{"count", "*i32"}}, Warps: 1})
		count := p.matrix()
		p.call("launch", launchRequest{Kernel: loaded.Kernel, Grid: [3]int64{256, 1, 1}, Args: []argument{{Tensor: &count}}, Storages: p.alive})
		return p
	}
	launch(8).expect()
	launch(1).expect("[hang]")
}

func TestFaultFailsOnlyItsRequest(t *testing.T) {
	const unmapped = 1 << 15 // below where any program is loaded
	p := newPython(t)
	gone := tensor{Storage: storageID{Serial: 99, Address: unmapped, Size: 4}, ElementSize: 4}
	if answer := p.call("allocate", accessRequest{Tensor: gone}); answer.Error == "" {
		t.Error("the allocation of memory that is not there succeeds")
	}
	p.expect("the memory of a tensor is not there")
	p.copy(p.matrix(), p.matrix(), "0", oneProgram)
	p.expect()
}
