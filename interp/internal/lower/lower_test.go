package lower_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lower"
)

var update = flag.Bool("update", false, "rewrite the expected code in testdata")

// TestGolden lowers the IR in each archive, whose comment says what the code must show.
func TestGolden(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source, want := archive.Files[0], &archive.Files[1]
			k := irtest.Load(t, string(source.Data)).Source
			lowered, err := lower.Kernel(k, nil, lower.Options{})
			if err != nil {
				t.Fatal(err)
			}
			got := code.Print(lowered, k.Program)
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("%s-want +got; -update accepts it:\n%s", archive.Comment, diff)
			}
		})
	}
}

func TestAllocaInALoop(t *testing.T) {
	const kernel = `
declare ptr @llvm.stacksave()
declare void @llvm.stackrestore(ptr)
define spir_kernel void @k(ptr addrspace(1) %%out, i32 %%n) {
entry:
  br label %%loop
loop:
  %%i = phi i32 [0, %%entry], [%%next, %%loop]
  %%earlier = phi ptr [null, %%entry], [%%new, %%loop]
  %%stack = call ptr @llvm.stacksave()
  %%new = alloca i32, i32 %%n
  store i32 %%i, ptr %%new
  %s
  %%next = add i32 %%i, 1
  %%more = icmp slt i32 %%next, %%n
  br i1 %%more, label %%loop, label %%done
done:
  ret void
}`
	const store = "store ptr %new, ptr addrspace(1) %out\n"
	for _, test := range []struct {
		name, body string
		refused    bool
	}{
		{"used at once", "store i32 1, ptr %new", false},
		{"used in the next iteration", "store i32 1, ptr %earlier", true},
		{"stored", store, true},
		{"stored and given back", store + "call void @llvm.stackrestore(ptr %stack)", false},
	} {
		_, err := lower.Kernel(irtest.Load(t, fmt.Sprintf(kernel, test.body)).Source, nil, lower.Options{})
		switch {
		case !test.refused && err != nil:
			t.Errorf("%s: %v", test.name, err)
		case test.refused && !strings.Contains(fmt.Sprint(err), "test.ll:11:3: keeping a pointer from an alloca in a loop"):
			t.Errorf("%s: got %v, want a refusal", test.name, err)
		}
	}
}

func TestOurOwnFaultIsNotBlamedOnTheKernel(t *testing.T) {
	k := irtest.Load(t, "declare void @f()\ndefine spir_kernel void @k() {\ncall void @f()\nret void\n}").Source
	faulty := func(*ir.Function) builtin.Entry {
		return func(c *builtin.Call) []emit.Value { return c.Args[100] }
	}
	_, err := lower.Kernel(k, faulty, lower.Options{})
	if err == nil || !strings.HasPrefix(err.Error(), "internal error, a fault of oclsim and not of kernel k: runtime error: index out of range") {
		t.Errorf("got %v", err)
	}
}
