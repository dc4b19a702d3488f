package opencl_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/program"
)

func runClang(t *testing.T, input string, args ...string) string {
	t.Helper()
	path, err := clang.Path()
	if err != nil {
		t.Fatal(err)
	}
	var diagnostics strings.Builder
	cmd := exec.Command(path, slices.Concat(args, []string{"-w", "-x", "cl", "-", "-o", "-"})...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &diagnostics
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, &diagnostics)
	}
	return string(out)
}

// headerFunctions has clang compile opencl-c.h with a body on each prototype.
func headerFunctions(t *testing.T, standard, triple string) *program.Program {
	flags := append(clang.FeatureFlags(standard), "-target", triple, "-cl-std="+standard, "-cl-no-stdinc")
	statements := strings.Split(runClang(t, "#include <opencl-c.h>", append(flags, "-E", "-P")...), ";")
	defined := map[string]bool{} // the header declares a few twice, under other names for their types
	aliases := strings.NewReplacer("intptr_t", "long", "ptrdiff_t", "long", " ", "", "\n", "")
	for i, s := range statements {
		statements[i] = s + ";"
		if key := aliases.Replace(s); strings.Contains(s, "overloadable") && !defined[key] {
			statements[i] = s + "{ __builtin_unreachable(); }"
			defined[key] = true
		}
	}
	m, err := parse.Module("opencl-c.ll", runClang(t, strings.Join(statements, ""), append(flags, "-O0", "-S", "-emit-llvm")...))
	if err != nil {
		t.Fatal(err)
	}
	p, err := describe.Program(m)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func scalarsOfIR(p *program.Program, t *ir.Type) []emit.Type {
	switch t.Kind {
	case ir.Int:
		return []emit.Type{emit.IntType(t.Bits)}
	case ir.Half, ir.Float, ir.Double:
		return []emit.Type{{Kind: emit.Float, Bits: t.Bits}}
	case ir.Pointer, ir.TargetExt:
		return []emit.Type{{Kind: emit.Pointer, Bits: p.Target.PointerBits, Space: describe.Space(p, t.AddrSpace)}}
	case ir.Vector:
		return slices.Repeat(scalarsOfIR(p, t.Elem), int(t.Len))
	}
	return nil
}

// callWithUnknowns returns a call of f whose arguments are not constant.
func callWithUnknowns(p *program.Program, f *ir.Function) *call.Call {
	c := &call.Call{Builder: emit.NewBuilder(), Program: p, Symbol: f.Name, Result: scalarsOfIR(p, f.Sig.Elem)}
	for _, param := range f.Sig.Fields {
		var arg []emit.Value
		for _, t := range scalarsOfIR(p, param) {
			arg = append(arg, builtintest.Unknown(c.Builder, t))
		}
		c.Args = append(c.Args, arg)
	}
	return c
}

func TestEveryDeclaredFunctionExpands(t *testing.T) {
	clangtest.Need(t)
	unsupported := regexp.MustCompile(`(pipes are|device-side enqueue is) not supported`)
	for standard, triple := range map[string]string{"CL1.2": "spir", "CL2.0": "spir64", "CL3.0": "spir64"} {
		t.Run(standard, func(t *testing.T) {
			t.Parallel()
			p := headerFunctions(t, standard, triple)
			if n := len(ir.Of(p).Functions); n < 9000 {
				t.Fatalf("only %d functions", n)
			}
			reported := map[string]bool{}
			for _, f := range ir.Of(p).Functions {
				s := mangling.Decode(f.Name)
				_, refusal := builtintest.TrySymbol(callWithUnknowns(p, f))
				if unsupported.MatchString(refusal) || reported[s.Name] {
					continue
				}
				if refusal != "" || len(s.Params) != len(f.Params) {
					reported[s.Name] = true
					t.Errorf("%s: %d of %d parameters decoded; %s", f.Name, len(s.Params), len(f.Params), refusal)
				}
			}
			t.Log(len(ir.Of(p).Functions), "functions")
		})
	}
}
