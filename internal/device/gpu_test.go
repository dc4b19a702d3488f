package device

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/workitem"
)

func a100(t *testing.T) *GPU {
	g, err := FindGPU("a100")
	if err != nil || g.Arch != DefaultArch {
		t.Fatalf("got %+v, %v", g, err)
	}
	return &g
}

func TestFindGPU(t *testing.T) {
	if _, err := FindGPU("sm_90"); err == nil || !strings.Contains(err.Error(), "sm_89 (L4)") {
		t.Errorf("got %v, want the list of GPUs", err)
	}
}

func TestCheckLaunch(t *testing.T) {
	one := workitem.ID{1, 1, 1}
	for reason, demand := range map[string]Demand{
		"":                          {Grid: workitem.ID{1<<31 - 1, 65535, 1}, Block: workitem.ID{16, 1, 64}, DynamicShared: 8, MaxDynamicShared: 8},
		"no blocks along x":         {Grid: workitem.ID{0, 1, 1}, Block: one},
		"65536 blocks along y":      {Grid: workitem.ID{1, 65536, 1}, Block: one},
		"65 threads along z":        {Grid: one, Block: workitem.ID{1, 1, 65}},
		"a block has 1056 threads":  {Grid: one, Block: workitem.ID{32, 33, 1}},
		"__launch_bounds__":         {Grid: one, Block: workitem.ID{129, 1, 1}, MaxThreads: 128},
		"declares 49153 bytes":      {Grid: one, Block: one, StaticShared: 48<<10 + 1},
		"9 bytes of dynamic shared": {Grid: one, Block: one, DynamicShared: 9, MaxDynamicShared: 8},
	} {
		err := a100(t).CheckLaunch(demand)
		if (err == nil) != (reason == "") || err != nil && !strings.Contains(err.Reason, reason) {
			t.Errorf("%+v: got %v, want %q", demand, err, reason)
		}
	}
}

func TestResidentBlocks(t *testing.T) {
	for _, test := range []struct {
		threads int
		shared  int64
		want    int
	}{{32, 0, 32}, {96, 0, 21}, {1024, 0, 2}, {1025, 0, 0}, {64, 48 << 10, 3}, {64, 163 << 10, 1}, {64, 164 << 10, 0}} {
		if got := a100(t).ResidentBlocks(test.threads, test.shared); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}
