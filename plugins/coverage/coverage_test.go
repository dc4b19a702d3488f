package coverage_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/coverage"
)

const source = `int pick(int x) {
  switch (x) {
  case 0: case 1: return 5;
  case 9: return 6;
  }
  return 7;
}
kernel void k(global int *out, int n) {
  int i = get_global_id(0);
  if (i < n)
    out[i] = pick(i) + pick(0);
}
kernel void idle(global int *out) {
  if (*out) *out = 0;
}
`

func TestLCOV(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		recorder := new(coverage.Recorder)
		launch := oclsim.Launch{Kernel: "k", Global: oclsim.Size{4}, Plugins: []plugins.Plugin{recorder}}
		for _, n := range []int{3, 0} { // each in a program of its own
			oclsimtest.Run(t, oclsimtest.Load(t, oclsim.String("k.cl", source)), launch, oclsim.Out(make([]int32, 4)), oclsim.Value(n))
		}
		path := filepath.Join(t.TempDir(), "k.info")
		if err := recorder.Data().WriteLCOV(path); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		oclsimtest.Equal(t, strings.Fields(string(text)), strings.Fields(`TN: SF:`+filepath.Join(path+".sources", "k.cl")+`
			FN:1,pick FNDA:6,pick FN:8,k FNDA:8,k FN:13,idle FNDA:0,idle FNF:3 FNH:2
			BRDA:2,0,0,1 BRDA:2,0,1,5 BRDA:2,0,2,0 BRDA:10,0,0,3 BRDA:10,0,1,5 BRDA:14,0,0,- BRDA:14,0,1,- BRF:7 BRH:4
			DA:1,6 DA:2,6 DA:3,5 DA:4,0 DA:6,1 DA:7,6 DA:8,8 DA:9,8 DA:10,8 DA:11,3 DA:12,8 DA:13,0 DA:14,0 DA:15,0 LF:14 LH:10
			end_of_record`))
		oclsimtest.Equal(t, recorder.Data().String(), "coverage: 10 of 14 lines, 4 of 7 branches")

		summary, err := exec.CommandContext(t.Context(), testenv.Tool(t, "genhtml"), "--branch-coverage", "-o", t.TempDir(), path).CombinedOutput()
		if err != nil || !strings.Contains(string(summary), "(10 of 14 lines)") || !strings.Contains(string(summary), "(4 of 7 branches)") {
			t.Errorf("%v\n%s", err, summary)
		}
	})
}
