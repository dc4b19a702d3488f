package ir

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func testLayout(t *testing.T) *Layout {
	layout, err := ParseLayout(DefaultLayout(""))
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// expectBody verifies a function, and compares its instructions with some lines of IR.
func expectBody(t *testing.T, f *Function, want string) {
	t.Helper()
	if err := Verify(&Module{Layout: testLayout(t), Functions: []*Function{f}}); err != nil {
		t.Fatal(err)
	}
	got := "\n"
	id := len(f.Params)
	for in := range f.Instrs() {
		if in.ID != id {
			t.Errorf("%v has ID %d, want %d", in, in.ID, id)
		}
		id++
		got += in.String() + "\n"
	}
	if diff := cmp.Diff(strings.ReplaceAll(want, "\t", ""), got); diff != "" {
		t.Error(diff)
	}
}

func TestBuildFunction(t *testing.T) {
	i32 := IntType(32)
	f := NewFunction("f", FuncType(i32, PointerType(1), IntType(64)))
	counters, index := f.Params[0], f.Params[1]
	b := NewBuilder(testLayout(t))
	b.AtEnd(f.AddBlock("entry"))
	counter := b.GetElementPtr(i32, counters, index)
	old := b.Load(i32, counter)
	empty, full := f.AddBlock("empty"), f.AddBlock("full")
	b.CondBr(b.ICmp(IntEQ, old, IntConst(i32, 0)), empty, full)
	b.AtEnd(empty)
	b.Ret(b.AtomicRMW("add", counter, b.Cast(Trunc, index, i32), Monotonic))
	b.AtEnd(full)
	less := b.Binary(Add, old, IntConst(i32, ^uint64(0)))
	b.Ret(b.ExtractField(b.CmpXchg(counter, old, less, AcqRel, Acquire), 0))
	expectBody(t, f, `
		%2 = getelementptr i32, ptr addrspace(1) %0, i64 %1
		%3 = load i32, ptr addrspace(1) %2, align 4
		%4 = icmp eq i32 %3, 0
		br i1 %4, label %empty, label %full
		%6 = trunc i64 %1 to i32
		%7 = atomicrmw add ptr addrspace(1) %2, i32 %6 monotonic, align 4
		ret i32 %7
		%9 = add i32 %3, -1
		%10 = cmpxchg ptr addrspace(1) %2, i32 %3, i32 %9 acq_rel acquire, align 4
		%11 = extractvalue { i32, i1 } %10, 0
		ret i32 %11
	`)
}

func TestEditingACloneLeavesTheOriginal(t *testing.T) {
	i64 := IntType(64)
	f := NewFunction("f", FuncType(VoidType(), i64))
	b := NewBuilder(testLayout(t))
	b.AtEnd(f.AddBlock("entry"))
	b.Loc = &Loc{Line: 7}
	b.Store(f.Params[0], b.Alloca(i64))
	b.Ret(nil)

	clone := f.Clone()
	variable := clone.Blocks[0].Instrs[0]
	b = NewBuilder(testLayout(t))
	b.Before(variable)
	fetch := b.Call(NewFunction("fetch", FuncType(i64, PointerType(0))), clone.AddParam("table", PointerType(0)))
	clone.ReplaceUses(clone.Params[0], fetch)
	variable.SetCall(NewFunction("reserve", FuncType(variable.Typ)))
	clone.Renumber()
	if fetch.Loc != variable.Loc {
		t.Error("an inserted instruction is not at the place of the next")
	}
	expectBody(t, clone, `
		%5 = call i64 @fetch(ptr %table)
		%1 = call ptr @reserve()
		store i64 %5, ptr %1, align 8
		ret void
	`)
	expectBody(t, f, `
		%1 = alloca i64, align 8
		store i64 %0, ptr %1, align 8
		ret void
	`)
	if len(f.Sig.Fields) != 1 {
		t.Errorf("the original's signature became %v", f.Sig)
	}
}
