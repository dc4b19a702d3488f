package interp_test

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/memcheck"
)

// These tests are of what only the engine's own users can reach. The root package tests the rest.

const externalCallLine = 3

// callExternal has one work-item call do, with the given typed arguments.
func callExternal(t *testing.T, args string, do func(*interp.Call)) (interp.Result, error) {
	t.Helper()
	k := irtest.Load(t, `declare void @f(...)
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void (...) @f(`+args+`)
  ret void
}`)
	k.Program = interp.Load(k.Source.Program, nil, interp.External{Name: "f", Do: do})
	options := interp.Options{Plugins: []plugins.Plugin{memcheck.Plugin{}}}
	return k.Launch(t.Context(), irtest.Line(1, 1), options, make([]uint64, 1))
}

func TestExternalFindingsAreAtTheCall(t *testing.T) {
	for kind, do := range map[plugins.Kind]func(*interp.Call){
		"own": func(c *interp.Call) { c.Launch().ReportAt("own", c.Event(), "no", "called") },
		plugins.InvalidPointer: func(c *interp.Call) {
			block := memory.Wrap(make([]byte, 4))
			p := c.Adopt(block)
			if !c.Write(p, []byte{1}) {
				t.Error("an adopted object cannot be written")
			}
			c.Release(block)
			c.Write(p, []byte{1})
		},
	} {
		result, err := callExternal(t, "ptr addrspace(1) %p", do)
		if err != nil || len(result.Findings) != 1 {
			t.Fatalf("%s: got %+v and %v", kind, result.Findings, err)
		}
		if f := result.Findings[0]; f.Kind != kind || f.Locations[0].Line != externalCallLine {
			t.Errorf("%s: got %+v", kind, f)
		}
	}
}

func TestExternalSeesIRTypes(t *testing.T) {
	var got string
	_, err := callExternal(t, "<2 x i32> <i32 4, i32 5>", func(c *interp.Call) { got = c.Arg(0).Type().String() })
	if err != nil || got != "<2 x i32>" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestExternalWithoutPointerAccessesNothing(t *testing.T) {
	_, err := callExternal(t, "", func(c *interp.Call) {
		if site := c.Site(); site.Reads || site.Writes {
			t.Errorf("the site may access memory: %+v", site)
		}
		c.Read(c.PointerAt(0), []byte{0})
	})
	if err == nil || !strings.Contains(err.Error(), "is passed no pointer") {
		t.Errorf("got %v", err)
	}
}
