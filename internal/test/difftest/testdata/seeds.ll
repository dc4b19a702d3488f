; Modules for mutation, which between them use most kinds of instruction.
%pair = type { i8, [3 x i16], <3 x i32>, ptr }
@tile = addrspace(3) global [35 x i32] undef
@table = addrspace(2) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@link = addrspace(1) global { ptr addrspace(2), i64 } { ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i64 2), i64 7 }
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
define spir_kernel void @memory(ptr addrspace(1) %out, i32 %n) {
entry:
  %a = alloca %pair, align 16
  %b = alloca i32, i32 8
  %id = call i64 @_Z12get_local_idj(i32 0)
  call void @llvm.lifetime.start.p0(i64 48, ptr %a)
  call void @llvm.memcpy.p0.p1.i64(ptr %a, ptr addrspace(1) %out, i64 32, i1 false)
  call void @llvm.memset.p0.i64(ptr %b, i8 1, i64 %id, i1 false)
  %field = getelementptr %pair, ptr %a, i64 0, i32 3
  store ptr %b, ptr %field
  %whole = load %pair, ptr %a
  %v = extractvalue %pair %whole, 2
  %p = extractvalue %pair %whole, 3
  %bits = ptrtoint ptr %p to i64
  %moved = add i64 %bits, 4
  %q = inttoptr i64 %moved to ptr
  %x = load i32, ptr %q, align 4
  %lane = extractelement <3 x i32> %v, i32 %x
  %cell = getelementptr [35 x i32], ptr addrspace(3) @tile, i64 0, i64 %id
  store i32 %lane, ptr addrspace(3) %cell, align 4
  call void @_Z7barrierj(i32 1)
  %t = load ptr addrspace(2), ptr addrspace(1) @link
  %y = load i32, ptr addrspace(2) %t
  %generic = addrspacecast ptr addrspace(3) @tile to ptr addrspace(4)
  %old = atomicrmw add ptr addrspace(4) %generic, i32 %y acq_rel
  %swap = cmpxchg ptr addrspace(1) %out, i32 %old, i32 %n seq_cst monotonic
  fence release
  %again = insertvalue %pair %whole, i16 3, 1, 2
  %slot = getelementptr %pair, ptr addrspace(1) %out, i64 %id
  store %pair %again, ptr addrspace(1) %slot, align 16
  call void @llvm.lifetime.end.p0(i64 48, ptr %a)
  ret void
}
; ---
declare i64 @_Z13get_global_idj(i32)
declare void @_Z7barrierj(i32)
define i32 @halve(i32 %n, ptr byval([2 x i32]) %p) {
entry:
  %done = icmp slt i32 %n, 2
  br i1 %done, label %base, label %more
base:
  %v = load i32, ptr %p
  ret i32 %v
more:
  %half = sdiv i32 %n, 2
  store i32 %half, ptr %p
  %r = call i32 @halve(i32 %half, ptr byval([2 x i32]) %p)
  %s = add i32 %r, 1
  ret i32 %s
}
define spir_kernel void @control(ptr addrspace(1) %out, i32 %n) {
entry:
  %cell = alloca [2 x i32]
  %wide = call i64 @_Z13get_global_idj(i32 0)
  %id = trunc i64 %wide to i32
  %odd = icmp ult i32 %id, 7
  br i1 %odd, label %left, label %right
left:
  %a = phi i32 [ 0, %entry ], [ %d, %next ], [ %b, %right ]
  %c = add i32 %a, 3
  %far = icmp sgt i32 %c, %n
  br i1 %far, label %exit, label %right
right:
  %b = phi i32 [ %id, %entry ], [ %c, %left ], [ %d, %wait ]
  %d = add i32 %b, 1
  switch i32 %b, label %next [ i32 1, label %left i32 2, label %wait i32 9, label %exit i32 200, label %never ]
wait:
  call void @_Z7barrierj(i32 3)
  %flag = load atomic i32, ptr addrspace(1) %out acquire, align 4
  %set = icmp eq i32 %flag, 0
  br i1 %set, label %right, label %next
next:
  br label %left
never:
  unreachable
exit:
  %last = phi i32 [ %c, %left ], [ %d, %right ]
  %f = select i1 %odd, ptr @halve, ptr @halve
  %r = call i32 %f(i32 %last, ptr byval([2 x i32]) %cell)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %r, ptr addrspace(1) %slot
  ret void
}
; ---
@format = addrspace(2) constant [14 x i8] c"%d %s %v4hlf\0A\00"
declare i64 @_Z13get_global_idj(i32)
declare i32 @printf(ptr addrspace(2), ...)
declare <4 x float> @_Z3maxDv4_fS_(<4 x float>, <4 x float>)
declare <4 x i32> @llvm.fshl.v4i32(<4 x i32>, <4 x i32>, <4 x i32>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare i32 @_Z20sub_group_reduce_addi(i32)
define spir_kernel void @values(ptr addrspace(1) %out, <4 x float> %f, i32 %n) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 %id
  %v = load <4 x i32>, ptr addrspace(1) %p, align 16
  %w = insertelement <4 x i32> %v, i32 %n, i64 %id
  %s = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 0, i32 5, i32 poison, i32 3>
  %z = freeze <4 x i32> %s
  %r = call <4 x i32> @llvm.fshl.v4i32(<4 x i32> %z, <4 x i32> %v, <4 x i32> %w)
  %q = udiv <4 x i32> %r, %w
  %g = sitofp <4 x i32> %q to <4 x float>
  %m = call <4 x float> @_Z3maxDv4_fS_(<4 x float> %g, <4 x float> %f)
  %h = fmul <4 x float> %m, %f
  %c = fcmp olt <4 x float> %h, %g
  %k = select <4 x i1> %c, <4 x i32> %q, <4 x i32> zeroinitializer
  %big = bitcast <4 x i32> %k to i128
  %top = lshr i128 %big, 70
  %low = trunc i128 %top to i32
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %k)
  %o = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %sum, i32 %low)
  %e = extractvalue { i32, i1 } %o, 0
  %all = call i32 @_Z20sub_group_reduce_addi(i32 %e)
  %u = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 %all, ptr addrspace(2) @format, <4 x float> %h)
  %ps = getelementptr i32, ptr addrspace(1) %out, <4 x i32> %k
  %one = extractelement <4 x ptr addrspace(1)> %ps, i32 1
  store <4 x i1> %c, ptr addrspace(1) %one
  store <4 x i32> %k, ptr addrspace(1) %p, align 16
  ret void
}
