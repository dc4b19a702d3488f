package debugger_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// snapshot describes all that can be seen of some work-items, and of memory.
func (d *driver) snapshot() string {
	var text strings.Builder
	r := d.run.Launch().Range
	for _, group := range []uint64{0, r.Groups().Volume() - 1} {
		for _, local := range []int{0, int(r.Local.Volume()) - 1} {
			item := r.Item(group, local)
			for _, f := range d.run.Frames(item) {
				fmt.Fprintln(&text, item, d.run.Status(item), f.Place)
				for _, v := range slices.Concat(f.Arguments(), f.Locals()) {
					fmt.Fprintln(&text, v.Name, v.Format(debugger.Style{}))
				}
			}
		}
	}
	for _, v := range d.frame().Memory(memory.Global) {
		if data, undefined, _, err := v.Bytes(1 << 16); v.Name != "heap block" {
			fmt.Fprintf(&text, "%s %x %x %v\n", v.Name, data, undefined, err)
		}
	}
	return text.String()
}

func (d *driver) runFor(polls int) debugger.Stop {
	d.polls = polls
	defer func() { d.polls = 0 }()
	return d.move(debugger.Continue)
}

func outcome(t *testing.T, job *launch.Job, output *bytes.Buffer, found *report.Collector) (lines []string) {
	if err := job.PrintMemory(output); err != nil {
		t.Fatal(err)
	}
	for _, f := range found.Report().Findings {
		lines = append(lines, fmt.Sprint(f.Kind, f.Locations[0].Line, f.Locations[0].Column))
	}
	lines = append(lines, strings.Split(output.String(), "\n")...)
	slices.Sort(lines) // a stop shows what has been printed so far, which changes the order of groups
	return lines
}

// checkReplay runs to the end with stops on the way, checks that going back shows each again as it
// was, and that the wandering leaves the result of a plain run.
func checkReplay(t *testing.T, prepare func() *launch.Job) {
	var output bytes.Buffer
	var found report.Collector
	plain, job := prepare(), prepare()
	if _, err := plain.Execute(t.Context(), device.Options{Options: interp.Options{Threads: 1, Stdout: &output}}, &found); err != nil {
		t.Fatal(err)
	}
	d := start(t, job)
	seen := map[int64]string{}
	for polls := 2; d.stop.Reason != debugger.Ended; polls += polls / 2 {
		seen[d.run.Time()] = d.snapshot()
		if stop := d.runFor(polls); stop.Reason == debugger.Interrupted && d.run.Status(stop.Item) == interp.Running {
			now, before := d.run.Time(), d.snapshot()
			if d.reverse(debugger.StepInstruction).Reason == debugger.Stepped {
				d.move(debugger.StepInstruction)
				if d.run.Time() == now && d.snapshot() != before {
					t.Errorf("a step back and forth at %d changes %s", now, cmp.Diff(before, d.snapshot()))
				}
			}
		}
	}
	d.move(debugger.Restart)
	compared := 0
	for polls := 2; d.stop.Reason != debugger.Ended; polls += polls / 2 {
		if before, known := seen[d.run.Time()]; known {
			compared++
			if d.snapshot() != before {
				t.Errorf("the replay differs at %d: %s", d.run.Time(), cmp.Diff(before, d.snapshot()))
			}
		}
		d.runFor(polls)
	}
	if compared < len(seen)/2 {
		t.Errorf("only %d of %d stops came again", compared, len(seen))
	}
	d.move(debugger.Restart)
	d.move(debugger.Quit)
	if !d.over || d.err != nil {
		t.Fatalf("the run is not over: %v", d.err)
	}
	if diff := cmp.Diff(outcome(t, plain, &output, &found), outcome(t, job, &d.output, &d.found)); diff != "" {
		t.Errorf("the result differs from a plain run's: %s", diff)
	}
}

