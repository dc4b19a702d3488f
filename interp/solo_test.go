package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// A spy wants every access. One that takes no series keeps every loop that has an access in lockstep.
type spy struct{ series *int }

func (spy) Name() string { return "spy" }

func (s spy) Attach(*plugins.Launch) plugins.Subscription {
	events := plugins.Events{Access: func(*plugins.Access) {}}
	if s.series != nil {
		events.Series = func(*plugins.Series) { *s.series++ }
	}
	return plugins.Subscribe(events)
}

// Each body has g, a row of 64 words of its own, and n, which is over two series long and differs by lane.
var longLoops = []struct {
	name, body string
	want       []plugins.Kind
}{
	{"own row", `for (uint i = 0; i < n; i++) row[i * i % 61] += i;`, nil},
	{"narrow elements", `for (uint i = 0; i < n; i++) ((global uchar *)row)[i * 7 % 251] ^= ((global ushort *)row)[i % 100];`, nil},
	{"vectors", `for (uint i = 0; i < n; i++) ((global uint4 *)row)[i * i % 13] += (uint4)(i, 1, g, 3);`, nil},
	{"floats", `float x = g; for (uint i = 0; i < n; i++) row[i % 64] = as_uint(x = fmin(x * 1.01f + sin(x), 1e6f) / (i % 3));`, nil},
	{"private arrays by turns", `
		uchar a[37] = {1}, b[37] = {2}, *from = a, *to = b;
		for (uint i = 0; i < n / 30; i++) {
			for (uint j = 0; j < 37; j++) to[j] = from[(j * 5 + g) % 37] + j;
			uchar *was = from; from = to; to = was;
		}
		row[0] = from[g];`, nil},
	{"stored pointers", `
		global uint *global *slots = (global uint *global *)row;
		for (uint i = 0; i < 8; i++) slots[i] = i % 3 ? row + 32 + i : 0;
		for (uint i = 0; i < n; i++) if (slots[i * i % 8]) *slots[i * i % 8] += i;
		for (uint i = 0; i < 8; i++) slots[i] = 0;`, nil},
	{"a variable that is set late", `
		uint best;
		for (uint i = 0; i < n; i++) { if (i > 3000) best = i; row[i % 9] += i; }
		row[9] = best;`, nil},
	{"one value from all", `for (uint i = 0; i < n; i++) m[i * i % 59] = 7;`, nil},
	{"another value once", `for (uint i = 0; i < n; i++) m[i * i % 59] = 7 + (i == 3000 && g == 2);`, []plugins.Kind{plugins.DataRace}},
	{"a stray write", `for (uint i = 0; i < n; i++) row[i == 3000 && g == 1 ? 65 : i * i % 61] += i;`, []plugins.Kind{plugins.DataRace}},
	{"a stray read", `for (uint i = 0; i < n; i++) row[i % 64] = row[i == 4000 && g == 1 ? 65 : 0] & 0;`, []plugins.Kind{plugins.DataRace}},
	{"an overrun", `for (uint i = 0; i < n; i++) row[i == 3000 ? 1 << 20 : i % 64] += i;`, []plugins.Kind{plugins.OutOfBounds}},
	{"a subscript", `uint t[4][5] = {0}; for (uint i = 0; i < n; i++) row[0] += t[i % 2][i == 3000 ? 5 : i % 5]++;`, []plugins.Kind{plugins.OutOfBounds}},
	{"an unset element", `
		uint t[50];
		for (uint i = 0; i < n; i++) { t[i % 49] = i; if (t[i == 3000 ? 49 : i % 49] == 5) row[0]++; }`, []plugins.Kind{plugins.Uninitialized}},
	{"an overflow", `int x = 0x7fffffff - 3000; for (uint i = 0; i < n; i++) if (x + (int)i > 0) row[0]++;`, []plugins.Kind{plugins.Overflow}},
	{"a division", `for (uint i = 0; i < n; i++) row[0] += 9999 / (i ^ 3000);`, []plugins.Kind{plugins.DivisionByZero}},
	{"an unset constant", `
		uint t[4] = {0};
		for (uint i = 0; i < n; i++) { uint unset; if (i == 3000) t[i % 4] = unset; if (t[i * i % 4] == 5) row[0]++; }`, []plugins.Kind{plugins.Uninitialized}},
	{"a counter in memory", `while (row[0] != 3 * n) row[0] += 1 + (row[1] & 0);`, nil},
	{"a plain flag", `for (uint x = g; !m[g / 3 * 192]; x += 3) if (x == 70001 + g / 3 * 3) m[g / 3 * 192] = 1;`, []plugins.Kind{plugins.DataRace}},
	{"a plain flag in an inner loop", `
		for (uint i = 0; i < 3; i++)
			for (uint x = g; !m[g / 3 * 192 + i]; x += 3) if (x == 7001 + g / 3 * 3) m[g / 3 * 192 + i] = 1;`, []plugins.Kind{plugins.DataRace}},
	{"a stuck inner loop", `for (uint i = 0; i < n; i++) while (row[i % 64] == 0 && i == 3000 && g == 2) {}`, []plugins.Kind{plugins.Hang}},
}

