declare i64 @get_local_id(i32)
declare i64 @get_global_linear_id()
declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare void @llvm.trap()
declare <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1), i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.compressstore.v4i32(<4 x i32>, ptr, <4 x i1>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
declare i32 @llvm.vector.reduce.add.v2i32(<2 x i32>)
declare ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1), i64)
declare i128 @llvm.fshr.i128(i128, i128, i128)
@__spirv_BuiltInGlobalOffset = external addrspace(1) constant <3 x i64>

define void @expect(i32 %got, i32 %want) {
  %same = icmp eq i32 %got, %want
  br i1 %same, label %right, label %wrong
wrong:
  call void @llvm.trap()
  unreachable
right:
  ret void
}

define spir_kernel void @masked_elements_are_not_touched(ptr addrspace(1) %zeros) {
  %own = alloca [4 x i32], align 16
  %id = call i64 @get_local_id(i32 0)
  %never = icmp eq i64 %id, 99
  %mask = insertelement <4 x i1> <i1 1, i1 1, i1 0, i1 0>, i1 %never, i32 2
  %end = getelementptr i32, ptr addrspace(1) %zeros, i64 1022
  %v = call <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1) %end, i32 8, <4 x i1> %mask, <4 x i32> <i32 1, i32 2, i32 4, i32 8>)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)
  call void @expect(i32 %sum, i32 12)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr align 16 %own, <4 x i1> <i1 0, i1 0, i1 1, i1 0>)
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %v, ptr %own, <4 x i1> <i1 1, i1 0, i1 0, i1 1>)
  %places = getelementptr i32, ptr %own, <2 x i64> <i64 2, i64 1>
  %both = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %places, i32 4, <2 x i1> <i1 1, i1 1>, <2 x i32> undef)
  %again = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %both)
  call void @expect(i32 %again, i32 12)
  ret void
}

define spir_kernel void @masked_pointer_keeps_its_object(ptr addrspace(1) %zeros) {
  %past = getelementptr i8, ptr addrspace(1) %zeros, i64 4099
  %end = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %past, i64 -16)
  %last = getelementptr i32, ptr addrspace(1) %end, i64 -1
  %x = load i32, ptr addrspace(1) %last
  %y = load i32, ptr addrspace(1) %end ; want: out-of-bounds
  ret void
}

define spir_kernel void @wide_funnel_shift(ptr addrspace(1) %zeros) {
  %wide = call i128 @llvm.fshr.i128(i128 5, i128 -1, i128 254)
  %low = trunc i128 %wide to i32
  call void @expect(i32 %low, i32 23)
  ret void
}

define spir_kernel void @spirv_variable(ptr addrspace(1) %zeros) {
  %offsets = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalOffset
  %y = extractelement <3 x i64> %offsets, i32 1
  %low = trunc i64 %y to i32
  call void @expect(i32 %low, i32 7)
  ret void
}

define spir_kernel void @assembly_output_after_one_in_memory(ptr addrspace(1) %zeros) {
  %own = alloca i32
  %same = call i32 asm sideeffect "", "=*m,=r,1"(ptr elementtype(i32) %own, i32 5)
  call void @expect(i32 %same, i32 5)
  ret void
}

define spir_kernel void @last_after_ordered_increments(ptr addrspace(1) %zeros) {
  %id = call i64 @get_global_linear_id()
  %own = getelementptr i32, ptr addrspace(1) %zeros, i64 %id
  store i32 1, ptr addrspace(1) %own
  %count = getelementptr i32, ptr addrspace(1) %zeros, i64 1000
  %before = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %count, i32 -1, i32 6, i32 0, i1 false)
  %last = icmp eq i32 %before, 239
  br i1 %last, label %read, label %end
read:
  %other = getelementptr i32, ptr addrspace(1) %zeros, i64 50
  %x = load i32, ptr addrspace(1) %other
  call void @expect(i32 %x, i32 1)
  br label %end
end:
  ret void
}

define spir_kernel void @last_after_relaxed_increments(ptr addrspace(1) %zeros) {
  %id = call i64 @get_global_linear_id()
  %own = getelementptr i32, ptr addrspace(1) %zeros, i64 %id
  store i32 1, ptr addrspace(1) %own ; want: data-race
  %count = getelementptr i32, ptr addrspace(1) %zeros, i64 1000
  %before = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %count, i32 -1, i32 2, i32 0, i1 false)
  %last = icmp eq i32 %before, 239
  br i1 %last, label %read, label %end
read:
  %other = getelementptr i32, ptr addrspace(1) %zeros, i64 50
  %x = load i32, ptr addrspace(1) %other ; want: data-race
  call void @expect(i32 %x, i32 1)
  br label %end
end:
  ret void
}