func TestReplayOfLongRuns(t *testing.T) {
	for name, c := range map[string]struct {
		file, source  string
		global, local uint64
	}{
		"memory": {"k.cl", `kernel void k(global int *out, global int *fresh) {
  local int tile[32]; int own[5], id = get_global_id(0), lid = get_local_id(0);
  for (int i = 0; i < 300; i++) {
    event_t e = async_work_group_copy(tile, out + get_group_id(0) * 32, 32, 0);
    wait_group_events(1, &e);
    if ((i + lid) % 3) own[i % 4] = tile[31 - lid]; else for (int j = 0; j < lid % 3; j++) own[j] = j;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[id] += tile[(lid + i) % 32] % 7 + 1;
    if (i == id % 200) fresh[id * 37 % 2048] = printf("%d\n", id);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}`, 2048, 32},
		"locks": {"k.cl", `kernel void k(global int *out, global int *fresh) {
  if (get_local_id(0) == 0 && get_group_id(0) < 3) while (atomic_add(out + 2, 0) == 0) {}
  if (get_global_id(0) == get_global_size(0) - 1) atomic_xchg(out + 2, 1);
  for (int i = 0; i < 8; i++) {
    while (atomic_cmpxchg(out, 0, 1) != 0) {}
    mem_fence(CLK_GLOBAL_MEM_FENCE); out[1] = out[1] * 3 + get_global_id(0); mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(out, 0);
  }
}`, 40, 8},
		"hang": {"k.cl", `kernel void k(global volatile int *out, global int *fresh) {
  for (int i = 0; i < 900; i++) fresh[get_global_id(0)] = i;
  while (out[get_group_id(0)] == 0) {}
}`, 2048, 512},
		"calls": {"k.cu", `__device__ int fib(int n) { int pair[2] = {n - 1, n - 2}; return n < 2 ? n : fib(pair[0]) + fib(pair[n & 1 | 1]); }
__global__ void k(int *out, int *fresh) {
  int *block = (int *)malloc(8);
  block[0] = fib(9 + threadIdx.x % 4);
  out[threadIdx.x] = block[0] + __shfl_xor_sync(~0u, fib(10), 1);
}`, 32, 32},
	} {
		t.Run(name, func(t *testing.T) {
			checkReplay(t, func() *launch.Job {
				return prepareSource(t, c.file, c.source, c.global, c.local, "zeros:2048", "uninit:2048")
			})
		})
	}
}

// Every finding stops the run with its work-item at its place, and a race leads to its other access.
func TestFindingsOfTheCases(t *testing.T) {
	cases, _ := filepath.Glob("../../../testdata/cases/opencl/*/*.sim")
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range cases {
		if source, _ := os.ReadFile(strings.TrimSuffix(path, "sim") + "cl"); !bytes.Contains(source, []byte("// want")) || strings.Contains(path, "long_") {
			continue // it is correct, or takes seconds
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			checkReplay(t, func() *launch.Job { return prepareFile(t, path) })
			d := start(t, prepareFile(t, path))
			stops := 0
			for stop := d.move(debugger.Continue); stop.Reason == debugger.Found; stop = d.move(debugger.Continue) {
				stops++
				at, now := stop.Finding.Locations[0], d.run.Time()
				if f := d.frame(); f.Place != at.Place || f.Item != *at.Item {
					t.Errorf("stopped with %v at %v for %s", f.Item, f.Place, report.Text{}.Finding(*stop.Finding))
				}
				if stop.Finding.Kind != plugins.DataRace {
					continue
				}
				other := stop.Finding.Locations[1]
				if got := d.move(debugger.OtherAccess); got.Reason != debugger.Accessed || d.frame().Place != other.Place || got.Item != *other.Item {
					t.Errorf("the other access is %+v, want %+v", got, other)
				}
				d.move(debugger.OtherAccess)
				if d.run.Time() != now {
					t.Errorf("came back to %d, not %d", d.run.Time(), now)
				}
			}
			d.move(debugger.Continue)
			if stops != len(d.found.Report().Findings) {
				t.Errorf("%d stops for %d findings", stops, len(d.found.Report().Findings))
			}
		})
	}
}

// A race must stop the run before it passes the next line, whichever tier of the check sees it.
func TestRacesStopAtOnce(t *testing.T) {
	for name, second := range map[string]string{
		"same instruction": "tile[lid / 2] = lid;",
		"same group":       "out[id] = tile[63 - lid];",
		"same batch":       "barrier(CLK_GLOBAL_MEM_FENCE); if (id == 0) out[64] = 1;",
		"earlier batch":    "if (id == 4095) out[0] = 1;",
		"later iteration":  "for (int i = 0; i < 5; i++)\n if (i == 3 || lid == 0 && i == 0) tile[lid + (lid == 1) * -1] = i + lid;",
	} {
		source := "kernel void k(global int *out) { local int tile[64];\n int id = get_global_id(0), lid = get_local_id(0);\n tile[lid] = out[id] = id + 7;\n" + second + "\n lid = 0;\n}"
		d := start(t, prepareSource(t, "k.cl", source, 4096, 64, "zeros:4096"))
		condition := ""
		if name == "earlier batch" {
			condition = "id == 4095"
		}
		d.breakAt(5+strings.Count(second, "\n"), condition)
		if stop := d.move(debugger.Continue); stop.Reason != debugger.Found || name == "later iteration" && d.show("i") != "3" {
			t.Errorf("%s: stopped at %+v", name, stop)
		}
	}
}