func TestLoopsDoTheSameSolo(t *testing.T) {
	const items = 6
	var source strings.Builder
	for i, loop := range longLoops {
		fmt.Fprintf(&source, "kernel void k%d(global uint *m) {\nuint g = get_global_id(0), n = 4200 + 50 * g;\n", i)
		fmt.Fprintf(&source, "global uint *row = m + 64 * g;\n%s\n}\n", loop.body)
	}
	rig := kerneltest.New(t, "loops.cl", source.String(), "")
	for i, loop := range longLoops {
		t.Run(loop.name, func(t *testing.T) {
			run := func(watcher spy) ([]byte, []plugins.Kind) {
				buffer := kerneltest.Buffer(make([]uint32, 64*items)...)
				rig.Options = interp.Options{Plugins: []plugins.Plugin{watcher}, Threads: 1, Eager: true}
				rig.Local = []uint64{3}
				return buffer.Object.Bytes(), slices.Compact(kinds(rig.Run(fmt.Sprint("k", i), items, buffer)))
			}
			series := 0
			solo, soloKinds := run(spy{&series})
			lockstep, lockstepKinds := run(spy{})
			if !slices.Equal(soloKinds, loop.want) || !slices.Equal(lockstepKinds, loop.want) {
				t.Errorf("found %v solo and %v in lockstep, want %v", soloKinds, lockstepKinds, loop.want)
			}
			if diff := cmp.Diff(lockstep, solo); diff != "" && !slices.Contains(loop.want, plugins.DataRace) {
				t.Error(diff)
			}
			if series == 0 && interp.CompilesLoops {
				t.Error("the loop never went solo")
			}
		})
	}
}

// A reduction that counts on a warp's lockstep is a race, but keeps its result however long it runs.
func TestExchangesInLocalMemoryStayInLockstep(t *testing.T) {
	rig := kerneltest.New(t, "warp.cl", `
		kernel void k(global uint *out) {
			local uint s[8];
			uint l = get_local_id(0);
			for (uint round = 0; round < 3000; round++) {
				s[l] = round + l;
				for (uint d = 4; d; d /= 2) if (l < d) s[l] += s[l + d];
				if (l == 0) *out += s[0];
			}
		}`, "")
	rig.Options.Eager = true
	out := kerneltest.Buffer[uint32](0)
	rig.Run("k", 8, out)
	if want := kerneltest.Buffer[uint32](8*(2999*3000/2) + 28*3000); !slices.Equal(out.Object.Bytes(), want.Object.Bytes()) {
		t.Errorf("got %v, want %v", out.Object.Bytes(), want.Object.Bytes())
	}
}

// Arithmetic that is compiled late replaces a register that has never had a column.
func TestFusedRunReplacesAnUnusedRegister(t *testing.T) {
	rig := kerneltest.New(t, "fused.cl", `
		kernel void k(global const int *in, global const int *other, global float *out) {
			size_t g = get_global_id(0);
			int a = in[g], b = other[g], c = in[g ^ 1], d = other[g ^ 1];
			float y = in[(a + b) * (c - d) + (a ^ d) * (b + 3) + (c + 1) * (d + 2)];
			for (int i = 0; i < 1100; i++) y *= 0.5f;
			out[g] = y;
		}`, "")
	const items = 1 << 18
	rig.Options.Threads = 1
	rig.Local = []uint64{256}
	filled := func(value int32) interp.Arg { return kerneltest.Buffer(slices.Repeat([]int32{value}, items)...) }
	rig.Clean("k", items, filled(3), filled(2), filled(0))
}
