package load_test

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
)

const atomicWithSource = `target triple = "nvptx64-nvidia-cuda"
define void @add(ptr %p) !dbg !2 {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1)
!1 = !DIFile(filename: "add.cu", directory: "", source: "CALL(p, 1);")
!2 = distinct !DISubprogram(name: "add", file: !1, line: 1, unit: !0)
`

func TestEmbeddedSourceSaysWhetherAtomicsAreRelaxed(t *testing.T) {
	for call, want := range map[string]ir.Ordering{"__nvvm_atom_add_gen_i": ir.Monotonic, "__sync_fetch_and_add": ir.SeqCst} {
		m, err := load.Compiled("add.cu", strings.Replace(atomicWithSource, "CALL", call, 1))
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Functions[0].Blocks[0].Instrs[0].Ordering; got != want {
			t.Errorf("%s: got %v, want %v", call, got, want)
		}
	}
}