func TestHistoryStaysSmall(t *testing.T) {
	const source = `kernel void k(global int *out) {
  for (int i = 0; i < 100000; i++)
    out[i * 1021 % 65536] += i;
}`
	d := start(t, prepareSource(t, "k.cl", source, 1, 1, "zeros:65536"))
	d.breakAt(4, "")
	d.move(debugger.Continue)
	if checkpoints, bytes := d.run.History(); checkpoints < 3 || checkpoints > 25 || bytes > 25*300<<10 {
		t.Errorf("%d checkpoints hold %d bytes at time %d", checkpoints, bytes, d.run.Time())
	}
	for _, want := range []string{"65543", "7"} {
		target, err := d.frame().Evaluate("out[7 * 1021]").Target()
		if err != nil {
			t.Fatal(err)
		}
		d.do(debugger.Motion{Kind: debugger.LastWrite, Target: target})
		if d.show("i") != want {
			t.Errorf("the last write is at i = %s, want %s", d.show("i"), want)
		}
	}
}

func TestFreeEndsThePast(t *testing.T) {
	const source = `__global__ void k(int *out) {
  int *p = (int *)malloc(4);
  free(p);
  out[0] = 1;
  out[1] = 2;
}`
	d := start(t, prepareSource(t, "k.cu", source, 1, 1, "zeros:2"))
	d.move(debugger.Continue)
	if stop := d.reverse(debugger.Continue); stop.Reason != debugger.AtStart || stop.Err == nil || d.frame().Place.Line != 4 || d.show("out[0]") != "0" {
		t.Errorf("stopped at %v with %+v", d.frame().Place, stop)
	}
}

const nestedModule = `declare void @launch(ptr)
define void @inner(ptr %out) {
  %old = load i32, ptr %out
  %new = add i32 %old, 1
  store i32 %new, ptr %out
  ret void
}
define void @main(ptr %out) {
  store i32 5, ptr %out
  call void @launch(ptr %out)
  call void @launch(ptr %out)
  ret void
}
`

func TestNestedLaunches(t *testing.T) {
	p, err := load.Sources(t.Context(), []load.Source{{Name: "n.ll", Text: []byte(nestedModule)}}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d := drive(t, 1, func(_ *driver, options device.Options) error {
		var loaded *device.Program
		out := memory.Wrap(make([]byte, 4))
		launch := func(index int) error {
			one, _ := workitem.NewRange([]uint64{1}, nil, nil)
			_, err := loaded.Launch(t.Context(), interp.Launch{Kernel: p.Kernels[index], Range: one, Args: []interp.Arg{{Object: out}}}, options)
			return err
		}
		loaded = device.Load(p, nil, interp.External{Name: "launch", Do: func(c *interp.Call) {
			if err := launch(0); err != nil {
				c.Abort(err)
			}
		}})
		return launch(1)
	})
	var visited []string
	visit := func(debugger.Stop) {
		visited = append(visited, fmt.Sprint(d.frame().Place.Line, "=", d.show("*(int *)out")))
	}
	visit(d.move(debugger.Next))
	visit(d.move(debugger.Step))
	b := d.breakAt(6, "")
	visit(d.move(debugger.Continue))
	visit(d.reverse(debugger.Step))
	d.run.Delete(b)
	d.move(debugger.Finish)
	visit(d.move(debugger.Next))
	d.breakAt(5, "%old == 6")
	visit(d.move(debugger.Continue))
	if got, want := strings.Join(visited, " "), "10=5 3=5 6=6 5=5 11=6 5=6"; got != want {
		t.Errorf("visited %s, want %s", got, want)
	}
	d.move(debugger.Quit)
	if !d.over || !errors.Is(d.err, device.ErrQuit) {
		t.Errorf("quitting gives %v", d.err)
	}
}
