package replica

import (
	"fmt"
	"testing"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
)

// inPlace has 4 elements for 128 threads, and blanks for the load's index and another use of its value.
const inPlace = `define ptx_kernel void @k(ptr addrspace(1) %%p, i1 %%mask) {
  %%thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %%element = and i32 %%thread, 3
  %%from = getelementptr i32, ptr addrspace(1) %%p, i32 %s
  %%x = call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l"(ptr addrspace(1) %%from)
  %%y = mul i32 %%x, 3
  %s
  %%to = getelementptr i32, ptr addrspace(1) %%p, i32 %%element
  %%copy = and i32 %%thread, 124
  %%owns = icmp eq i32 %%copy, 0
  %%stores = and i1 %%mask, %%owns
  call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %%y, ptr addrspace(1) %%to, i1 %%stores)
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32)`

func TestDropLoads(t *testing.T) {
	for _, test := range []struct {
		name, index, use string
		wantClear        uint64
	}{
		{"only stored", "%element", "", 124},
		{"one for all threads", "0", "", 124},
		{"its own for each thread", "%thread", "", 0},
		{"shuffled within a copy", "%element", "%z = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %y, i32 1, i32 31)", 124},
		{"shuffled across copies", "%element", "%z = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %y, i32 4, i32 31)", 120},
		{"stored by all", "%element", "store i32 %y, ptr addrspace(1) %p", 0},
	} {
		m, err := parse.Module("k.llir", fmt.Sprintf(inPlace, test.index, test.use))
		if err != nil {
			t.Fatal(err)
		}
		DropLoads(m.Layout, m.Functions[0])
		if err := ir.Verify(m); err != nil {
			t.Fatal(err)
		}
		if got := clearInLoader(m.Functions[0]); got != threadBits(test.wantClear) {
			t.Errorf("%s: the load needs the bits %d clear, want %d", test.name, got, test.wantClear)
		}
	}
}

func clearInLoader(f *ir.Function) threadBits {
	for in := range f.Instrs() {
		if match := globalLoad.FindStringSubmatch(assemblyOf(in)); match != nil {
			if at, ok := operand(in, match[1]); ok {
				return clearIfTrue(in.Args[at], maxSteps)
			}
		}
	}
	return 0
}
