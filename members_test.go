package oclsim_test

import (
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
)

const jobSource = `struct Job { int n; struct { const float *rows[2]; } in; float *out; };
__constant__ float gain[2];
__device__ int calls;
__global__ void add(Job j) {
  if (threadIdx.x < j.n) j.out[threadIdx.x] = gain[1] * (j.in.rows[0][threadIdx.x] + j.in.rows[1][threadIdx.x]);
  atomicAdd(&calls, 1);
}
template <class T> __global__ void gather(T **rows, T *out) { out[threadIdx.x] = *rows[threadIdx.x]; }
`

func jobProgram(t *testing.T) *oclsim.Program {
	clangtest.Need(t)
	p, err := oclsim.Load(t.Context(), oclsim.String("job.cu", jobSource), oclsim.Instantiate("gather<unsigned>"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestStructOfBuffers(t *testing.T) {
	p := jobProgram(t)
	gain := must(oclsim.Variable[float32](p, "gain"))
	if err := gain.Write(1, []float32{2}); err != nil {
		t.Fatal(err)
	}
	out := make([]float32, 2)
	rows := oclsim.Array(oclsim.In([]float32{1, 2}), must(oclsim.NewBuffer([]float32{10, 20})))
	job := oclsim.Struct{"n": oclsim.Value(2), "in": oclsim.Struct{"rows": rows}, "out": oclsim.Out(out)}
	add := oclsim.Launch{Kernel: "add", Global: oclsim.Size{3}}
	oclsimtest.Run(t, p, add, job)
	oclsimtest.Equal(t, out, []float32{22, 44})
	oclsimtest.Equal(t, must(must(oclsim.Variable[int32](p, "calls")).Read()), []int32{3})

	job["out"] = oclsim.Out(out[:1])
	oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.OutOfBounds, Line: 5}, p, add, job)

	for want, wrong := range map[string]oclsim.Struct{
		`no member "ot"`:         {"ot": nil},
		"j.out: the layout":      {"out": oclsim.Out([]int32{0})},
		"j.n: it takes a Value":  {"n": oclsim.In(out)},
		"no element 2 among 2":   {"in.rows[2]": nil},
		"goes through a pointer": {"out[0]": oclsim.Value(1)},
	} {
		_, err := p.Run(t.Context(), add, wrong)
		wantError(t, err, want)
	}
	_, err := oclsim.Variable[int32](p, "gain")
	wantError(t, err, "does not match")
	_, err = oclsim.Variable[int32](p, "cals")
	wantError(t, err, "calls")
}

func TestArrayOfPointers(t *testing.T) {
	out := make([]uint32, 2)
	rows := oclsim.Array(oclsim.In([]uint32{7}), oclsim.In([]uint32{9}))
	oclsimtest.Run(t, jobProgram(t), oclsim.Launch{Kernel: "gather<unsigned>", Global: oclsim.Size{2}}, rows, oclsim.Out(out))
	oclsimtest.Equal(t, out, []uint32{7, 9})
}
