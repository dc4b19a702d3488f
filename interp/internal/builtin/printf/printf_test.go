package printf_test

import (
	"errors"
	"testing"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/workitem"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

func TestPrintf(t *testing.T) {
	r := kerneltest.New(t, "print.cl", `
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void lanes(void) {
	size_t i = get_global_id(0);
	int result = printf(i == 1 ? "<%d %s>" : "[%2d %s]", i, i ? "more" : "first");
	if (result) printf("failed");
}
kernel void vectors(void) { printf("%v3hhd %#v2lx %.1v2hf %v2hlg %hhu", (char3)(-1, 2, 3), (ulong2)(0, -1), (half2)(1, 2), (float2)(.5f), (uchar)200); }
kernel void wrong(void) { printf("%d %d", 1, 2.f); }
kernel void missing(void) { printf("%d"); }
kernel void undefined(void) { int2 v; v.x = 1; printf("%v2hld", v); }
kernel void nothing(void) { printf("<%.0s>", (constant char *)0); }
kernel void text(global char *s, int n) { printf("%.*s", n, s); }`, "")
	r.Prints("[ 0 first]<1 more>[ 2 more]", "lanes", 3)
	r.Prints("-1,2,3 0,0xffffffffffffffff 1.0,2.0 0.5,0.5 200", "vectors", 1)
	r.Finds(plugins.Trap, `printf: "%d" takes an integer, but is given a float`, "wrong", 1)
	r.Finds(plugins.Trap, "has no argument", "missing", 2)
	r.Finds(plugins.Uninitialized, "", "undefined", 1)
	r.Prints("<>", "nothing", 1)
	unended, count := kerneltest.Buffer([]byte("abc")...), func(n byte) interp.Arg { return interp.Arg{Bytes: []byte{n, 0, 0, 0}} }
	r.Prints("abc", "text", 1, unended, count(3))
	r.Finds(plugins.OutOfBounds, "s[3]", "text", 1, unended, count(4))
}

func TestPrintfInCUDA(t *testing.T) {
	r := kerneltest.New(t, "print.cu", `
extern "C" __device__ int vprintf(const char *, const char *);
extern "C" __global__ void packed() {
	char name[] = "own", format[] = "%c %lld %.1f %s|";
	printf("%d;", printf(format, 'a', 1ll << 40, 1.5f, name));
	printf(".");
}
extern "C" __global__ void raw() {
	struct { int a; double b; const char *c; } args = {1, 2, "three"};
	vprintf("%d %g %s", (const char *)&args);
}
extern "C" __global__ void wrong() { printf("%f", 1); }`, "")
	r.Prints("a 1099511627776 1.5 own|4;.", "packed", 1)
	r.Prints("1 2 three", "raw", 1)
	r.Finds(plugins.Trap, "takes a float, but is given an integer", "wrong", 1)
}

func TestPutsAndPutchar(t *testing.T) {
	kerneltest.New(t, "puts.ll", `
@text = addrspace(2) constant [4 x i8] c"50%\00"
declare i32 @puts(ptr addrspace(2))
declare i32 @putchar(i32)
define spir_kernel void @k() {
  call i32 @puts(ptr addrspace(2) @text)
  %same = call i32 @putchar(i32 120)
  call i32 @putchar(i32 %same)
  ret void
}`, "").Prints("50%\nxx", "k", 1)
}

func TestUnfinishedAMDMessageEndsWithItsLaunch(t *testing.T) {
	r := kerneltest.New(t, "unfinished.ll", `
@text = addrspace(2) constant [5 x i8] c"left\00"
@other = addrspace(2) constant [6 x i8] c"fresh\00"
declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr addrspace(2), i64, i32)
define spir_kernel void @begins(ptr addrspace(1) %number) {
  %empty = call i64 @__ockl_printf_begin(i64 0)
  %open = call i64 @__ockl_printf_append_string_n(i64 %empty, ptr addrspace(2) @text, i64 5, i32 0)
  store i64 %open, ptr addrspace(1) %number
  ret void
}
define spir_kernel void @finishes(ptr addrspace(1) %number) {
  %open = load i64, ptr addrspace(1) %number
  call i64 @__ockl_printf_append_string_n(i64 %open, ptr addrspace(2) @other, i64 6, i32 1)
  ret void
}`, "")
	number := kerneltest.Buffer(uint64(0))
	r.Prints("", "begins", 1, number)
	r.Prints("fresh", "finishes", 1, number)
}

func TestAMDMessageHoldsNoVectors(t *testing.T) {
	kerneltest.New(t, "vector.ll", `
@format = addrspace(2) constant [5 x i8] c"%v2d\00"
declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr addrspace(2), i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
define spir_kernel void @k() {
  %empty = call i64 @__ockl_printf_begin(i64 0)
  %open = call i64 @__ockl_printf_append_string_n(i64 %empty, ptr addrspace(2) @format, i64 5, i32 0)
  call i64 @__ockl_printf_append_args(i64 %open, i32 1, i64 7, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  ret void
}`, "").Finds(plugins.Trap, "takes a vector of 2 integers, but is given an integer", "k", 1)
}

func TestLimitIsNoBugOfAnAMDKernel(t *testing.T) {
	r := kerneltest.New(t, "wide.ll", `
@format = addrspace(2) constant [12 x i8] c"%999999999d\00"
declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr addrspace(2), i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
define spir_kernel void @k() {
  %empty = call i64 @__ockl_printf_begin(i64 0)
  %open = call i64 @__ockl_printf_append_string_n(i64 %empty, ptr addrspace(2) @format, i64 12, i32 0)
  call i64 @__ockl_printf_append_args(i64 %open, i32 1, i64 7, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  ret void
}`, "")
	k, err := r.Kernel("k")
	if err != nil {
		t.Fatal(err)
	}
	one := workitem.Range{Dims: 1, Global: workitem.ID{1, 1, 1}, Local: workitem.ID{1, 1, 1}}
	if _, err := r.Launch(t.Context(), interp.Launch{Kernel: k, Range: one}, device.Options{}); !errors.Is(err, cformat.ErrLimit) {
		t.Errorf("the launch ends with %v, want an error about the limit", err)
	}
}
