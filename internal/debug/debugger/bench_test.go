package debugger_test

import (
	"testing"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
)

const matmul = "../../../testdata/bench/matmul.sim"

// lastItem holds breakpoints that only matmul's last work-item stops at.
var lastItem = []struct {
	name      string
	line      int
	condition string
}{
	{"last-line", 16, "row == 207 && col == 207"},
	{"inner-loop", 13, "row * n + col == 43263 && t == 192 && k == 15"},
	{"by-id", 13, "get_global_id(0) == 207 && get_global_id(1) == 207"},
}

// BenchmarkRun is what BenchmarkReach is measured against: the launch on one thread, with every check.
func BenchmarkRun(b *testing.B) {
	job := prepareFile(b, matmul)
	for b.Loop() {
		if _, err := job.Execute(b.Context(), device.Options{Options: interp.Options{Threads: 1}}, &report.Collector{}); err != nil {
			b.Fatal(err)
		}
	}
}

func reach(t testing.TB, d *driver, line int, condition string) {
	d.breakAt(line, condition)
	if stop := d.move(debugger.Continue); stop.Reason != debugger.HitBreakpoint || stop.Item.Global[0] != 207 || stop.Item.Global[1] != 207 {
		t.Fatalf("stopped at %+v", stop)
	}
}

func BenchmarkReach(b *testing.B) {
	job := prepareFile(b, matmul)
	for _, c := range lastItem {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				d := start(b, job)
				reach(b, d, c.line, c.condition)
				d.close()
			}
		})
	}
}

func BenchmarkReverseStep(b *testing.B) {
	job := prepareFile(b, matmul)
	for _, c := range lastItem {
		b.Run(c.name, func(b *testing.B) {
			d := start(b, job)
			reach(b, d, c.line, c.condition)
			for b.Loop() {
				if stop := d.reverse(debugger.Step); stop.Reason != debugger.Stepped {
					b.Fatalf("stopped at %+v", stop)
				}
				b.StopTimer()
				d.move(debugger.Step)
				b.StartTimer()
			}
		})
	}
}
