; The intrinsics that clang has no built-ins for. A wrong value traps.
target triple = "nvptx64-nvidia-cuda"

@rows = addrspace(3) global [32 x i32] undef, align 16

define ptx_kernel void @check() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(3) @rows, i32 %t
  store i32 1073758208, ptr addrspace(3) %own ; two halves of 2
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %row = getelementptr [4 x i32], ptr addrspace(3) @rows, i32 %t
  %word = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.trans.b16.p3(ptr addrspace(3) %row)
  %x = bitcast i32 %word to <2 x half>
  %halves = call { <2 x half>, <2 x half> } @llvm.nvvm.mma.m16n8k8.row.col.f16.f16(<2 x half> %x, <2 x half> %x, <2 x half> %x, <2 x half> zeroinitializer, <2 x half> %x)
  %last = extractvalue { <2 x half>, <2 x half> } %halves, 1
  %bytes = call i16 @llvm.nvvm.f16x2.to.e5m2x2.rn(<2 x half> %last) ; 34 rounds to 32, which is 0x50
  %b = zext i16 %bytes to i32
  %sums = call { i32, i32 } @llvm.nvvm.mma.m8n8k16.row.col.s8.u8(i32 -1, i32 %b, i32 0, i32 5)
  %sum = extractvalue { i32, i32 } %sums, 1
  %right = icmp eq i32 %sum, -635
  br i1 %right, label %end, label %wrong
wrong:
  call void @llvm.trap()
  unreachable
end:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)
declare i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.trans.b16.p3(ptr addrspace(3))
declare { <2 x half>, <2 x half> } @llvm.nvvm.mma.m16n8k8.row.col.f16.f16(<2 x half>, <2 x half>, <2 x half>, <2 x half>, <2 x half>)
declare i16 @llvm.nvvm.f16x2.to.e5m2x2.rn(<2 x half>)
declare { i32, i32 } @llvm.nvvm.mma.m8n8k16.row.col.s8.u8(i32, i32, i32, i32)
declare void @llvm.trap()
