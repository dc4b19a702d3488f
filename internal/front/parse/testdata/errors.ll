; Modules that must be refused, with "---" between them. The guilty line says why.
int main() { return 0; } ; want: expected LLVM IR
---
target datalayout = "E-p:64:64" ; want: big-endian
---
@s = global [2 x i8] c"ab ; want: string never ends
---
@x = global i32 “1” ; want: unexpected character
---
%T = type { i32, %T }
@x = global %T zeroinitializer ; want: contains itself
---
%T = type opaque
@x = global %T zeroinitializer ; want: has no size
---
@x = global %T zeroinitializer ; want: type %T is not defined
---
%T = type { i8 }
%T = type { i8 } ; want: defined twice
---
%T = type [2 x %T] ; want: must be defined before its use
---
@x = global [4000000000 x [4000000000 x [4000000000 x i64]]] undef ; want: larger than the limit
---
@x = global i0 0 ; want: width must be
---
@x = global <0 x i8> undef ; want: is not a vector
---
@x = global <vscale x 4 x i8> undef ; want: scalable vectors
---
@x = global [2 x i32] [i32 1] ; want: needs 2 elements, not 1
---
@x = global { i32, i8 } { i32 1, i32 2 } ; want: has type i32, but must be i8
---
@x = global [3 x i8] c"ab" ; want: the string has type [2 x i8]
---
@x = global i32 1.5 ; want: expected a value of type i32
---
@x = global ptr 0 ; want: expected a value of type ptr
---
@x = global ptr @y ; want: @y is not declared
---
@x = global ptr %y ; want: outside a function
---
@x = global ptr @y ; want: has type ptr addrspace(1), but is used as ptr
@y = addrspace(1) global i8 0
---
@x = global i32 ptrtoint (ptr @x to i64) ; want: is used as i32
---
@x = global i8 0, align 3 ; want: power of two
---
@x = global i8 0
declare void @x() ; want: defined twice
---
@a = alias i8, ptr getelementptr (i8, ptr @a, i64 1) ; want: does not lead to a variable
---
declare void @f(void) ; want: has no size
---
declare void @f(i32 byval(i32)) ; want: apply to a pointer
---
declare void @f([100000 x i8]) ; want: more than the limit
---
define void @f(flaot %x) { ; want: expected a type, found 'flaot'
---
define void @f(i32 %x) {
  %y = add nsw int %x, 1 ; want: expected a type, found 'int'
---
define void @f(i32 %x) {
  call void @f(i32 %x)
  frobnicate i32 %x ; want: expected an instruction, found 'frobnicate'
---
define void @f(i32 %x) {
  %y = icmp olt i32 %x, 1 ; want: a predicate of icmp
---
define void @f(i32 %x) {
  %x = add i32 1, 1 ; want: defined twice
---
define void @f(ptr %p) {
  %x = store i32 1, ptr %p ; want: yields no value
---
define void @f(i32 %x) {
  %y = add i64 %x, 1 ; want: %x has type i32, but is used as i64
---
define i32 @f() {
  ret i32 %x ; want: %x is not defined
}
---
define void @f() {
  br label %out ; want: label %out is not defined
}
---
define void @f() {
  %x = add i32 1, 1
} ; want: does not end with a terminator
---
define void @f() {
entry:
  br label %entry ; want: entry block cannot be branched to
}
---
define i32 @f() {
  ret void ; want: has type void, but must be i32
}
---
define void @f() {
  %x = add i32 %x, 1 ; want: not defined on every path
  ret void
}
---
define i32 @f(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = add i32 1, 1
  br label %b
b:
  ret i32 %x ; want: not defined on every path
}
---
define i32 @f(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %x = phi i32 [ 1, %a ] ; want: no value for predecessor %0
  ret i32 %x
}
---
define i32 @f() {
  br label %b
b:
  %x = phi i32 [ 1, %0 ], [ 2, %b ] ; want: not a predecessor
  ret i32 %x
}
---
define i32 @f(i1 %c) {
e:
  br i1 %c, label %b, label %b
b:
  %x = phi i32 [ 1, %e ], [ 2, %e ] ; want: different values
  ret i32 %x
}
---
define void @f() {
  br label %b
b:
  fence seq_cst
  %x = phi i32 [ 1, %0 ] ; want: must come before
  ret void
}
---
define void @f(i32 %x) {
  br i32 %x, label %b, label %b ; want: must be i1
b:
  ret void
}
---
define void @f(i32 %x) {
  switch i32 %x, label %b [ i32 1, label %b i32 1, label %b ] ; want: appears twice
b:
  ret void
}
---
define void @f(float %x) {
  %y = add float %x, %x ; want: add needs an integer
  ret void
}
---
define void @f(i32 %x) {
  %y = zext i32 %x to i16 ; want: cannot zext i32 to i16
  ret void
}
---
define void @f(<3 x i32> %x) {
  %y = bitcast <3 x i32> %x to i128 ; want: cannot bitcast
  ret void
}
---
define void @f(<2 x i1> %c) {
  %y = select <2 x i1> %c, i8 1, i8 2 ; want: cannot select
  ret void
}
---
define void @f(<2 x i8> %v) {
  %y = shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i32> <i32 4> ; want: picks element 4 of 4
  ret void
}
---
define void @f({ i8 } %s) {
  %y = extractvalue { i8 } %s, 1 ; want: has no member 1
---
define void @f({ i8 } %s) {
  %y = insertvalue { i8 } %s, i16 0, 0 ; want: must be i8
  ret void
}
---
define void @f(ptr %p, i32 %i) {
  %y = getelementptr { i8 }, ptr %p, i32 0, i32 %i ; want: must be an i32 constant
---
define void @f(ptr %p) {
  %y = getelementptr i8, ptr %p, i32 0, i32 0 ; want: too many indices
---
define void @f(i64 %p) {
  %y = load i8, i64 %p ; want: load needs a pointer
  ret void
}
---
define void @f(ptr %p) {
  %y = atomicrmw fadd ptr %p, i32 1 monotonic ; want: needs a floating-point number
  ret void
}
---
define void @f(ptr %p) {
  %y = load atomic i24, ptr %p acquire, align 4 ; want: power of two bytes
  ret void
}
---
define void @f(ptr %p) {
  call void (i32, ...) %p() ; want: has 0 arguments
  ret void
}
---
define void @f(ptr %p) {
  call void (i32) %p(i8 0) ; want: argument 1 has type i8
  ret void
}
---
define void @f() {
  ret void, !dbg !4 ; want: !4 is not defined
}
---
define void @f() {
  ret void, !dbg !0
}
!0 = !DILocation(line: 1, scope: !1)
!1 = !DILexicalBlock(scope: !1) ; want: circular
---
@p = global ptr null, !dbg !0
!0 = !DIGlobalVariable(name: "p", type: !1)
!1 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !1) ; want: circular
---
!0 = !{}
!0 = !{} ; want: defined twice
