; Each work-item squares its id into local memory, and sums its own and its mirror's.
target triple = "spir64"

@tile = internal addrspace(3) global [4 x i32] undef

declare i64 @_Z12get_local_idj(i32)
declare i64 @_Z13get_global_idj(i32)
declare void @_Z7barrierj(i32)

define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}

define spir_kernel void @mirror(ptr addrspace(1) %out, i32 %sync) {
entry:
  %total = alloca i32
  %pair = alloca [2 x i32]
  %lid = call i64 @_Z12get_local_idj(i32 0)
  %gid = call i64 @_Z13get_global_idj(i32 0)
  %id = trunc i64 %gid to i32
  %own = call i32 @square(i32 %id)
  %slot = getelementptr [4 x i32], ptr addrspace(3) @tile, i64 0, i64 %lid
  store i32 %own, ptr addrspace(3) %slot
  store i32 %own, ptr %total
  store i32 %id, ptr %pair
  %wait = icmp ne i32 %sync, 0
  br i1 %wait, label %meet, label %sum
meet:
  call void @_Z7barrierj(i32 1)
  br label %sum
sum:
  %met = phi i32 [ 100, %meet ], [ 0, %entry ]
  %far = sub i64 3, %lid
  %across = getelementptr [4 x i32], ptr addrspace(3) @tile, i64 0, i64 %far
  %theirs = load i32, ptr addrspace(3) %across
  %mine = load i32, ptr %total
  %both = add i32 %mine, %theirs
  %result = add i32 %both, %met
  store i32 %result, ptr %total
  %cell = getelementptr i32, ptr addrspace(1) %out, i64 %gid
  store i32 %result, ptr addrspace(1) %cell
  ret void
}
