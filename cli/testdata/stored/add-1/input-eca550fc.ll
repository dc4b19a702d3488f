; ModuleID = '/tmp/oclsim-3909869434/source/input-eca550fc.cl'
source_filename = "/tmp/oclsim-3909869434/source/input-eca550fc.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @add(ptr addrspace(1) noundef align 4 %data, i32 noundef %amount) #0 !dbg !8 !kernel_arg_addr_space !17 !kernel_arg_access_qual !18 !kernel_arg_type !19 !kernel_arg_base_type !19 !kernel_arg_type_qual !20 !kernel_arg_name !21 {
entry:
  %data.addr = alloca ptr addrspace(1), align 8
  %amount.addr = alloca i32, align 4
  store ptr addrspace(1) %data, ptr %data.addr, align 8
    #dbg_declare(ptr %data.addr, !15, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !22)
  store i32 %amount, ptr %amount.addr, align 4
    #dbg_declare(ptr %amount.addr, !16, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !23)
  %0 = load ptr addrspace(1), ptr %data.addr, align 8, !dbg !24
  %1 = load i32, ptr %amount.addr, align 4, !dbg !24
  call spir_func void @__clang_ocl_kern_imp_add(ptr addrspace(1) noundef align 4 %0, i32 noundef %1) #3, !dbg !24
  ret void, !dbg !25
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_add(ptr addrspace(1) noundef align 4 %data, i32 noundef %amount) #1 !dbg !26 !kernel_arg_addr_space !17 !kernel_arg_access_qual !18 !kernel_arg_type !19 !kernel_arg_base_type !19 !kernel_arg_type_qual !20 !kernel_arg_name !21 {
entry:
  %data.addr = alloca ptr addrspace(1), align 8
  %amount.addr = alloca i32, align 4
  store ptr addrspace(1) %data, ptr %data.addr, align 8
    #dbg_declare(ptr %data.addr, !28, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !30)
  store i32 %amount, ptr %amount.addr, align 4
    #dbg_declare(ptr %amount.addr, !29, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !31)
  %0 = load i32, ptr %amount.addr, align 4, !dbg !32
  %1 = load ptr addrspace(1), ptr %data.addr, align 8, !dbg !33
  %call = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !34
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %call, !dbg !33
  %2 = load i32, ptr addrspace(1) %arrayidx, align 4, !dbg !35
  %add = add nsw i32 %2, %0, !dbg !35
  store i32 %add, ptr addrspace(1) %arrayidx, align 4, !dbg !35
  ret void, !dbg !36
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare !dbg !37 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) #2

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "uniform-work-group-size"="true" }
attributes #4 = { convergent nounwind willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}
!llvm.ident = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "input-eca550fc.cl", directory: ".", checksumkind: CSK_MD5, checksum: "8fd3d0446a7b1c81e16c5688b4fc70be", source: "kernel void add(global int *data, int amount) {\0A  data[get_global_id(0)] += amount;\0A}\0A")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!8 = distinct !DISubprogram(name: "add", scope: !9, file: !9, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!9 = !DIFile(filename: "input-eca550fc.cl", directory: "", checksumkind: CSK_MD5, checksum: "8fd3d0446a7b1c81e16c5688b4fc70be", source: "kernel void add(global int *data, int amount) {\0A  data[get_global_id(0)] += amount;\0A}\0A")
!10 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !11)
!11 = !{null, !12, !13}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64, dwarfAddressSpace: 1)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !{!15, !16}
!15 = !DILocalVariable(name: "data", arg: 1, scope: !8, file: !9, line: 1, type: !12)
!16 = !DILocalVariable(name: "amount", arg: 2, scope: !8, file: !9, line: 1, type: !13)
!17 = !{i32 1, i32 0}
!18 = !{!"none", !"none"}
!19 = !{!"int*", !"int"}
!20 = !{!"", !""}
!21 = !{!"data", !"amount"}
!22 = !DILocation(line: 1, column: 29, scope: !8)
!23 = !DILocation(line: 1, column: 39, scope: !8)
!24 = !DILocation(line: 1, column: 47, scope: !8)
!25 = !DILocation(line: 3, column: 1, scope: !8)
!26 = distinct !DISubprogram(name: "add", linkageName: "__clang_ocl_kern_imp_add", scope: !9, file: !9, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !27)
!27 = !{!28, !29}
!28 = !DILocalVariable(name: "data", arg: 1, scope: !26, file: !9, line: 1, type: !12)
!29 = !DILocalVariable(name: "amount", arg: 2, scope: !26, file: !9, line: 1, type: !13)
!30 = !DILocation(line: 1, column: 29, scope: !26)
!31 = !DILocation(line: 1, column: 39, scope: !26)
!32 = !DILocation(line: 2, column: 29, scope: !26)
!33 = !DILocation(line: 2, column: 3, scope: !26)
!34 = !DILocation(line: 2, column: 8, scope: !26)
!35 = !DILocation(line: 2, column: 26, scope: !26)
!36 = !DILocation(line: 3, column: 1, scope: !26)
!37 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !9, file: !9, line: 2, type: !38, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!38 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !39)
!39 = !{!40, !41}
!40 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!41 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
