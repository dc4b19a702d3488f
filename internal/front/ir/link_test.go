package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
)

// link joins texts, which it names a.ll, b.ll and so on, and checks that they stay as they were.
func link(t *testing.T, texts ...string) (*ir.Module, error) {
	t.Helper()
	var modules []*ir.Module
	var before []string
	for i, text := range texts {
		m, err := parse.Module(fmt.Sprintf("%c.ll", 'a'+i), text)
		if err != nil {
			t.Fatal(err)
		}
		modules, before = append(modules, m), append(before, outline(m))
	}
	linked, err := ir.Link(modules...)
	for i, m := range modules {
		if outline(m) != before[i] {
			t.Errorf("linking changed module %d", i)
		}
	}
	if err == nil {
		err = ir.Verify(linked)
	}
	return linked, err
}

// outline lists a module's symbols, and for each use of one, the file that it comes from.
func outline(m *ir.Module) string {
	var lines []string
	for _, g := range m.Globals {
		lines = append(lines, fmt.Sprintf("%s@%s = %s", g.Pos.Text.Name, g.Name, ir.Operand(g.Init)))
	}
	for _, f := range m.Functions {
		line := f.Pos.Text.Name + "@" + f.Name + ":"
		for _, b := range f.Blocks {
			for _, in := range b.Instrs {
				for _, arg := range in.Args {
					switch v := arg.(type) {
					case *ir.Function:
						line += " " + v.Pos.Text.Name + "@" + v.Name
					case *ir.Global:
						line += " " + v.Pos.Text.Name + "@" + v.Name
					}
				}
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestLinkageRules(t *testing.T) {
	m, err := link(t, `
@table = external global [0 x i32]
@second = global ptr getelementptr (i32, ptr @table, i64 1)
@own = internal global i32 1
declare void @lib()
declare void @other_name()
declare void @missing()
define internal void @helper() { ret void }
define weak void @hook() { ret void }
define linkonce_odr void @shared() { ret void }
define available_externally void @inline() { ret void }
define void @main() {
  call void @lib()
  call void @other_name()
  call void @missing()
  call void @helper()
  call void @hook()
  call void @inline()
  store i32 0, ptr @table
  store i32 0, ptr @own
  ret void
}`, `
target triple = "spir64"
@table = global [2 x i32] zeroinitializer
@own = internal global i32 2
@other_name = alias void (), ptr @lib
declare void @missing()
define void @helper() { ret void }
define void @hook() { ret void }
define linkonce_odr void @shared() { ret void }
define weak void @inline() { ret void }
define void @lib() {
  call void @shared()
  call void @helper()
  call void @missing()
  store i32 0, ptr @own
  ret void
}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `a.ll@second = getelementptr (i32, ptr @table, i64 1)
a.ll@own = 1
b.ll@table = zeroinitializer
b.ll@own.2 = 2
a.ll@missing:
a.ll@helper.1:
a.ll@shared:
a.ll@main: b.ll@lib b.ll@lib a.ll@missing a.ll@helper.1 b.ll@hook b.ll@inline b.ll@table a.ll@own
b.ll@helper:
b.ll@hook:
b.ll@inline:
b.ll@lib: a.ll@shared b.ll@helper a.ll@missing b.ll@own.2`
	if diff := cmp.Diff(want, outline(m)); diff != "" {
		t.Error(diff)
	}
	if m.Globals[0].Init.(*ir.Const).Expr.Args[0] != m.Globals[2] {
		t.Error("an initialiser points at the declaration of @table")
	}
	if m.Triple != "spir64" {
		t.Errorf("the triple is %q", m.Triple)
	}
}

func TestLinkErrors(t *testing.T) {
	triple := func(name string) string { return `target triple = "` + name + `"` }
	for _, c := range [][3]string{
		{"@x = global i32 0", "\n@x = global i32 0", "b.ll:2:1: @x is defined twice; the other definition is at a.ll:1:1"},
		{"declare i32 @f(float)", "define i32 @f(i32) { ret i32 0 }", "a.ll:1:1: @f is a function i32 (float) here, but a function i32 (i32) at b.ll:1:1"},
		{"declare void @f(ptr)", "define void @f(ptr byval(i32)) { ret void }", "but a function void (ptr byval(i32))"},
		{"declare void @f()", "@f = global i32 0", "but a variable i32"},
		{"@x = external global i64", "@x = global i32 0", "is a variable i64 in address space 0 here"},
		{"@x = external addrspace(2) global i32", "@x = addrspace(1) global i32 0", "in address space 1 at b.ll:1:1"},
		{"@x = external global i8\n@y = alias i8, ptr @x", "@y = external global i8\n@x = alias i8, ptr @y", "leads back to itself"},
		{triple("spir64"), triple("nvptx64"), "cannot link b.ll (nvptx64) with a.ll (spir64): they are for different targets"},
		{triple("spir"), triple("spir64"), "have 64 and 32 bits"},
		{triple("x86_64"), triple("spir"), "have 64 and 32 bits"},
	} {
		if _, err := link(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestHostLibraryAdoptsTheTarget(t *testing.T) {
	m, err := link(t, `target triple = "x86_64-linux-gnu"`, `target triple = "amdgcn-amd-amdhsa"`)
	if err != nil || m.Triple != "amdgcn-amd-amdhsa" || m.Layout.PointerBits(3) != 32 {
		t.Errorf("got %+v, %v", m, err)
	}
}
