; ModuleID = 'params.cl'
source_filename = "params.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Body = type { i8, [2 x float] }

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @ints(ptr addrspace(1) nocapture noundef readnone align 4 %0) local_unnamed_addr #0 !dbg !7 !kernel_arg_addr_space !14 !kernel_arg_access_qual !15 !kernel_arg_type !16 !kernel_arg_base_type !16 !kernel_arg_type_qual !17 {
    #dbg_value(ptr addrspace(1) %0, !13, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !18)
  ret void, !dbg !19
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @floats(ptr addrspace(1) nocapture noundef readnone align 4 %0) local_unnamed_addr #0 !dbg !20 !kernel_arg_addr_space !14 !kernel_arg_access_qual !15 !kernel_arg_type !27 !kernel_arg_base_type !27 !kernel_arg_type_qual !17 {
    #dbg_value(ptr addrspace(1) %0, !26, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !28)
  ret void, !dbg !29
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @points(ptr addrspace(1) nocapture noundef readnone align 16 %0, <3 x float> noundef %1) local_unnamed_addr #0 !dbg !30 !kernel_arg_addr_space !42 !kernel_arg_access_qual !43 !kernel_arg_type !44 !kernel_arg_base_type !45 !kernel_arg_type_qual !46 {
    #dbg_value(ptr addrspace(1) %0, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !47)
  ret void, !dbg !48
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @bodies(ptr addrspace(1) nocapture noundef readnone align 4 %0, ptr nocapture noundef readnone byval(%struct.Body) align 4 %1) local_unnamed_addr #0 !dbg !49 !kernel_arg_addr_space !42 !kernel_arg_access_qual !43 !kernel_arg_type !65 !kernel_arg_base_type !65 !kernel_arg_type_qual !46 {
    #dbg_value(ptr addrspace(1) %0, !63, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !66)
    #dbg_declare(ptr %1, !64, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !67)
  ret void, !dbg !68
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @mixed(ptr addrspace(1) nocapture noundef readnone align 4 %0, ptr addrspace(1) nocapture noundef readnone align 4 %1, ptr addrspace(3) nocapture noundef readnone align 4 %2, i32 noundef %3) local_unnamed_addr #0 !dbg !69 !kernel_arg_addr_space !82 !kernel_arg_access_qual !83 !kernel_arg_type !84 !kernel_arg_base_type !84 !kernel_arg_type_qual !85 {
    #dbg_value(ptr addrspace(1) %0, !78, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !86)
    #dbg_value(ptr addrspace(1) %1, !79, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !86)
    #dbg_value(ptr addrspace(3) %2, !80, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !86)
    #dbg_value(i32 %3, !81, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !86)
  ret void, !dbg !87
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define dso_local spir_kernel void @pictures(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %1) local_unnamed_addr #0 !dbg !88 !kernel_arg_addr_space !42 !kernel_arg_access_qual !99 !kernel_arg_type !100 !kernel_arg_base_type !100 !kernel_arg_type_qual !46 {
    #dbg_value(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, !97, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !101)
    #dbg_value(target("spirv.Sampler") %1, !98, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !101)
  ret void, !dbg !102
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "params.cl", directory: ".", checksumkind: CSK_MD5, checksum: "e4023be2b02723879f6b33a69166ef51")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = distinct !DISubprogram(name: "ints", scope: !1, file: !1, line: 5, type: !8, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !12)
!8 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !9)
!9 = !{null, !10}
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64, dwarfAddressSpace: 1)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{!13}
!13 = !DILocalVariable(name: "a", arg: 1, scope: !7, file: !1, line: 5, type: !10)
!14 = !{i32 1}
!15 = !{!"none"}
!16 = !{!"int*"}
!17 = !{!""}
!18 = !DILocation(line: 0, scope: !7)
!19 = !DILocation(line: 5, column: 34, scope: !7)
!20 = distinct !DISubprogram(name: "floats", scope: !1, file: !1, line: 6, type: !21, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25)
!21 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !22)
!22 = !{null, !23}
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64, dwarfAddressSpace: 1)
!24 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!25 = !{!26}
!26 = !DILocalVariable(name: "a", arg: 1, scope: !20, file: !1, line: 6, type: !23)
!27 = !{!"float*"}
!28 = !DILocation(line: 0, scope: !20)
!29 = !DILocation(line: 6, column: 38, scope: !20)
!30 = distinct !DISubprogram(name: "points", scope: !1, file: !1, line: 7, type: !31, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !39)
!31 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !32)
!32 = !{null, !33, !34}
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64, dwarfAddressSpace: 1)
!34 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !35, line: 208, baseType: !36)
!35 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!36 = !DICompositeType(tag: DW_TAG_array_type, baseType: !24, size: 128, flags: DIFlagVector, elements: !37)
!37 = !{!38}
!38 = !DISubrange(count: 3)
!39 = !{!40, !41}
!40 = !DILocalVariable(name: "a", arg: 1, scope: !30, file: !1, line: 7, type: !33)
!41 = !DILocalVariable(name: "v", arg: 2, scope: !30, file: !1, line: 7, type: !34)
!42 = !{i32 1, i32 0}
!43 = !{!"none", !"none"}
!44 = !{!"float3*", !"float3"}
!45 = !{!"float __attribute__((ext_vector_type(3)))*", !"float __attribute__((ext_vector_type(3)))"}
!46 = !{!"", !""}
!47 = !DILocation(line: 0, scope: !30)
!48 = !DILocation(line: 7, column: 49, scope: !30)
!49 = distinct !DISubprogram(name: "bodies", scope: !1, file: !1, line: 8, type: !50, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !62)
!50 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !51)
!51 = !{null, !52, !53}
!52 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !53, size: 64, dwarfAddressSpace: 1)
!53 = !DIDerivedType(tag: DW_TAG_typedef, name: "Body", file: !1, line: 3, baseType: !54)
!54 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 3, size: 96, elements: !55)
!55 = !{!56, !58}
!56 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !54, file: !1, line: 3, baseType: !57, size: 8)
!57 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!58 = !DIDerivedType(tag: DW_TAG_member, name: "pos", scope: !54, file: !1, line: 3, baseType: !59, size: 64, offset: 32)
!59 = !DICompositeType(tag: DW_TAG_array_type, baseType: !24, size: 64, elements: !60)
!60 = !{!61}
!61 = !DISubrange(count: 2)
!62 = !{!63, !64}
!63 = !DILocalVariable(name: "a", arg: 1, scope: !49, file: !1, line: 8, type: !52)
!64 = !DILocalVariable(name: "b", arg: 2, scope: !49, file: !1, line: 8, type: !53)
!65 = !{!"Body*", !"Body"}
!66 = !DILocation(line: 0, scope: !49)
!67 = !DILocation(line: 8, column: 41, scope: !49)
!68 = !DILocation(line: 8, column: 45, scope: !49)
!69 = distinct !DISubprogram(name: "mixed", scope: !1, file: !1, line: 9, type: !70, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !77)
!70 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !71)
!71 = !{null, !72, !23, !74, !75}
!72 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !73, size: 64, dwarfAddressSpace: 1)
!73 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !24)
!74 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64, dwarfAddressSpace: 3)
!75 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !35, line: 129, baseType: !76)
!76 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!77 = !{!78, !79, !80, !81}
!78 = !DILocalVariable(name: "in", arg: 1, scope: !69, file: !1, line: 9, type: !72)
!79 = !DILocalVariable(name: "out", arg: 2, scope: !69, file: !1, line: 9, type: !23)
!80 = !DILocalVariable(name: "tile", arg: 3, scope: !69, file: !1, line: 9, type: !74)
!81 = !DILocalVariable(name: "n", arg: 4, scope: !69, file: !1, line: 9, type: !75)
!82 = !{i32 1, i32 1, i32 3, i32 0}
!83 = !{!"none", !"none", !"none", !"none"}
!84 = !{!"float*", !"float*", !"int*", !"uint"}
!85 = !{!"const", !"", !"", !""}
!86 = !DILocation(line: 0, scope: !69)
!87 = !DILocation(line: 9, column: 88, scope: !69)
!88 = distinct !DISubprogram(name: "pictures", scope: !1, file: !1, line: 10, type: !89, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !96)
!89 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !90)
!90 = !{null, !91, !93}
!91 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !92, size: 64)
!92 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_image2d_ro_t", file: !1, flags: DIFlagFwdDecl)
!93 = !DIDerivedType(tag: DW_TAG_typedef, name: "sampler_t", file: !1, baseType: !94)
!94 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !95, size: 64)
!95 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_sampler_t", file: !1, flags: DIFlagFwdDecl)
!96 = !{!97, !98}
!97 = !DILocalVariable(name: "a", arg: 1, scope: !88, file: !1, line: 10, type: !91)
!98 = !DILocalVariable(name: "s", arg: 2, scope: !88, file: !1, line: 10, type: !93)
!99 = !{!"read_only", !"none"}
!100 = !{!"image2d_t", !"sampler_t"}
!101 = !DILocation(line: 0, scope: !88)
!102 = !DILocation(line: 10, column: 59, scope: !88)
