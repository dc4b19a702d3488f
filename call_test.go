package oclsim_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
)

// calling returns a program whose kernel has the given body, and may call @f as declared.
func calling(t *testing.T, declaration, body string, f oclsim.Input) *oclsim.Program {
	return oclsimtest.Load(t, f, kernelIR("ptr addrspace(1) %p", body+"\nret void", "declare "+declaration+`
@text = addrspace(2) constant [3 x i8] c"hi\00"`))
}

func TestFuncSeesArgumentsAndSetsResults(t *testing.T) {
	p := calling(t, "{i8, half, <2 x double>} @f(i8, ...)", `
%r = call {i8, half, <2 x double>} (i8, ...) @f(i8 -3, half 1.5, ptr addrspace(2) @text, <2 x i32> <i32 4, i32 5>, i1 true)
%a = extractvalue {i8, half, <2 x double>} %r, 0
%b = extractvalue {i8, half, <2 x double>} %r, 1
%c = extractvalue {i8, half, <2 x double>} %r, 2
%a1 = uitofp i8 %a to double
%b1 = fpext half %b to double
%c1 = extractelement <2 x double> %c, i32 1
%ab = fadd double %a1, %b1
%sum = fadd double %ab, %c1
%at = getelementptr double, ptr addrspace(1) %p, i64 %id
store double %sum, ptr addrspace(1) %at`, oclsim.ReadOnlyFunc("f", func(c *oclsim.Call) {
		text, _ := c.ReadString(c.Arg(2).Pointer(), 10)
		vector := c.Arg(3)
		c.Print(fmt.Appendln(nil, c.NumArgs(), c.Arg(0).Int(), c.Arg(0).Uint(), c.Arg(1).Float(), text,
			vector.Len(), vector.At(1).Int(), c.Arg(4).Uint()))
		c.Result().At(0).SetInt(-1)
		c.Result().At(1).SetFloat(0.50001)
		c.Result().At(3).SetFloat(1000 * float64(c.Item().Global[0]))
	}))
	out := make([]float64, 2)
	result := oclsimtest.Run(t, p, items(2), oclsim.Out(out))
	oclsimtest.Equal(t, result.Output, strings.Repeat("5 -3 253 1.5 hi 2 5 1\n", 2))
	oclsimtest.Equal(t, out, []float64{255.5, 1255.5})
}

func TestFuncIsChecked(t *testing.T) {
	for kind, do := range map[plugins.Kind]func(*oclsim.Call){
		plugins.OutOfBounds:    func(c *oclsim.Call) { c.Write(c.Arg(0).Pointer().Add(4), []byte{1}) },
		plugins.DataRace:       func(c *oclsim.Call) { c.Write(c.Arg(0).Pointer(), []byte{byte(c.Item().Global[0])}) },
		plugins.Uninitialized:  func(c *oclsim.Call) { c.Read(c.Arg(0).Pointer(), []byte{0}) },
		plugins.Trap:           func(c *oclsim.Call) { c.Trap("no") },
		plugins.InvalidPointer: func(c *oclsim.Call) { c.Write(oclsim.Pointer{}, []byte{1}) },
	} {
		p := calling(t, "void @f(ptr addrspace(1))", "call void @f(ptr addrspace(1) %p)", oclsim.Func("f", do))
		oclsimtest.Expect(t, oclsimtest.Want{Kind: kind, Line: firstBodyLine}, p, items(2), oclsim.Out(make([]byte, 4)))
	}
}

func TestFuncReportsUndefinedArgumentOnce(t *testing.T) {
	p := calling(t, "i32 @_Z1fi(i32)", "%r = call i32 @_Z1fi(i32 undef)\nstore i32 %r, ptr addrspace(1) %p", oclsim.Func("f", func(*oclsim.Call) {}))
	f := oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.Uninitialized, Line: firstBodyLine}, p, items(1), oclsim.Out(make([]int32, 1)))
	oclsimtest.Equal(t, f.Message, "an undefined value is passed to f")
}

func TestFuncFailuresAreErrors(t *testing.T) {
	for want, do := range map[string]func(*oclsim.Call){
		"the Go function f panicked: oh": func(*oclsim.Call) { panic("oh") },
		"takes ptr addrspace(1) for a":   func(c *oclsim.Call) { c.Arg(0).Float() },
		"asks for argument 1 of 1":       func(c *oclsim.Call) { c.Arg(1) },
		"takes void for an integer":      func(c *oclsim.Call) { c.Result().SetInt(1) },
		"is marked ReadOnly":             func(c *oclsim.Call) { c.Write(c.Arg(0).Pointer(), []byte{1}) },
		"k.ll:4:1: EOF":                  func(c *oclsim.Call) { c.Abort(io.EOF) },
	} {
		p := calling(t, "void @f(ptr addrspace(1))", "call void @f(ptr addrspace(1) %p)", oclsim.ReadOnlyFunc("f", do))
		result, err := p.Run(t.Context(), items(5000), oclsim.Out(make([]byte, 4)))
		wantError(t, err, want)
		lostCause := strings.HasSuffix(want, "EOF") && !errors.Is(err, io.EOF)
		if result.Complete || lostCause {
			t.Errorf("%s: complete %v, error %#v", want, result.Complete, err)
		}
	}
}

func TestFuncWithoutPointerAccessesNothing(t *testing.T) {
	read := oclsim.Func("f", func(c *oclsim.Call) { c.Read(oclsim.Pointer{}, []byte{0}) })
	_, err := calling(t, "void @f()", "call void @f()", read).Run(t.Context(), items(1), nil)
	wantError(t, err, "is passed no pointer")
}

func TestFuncWithoutBodyIsRefused(t *testing.T) {
	_, err := calling(t, "void @f()", "call void @f()", oclsim.Func("f", nil)).Run(t.Context(), items(1), nil)
	wantError(t, err, "the Go function f has no body")
}

func TestFuncReturnsAPointer(t *testing.T) {
	next := oclsim.ReadOnlyFunc("f", func(c *oclsim.Call) {
		if p := c.Arg(0).Pointer(); !c.IsNull(p) && c.IsNull(c.Arg(1).Pointer()) {
			c.Result().SetPointer(p.Add(1))
		}
	})
	p := calling(t, "ptr addrspace(1) @f(ptr addrspace(1), ptr addrspace(1))", `
%q = call ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) null)
store i8 7, ptr addrspace(1) %q`, next)
	data := make([]byte, 2)
	oclsimtest.Run(t, p, items(1), oclsim.InOut(data))
	oclsimtest.Equal(t, data, []byte{0, 7})
}
