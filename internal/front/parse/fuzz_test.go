package parse_test

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
)

// FuzzModule checks that any text is refused with its file's name, or else can be described and linked.
func FuzzModule(f *testing.F) {
	for _, name := range []string{"everything.ll", "debug.ll", "errors.ll"} {
		for chunk := range strings.SplitSeq(readFile(f, "testdata/"+name), "---\n") {
			f.Add(chunk)
		}
	}
	empty := mustParse(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parse.Module("fuzz.ll", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz.ll:") {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		m, err = ir.Link(m, empty)
		if err == nil {
			err = ir.Verify(m)
		}
		if err != nil {
			t.Fatalf("after linking: %v", err)
		}
		p, err := describe.Program(m)
		if err != nil {
			return
		}
		for _, fn := range m.Functions {
			for _, param := range describe.Kernel(p, fn).Params {
				if param.String() == "" || param.Type == nil {
					t.Fatalf("parameter %d of %s is %q", param.Index, fn.Name, param)
				}
			}
		}
		for _, in := range instructions(m) {
			if in.String() == "" || len(describe.Stack(p, in)) == 0 {
				t.Fatalf("%s has no text or no place", in.Pos)
			}
		}
	})
}
