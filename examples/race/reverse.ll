; ModuleID = 'reverse.cl'
source_filename = "reverse.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@reverse.tile = internal addrspace(3) global [64 x float] undef, align 4, !dbg !0
@reverse_fixed.tile = internal addrspace(3) global [64 x float] undef, align 4, !dbg !12

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @reverse(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out) #0 !dbg !24 !kernel_arg_addr_space !25 !kernel_arg_access_qual !26 !kernel_arg_type !27 !kernel_arg_base_type !27 !kernel_arg_type_qual !28 {
entry:
  %in.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %in, ptr %in.addr, align 8
    #dbg_declare(ptr %in.addr, !29, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !30)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !31, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !32)
  %0 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !33
  %1 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !33
  call spir_func void @__clang_ocl_kern_imp_reverse(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1) #3, !dbg !33
  ret void, !dbg !34
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func void @__clang_ocl_kern_imp_reverse(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out) #0 !dbg !2 !kernel_arg_addr_space !25 !kernel_arg_access_qual !26 !kernel_arg_type !27 !kernel_arg_base_type !27 !kernel_arg_type_qual !28 {
entry:
  %in.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  %gid = alloca i64, align 8
  %lid = alloca i64, align 8
  store ptr addrspace(1) %in, ptr %in.addr, align 8
    #dbg_declare(ptr %in.addr, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !36)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !37, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !38)
    #dbg_declare(ptr %gid, !39, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !43)
  %call = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !44
  store i64 %call, ptr %gid, align 8, !dbg !43
    #dbg_declare(ptr %lid, !45, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !46)
  %call1 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !47
  store i64 %call1, ptr %lid, align 8, !dbg !46
  %0 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !48
  %1 = load i64, ptr %gid, align 8, !dbg !49
  %arrayidx = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %1, !dbg !48
  %2 = load float, ptr addrspace(1) %arrayidx, align 4, !dbg !48
  %3 = load i64, ptr %lid, align 8, !dbg !50
  %arrayidx2 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @reverse.tile, i64 0, i64 %3, !dbg !51
  store float %2, ptr addrspace(3) %arrayidx2, align 4, !dbg !52
  %4 = load i64, ptr %lid, align 8, !dbg !53
  %sub = sub i64 63, %4, !dbg !54
  %arrayidx3 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @reverse.tile, i64 0, i64 %sub, !dbg !55
  %5 = load float, ptr addrspace(3) %arrayidx3, align 4, !dbg !55
  %6 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !56
  %7 = load i64, ptr %gid, align 8, !dbg !57
  %arrayidx4 = getelementptr inbounds nuw float, ptr addrspace(1) %6, i64 %7, !dbg !56
  store float %5, ptr addrspace(1) %arrayidx4, align 4, !dbg !58
  ret void, !dbg !59
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @reverse_fixed(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out) #0 !dbg !60 !kernel_arg_addr_space !25 !kernel_arg_access_qual !26 !kernel_arg_type !27 !kernel_arg_base_type !27 !kernel_arg_type_qual !28 {
entry:
  %in.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %in, ptr %in.addr, align 8
    #dbg_declare(ptr %in.addr, !61, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !62)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !63, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !64)
  %0 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !65
  %1 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !65
  call spir_func void @__clang_ocl_kern_imp_reverse_fixed(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1) #3, !dbg !65
  ret void, !dbg !66
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func void @__clang_ocl_kern_imp_reverse_fixed(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out) #0 !dbg !14 !kernel_arg_addr_space !25 !kernel_arg_access_qual !26 !kernel_arg_type !27 !kernel_arg_base_type !27 !kernel_arg_type_qual !28 {
entry:
  %in.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  %gid = alloca i64, align 8
  %lid = alloca i64, align 8
  store ptr addrspace(1) %in, ptr %in.addr, align 8
    #dbg_declare(ptr %in.addr, !67, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !68)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !69, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
    #dbg_declare(ptr %gid, !71, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !72)
  %call = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !73
  store i64 %call, ptr %gid, align 8, !dbg !72
    #dbg_declare(ptr %lid, !74, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !75)
  %call1 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !76
  store i64 %call1, ptr %lid, align 8, !dbg !75
  %0 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !77
  %1 = load i64, ptr %gid, align 8, !dbg !78
  %arrayidx = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %1, !dbg !77
  %2 = load float, ptr addrspace(1) %arrayidx, align 4, !dbg !77
  %3 = load i64, ptr %lid, align 8, !dbg !79
  %arrayidx2 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @reverse_fixed.tile, i64 0, i64 %3, !dbg !80
  store float %2, ptr addrspace(3) %arrayidx2, align 4, !dbg !81
  call spir_func void @_Z7barrierj(i32 noundef 1) #5, !dbg !82
  %4 = load i64, ptr %lid, align 8, !dbg !83
  %sub = sub i64 63, %4, !dbg !84
  %arrayidx3 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @reverse_fixed.tile, i64 0, i64 %sub, !dbg !85
  %5 = load float, ptr addrspace(3) %arrayidx3, align 4, !dbg !85
  %6 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !86
  %7 = load i64, ptr %gid, align 8, !dbg !87
  %arrayidx4 = getelementptr inbounds nuw float, ptr addrspace(1) %6, i64 %7, !dbg !86
  store float %5, ptr addrspace(1) %arrayidx4, align 4, !dbg !88
  ret void, !dbg !89
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) #1

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) #2

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "uniform-work-group-size"="true" }
attributes #4 = { convergent nounwind willreturn memory(none) }
attributes #5 = { convergent nounwind }

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!19, !20, !21, !22}
!opencl.ocl.version = !{!23}
!opencl.spir.version = !{!23}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !3, line: 4, type: !16, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "reverse", linkageName: "__clang_ocl_kern_imp_reverse", scope: !3, file: !3, line: 3, type: !4, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !10, retainedNodes: !15)
!3 = !DIFile(filename: "reverse.cl", directory: ".", checksumkind: CSK_MD5, checksum: "933366e57579e04e38b7741d2bc8f9a8")
!4 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !5)
!5 = !{null, !6, !9}
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!7 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!10 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !11, splitDebugInlining: false, nameTableKind: None)
!11 = !{!0, !12}
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!13 = distinct !DIGlobalVariable(name: "tile", scope: !14, file: !3, line: 12, type: !16, isLocal: true, isDefinition: true)
!14 = distinct !DISubprogram(name: "reverse_fixed", linkageName: "__clang_ocl_kern_imp_reverse_fixed", scope: !3, file: !3, line: 11, type: !4, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !10, retainedNodes: !15)
!15 = !{}
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 2048, elements: !17)
!17 = !{!18}
!18 = !DISubrange(count: 64)
!19 = !{i32 7, !"Dwarf Version", i32 5}
!20 = !{i32 2, !"Debug Info Version", i32 3}
!21 = !{i32 1, !"wchar_size", i32 4}
!22 = !{i32 7, !"frame-pointer", i32 2}
!23 = !{i32 1, i32 2}
!24 = distinct !DISubprogram(name: "reverse", scope: !3, file: !3, line: 3, type: !4, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !10, retainedNodes: !15)
!25 = !{i32 1, i32 1}
!26 = !{!"none", !"none"}
!27 = !{!"float*", !"float*"}
!28 = !{!"const", !""}
!29 = !DILocalVariable(name: "in", arg: 1, scope: !24, file: !3, line: 3, type: !6)
!30 = !DILocation(line: 3, column: 41, scope: !24)
!31 = !DILocalVariable(name: "out", arg: 2, scope: !24, file: !3, line: 3, type: !9)
!32 = !DILocation(line: 3, column: 59, scope: !24)
!33 = !DILocation(line: 3, column: 64, scope: !24)
!34 = !DILocation(line: 9, column: 1, scope: !24)
!35 = !DILocalVariable(name: "in", arg: 1, scope: !2, file: !3, line: 3, type: !6)
!36 = !DILocation(line: 3, column: 41, scope: !2)
!37 = !DILocalVariable(name: "out", arg: 2, scope: !2, file: !3, line: 3, type: !9)
!38 = !DILocation(line: 3, column: 59, scope: !2)
!39 = !DILocalVariable(name: "gid", scope: !2, file: !3, line: 5, type: !40)
!40 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !41, line: 51, baseType: !42)
!41 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!42 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!43 = !DILocation(line: 5, column: 10, scope: !2)
!44 = !DILocation(line: 5, column: 16, scope: !2)
!45 = !DILocalVariable(name: "lid", scope: !2, file: !3, line: 6, type: !40)
!46 = !DILocation(line: 6, column: 10, scope: !2)
!47 = !DILocation(line: 6, column: 16, scope: !2)
!48 = !DILocation(line: 7, column: 15, scope: !2)
!49 = !DILocation(line: 7, column: 18, scope: !2)
!50 = !DILocation(line: 7, column: 8, scope: !2)
!51 = !DILocation(line: 7, column: 3, scope: !2)
!52 = !DILocation(line: 7, column: 13, scope: !2)
!53 = !DILocation(line: 8, column: 24, scope: !2)
!54 = !DILocation(line: 8, column: 22, scope: !2)
!55 = !DILocation(line: 8, column: 14, scope: !2)
!56 = !DILocation(line: 8, column: 3, scope: !2)
!57 = !DILocation(line: 8, column: 7, scope: !2)
!58 = !DILocation(line: 8, column: 12, scope: !2)
!59 = !DILocation(line: 9, column: 1, scope: !2)
!60 = distinct !DISubprogram(name: "reverse_fixed", scope: !3, file: !3, line: 11, type: !4, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !10, retainedNodes: !15)
!61 = !DILocalVariable(name: "in", arg: 1, scope: !60, file: !3, line: 11, type: !6)
!62 = !DILocation(line: 11, column: 47, scope: !60)
!63 = !DILocalVariable(name: "out", arg: 2, scope: !60, file: !3, line: 11, type: !9)
!64 = !DILocation(line: 11, column: 65, scope: !60)
!65 = !DILocation(line: 11, column: 70, scope: !60)
!66 = !DILocation(line: 18, column: 1, scope: !60)
!67 = !DILocalVariable(name: "in", arg: 1, scope: !14, file: !3, line: 11, type: !6)
!68 = !DILocation(line: 11, column: 47, scope: !14)
!69 = !DILocalVariable(name: "out", arg: 2, scope: !14, file: !3, line: 11, type: !9)
!70 = !DILocation(line: 11, column: 65, scope: !14)
!71 = !DILocalVariable(name: "gid", scope: !14, file: !3, line: 13, type: !40)
!72 = !DILocation(line: 13, column: 10, scope: !14)
!73 = !DILocation(line: 13, column: 16, scope: !14)
!74 = !DILocalVariable(name: "lid", scope: !14, file: !3, line: 14, type: !40)
!75 = !DILocation(line: 14, column: 10, scope: !14)
!76 = !DILocation(line: 14, column: 16, scope: !14)
!77 = !DILocation(line: 15, column: 15, scope: !14)
!78 = !DILocation(line: 15, column: 18, scope: !14)
!79 = !DILocation(line: 15, column: 8, scope: !14)
!80 = !DILocation(line: 15, column: 3, scope: !14)
!81 = !DILocation(line: 15, column: 13, scope: !14)
!82 = !DILocation(line: 16, column: 3, scope: !14)
!83 = !DILocation(line: 17, column: 24, scope: !14)
!84 = !DILocation(line: 17, column: 22, scope: !14)
!85 = !DILocation(line: 17, column: 14, scope: !14)
!86 = !DILocation(line: 17, column: 3, scope: !14)
!87 = !DILocation(line: 17, column: 7, scope: !14)
!88 = !DILocation(line: 17, column: 12, scope: !14)
!89 = !DILocation(line: 18, column: 1, scope: !14)
