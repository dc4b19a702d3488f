package code_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/interp/internal/lower"
)

const counting = `
define spir_kernel void @k(ptr addrspace(1) %data, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %i
  store i32 %i, ptr addrspace(1) %at
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}`

func find(f *code.Function, op code.Op) *code.Instr {
	return &f.Instrs[slices.IndexFunc(f.Instrs, func(in code.Instr) bool { return in.Op == op })]
}

func store(f *code.Function) *code.AccessDetail { return code.AccessOf(find(f, code.Store).Detail) }

func TestVerifyFindsEachKindOfDamage(t *testing.T) {
	for want, damage := range map[string]func(*code.Function){
		"there is no register 99":            func(f *code.Function) { find(f, lanes.Add32).B = 99 },
		"has the wrong class":                func(f *code.Function) { find(f, lanes.Add32).A = find(f, lanes.SLt32).Dst },
		"is a constant, and is written":      func(f *code.Function) { find(f, lanes.Add32).Dst = 0 },
		"is read before anything writes it":  func(f *code.Function) { f.Edges[find(f, code.Jump).Imm].Moves = nil },
		"does not end in a terminator":       func(f *code.Function) { find(f, code.Return).Op = code.Enter },
		"only a loop may go back":            func(f *code.Function) { find(f, code.Loop).Op = code.Jump },
		"does not start a block":             func(f *code.Function) { f.Edges[find(f, code.Loop).Imm].Target++ },
		"there is no edge":                   func(f *code.Function) { find(f, code.Branch).Imm = int32(len(f.Edges)) },
		"hints do not agree with its edges":  func(f *code.Function) { find(f, code.Branch).C++ },
		"hints do not agree with its detail": func(f *code.Function) { find(f, code.Store).Imm++ },
		"store has a detail of type":         func(f *code.Function) { find(f, code.Store).Detail = &code.Effect{} },
		"its site is not listed":             func(f *code.Function) { store(f).Site.ID = -1 },
		"parts of 4 bytes in an access of 8": func(f *code.Function) { store(f).Size = 8 },
		"an alignment of 3":                  func(f *code.Function) { store(f).Align = 3 },
		"register 0 is wider than its class": func(f *code.Function) { f.Constants[0].Bits = 1 << 32 },
	} {
		k, err := lower.Kernel(irtest.Load(t, counting).Source, nil, lower.Options{})
		if err != nil {
			t.Fatal(err)
		}
		damage(k.Entry)
		if err := code.Verify(k); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
