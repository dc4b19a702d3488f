target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; out[id * stride] = value
define spir_kernel void @fill(ptr addrspace(1) %out, i32 %value, i64 %stride) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = mul i64 %id, %stride
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %value, ptr addrspace(1) %to, align 4
  ret void
}

; out[id] = in[id] + 1
define spir_kernel void @next(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %old = load i32, ptr addrspace(1) %from, align 4
  %new = add i32 %old, 1
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %new, ptr addrspace(1) %to, align 4
  ret void
}

; *out = **table
define spir_kernel void @follow(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %pointer = load ptr addrspace(1), ptr addrspace(1) %table, align 8
  %value = load i32, ptr addrspace(1) %pointer, align 4
  store i32 %value, ptr addrspace(1) %out, align 4
  ret void
}

define spir_kernel void @count(ptr addrspace(1) %total) {
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic, align 4
  ret void
}
